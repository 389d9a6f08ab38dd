package org.slurmtwin.simulator.world;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.cloud.CloudCapacity;
import org.slurmtwin.simulator.world.cloud.CloudNodeState;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.DynamicNodes;
import org.slurmtwin.simulator.world.cloud.RackTopology;
import org.slurmtwin.simulator.world.cloud.SiteHooks;
import org.slurmtwin.simulator.world.cloud.VmFaults;
import org.slurmtwin.simulator.world.cloud.VmLifecycle;
import org.slurmtwin.simulator.world.fault.FaultInjector;
import org.slurmtwin.simulator.world.fault.RecurringEvents;
import org.slurmtwin.simulator.world.ha.Clients;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.ha.Services;
import org.slurmtwin.simulator.world.machine.AuthKeys;
import org.slurmtwin.simulator.world.machine.CheckpointProgress;
import org.slurmtwin.simulator.world.machine.JobLauncher;
import org.slurmtwin.simulator.world.machine.LoginNode;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.simulator.world.machine.NodeStateReader;
import org.slurmtwin.simulator.world.machine.OrphanedJobs;
import org.slurmtwin.simulator.world.machine.Slurmds;
import org.slurmtwin.simulator.world.pods.PodNodes;
import org.slurmtwin.simulator.world.pods.PodScaler;
import org.slurmtwin.simulator.world.power.PowerSavePrograms;
import org.slurmtwin.simulator.world.power.SimulatedAutoscaler;
import org.slurmtwin.simulator.world.random.PoissonFaults;
import org.slurmtwin.simulator.world.random.RandomStream;
import org.slurmtwin.simulator.world.scenario.Action;
import org.slurmtwin.simulator.world.scenario.ClusterModel;
import org.slurmtwin.simulator.world.scenario.Environment;
import org.slurmtwin.simulator.world.scenario.FaultTargets;
import org.slurmtwin.simulator.world.scenario.FaultType;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * A Slurm cluster in time: the controller, and everything that it has to find out about. This class
 * builds the parts and connects them, and no part knows it.
 */
public final class World implements ClusterModel {

  private static final int NODES_START = 2;
  private static final int BACKUP_STARTS = 4;
  private static final int LONGEST_QUIET_SCAN = 11;

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final Clients clients;
  private final Services services;
  private final Machines machines;
  private final Slurmds slurmds;
  private final AuthKeys keys;
  private final LoginNode submissions;
  private final CloudNodes cloudNodes;
  private final SiteHooks hooks;
  private final RackTopology racks;
  private final VmLifecycle vms;
  private final DynamicNodes dynamicNodes;
  private final @Nullable PodScaler pods;
  private final SimulatedAutoscaler autoscaler;
  private final PowerSavePrograms programs;
  private final FaultInjector faultInjector;
  private final RecurringEvents recurringEvents;

  /** What slurm.conf says now, which the controller may not have read yet. */
  private Cluster configured;

  public World(Cluster cluster, Environment environment, EventQueue eventQueue, EventBus bus) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    configured = cluster;
    CloudSettings cloud = environment.cloud();
    HaSettings ha = environment.ha();
    RandomStream random = new RandomStream(environment.seed()).of("world");
    var poissonFaults = new PoissonFaults(eventQueue);
    long messageTimeout = cluster.settings().number("MessageTimeout", 10);

    var rpc = new DeferredRpc();
    controller = new Controller(cluster, environment.controller(), eventQueue, bus, rpc);
    List<PodNodes> podSets = cloud.pods().isEmpty() ? List.of() : PodNodes.of(cloud, cluster);
    podSets.forEach(set -> controller.expect(set.nodes()));
    hosts = new ControllerHosts(eventQueue, bus, controller, ha.sharedState());
    clients = new Clients(eventQueue, hosts, messageTimeout);
    services = new Services(eventQueue, bus, controller, hosts, random, ha);

