package org.slurmtwin.simulator.workload.store;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.slurmtwin.model.Job;

/**
 * Gives each job a name of its own, since events and results know a job by its name. A second job
 * named {@code train} becomes {@code train#2}, and keeps {@code train} as its {@code --job-name}.
 */
public final class JobLabels {
  private final Predicate<String> reserved;

  /** For each label given out, the last number that a namesake got. */
  private final Map<String, Integer> given = new HashMap<>();

  /** {@code reserved} tells the names that jobs from elsewhere have. */
  public JobLabels(Predicate<String> reserved) {
    this.reserved = reserved;
  }

  /** Returns the job itself if its name is free. */
  public Job label(Job job) {
    String name = job.name();
    String label = name;
    int number = given.getOrDefault(name, 1);
    while (given.containsKey(label) || reserved.test(label)) {
      label = name + "#" + ++number;
    }
    given.put(label, 1);
    given.put(name, number);
    if (label.equals(name)) {
      return job;
    }
    return job.withName(label)
        .withRequest(
            job.request()
                .mapComponents(
                    part ->
                        part.options().has("job-name") ? part : part.withOption("job-name", name)));
  }
}
