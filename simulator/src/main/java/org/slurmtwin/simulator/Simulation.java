package org.slurmtwin.simulator;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.action.ScenarioEvent;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.controller.ControllerSetup;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.cost.Bill;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.internal.AlwaysOn;
import org.slurmtwin.simulator.internal.JobChecks;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.policy.pool.ProcessorPoolModel;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.AvailabilityTally;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.simulator.tally.JobTally;
import org.slurmtwin.simulator.tally.MaintenanceTally;
import org.slurmtwin.simulator.tally.NoteTally;
import org.slurmtwin.simulator.tally.PowerTally;
import org.slurmtwin.simulator.tally.ServiceTally;
import org.slurmtwin.simulator.tally.Tally;
import org.slurmtwin.simulator.tally.TopologyTally;
import org.slurmtwin.simulator.tally.UtilizationTally;
import org.slurmtwin.simulator.tally.VmTally;
import org.slurmtwin.simulator.tally.gpu.GpuSampler;
import org.slurmtwin.simulator.tally.gpu.GpuTally;
import org.slurmtwin.simulator.tally.group.GroupTally;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.world.World;
import org.slurmtwin.simulator.world.WorldControl;
import org.slurmtwin.simulator.world.WorldView;
import org.slurmtwin.simulator.world.scenario.Action;
import org.slurmtwin.simulator.world.scenario.ClusterModel;
import org.slurmtwin.simulator.world.scenario.Environment;

/**
 * One play of a scenario, on one thread. Call {@link #run}, or step it with {@link #submit}, {@link
 * #apply} and {@link #advanceTo}. The same scenario always gives the same events.
 *
 * <p>If the thread is interrupted, a call that plays throws {@link CancellationException} at the
 * next step. The interrupt stays set; once it is cleared, the simulation can be played on.
 */
public final class Simulation {
  private final Scenario scenario;
  private final EventQueue eventQueue = new EventQueue();
  private final EventBus bus = new EventBus(eventQueue);
  private final List<Tally> tallies = new ArrayList<>();
  private final GroupTally groups;
  private final List<Tally> worldTallies = new ArrayList<>();
  private final Ending ending = new Ending(eventQueue, bus);
  private final Optional<Bill> bill;
  private final ClusterModel model;
  private final Arrivals arrivals;
  private final SubmittedJobs submitted;
  private final List<Object> listeners = new ArrayList<>();
  private @Nullable EventTargets targets;
  private boolean hasEvents;
  private boolean finished;
  private boolean playing;

  Simulation(Scenario scenario, Set<Shortcut> shortcuts) {
    this.scenario = scenario;
    Workload workload = scenario.workload();
    submitted = new SubmittedJobs(workload);
    List<String> assumptions = new ArrayList<>(scenario.assumptions());
    assumptions.addAll(workload.assumptions());
    CloudSettings cloud = scenario.cloud();
    boolean pooled = scenario.policy() instanceof PoolPolicy;
    Hostlist keptOn = pooled ? Hostlist.EMPTY : scenario.alwaysOn();
    if (!keptOn.isEmpty()) {
      assumptions.add("nodes that are excluded from suspension are on from time 0: " + keptOn);
    }
    Cluster cluster = AlwaysOn.started(scenario.cluster(), keptOn);
    Hostlist poweredUp =
        pooled ? Hostlist.EMPTY : PoweredUpNodes.of(cluster, scenario.poweredUp(), workload);
    groups = new GroupTally(scenario.cluster(), scenario.accounts());
    var utilization = new UtilizationTally(!pooled, groups);
    tallies.addAll(
        List.of(
            new JobTally(),
            new PowerTally(keptOn.union(poweredUp)),
            new TopologyTally(),
            new AvailabilityTally()));
    bill = !pooled && cloud.isBilled() ? Optional.of(new Bill(cloud)) : Optional.empty();
    if (workload.hasTrueStarts()) {
      tallies.add(new HistoryTally());
    }
    List<MaintenanceTally.Window> windows =
        scenario.events().isEmpty() || pooled ? List.of() : MaintenanceWindows.of(scenario);
    if (!windows.isEmpty()) {
      tallies.add(new MaintenanceTally(windows, cluster));
    }
    tallies.forEach(bus::add);
    tallies.add(1, utilization);
    boolean hasFleet = !pooled && (cloud.autoscaler().isPresent() || !cloud.arrays().isEmpty());
    worldTallies.addAll(List.of(new VmTally(hasFleet), new ServiceTally()));
    tallies.addAll(worldTallies);
    if (hasFleet || scenario.cluster().settings().has("ResumeProgram")) {
      listenToTheWorld();
    }
    bill.ifPresent(tallies::add);
    Tally notes =
        ModelledPrograms.of(
            scenario, new NoteTally(new TreeMap<>(workload.skipped()), assumptions));
    tallies.add(notes);
    bus.add(notes);
    bus.add(ending);
    scenario.notModelled().forEach(bus::notModelled);
    if (pooled && !Objects.equals(cloud, CloudSettings.DEFAULT)) {
      bus.notModelled("the scenario's cloud under this policy");
    }
    if (pooled && !scenario.plugins().isEmpty()) {
      bus.notModelled("the scenario's plugins under this policy");
    }
    model =
        scenario.policy() instanceof PoolPolicy policy
            ? new ProcessorPoolModel(scenario.cluster(), policy, eventQueue, bus)
            : new World(cluster, environment(scenario, poweredUp, shortcuts), eventQueue, bus);
    // After the world, which tells what a checkpoint has kept before these hear of a run's end.
    bus.add(utilization);
    bill.ifPresent(bus::add);
    if (model instanceof World world && scenario.cluster().gpus() > 0) {
      var gpus = new GpuTally(utilization);
      tallies.add(tallies.indexOf(utilization) + 1, gpus);
      bus.add(gpus);
      new GpuSampler(eventQueue, bus, world.view()).start();
    }
    arrivals = new Arrivals(workload, model, eventQueue);
    scenario.events().forEach(event -> schedule(event.second(), Phase.COMMAND, () -> begin(event)));
  }

