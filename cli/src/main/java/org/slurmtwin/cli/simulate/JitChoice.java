package org.slurmtwin.cli.simulate;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slurmtwin.io.FilesRead;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;

/**
 * Gives up a run that proves long, so that the launcher can play it again with the JVM's optimising
 * compiler. That compiler only pays on long runs, and a running JVM cannot switch it on.
 */
final class JitChoice implements SimulationListener {
  /** The exit status that the launcher waits for; it is never passed on. */
  static final int PLAY_AGAIN = 75;

  /** What the optimising compiler costs before it pays. */
  private static final double COMPILING_SECONDS = 3;

  /** It then saves about this part of a run. */
  private static final double SAVED = 0.4;

  /** A run's first seconds can be several times as slow as the rest. */
  private static final double DOUBT = 4;

  /** Slurm's schedulers take no less for a job without that compiler. */
  private static final double LEAST_SECONDS_A_JOB = 50e-6;

  private static final double LEAST_SECONDS_WATCHED = 0.5;

  private static final long NANOS_BETWEEN_LOOKS = 250_000_000;

  /** Ends the run, which leaves the result folder as it was. */
  static final class GivenUp extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final long jobs;
  private final Supplier<Duration> cpuTime;
  private final BooleanSupplier launcherWaits;
  private long nextLook = System.nanoTime() + 4 * NANOS_BETWEEN_LOOKS;
  private long submitted;
  private long ended;
  private double firstSeconds = -1;
  private long firstDone;

  JitChoice(long jobs, Supplier<Duration> cpuTime, BooleanSupplier launcherWaits) {
    this.jobs = jobs;
    this.cpuTime = cpuTime;
    this.launcherWaits = launcherWaits;
  }

  static JitChoice forLauncher(long jobs) {
    long launcher = Long.getLong("slurmtwin.launcher", 0);
    return new JitChoice(
        jobs,
        () -> ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO),
        () -> ProcessHandle.of(launcher).isPresent());
  }

  /**
   * Whether the launcher has started this JVM without the optimising compiler, and waits for it.
   */
  static boolean isFirstTry() {
    return System.getProperty("slurmtwin.launcher") != null;
  }

  static boolean isSecondTry() {
    return Boolean.getBoolean("slurmtwin.again");
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobSubmitted) {
      submitted++;
    } else if (event instanceof Event.JobEnded
        && ++ended % 64 == 0
        && System.nanoTime() >= nextLook) {
      nextLook = System.nanoTime() + NANOS_BETWEEN_LOOKS;
      // An array's tasks end one by one, but count as one job.
      look(Math.min(submitted, ended));
    }
  }

  void look(long done) {
    double seconds = cpuTime.get().toMillis() / 1000.0;
    if (firstSeconds < 0) {
      firstSeconds = seconds;
      firstDone = done;
    }
    double watched = seconds - firstSeconds;
    double left = watched * (jobs - done) / Math.max(1, done - firstDone);
    // A signal to the launcher alone does not reach this process.
    if ((watched >= LEAST_SECONDS_WATCHED && pays(left / DOUBT, seconds))
        || !launcherWaits.getAsBoolean()) {
      throw new GivenUp();
    }
  }

  /** Whether so many jobs under Slurm's schedulers make a long run, however they play. */
  static boolean isSureToBeLong(long jobs) {
    return pays(jobs * LEAST_SECONDS_A_JOB, 1);
  }

  /** A pipe cannot be read twice. */
  private static boolean pays(double secondsLeft, double secondsSpent) {
    return SAVED * secondsLeft > COMPILING_SECONDS + secondsSpent && FilesRead.canBeReadAgain();
  }
}
