package org.slurmtwin.testkit;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.emulator.Emulator;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.JobHandle;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.action.ScenarioEvent;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.simulator.invariant.JobStatus;
import org.slurmtwin.simulator.invariant.Monitor;
import org.slurmtwin.simulator.invariant.RunState;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.study.search.ScheduledFault;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.testkit.replay.ReplayableFailure;

/**
 * A simulated cluster that a test steps through. Time stands still between calls, until {@link
 * #environment} or {@link #restAddress} lets other programs in. The invariants are checked at every
 * event, and a call during which one breaks throws an {@link AssertionError}.
 */
public final class TestCluster implements AutoCloseable {
  private static final Duration USUAL_PATIENCE = Duration.ofDays(1);

  private final Trial base;
  private final Simulation simulation;
  private final Monitor monitor;

  /** Null under a textbook policy, which has no controller to ask. */
  private final @Nullable Emulator emulator;

  private final List<Job> jobs;

  private final List<ScheduledFault> faults;
  private boolean ranToEnd;
  private boolean inCommand;
  private boolean serving;

  private TestCluster(Trial base, List<Invariant> invariants) {
    this.base = base;
    jobs = new ArrayList<>(base.jobs());

    faults = new ArrayList<>(base.faults());
    Scenario scenario = base.scenario();
    monitor = new Monitor(scenario, invariants);
    simulation = Simulation.of(scenario).listen(monitor).listen(this::addToStory);
    emulator =
        scenario.policy() instanceof PoolPolicy
            ? null
            : Emulator.asAdministrator(scenario, simulation);
    simulation.advanceTo(0);
  }

  /** The cluster that this text of a slurm.conf describes, at time 0. */
  public static TestCluster of(String slurmConf, Invariant... own) {
    return of(Trial.on(slurmConf), own);
  }

  /** Begins with the trial's jobs and faults still to come. */
  public static TestCluster of(Trial trial, Invariant... own) {
    return of(trial, Invariants.all(own));
  }

  /** Checks these in place of the built-in invariants. */
  public static TestCluster of(Trial trial, List<Invariant> invariants) {
    return new TestCluster(trial, invariants);
  }

  /**
   * Runs a story. If it throws, the failure gains the seed, the last events and a saved scenario.
   * {@link SlurmTest} does this by itself; a jqwik property calls it.
   */
  public void play(Consumer<TestCluster> story) {
    try {
      story.accept(this);
    } catch (AssertionError e) {
      throw explained(e);
    }
  }

  /**
   * Submits a job now, and returns its name: that of {@code -J}, or else {@code job1} and so on.
   *
   * @param options what would follow {@code sbatch}
   */
  @CanIgnoreReturnValue
  public String submit(String options, Duration runtime) {
    JobRequest request = Sbatch.parse(options);
    String name = nameIn(ShellWords.split(options)).orElse("job" + (jobs.size() + 1));
    return submit(new Job(name, now(), runtime.toSeconds(), Job.DEFAULT_USER, request, 0));
  }

  /**
   * Submits a job at its own time, or now if that has passed, and returns its name. If another job
   * has that name, it gets a number, as in {@code train#2}.
   */
  @CanIgnoreReturnValue
  public String submit(Job job) {
    JobHandle handle =
        locked(() -> simulation.submit(job.shifted(Math.max(0, simulation.now() - job.submit()))));
    jobs.add(handle.job());
    advanceTo(now());
    return handle.name();
  }