  private static Environment environment(
      Scenario scenario, Hostlist poweredUp, Set<Shortcut> shortcuts) {
    return new Environment(
        new ControllerSetup(
            scenario.start().getEpochSecond(),
            scenario.accounts(),
            scenario.exemptions(),
            scenario.plugins(),
            shortcuts),
        scenario.cloud(),
        poweredUp,
        scenario.ha(),
        scenario.checkpoints(),
        scenario.seed());
  }

  /**
   * Throws {@link IllegalArgumentException} if an event or an array names nodes that do not exist.
   */
  public static Simulation of(Scenario scenario) {
    ClusterChecks.requireNodesOfArrays(scenario.cluster(), scenario.cloud());
    if (!scenario.uncheckedEvents().isEmpty()) {
      scenario.uncheckedEvents().forEach(new EventTargets(scenario)::require);
    }
    return new Simulation(scenario, Shortcut.ALL);
  }

  /** Adds a listener for all events from now on. */
  public Simulation listen(SimulationListener listener) {
    checkState(!finished, "the simulation has finished");
    listeners.add(listener);
    bus.add(listener);

    return this;
  }

  /**
   * Returns an independent copy, whose future is the same as this one's until they are treated
   * differently. Its summary covers the run from time 0. It has none of the listeners, and may be
   * played on another thread. A listener may not call this.
   *
   * <p>Your own autoscaler, policy and plugins are shared, not copied, so they must keep no state
   * in their fields. A job's handle stays with this simulation: {@link #job} finds the copy's.
   */
  public Simulation fork() {
    checkPaused();
    return Forks.copy(this, arrivals, listeners);
  }

  /**
   * Reports the share of the workload's jobs that end from now on, at most 100 times and on the
   * thread that plays. It never falls, and is 1 when the run finishes.
   */
  public Simulation onProgress(DoubleConsumer report) {
    return listen(new ProgressListener(scenario.workload().size(), report));
  }

  /** Seconds since time 0. */
  public long now() {
    return eventQueue.now();
  }

  /**
   * Submits a job at its own time of submission, or now if that has passed. The controller gets it
   * when that second is played, so {@code advanceTo(now())} has the answer to a job that is due.
   * Jobs may share a name: see {@link JobHandle#name}.
   */
  @CanIgnoreReturnValue
  public JobHandle submit(Job job) {
    checkState(!finished, "the simulation has finished");
    JobChecks.require(job);
    if (submitted.isEmpty()) { // a replay is spared this listener
      bus.add(submitted);
    }
    JobHandle handle = submitted.add(job);
    schedule(job.submit(), Phase.SUBMIT, () -> model.submit(handle.job()));
    return handle;
  }

  /** Finds a job that was given to {@link #submit}, by its handle's name. */
  public Optional<JobHandle> job(String name) {
    return submitted.named(name);
  }

