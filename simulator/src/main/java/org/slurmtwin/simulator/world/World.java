package org.slurmtwin.simulator.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.ControllerView;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Feed;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * A Slurm cluster in time: the controller, and everything that it has to find out about. Its parts
 * find each other here.
 */
public final class World implements Model {
  static final String AUTHENTICATION_ERROR = "Protocol authentication error";

  private static final int NODES_START = 2;
  private static final int BACKUP_STARTS = 4;
  private static final int LONGEST_QUIET_SCAN = 11;

  final Agenda agenda;
  final Feed feed;
  final CloudSettings cloudSettings;
  final Dice dice;
  final Controller controller;
  final Machines machines;
  final ControllerHosts hosts;
  final Slurmds slurmds;
  final Leftovers leftovers;
  final Hazards hazards;
  final Fleet fleet;
  final Scaler scaler;
  final Programs programs;
  final Hooks hooks;
  final Racks racks;
  final Launcher launcher;
  final Keys keys;
  final Services services;
  final Strikes strikes;

  private final HaSettings ha;
  private final Clients clients;
  private final DynamicNodes dynamicNodes;
  private final Timetable timetable;
  private final Map<String, SlurmNode> parsedStates = new HashMap<>();
  private Cluster configured;

  public World(Cluster cluster, Surroundings around, Agenda agenda, Feed feed) {
    this.agenda = agenda;
    this.feed = feed;
    cloudSettings = around.cloud();
    ha = around.ha();
    dice = new Dice(around.seed()).of("world");
    configured = cluster;
    long messageTimeout = cluster.settings().number("MessageTimeout", 10);
    var network = new Network(agenda, this, messageTimeout);
    controller = new Controller(cluster, around.controller(), agenda, feed, network);
    machines = new Machines(agenda, this);
    machines.growTo(controller.table());
    hosts = new ControllerHosts(agenda, feed, controller, ha.sharedState(), this);
    clients = new Clients(agenda, hosts, messageTimeout);
    leftovers = new Leftovers(agenda, this);
    slurmds = new Slurmds(agenda, controller, hosts, clients, machines, leftovers);
    hazards = new Hazards(agenda);
    fleet = new Fleet(this);
    scaler = new Scaler(this);
    programs = new Programs(this);
    hooks = new Hooks(this);
    racks = new Racks(this);
    launcher = new Launcher(this, around.checkpoints());
    keys = new Keys(this);
    services = new Services(this, ha);
    strikes = new Strikes(this);
    dynamicNodes = new DynamicNodes(this);
    timetable = new Timetable(this);
    for (int host = 0; host < cluster.controllers().size(); host++) {
      int rank = host;
      agenda.at((long) BACKUP_STARTS * rank, Phase.LIMIT_CHECK, () -> hosts.restore(rank));
    }
    agenda.at(NODES_START, Phase.REGISTER, () -> bootFixedNodes(0));
  }

  public Timetable timetable() {
    return timetable;
  }

  @Override
  public long warmStart() {
    return NODES_START + 1;
  }

  @Override
  public void submit(Job job) {
    if (clients.reachAtOnce()) {
      deliver(job);
    } else {
      clients.send(Phase.SUBMIT, () -> deliver(job), failure -> reject(job, failure.message));
    }
  }

  @Override
  public void apply(Action action) {
    if (action instanceof Action.Fault fault) {
      feed.emit(new WorldEvent.Acted(agenda.now(), fault.targets(), fault.toString()));
      strikes.apply(fault);
    } else if (action instanceof Action.Command command) {
      if (command.command() instanceof AdminCommand.Takeover) {
        run(command); // it goes to the backup
      } else {
        send(command.line(), () -> run(command));
      }
    } else if (action instanceof Action.Reconfigure reconfigure) {
      configured = reconfigure.cluster().orElse(configured);
      send("scontrol reconfigure", this::reconfigure);
    } else if (action instanceof Action.SetKey set) {
      feed.emit(new WorldEvent.Acted(agenda.now(), set.hosts(), "set-key " + set.label()));
      keys.set(set.label(), strikes.namesOf(Verb.Target.HOSTS, set.hosts()));
    } else if (action instanceof Action.DynamicNode join) {
      send(
          "slurmd -Z",
          () -> join.createdHosts().names().forEach(name -> dynamicNodes.join(name, join.conf())));
    } else if (action instanceof Action.FutureNode join) {
      send("slurmd -F", () -> dynamicNodes.map(join.host(), join.feature()));
    }
  }

  @Override
  public long lastAppointment() {
    return Math.max(controller.lastAppointment(), timetable.lastAppointment());
  }

