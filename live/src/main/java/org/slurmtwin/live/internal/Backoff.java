package org.slurmtwin.live.internal;

import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.ObjLongConsumer;

/**
 * Repeats a call with pauses that double, or are as long as the service asks.
 *
 * @param second how long a second lasts, which tests shorten
 */
public record Backoff(int attempts, long firstSeconds, long mostSeconds, Duration second) {
  /** A failure that may pass. */
  public static final class Transient extends IOException {
    private static final long serialVersionUID = 1;
    private final int retryAfter;

    public Transient(String fault, int retryAfter) {
      super(fault);
      this.retryAfter = retryAfter;
    }
  }

  /**
   * Throws the last failure. {@code onPause} is told each earlier one, and the pause in seconds.
   */
  public <T> T call(Callable<T> attempt, ObjLongConsumer<String> onPause) throws IOException {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handle(Transient.class)
            .withMaxAttempts(attempts)
            .withDelayFn(run -> second.multipliedBy(pause(run)))
            .onRetryScheduled(
                event ->
                    onPause.accept(
                        String.valueOf(event.getLastException().getMessage()),
                        event.getDelay().dividedBy(second)))
            .build();
    try {
      return Failsafe.with(policy).get(attempt::call);
    } catch (FailsafeException e) {
      throw e.getCause() instanceof IOException last
          ? last
          : new InterruptedIOException("the call was interrupted");
    }
  }

  private long pause(ExecutionContext<?> run) {
    long asked = run.getLastException() instanceof Transient fault ? fault.retryAfter : 0;
    long doubled = firstSeconds << Math.min(run.getAttemptCount() - 1, 20);
    return Math.min(mostSeconds, Math.max(asked, doubled));
  }
}
