package org.slurmtwin.study;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import com.google.common.math.LongMath;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.internal.Replicates;

/**
 * Plays many runs side by side. Their results do not depend on the number of threads.
 *
 * <p>To cancel a study, interrupt the thread that called it, as {@code Future.cancel(true)} does.
 * Its runs are stopped, and then the call throws {@link CancellationException}.
 */
public final class Runner {
  /** Hears of each finished run, on the thread that called the study. */
  @FunctionalInterface
  public interface Progress {
    /** {@code total} is an upper bound where a search may stop early. */
    void report(long done, long total, Duration left);
  }

  /**
   * One run to play.
   *
   * @param scenario called on the run's own thread; if it throws, the run has failed
   * @param seed the scenario's own, from which the replicate's follows
   */
  public record Run(Supplier<Scenario> scenario, long seed, int replicate) {

    private Outcome play() {
      try {
        return Outcome.of(Replicates.of(scenario.get().withSeed(seed), replicate));
      } catch (CancellationException e) {
        throw e;
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        return Outcome.failure(seed + replicate, e);
      }
    }
  }

  /** Enough to keep the threads busy while the caller takes in a result. */
  private static final int QUEUED_PER_THREAD = 16;

  private final Optional<Executor> executor;
  private final int threads;
  private final Progress progress;

  private Runner(Optional<Executor> executor, int threads, Progress progress) {
    this.executor = executor;
    checkArgument(threads > 0, "a study needs a thread");
    this.threads = threads;
    this.progress = progress;
  }

  public static Runner onAllCores() {
    return on(Runtime.getRuntime().availableProcessors());
  }

  /** Starts that many threads for each study, and ends them with it. */
  public static Runner on(int threads) {
    return new Runner(Optional.empty(), threads, (done, total, left) -> {});
  }

  /**
   * Plays on your executor, which is given at most {@code runsAtOnce} tasks at a time and is never
   * shut down. The study's caller waits for them, so it must not hold the executor's last thread.
   */
  public static Runner on(Executor executor, int runsAtOnce) {
    return new Runner(Optional.of(executor), runsAtOnce, (done, total, left) -> {});
  }

  public Runner reporting(Progress progress) {
    return new Runner(executor, threads, progress);
  }

  public int threads() {
    return threads;
  }

  /** Begins a study of about that many runs. */
  @Internal
  public Batch begin(long total) {
    return begin(total, ChronoUnit.FOREVER::getDuration);
  }

  /** Begins one that has a time budget, of which {@code mostLeft} gives the rest. */
  @Internal
  public Batch begin(long total, Supplier<Duration> mostLeft) {
    return new Batch(total, mostLeft);
  }

  /** The runs of one study, which may come in several rounds. */
  @Internal
  public final class Batch {
    private final long total;
    private final Supplier<Duration> mostLeft;
    private final long began = System.nanoTime();
    private long done;

    private Batch(long total, Supplier<Duration> mostLeft) {
      this.total = total;
      this.mostLeft = mostLeft;
    }

    /** Says that no more runs will come, where there were fewer than expected. */
    public void end() {
      progress.report(done, done, Duration.ZERO);
    }

    /** Returns the outcomes in the order of the runs. */
    public List<Outcome> play(List<Run> runs) {
      return play(runs, (outcome, index) -> {});
    }

    /** Also hands over each outcome, with its run's index, as soon as it is known. */
    public List<Outcome> play(List<Run> runs, ObjIntConsumer<Outcome> finished) {
      return run(runs.stream().<Supplier<Outcome>>map(run -> run::play).toList(), finished);
    }

    /** Runs any tasks as the runs of a study, and returns their results in order. */
    public <T> List<T> run(List<? extends Supplier<T>> tasks) {
      return run(tasks, (result, index) -> {});
    }

    private <T> List<T> run(List<? extends Supplier<T>> tasks, ObjIntConsumer<T> finished) {
      if (executor.isPresent()) {
        return collect(new TaskWindow<>(executor.get(), tasks, threads), tasks.size(), finished);
      }
      ExecutorService pool =
          Executors.newFixedThreadPool(
              threads, new ThreadFactoryBuilder().setNameFormat("slurmtwin-study-%d").build());
      try {
        return collect(
            new TaskWindow<>(pool, tasks, QUEUED_PER_THREAD * threads), tasks.size(), finished);
      } finally {
        pool.shutdownNow();
      }
    }

    private <T> List<T> collect(TaskWindow<T> window, int count, ObjIntConsumer<T> finished) {
      try (window) {
        SortedMap<Integer, T> results = new TreeMap<>();
        while (results.size() < count) {
          TaskWindow.Done<T> task = window.take();
          results.put(task.index(), task.result());
          finished.accept(task.result(), task.index());
          tell();
        }
        return List.copyOf(results.values());
      }
    }

    private void tell() {
      long all = Math.max(++done, total);
      long each = (System.nanoTime() - began) / done;
      progress.report(
          done,
          all,
          Comparators.min(
              Duration.ofNanos(LongMath.saturatedMultiply(each, all - done)), mostLeft.get()));
    }
  }
}
