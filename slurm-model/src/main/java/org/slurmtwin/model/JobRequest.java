package org.slurmtwin.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of sbatch.
 *
 * @param partitions in the order given; empty for the default one
 * @param timeLimit to the second, as written; null if not given
 * @param options the other modelled options under their long names, such as {@code qos}, {@code
 *     dependency} or {@code no-requeue}; a flag has an empty value
 * @param notModelled long names of given options that could change the outcome but have no effect
 */
public record JobRequest(
    Resources resources,
    List<String> partitions,
    @Nullable TimeLimit timeLimit,
    Settings options,
    List<String> notModelled) {

  public JobRequest {
    partitions = List.copyOf(partitions);
    notModelled = List.copyOf(notModelled);
  }

  /** Returns what {@code -n tasks -t limit} asks for. */
  public static JobRequest ofTasks(int tasks, TimeLimit limit) {
    return new JobRequest(Resources.ofTasks(tasks), List.of(), limit, Settings.NONE, List.of());
  }

  public Optional<String> option(String longName) {
    return options.get(longName);
  }

  public JobRequest withResources(Resources changed) {
    return new JobRequest(changed, partitions, timeLimit, options, notModelled);
  }

  public JobRequest withPartitions(List<String> changed) {
    return new JobRequest(resources, changed, timeLimit, options, notModelled);
  }

  public JobRequest withNotModelled(List<String> changed) {
    return new JobRequest(resources, partitions, timeLimit, options, changed);
  }

  public JobRequest withOption(String longName, String value) {
    return new JobRequest(
        resources, partitions, timeLimit, options.with(longName, value), notModelled);
  }

  public JobRequest withoutOption(String longName) {
    if (!options.has(longName)) {
      return this;
    }
    return new JobRequest(resources, partitions, timeLimit, options.without(longName), notModelled);
  }
}
