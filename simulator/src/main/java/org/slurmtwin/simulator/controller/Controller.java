package org.slurmtwin.simulator.controller;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.admin.ClusterEdits;
import org.slurmtwin.simulator.controller.admin.ConfigCommands;
import org.slurmtwin.simulator.controller.job.Submission;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.AccountingPolicy;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * slurmctld as the world sees it: the saved state, which lasts, and the messages that the daemon in
 * charge takes. Only {@link #start} and {@link #records} may be called while none is.
 */
public final class Controller {
  /** The refusal of a job after which sbatch tries again. */
  public static final String JOB_TABLE_FULL = Submission.TABLE_FULL;

  /** The refusal after which the job's user tries again. */
  public static final String TOO_MANY_JOBS = AccountingPolicy.TOO_MANY_JOBS;

  /** How a daemon comes to be in charge. */
  public enum Start {
    /** Fixed nodes are unknown until they answer. */
    PRIMARY,
    /** Node states are restored whole. */
    BACKUP
  }

  private final ControllerSetup setup;
  private final EventQueue eventQueue;
  private final EventBus bus;
  private final NodeRpc rpc;
  private final StateStore store;
  private NodeTable table;
  private @Nullable Slurmctld daemon;
  private @Nullable Slurmctld lastDaemon;
  private boolean everStarted;

  public Controller(
      Cluster cluster, ControllerSetup setup, EventQueue eventQueue, EventBus bus, NodeRpc rpc) {
    this.setup = setup;
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.rpc = rpc;
    table = NodeTable.of(cluster);
    store = new StateStore(eventQueue, table, new AssocManager(setup.accounts()));
  }

  /** The nodes of the present configuration. Indexes never change their meaning. */
  public NodeTable table() {
    return table;
  }

  /**
   * Gives indexes to nodes that will join later, so that their machines can be billed before. Call
   * it before the first start.
   */
  public void expect(List<Node> nodes) {
    Cluster configured = table.cluster();
    for (Cluster step : List.of(ClusterEdits.withNodes(configured, nodes), configured)) {
      NodeTable old = table;
      table = old.next(step);
      store.changeTable(old, table, 0);
    }
  }

  public boolean isRunning() {
    return daemon != null;
  }

  public void start(Start kind) {
    checkState(daemon == null, "a controller is in charge already");
    if (everStarted) {
      store.nodes.afterRestart(kind == Start.PRIMARY);
    } else {
      bus.emit(new Event.Configured(eventQueue.now(), table.cluster()));
    }
    everStarted = true;
    store.restart();
    daemon = build(ProcessState.startingAt(eventQueue.now()));
    daemon.recover();
  }

  /** Stops the daemon. Unless it stops cleanly, what it had not saved is lost. */
  public void stop(boolean cleanly) {
    daemon().stop();
    lastDaemon = daemon;
    daemon = null;
    if (cleanly) {
      store.saveAll();
    }
    store.crash(bus);
  }

  /** The next daemon will find no saved job or node. Call it while none is in charge. */
  public void loseState() {
    checkState(daemon == null, "a controller is in charge");
    store.loseJobs(bus);
    store.loseNodes(table);
  }

  /** Whether saves succeed. */
  public void setStateWritable(boolean writable) {
    store.setWritable(writable);
  }

  /** Restarts the daemon on another configuration, as {@code scontrol reconfigure} does. */
  public void reconfigure(Cluster changed) {
    Set<String> configured = changed.nodes().stream().map(Node::name).collect(Collectors.toSet());
    List<Node> dynamic =
        table.cluster().nodes().stream()
            .filter(node -> nodes().is(table.indexOf(node.name()), NodeFlag.DYNAMIC_NORM))
            .filter(node -> !configured.contains(node.name()))
            .toList();
    stop(true);
    setTable(ClusterEdits.withNodes(changed, dynamic), 0);
    start(Start.BACKUP);
  }

  /** Goes on with an edited configuration in the same process, whose timers keep their phases. */
  public void replaceCluster(Cluster changed) {
    reload(changed, 0);
    daemon().state.wakeups.requestPass();
  }

  /** Returns Slurm's message if it refuses the job. */
  public @Nullable String submit(Job job) {
    return submit(job, 0);
  }

  /** The same for a job that a submit limit has kept out for so many seconds. */
  public @Nullable String submit(Job job, long keptOut) {
    return daemon().jobs.submission.submit(job, keptOut);
  }

  /** Carries out an scontrol or scancel line. Returns Slurm's message if it refuses. */
  public @Nullable String command(AdminCommand command) {
    return daemon().commands.run(command);
  }

  public InteractiveRequests interactive() {
    return new InteractiveRequests(daemon());
  }

  /** A script has exited. Returns false if the controller has lost the run's start. */
  public boolean ended(Launch launch, int exitCode) {
    if (!launch.isCurrent() || daemon().state.running.of(launch.record()) == null) {
      return !launch.wasForgotten();
    }
    if (nodes().is(launch.firstNode(), NodeFlag.DOUBTED)) {
      // The report shows that the node has booted, which was lost with the last controller.
      int booting = NodeFlag.DOUBTED | NodeFlag.POWERING_UP | NodeFlag.NOT_RESPONDING;
      nodes().change(launch.firstNode(), 0, booting);
    }
    daemon().jobs.termination.exited(launch.record(), exitCode);
    return true;
  }

  /** The first node still has an earlier copy of the job, and has refused the launch. */
  public void launchWasDuplicate(Launch launch) {
    if (isRunning(launch)) {
      daemon().jobs.failures.duplicateJobId(launch.record());
    }
  }

  public void launchFailed(Launch launch) {
    if (isRunning(launch)) {
      daemon().jobs.failures.launchFailed(launch.record());
    }
  }

  /** {@code killed} if the node had processes to end first. */
  public void cleanedUp(Launch launch, int node, boolean killed) {
    daemon().jobs.completing.confirmed(launch, node, killed);
  }

  /** A node has answered a message that was sent at {@code sent}. */
  public void answered(int node, long sent) {
    daemon().state.health.answered(node, sent);
  }

  /** The outcome of a ping or a request to register that was not answered at once. */
  public void pingAnswered(long[] answering, long sent) {
    daemon().watchers.pings.answered(Arrays.copyOf(answering, table.words()), sent);
  }

  /** A message to the node has failed. */
  public void silent(int node) {
    daemon().state.health.silent(node);
  }

  /** Returns false if the same report, sent later, could still tell the controller something. */
  public boolean register(Registration registration) {
    return daemon().watchers.registrations.register(registration);
  }

  /** What {@code slurmd -Z} does before it registers. Returns the node, or -1 after a warning. */
  public int registerDynamic(String name, String conf) {
    int known = table.indexOf(name);
    boolean exists = known >= 0 && table.exists(known);
    ConfigCommands config = daemon().commands.config();
    return exists || created(List.of(name), config.addNodes("NodeName=" + name + " " + conf, true))
        ? table.indexOf(name)
        : -1;
  }

  /** The same for hosts that are all new to the controller. Returns false after a warning. */
  public boolean createDynamic(List<Node> nodes) {
    return created(
        nodes.stream().map(Node::name).toList(), daemon().commands.config().addNodes(nodes, true));
  }

  private boolean created(List<String> names, @Nullable String refusal) {
    if (refusal != null) {
      bus.warn("slurmd -Z on " + Hostlist.of(names) + ": " + refusal);
      return false;
    }
    // Each is up from its creation, so its registration asks for no scheduling pass.
    for (String name : names) {
      int node = table.indexOf(name);
      // An earlier node of this name may have answered long ago, which would look like a reboot.
      daemon().state.health.responses.registered(node, eventQueue.now());
      daemon().state.health.markAlive(node);
    }
    return true;
  }

  /** What {@code slurmd -F} does: it takes the first FUTURE node, with that feature if given. */
  public int registerFuture(String feature) {
    for (int node = 0; node < table.size(); node++) {
      if (table.exists(node)
          && nodes().is(node, NodeFlag.FUTURE)
          && (feature.isEmpty() || table.spec(node).features().contains(feature))) {
        nodes().change(node, NodeFlag.DYNAMIC_FUTURE | NodeFlag.UNKNOWN, NodeFlag.FUTURE);
        return node;
      }
    }
    bus.warn("slurmd -F" + feature + ": no FUTURE node matches");
    return -1;
  }

  public void powerProgramEnded() {
    daemon().watchers.pings.request();
  }

  /** What {@code sinfo} and {@code scontrol show} would tell. */
  public ControllerView view() {
    return new ControllerView(nodes(), daemon().jobs.suspensions, daemon().watchers.power);
  }

  /** May be called while no daemon is in charge, once one has been. */
  public ControllerRecords records() {
    return new ControllerRecords(daemon == null && lastDaemon != null ? lastDaemon : daemon());
  }

  /** Whether every job has ended. */
  public boolean isEmpty() {
    return daemon != null
        ? daemon.state.counts.live() == 0
        : store.jobs.all().stream().allMatch(job -> job.status.isOver());
  }

  /** The latest second at which a waiting or lost job has something due. */
  public long lastAppointment() {
    return daemon == null ? 0 : daemon.lastAppointment();
  }

  /** Gives each job that has not ended its last row. */
  public void reportUnfinished() {
    Slurmctld last = daemon != null ? daemon : build(ProcessState.startingAt(eventQueue.now()));
    for (JobRecord job : store.jobs.all()) {
      if (!job.status.state.hasEnded()) {
        last.jobs.events.unfinished(job);
      }
    }
  }

  private void reload(Cluster changed, int flagsOfNewNodes) {
    Slurmctld old = daemon();
    old.stop();
    setTable(changed, flagsOfNewNodes);
    daemon = build(old.state.process);
    daemon.state.health.inherit(old.state.health);
    daemon.recover();
    store.requestSave(false, true);
  }

  private void setTable(Cluster changed, int flagsOfNewNodes) {
    NodeTable old = table;
    table = old.next(changed);
    store.changeTable(old, table, flagsOfNewNodes);
    bus.emit(new Event.Configured(eventQueue.now(), changed));
  }

  private Slurmctld build(ProcessState process) {
    return new Slurmctld(
        new StateWiring(setup, process, eventQueue, bus, rpc, store, table), this::reload);
  }

  private static boolean isRunning(Launch launch) {
    return launch.isCurrent() && launch.record().status.state == JobState.RUNNING;
  }

  private NodeStates nodes() {
    return daemon().state.nodes;
  }

  private Slurmctld daemon() {
    return requireNonNull(daemon, "no controller is in charge");
  }
}