    machines = new Machines(eventQueue);
    machines.growTo(controller.table());
    var orphanedJobs = new OrphanedJobs(eventQueue, controller, machines);
    slurmds = new Slurmds(eventQueue, controller, hosts, clients, machines, orphanedJobs);
    cloudNodes = new CloudNodes(bus, controller, random, cloud);
    CheckpointProgress progress = environment.checkpoints().map(this::trackProgress).orElse(null);
    var launcher =
        new JobLauncher(eventQueue, bus, machines, cloudNodes, progress, cloud.isBilled());

    var nodeStates = new NodeStateReader(controller);
    var capacity = new CloudCapacity();
    hooks =
        new SiteHooks(
            eventQueue, controller, nodeStates, machines, launcher, cloud.scripts(), this::apply);
    racks = new RackTopology(eventQueue, controller, cloud, cloudNodes);
    vms =
        new VmLifecycle(
            eventQueue,
            bus,
            controller,
            nodeStates,
            machines,
            slurmds,
            cloudNodes,
            capacity,
            poissonFaults,
            hooks,
            racks,
            cloud.scripts().slurmdBeforeSetup());
    autoscaler =
        new SimulatedAutoscaler(
            eventQueue,
            controller,
            machines,
            cloudNodes,
            vms,
            bus,
            hosts,
            nodeStates,
            capacity,
            cloud);
    programs = new PowerSavePrograms(eventQueue, bus, cloudNodes, vms, autoscaler, cloud.scripts());

    keys = new AuthKeys(controller, hosts, machines, slurmds, autoscaler::watch);
    submissions = new LoginNode(eventQueue, bus, controller, hosts, keys, clients);
    dynamicNodes = new DynamicNodes(bus, controller, machines, keys, vms);
    pods =
        podSets.isEmpty()
            ? null
            : new PodScaler(
                eventQueue,
                controller,
                podSets,
                cloud.polling().sleepTime().toSeconds(),
                cloudNodes,
                vms,
                dynamicNodes);
    if (pods != null) {
      bus.add(pods);
    }
    faultInjector =
        new FaultInjector(
            bus,
            controller,
            hosts,
            services,
            capacity,
            autoscaler,
            programs,
            new VmFaults(bus, machines, cloudNodes, capacity, vms),
            kind -> FaultTargets.of(kind, configured, cloud, ha));
    recurringEvents =
        new RecurringEvents(eventQueue, bus, controller, random, poissonFaults, this::apply);