  private static Optional<String> nameIn(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if ((word.equals("-J") || word.equals("--job-name")) && i + 1 < words.size()) {
        return Optional.of(words.get(i + 1));
      } else if (word.startsWith("-J") || word.startsWith("--job-name=")) {
        return Optional.of(word.replaceFirst("-J|--job-name=", ""));
      }
    }
    return Optional.empty();
  }

  /** Plays an event now, such as {@code crash n3} or an {@code scontrol update} line. */
  public void inject(String event) {
    faults.add(
        locked(
            () -> {
              simulation.apply(event);
              return ScheduledFault.once(simulation.now(), event);
            }));
    judge();
  }

  /** The same for a typed event, such as {@code Fault.crash("n3")}. */
  public void inject(ScenarioEvent event) {
    inject(event.line());
  }

  public void advance(Duration span) {
    advanceTo(now() + span.toSeconds());
  }

  /** Plays up to the end of that second since time 0. */
  public void advanceTo(long second) {
    if (serving) {
      emulator().advance(Duration.ofSeconds(Math.max(0, second - now())));
    } else {
      simulation.advanceTo(second);
    }
    judge();
  }

  /** Stops at the first second at whose end the condition holds; fails after a simulated day. */
  public void advanceUntil(BooleanSupplier condition) {
    advanceUntil(condition, USUAL_PATIENCE);
  }

  public void advanceUntil(BooleanSupplier condition, Duration patience) {
    long deadline = now() + patience.toSeconds();
    while (!condition.getAsBoolean()) {
      if (now() >= deadline) {
        throw explained(
            new AssertionError("the condition did not hold within " + patience.toSeconds() + " s"));
      }
      advanceTo(now() + 1);
    }
  }

  /** Plays until nothing is left to happen, and judges liveness, the bill and your goals. */
  @CanIgnoreReturnValue
  public Summary runToEnd() {
    if (serving) {
      setSpeed(0);
    }
    Summary summary = locked(simulation::run);
    ranToEnd = true;
    monitor.end(summary);
    judge();
    return summary;
  }

  /** Seconds since time 0. */
  public long now() {
    return locked(simulation::now);
  }

  public JobStatus job(String name) {
    return locked(() -> state().job(name))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no job or array task " + name + " has been submitted"));
  }

  /** A node's state, as {@code sinfo -O statecomplete} prints it. */
  public String node(String name) {
    String state = locked(() -> state().nodes().getOrDefault(name, ""));
    checkArgument(!state.isEmpty(), "the cluster has no node %s", name);
    return state;
  }

  /** Empty if the node has no VM. */
  public Optional<WorldEvent.VmState> vm(String node) {
    return locked(() -> Optional.ofNullable(state().vms().get(node)))
        .map(WorldEvent.VmChanged::state);
  }

  /** All jobs, nodes and VMs. It changes as time passes, so stop a clock that runs to read it. */
  public RunState state() {
    return monitor.state();
  }

  /**
   * Runs a line of one of Slurm's commands as an administrator, such as {@code squeue -h} or {@code
   * SLURMTWIN_RUNTIME=10m sbatch --wrap true}. Times are in UTC.
   *
   * @throws IllegalArgumentException for a command or an option that is not supported
   */
  public Printed run(String commandLine) {
    Printed printed =
        locked(
            () -> {
              inCommand = !serving;
              try {
                return CommandLines.run(emulator(), commandLine);
              } finally {
                inCommand = false;
              }
            });
    judge();
    return printed;
  }

  /**
   * The variables, PATH among them, with which another process finds this cluster's commands. From
   * now on the clock runs in real time, and jobs from sbatch are executed. Needs Linux.
   */
  public Map<String, String> environment() {
    return served().environment();
  }

  /** Starts slurmrestd on loopback, and returns its address. As {@link #environment} otherwise. */
  public URI restAddress() {
    return served().serveRest(0);
  }

  /** For slurmrestd's header {@code X-SLURM-USER-TOKEN}. */
  public String restToken() {
    return emulator().restToken();
  }

  /**
   * Sets the simulated seconds in a real one; 0 stops the clock. As {@link #environment} otherwise.
   */
  public void setSpeed(double factor) {
    served().setSpeed(factor);
  }

  /**
   * Ends the jobs' processes and slurmrestd, if there are any. {@link SlurmTest} does it itself.
   */
  @Override
  public void close() {
    if (serving) {
      emulator().close();
    }
  }

  private Emulator emulator() {
    checkState(emulator != null, "Slurm's commands cannot be run under a textbook policy");
    return requireNonNull(emulator);
  }

  /** A program that waits for its job would wait for ever on a clock that stands. */
  private Emulator served() {
    if (!serving) {
      var unused = emulator().environment();
      emulator().setSpeed(1);
      serving = true;
    }
    return emulator();
  }

  private <T> T locked(Supplier<T> work) {
    return serving ? emulator().locked(work) : work.get();
  }

  /** What a command submits or changes must be in the trial, for a replay to do the same. */
  private void addToStory(Event event) {
    if (inCommand && event instanceof Event.JobSubmitted it) {
      jobs.add(it.job());
    } else if (inCommand
        && event instanceof WorldEvent.Acted it
        && it.what().matches("(?s)s(control|cancel) .*")) {
      faults.add(ScheduledFault.once(now(), it.what()));
    }
  }

  /** The story so far. */
  public Trial trial() {
    Trial trial = base.withJobs(jobs).withFaults(faults);
    return ranToEnd ? trial : trial.withUntil(Duration.ofSeconds(Math.max(1, now())));
  }

  AssertionError explained(AssertionError failure) {
    if (failure instanceof ReplayableFailure) {
      return failure;
    }
    String message =
        "%s\nAt %d s, with seed %d. Last events:\n  %s"
            .formatted(
                failure.getMessage(),
                now(),
                base.seed(),
                String.join("\n  ", locked(() -> List.copyOf(monitor.lastEvents()))));
    return ReplayableFailure.of(message, trial(), failure);
  }

  private void judge() {
    List<Violation> violations = locked(() -> List.copyOf(monitor.violations()));
    if (!violations.isEmpty()) {
      throw ReplayableFailure.of(violations, trial());
    }
  }
}