  /**
   * With only routines left and VMs still on, waits for power saving to look at them. Returns
   * whether that has led to more work, such as their suspension.
   */
  public boolean awaitPowerSaving() {
    if (fleet.isEmpty() || agenda.hasWork() || !isEmpty()) {
      return false;
    }
    long pause =
        configured.settings().options("SlurmctldParameters").number("power_save_min_interval", 0);
    long outage = controller.isRunning() ? 0 : timetable.latestEnd();
    long horizon =
        Math.max(agenda.now(), outage) + pause + LONGEST_QUIET_SCAN + scaler.longestDelay();
    while (!agenda.hasWork() && agenda.nextSecond() <= horizon) {
      agenda.step();
    }
    return agenda.hasWork();
  }

  @Override
  public boolean isEmpty() {
    return controller.isEmpty();
  }

  @Override
  public void reportUnfinished() {
    services.finish();
    controller.reportUnfinished();
  }

  /** The node's machine comes up now, without a request to the cloud. */
  void boot(int node) {
    if (machines.isOn(node)) {
      return;
    }
    Seat seat = fleet.seats.find(node);
    if (fleet.seats.isManaged(node) || (seat != null && seat.isTaken())) {
      fleet.adopt(fleet.seats.of(node));
    } else {
      startMachine(node, null);
    }
  }

  /** A machine has come up, and its slurmd with it. */
  void startMachine(int node, Registration.@Nullable Hardware found) {
    machines.boot(node, found);
    slurmds.booted(node);
  }

  /** Only while a controller is in charge. */
  SlurmNode slurmNode(int node) {
    if (!controller.table().exists(node)) {
      return SlurmNode.ABSENT;
    }
    ControllerView view = controller.view();
    SlurmNode plain =
        parsedStates.computeIfAbsent(view.nodeState(node), state -> SlurmNode.parse(state, ""));
    String reason = view.nodeReason(node);
    return reason.isEmpty() ? plain : new SlurmNode(plain.flags(), reason);
  }

  Set<String> targets(Verb.Target kind) {
    return Targets.of(kind, configured, cloudSettings, ha);
  }

  void acted(String host, String what) {
    feed.emit(new WorldEvent.Acted(agenda.now(), Hostlist.of(List.of(host)), what));
  }

  void controllerStarted() {
    machines.growTo(controller.table());
    slurmds.controllerStarted();
    keys.review();
    fleet.controllerStarted();
    scaler.watchAll();
    hooks.planHealthCheck();
    racks.vmLanded();
  }

  private void bootFixedNodes(int from) {
    NodeTable table = controller.table();
    for (int node = from; node < table.size(); node++) {
      if (isFixed(node)) {
        boot(node);
      }
    }
  }

  private boolean isFixed(int node) {
    NodeSpec.InitialState state = controller.table().spec(node).state();
    return state != NodeSpec.InitialState.CLOUD && state != NodeSpec.InitialState.FUTURE;
  }

  /**
   * Fixed nodes come up just after the controller, and their VMs must not count as gone till then.
   */
  boolean awaitsFirstBoot(int node) {
    return isFixed(node) && !machines.hasBooted(node);
  }

  private void deliver(Job job) {
    String refusal;
    if (!keys.trusts(Targets.LOGIN)) {
      refusal = AUTHENTICATION_ERROR;
    } else if (!hosts.isStorageUp()) {
      refusal = "I/O error writing script/environment to file";
    } else {
      refusal = controller.submit(job);
    }
    if (refusal != null) {
      reject(job, refusal);
    }
  }

  private void reject(Job job, String message) {
    feed.emit(
        new Event.JobEnded(
            agenda.now(), JobRun.rejected(job, "Batch job submission failed: " + message)));
  }

  private void send(String line, Runnable request) {
    clients.send(Phase.COMMAND, request, failure -> feed.warn(line + ": " + failure.message));
  }

  private void run(Action.Command action) {
    AdminCommand command = action.command();
    feed.emit(new WorldEvent.Acted(agenda.now(), command.namedNodes(), action.line()));
    String refusal;
    if (command instanceof AdminCommand.Takeover) {
      refusal = hosts.yieldToBackup() ? null : "No backup controller is up";
      services.review();
    } else {
      refusal = controller.command(command);
      machines.growTo(controller.table());
      keys.review();
      if (command instanceof AdminCommand.DeleteNodes) {
        fleet.findZombies();
      }
      scaler.watch(command.namedNodes());
      hooks.planHealthCheck();
    }
    if (refusal != null) {
      feed.warn(action.line() + ": " + refusal);
    }
  }

  private void reconfigure() {
    int known = controller.table().size();
    hosts.reconfigure(configured);
    bootFixedNodes(known);
  }
}