    rpc.connect(
        new Network(
            eventQueue,
            controller,
            hosts,
            machines,
            slurmds,
            orphanedJobs,
            launcher,
            programs,
            vms,
            messageTimeout));
    machines.onExit(slurmds::scriptExited);
    hosts.observe(new ControllerObserver());
    vms.observe(new VmObserver());
    for (int host = 0; host < cluster.controllers().size(); host++) {
      int rank = host;
      eventQueue.at((long) BACKUP_STARTS * rank, Phase.LIMIT_CHECK, () -> hosts.restore(rank));
    }
    eventQueue.at(NODES_START, Phase.REGISTER, () -> bootFirstNodes(environment.poweredUp()));
  }

  public WorldView view() {
    return new WorldView(controller, hosts, clients, services);
  }

  public WorldControl control() {
    return new WorldControl(eventQueue, controller, clients, submissions, machines);
  }

  public RecurringEvents recurringEvents() {
    return recurringEvents;
  }

  @Override
  public long warmStart() {
    return NODES_START + 1;
  }

  @Override
  public void submit(Job job) {
    submissions.submit(job);
  }

  @Override
  public void apply(Action action) {
    if (action instanceof Action.Fault fault) {
      bus.emit(new WorldEvent.Acted(eventQueue.now(), fault.targets(), fault.toString()));
      faultInjector.apply(fault);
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
      bus.emit(new WorldEvent.Acted(eventQueue.now(), set.hosts(), "set-key " + set.label()));
      keys.set(
          set.label(),
          FaultTargets.expand(FaultType.Target.HOSTS, set.hosts(), controller.table().cluster()));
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
    return Math.max(controller.lastAppointment(), recurringEvents.lastAppointment());
  }

  /**
   * With only routines left and VMs still on, waits for power saving to look at them. Returns
   * whether that has led to more work, such as their suspension.
   */
  public boolean awaitPowerSaving() {
    if (vms.isEmpty() || eventQueue.hasWork() || !isEmpty()) {
      return false;
    }
    long pause =
        configured.settings().options("SlurmctldParameters").number("power_save_min_interval", 0);
    long outage = controller.isRunning() ? 0 : recurringEvents.latestEnd();
    long horizon =
        Math.max(eventQueue.now(), outage) + pause + LONGEST_QUIET_SCAN + autoscaler.longestDelay();
    while (!eventQueue.hasWork() && eventQueue.nextSecond() <= horizon) {
      eventQueue.step();
    }
    return eventQueue.hasWork();
  }

  @Override
  public boolean isEmpty() {
    return controller.isEmpty();
  }

  @Override
  public void reportUnfinished() {
    services.finish();
    controller.reportUnfinished();
    submissions.reportUnfinished();
  }

  private CheckpointProgress trackProgress(Checkpoints checkpoints) {
    var progress = new CheckpointProgress(bus, machines, checkpoints);
    bus.add(progress);
    machines.onKill(progress::stopped);
    return progress;
  }

  private void bootFirstNodes(Hostlist poweredUp) {
    bootFixedNodes(0);
    for (String name : poweredUp.names()) {
      int node = controller.table().indexOf(name);
      if (node >= 0 && controller.table().exists(node) && machines.halts(node) == 0) {
        vms.boot(node);
      }
    }
  }

  private void bootFixedNodes(int from) {
    NodeTable table = controller.table();
    for (int node = from; node < table.size(); node++) {
      // A machine that crashed before its first boot stays off until it is restored.
      if (table.exists(node) && cloudNodes.isFixed(node) && machines.halts(node) == 0) {
        vms.boot(node);
      }
    }
  }

  private void send(String line, Runnable request) {
    clients.send(Phase.COMMAND, request, failure -> bus.warn(line + ": " + failure.message));
  }

  private void run(Action.Command action) {
    AdminCommand command = action.command();
    bus.emit(new WorldEvent.Acted(eventQueue.now(), command.namedNodes(), action.line()));
    String refusal;
    if (command instanceof AdminCommand.Takeover) {
      refusal = hosts.yieldToBackup() ? null : "No backup controller is up";
      services.review();
    } else {
      refusal = controller.command(command);
      machines.growTo(controller.table());
      keys.review();
      if (command instanceof AdminCommand.DeleteNodes) {
        vms.findZombies();
      }
      autoscaler.watch(command.namedNodes());
      hooks.planHealthCheck();
    }
    if (refusal != null) {
      bus.warn(action.line() + ": " + refusal);
    }
  }

  private void reconfigure() {
    int known = controller.table().size();
    hosts.reconfigure(configured);
    bootFixedNodes(known);
  }

  private final class ControllerObserver implements ControllerHosts.Observer {
    @Override
    public void controllerStopping() {
      autoscaler.catchUp();
    }

    @Override
    public void controllerStopped(boolean cleanly) {
      services.controllerStopped(cleanly);
    }

    @Override
    public void controllerStarted() {
      machines.growTo(controller.table());
      slurmds.controllerStarted();
      keys.review();
      vms.controllerStarted();
      autoscaler.watchAll();
      hooks.planHealthCheck();
      racks.updateSoon();
      if (pods != null) {
        pods.controllerStarted();
      }
    }
  }

  private final class VmObserver implements VmLifecycle.Observer {
    @Override
    public void needsAttention(CloudNodeState cloudNode) {
      autoscaler.watch(cloudNode);
    }

    @Override
    public void gone(CloudNodeState cloudNode) {
      autoscaler.gone(cloudNode);
    }

    @Override
    public void addressFreed(CloudNodeState cloudNode) {
      programs.addressFreed(cloudNode);
    }
  }
}
