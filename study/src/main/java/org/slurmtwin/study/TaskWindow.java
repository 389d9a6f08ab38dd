package org.slurmtwin.study;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Runs tasks on an executor, a few at a time, and leaves none running when it is closed. The window
 * keeps a study from filling the queue of an executor that others share.
 */
final class TaskWindow<T> implements AutoCloseable {
  /** A simulation stops at its next step, so only a user's own code can take this long. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** A task that has ended, and its place among all. */
  record Done<T>(int index, T result) {}

  private final Executor executor;
  private final List<? extends Supplier<T>> tasks;
  private final int width;
  private final Set<Task> open = new LinkedHashSet<>();
  private final BlockingQueue<Task> ended = new LinkedBlockingQueue<>();
  private int next;

  TaskWindow(Executor executor, List<? extends Supplier<T>> tasks, int width) {
    this.executor = executor;
    this.tasks = tasks;
    this.width = width;
  }

  /** Waits for any task to end. Call it once for each. What a task throws is thrown here. */
  Done<T> take() {
    while (open.size() < width && next < tasks.size()) {
      var task = new Task(next++);
      open.add(task);
      executor.execute(task);
    }
    try {
      Task task = ended.take();
      open.remove(task);
      return new Done<>(task.index, task.result.get());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the study was interrupted");
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    open.forEach(task -> task.result.cancel(true));
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (Task task : open) {
      if (task.claimed.getAndSet(true)) {
        var unused =
            Uninterruptibles.awaitUninterruptibly(
                task.stopped, Duration.ofNanos(deadline - System.nanoTime()));
      }
    }
  }

  private final class Task implements Runnable {
    final int index;
    final FutureTask<T> result;

    /** Set by whoever comes first: the thread that runs it, or the one that closes the window. */
    final AtomicBoolean claimed = new AtomicBoolean();

    final CountDownLatch stopped = new CountDownLatch(1);

    Task(int index) {
      this.index = index;
      result = new FutureTask<>(tasks.get(index)::get);
    }

    @Override
    public void run() {
      if (!claimed.getAndSet(true)) {
        result.run();
        stopped.countDown();
        ended.add(this);
      }
    }
  }
}