  /**
   * Applies an event now, such as {@code crash n3} or an scontrol line. From a listener, it is
   * applied as soon as the present step is over.
   *
   * @throws IllegalArgumentException if the line is no event, or a fault of a host that does not
   *     exist
   */
  public void apply(String line) {
    Action action = scenario.parse(line);
    targets = targets == null ? new EventTargets(scenario) : targets;
    targets.add(action);
    if (!(action instanceof Action.Command)) { // scontrol answers for itself, with a warning
      targets.require(action);
    }
    hasEvents = true;
    listenToTheWorld();
    schedule(now(), Phase.COMMAND, () -> model.apply(action));
    if (!playing) {
      advanceTo(now());
    }
  }

  /** The same for a typed event, such as {@code Fault.crash("n3")}. */
  public void apply(ScenarioEvent event) {
    apply(event.line());
  }

  /** The simulated date and time. */
  public Instant time() {
    return scenario.start().plusSeconds(now());
  }

  /** Plays on for that long. */
  public void advance(Duration span) {
    advanceTo(now() + span.toSeconds());
  }

  /** Plays up to that simulated date and time. */
  public void advanceTo(Instant time) {
    advanceTo(Duration.between(scenario.start(), time).toSeconds());
  }

  /** Plays everything up to the end of that second. A listener may not call this. */
  public void advanceTo(long second) {
    checkArgument(second >= now(), "it is %s s already", now());
    play(() -> eventQueue.advanceTo(second));
  }

  /** Plays on to the scenario's {@code until}, or until nothing is left to happen, and finishes. */
  public Summary run() {
    if (!hasEvents && scenario.events().isEmpty() && scenario.cloud().pods().isEmpty()) {
      ClusterChecks.requireNodesAtTimeZero(scenario.cluster());
    }
    requireNamedJobs();
    if (scenario.until().isPresent()) {
      // Second 0 is always played, since that is when the controller starts.
      long until = Math.max(1, scenario.until().get().toSeconds());
      play(() -> eventQueue.advanceToStartOf(until));
    } else {
      play(this::playToTheEnd);
    }
    return finish();
  }

  /** A file's events were checked as it was read. Those from code may name jobs submitted since. */
  private void requireNamedJobs() {
    for (Action action : scenario.uncheckedEvents()) {
      for (String job : action.namedJobs()) {
        checkArgument(
            submitted.named(job).isPresent() || scenario.workload().hasName(job),
            "an event names the job %s, and there is none",
            job);
      }
    }
  }

  private void playToTheEnd() {
    while (arrivals.hasMore()) {
      eventQueue.step();
    }
    do {
      ending.runOut(model);
    } while (model instanceof World world && world.awaitPowerSaving());
  }

  private void play(Runnable steps) {
    checkPaused();
    playing = true;
    try {
      steps.run();
    } finally {
      playing = false;
    }
  }

  /** A step that is half done leaves the controller's records inconsistent. */
  private void checkPaused() {
    checkState(!finished, "the simulation has finished");
    checkState(
        !playing,
        "the simulation is in the middle of a step: a listener may submit and apply, but not advance or finish");
  }

  /** Stops here: each unfinished job gets its last row. */
  public Summary finish() {
    checkPaused();
    finished = true;
    arrivals.close();
    model.reportUnfinished();
    bus.emit(new Event.Finished(now()));
    return Figures.summaryOf(tallies, groups.groups());
  }

  @Internal
  public boolean isFinished() {
    return finished;
  }

  /** What the emulator reads. Only Slurm's own scheduler has a controller to ask. */
  @Internal
  @SuppressWarnings("exports")
  public WorldView worldView() {
    checkState(model instanceof World, "Slurm's commands cannot be run under a textbook policy");
    return ((World) model).view();
  }

  /** What the emulator acts through. */
  @Internal
  @SuppressWarnings("exports")
  public WorldControl worldControl() {
    checkState(model instanceof World, "Slurm's commands cannot be run under a textbook policy");
    return ((World) model).control();
  }

  Optional<Bill> bill() {
    return bill;
  }

  /** A fixed cluster to which nothing happens is spared these listeners. */
  private void listenToTheWorld() {
    worldTallies.forEach(bus::add);
    worldTallies.clear();
  }

  private void begin(Scenario.Timed event) {
    listenToTheWorld();
    if (model instanceof World world && event.perHour().isPresent()) {
      world.recurringEvents().repeat(event.action(), event.perHour().get(), event.lasts());
    } else if (model instanceof World world && event.lasts().isPresent()) {
      world.recurringEvents().applyOnce(event.action(), event.lasts().get());
    } else {
      model.apply(event.action());
    }
  }

  private void schedule(long second, Phase phase, Runnable action) {
    checkState(!finished, "the simulation has finished");
    ending.expectInput(second);
    eventQueue.at(second, phase, action);
  }
}
