package org.slurmtwin.simulator.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;

/**
 * How the autoscaler learns what happens to VMs.
 *
 * @param sleepTime between the passes of its daemon
 */
public record Polling(Provider provider, Duration sleepTime) {
  /** The defaults of {@code slurmtwin live}. */
  public static final Polling DEFAULT = new Polling(Provider.CYCLECLOUD, Duration.ofSeconds(15));

  /** The values of {@code cloud} in autoscale.json. */
  public enum Provider {
    /** Its listing does not show a notice of eviction. */
    CYCLECLOUD,
    /** A site's own list program, which does. */
    COMMAND
  }

  public Polling {
    checkArgument(sleepTime.toSeconds() >= 1, "sleep_time must be at least a second");
  }
}
