package org.slurmtwin.simulator.controller;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Feed;
import org.slurmtwin.simulator.engine.TimerGroup;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.replay.Exemptions;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * slurmctld as the world sees it: the saved state, which lasts, and the messages that the daemon in
 * charge takes. Only {@link #start} may be called while none is.
 */
public final class Controller {
  /** How a daemon comes to be in charge. */
  public enum Start {
    /** Fixed nodes are unknown until they answer. */
    PRIMARY,
    /** Node states are restored whole. */
    BACKUP
  }

  private final Agenda agenda;
  private final Feed feed;
  private final Outside outside;
  private final long epoch;
  private final StateStore store;
  private NodeTable table;
  private @Nullable Daemon daemon;
  private boolean everStarted;

  /** {@code epoch} is the Unix time of second 0. */
  public Controller(Cluster cluster, long epoch, Agenda agenda, Feed feed, Outside outside) {
    this.agenda = agenda;
    this.feed = feed;
    this.outside = outside;
    this.epoch = epoch;
    table = NodeTable.of(cluster);
    store = new StateStore(agenda);
    store.growTo(table);
    store.jobs.firstId = cluster.settings().number("FirstJobId", 1);
    store.jobs.nextId = store.jobs.firstId;
  }

  /** The nodes of the present configuration. Indexes never change their meaning. */
  public NodeTable table() {
    return table;
  }

  public boolean isRunning() {
    return daemon != null;
  }

  public void start(Start kind) {
    checkState(daemon == null, "a controller is in charge already");
    int[] flags = store.nodes.flags;
    for (int node = 0; everStarted && node < flags.length; node++) {
      if ((flags[node] & NodeFlag.POWERING_UP) != 0) {
        flags[node] |= NodeFlag.DOUBTED;
      } else if (kind == Start.PRIMARY
          && (flags[node] & (NodeFlag.CLOUD | NodeFlag.DOWN | NodeFlag.FUTURE | NodeFlag.NOT_ON))
              == 0) {
        flags[node] = (flags[node] & ~NodeFlag.NOT_RESPONDING) | NodeFlag.UNKNOWN;
      }
      flags[node] &= ~NodeFlag.HIDDEN;
    }
    if (!everStarted) {
      feed.emit(new Event.Configured(agenda.now(), table.cluster()));
    }
    everStarted = true;
    store.restart();
    store.jobs.resumeTickets();
    daemon = build(new Cadence(agenda.now()));
    daemon.load();
  }

  /** Stops the daemon. Unless it stops cleanly, what it had not saved is lost. */
  public void stop(boolean cleanly) {
    daemon().stop();
    daemon = null;
    if (cleanly) {
      store.saveAll();
    }
    store.crash(feed);
  }

  /** Gives the accounting database its content. Call it before the first start. */
  public void useAccounts(Optional<Accounts> accounts, Exemptions exemptions) {
    store.exemptions = exemptions;
    store.books = new Books(accounts);
  }

  /** The next daemon will find no saved job or node. Call it while none is in charge. */
  public void loseState() {
    checkState(daemon == null, "a controller is in charge");
    store.loseJobs(feed);
    store.loseNodes(table);
  }

  /** Goes on with an edited configuration in the same process, whose timers keep their phases. */
  public void replaceCluster(Cluster changed) {
    swap(changed, 0);
    daemon().requestPass();
  }

  /** What {@code slurmd -Z} does before it registers. Returns the node, or -1 after a warning. */
  public int registerDynamic(String name, String conf) {
    int known = table.indexOf(name);
    if (known < 0 || !table.exists(known)) {
      String refusal =
          new Commands(daemon(), this::swap).addNodes("NodeName=" + name + " " + conf, true);
      if (refusal != null) {
        feed.warn("slurmd -Z on " + name + ": " + refusal);
        return -1;
      }
      // It is up from its creation, so its registration asks for no scheduling pass.
      daemon().health.settle(table.indexOf(name));
    }
    return table.indexOf(name);
  }

  /**
   * What {@code slurmd -F} does: it takes the first FUTURE node, with that feature if not empty.
   */
  public int registerFuture(String feature) {
    Nodes nodes = daemon().nodes;
    for (int node = 0; node < table.size(); node++) {
      if (table.exists(node)
          && nodes.is(node, NodeFlag.FUTURE)
          && (feature.isEmpty() || table.spec(node).features().contains(feature))) {
        nodes.change(node, NodeFlag.DYNAMIC_FUTURE | NodeFlag.UNKNOWN, NodeFlag.FUTURE);
        return node;
      }
    }
    feed.warn("slurmd -F" + feature + ": no FUTURE node matches");
    return -1;
  }

  /** Whether saves succeed. */
  public void setStateWritable(boolean writable) {
    store.setWritable(writable);
  }

  /** Returns Slurm's message if it refuses the job. */
  public @Nullable String submit(Job job) {
    return daemon().submissions.submit(job);
  }

  /** A script has exited. Returns false if the controller has lost the run's start. */
  public boolean ended(Launch launch, int exitCode) {
    Daemon daemon = daemon();
    Task task = launch.task;
    if (task.status.launch == launch && task.holding != null) {
      if (daemon.nodes.is(launch.firstNode(), NodeFlag.DOUBTED)) {
        // The report shows that the node has booted, which was lost with the last controller.
        daemon.nodes.change(
            launch.firstNode(),
            0,
            NodeFlag.DOUBTED | NodeFlag.POWERING_UP | NodeFlag.NOT_RESPONDING);
      }
      boolean late = TimeLimits.expiry(task.holding) < agenda.now();
      daemon.lifecycle.end(
          task,
          exitCode != 0 ? JobState.FAILED : late ? JobState.TIMEOUT : JobState.COMPLETED,
          false);
      store.requestSave(true, false);
      return true;
    }
    // A run that was cleaned up in the usual way has a later attempt, or none.
    return task.status.state != JobState.PENDING
        || task.status.attempt > launch.attempt
        || task.status.launch == launch;
  }

  /** The first node still has an earlier copy of the job, and has refused the launch. */
  public void launchWasDuplicate(Launch launch) {
    if (launch.task.status.launch == launch && launch.task.status.state == JobState.RUNNING) {
      daemon().failures.duplicate(launch.task);
    }
  }

  public void launchFailed(Launch launch) {
    if (launch.task.status.launch == launch && launch.task.status.state == JobState.RUNNING) {
      daemon().failures.scriptLost(launch.task, true);
    }
  }

  /** {@code killed} if the node had processes to end first. */
  public void cleanedUp(Launch launch, int node, boolean killed) {
    daemon().cleanUps.confirmed(launch, node, killed);
  }

  /** A node has answered a message that was sent at {@code sent}. */
  public void answered(int node, long sent) {
    daemon().health.answered(node, sent);
  }

  /** The outcome of a ping or a request to register that was not answered at once. */
  public void pingAnswered(long[] nodes, long sent) {
    daemon().pings.answered(Arrays.copyOf(nodes, table.words()), sent);
  }

  /** A message to the node has failed. */
  public void silent(int node) {
    daemon().health.silent(node);
  }

  /** Returns false if the same report, sent later, could still tell the controller something. */
  public boolean register(Registration registration) {
    return daemon().registrations.register(registration);
  }

  public void powerProgramEnded() {
    daemon().pings.request();
  }

  /** Carries out an scontrol or scancel line. Returns Slurm's message if it refuses. */
  public @Nullable String command(AdminCommand command) {
    return new Commands(daemon(), this::swap).run(command);
  }

  /** Restarts the daemon on another configuration, as {@code scontrol reconfigure} does. */
  public void reconfigure(Cluster changed) {
    List<Node> dynamic =
        table.cluster().nodes().stream()
            .filter(
                node ->
                    (store.nodes.flags[table.indexOf(node.name())] & NodeFlag.DYNAMIC_NORM) != 0)
            .toList();
    Set<String> configured = changed.nodes().stream().map(Node::name).collect(Collectors.toSet());
    stop(true);
    setTable(
        ClusterEdits.withNodes(
            changed, dynamic.stream().filter(node -> !configured.contains(node.name())).toList()),
        0);
    start(Start.BACKUP);
  }

  /** Whether every job has ended. */
  public boolean isEmpty() {
    return daemon != null
        ? daemon.lifecycle.live() == 0
        : store.jobs.all().stream().allMatch(task -> task.status.isOver());
  }

  /** The latest second at which a waiting or lost job has something due. */
  public long lastAppointment() {
    if (daemon == null) {
      return 0;
    }
    long limits =
        daemon.running.list().stream()
            .mapToLong(TimeLimits::expiry)
            .filter(end -> end < Agenda.NEVER)
            .max()
            .orElse(0);
    return Math.max(limits, Math.max(daemon.queue.lastWake(), daemon.reservations.lastEnd()));
  }

  /** Gives each job that has not ended its last row. */
  public void reportUnfinished() {
    Daemon last = daemon != null ? daemon : build(new Cadence(agenda.now()));
    for (Task task : store.jobs.all()) {
      if (!task.status.state.hasEnded()) {
        last.rows.ended(task, task.status.state, JobRun.NEVER, false);
      }
    }
  }

  /** What {@code sinfo} and {@code scontrol show} would tell. */
  public ControllerView view() {
    return new ControllerView(daemon());
  }

  /** Goes on with an edited configuration, in the same process; new nodes get these flags. */
  private void swap(Cluster changed, int newFlags) {
    Daemon old = daemon();
    old.stop();
    int known = table.size();
    setTable(changed, newFlags);
    daemon = build(old.context.cadence());
    daemon.health.inherit(old.health, known);
    daemon.load();
    if (daemon.context.cadence().passRequested) {
      daemon.requestPass();
    }
    store.requestSave(false, true);
  }

  private void setTable(Cluster changed, int newFlags) {
    NodeTable old = table;
    table = old.next(changed);
    store.growTo(table);
    for (int node = 0; node < table.size(); node++) {
      if ((node < old.size() && old.exists(node)) != table.exists(node)) {
        store.editNode(node).reset(node, table);
        store.nodes.flags[node] |= table.exists(node) ? newFlags : 0;
      }
    }
    feed.emit(new Event.Configured(agenda.now(), changed));
  }

  private Daemon build(Cadence cadence) {
    var selector = new Selector(table);
    selector.notModelled().forEach(feed::notModelled);
    NotModelled.in(table.cluster()).forEach(feed::notModelled);
    return new Daemon(
        changes ->
            new Context(
                new TimerGroup(agenda),
                cadence,
                feed,
                outside,
                store,
                changes,
                table,
                selector,
                epoch));
  }

  private Daemon daemon() {
    return requireNonNull(daemon, "no controller is in charge");
  }
}
