package org.slurmtwin.simulator.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.List;
import org.slurmtwin.model.Internal;

/**
 * Jobs save their work at an interval, and a requeued job goes on from its last save.
 *
 * @param restart what a later run spends on loading the save
 * @param jobs the names of the jobs that do, in which {@code *} may end a name; empty for all
 */
public record Checkpoints(Duration every, Duration restart, List<String> jobs) {
  public Checkpoints {
    jobs = List.copyOf(jobs);
    checkArgument(every.toSeconds() > 0 && !restart.isNegative(), "the interval must be above 0");
  }

  /** Every job saves at this interval, and loading a save takes no time. */
  public static Checkpoints every(Duration interval) {
    return new Checkpoints(interval, Duration.ZERO, List.of());
  }

  @Internal
  public boolean covers(String job) {
    return jobs.isEmpty()
        || jobs.stream()
            .anyMatch(
                name ->
                    name.endsWith("*")
                        ? job.regionMatches(0, name, 0, name.length() - 1)
                        : job.equals(name));
  }
}
