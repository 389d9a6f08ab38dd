package org.slurmtwin.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of sbatch.
 *
 * @param partitions in the order given; empty for the default one
 * @param timeLimit to the second, as written; null if not given
 * @param options the other modelled options under their long names, such as {@code qos}, {@code
 *     dependency} or {@code no-requeue}; a flag has an empty value
 * @param notModelled long names of given options that could change the outcome but have no effect
 * @param laterComponents for a heterogeneous job, what follows each {@code :}; the other fields
 *     describe its first component
 */
public record JobRequest(
    Resources resources,
    List<String> partitions,
    @Nullable TimeLimit timeLimit,
    Settings options,
    List<String> notModelled,
    List<JobRequest> laterComponents) {

  public JobRequest {
    partitions = List.copyOf(partitions);
    notModelled = List.copyOf(notModelled);
    laterComponents = List.copyOf(laterComponents);
  }

  /** Makes the request of a job that is not heterogeneous. */
  public JobRequest(
      Resources resources,
      List<String> partitions,
      @Nullable TimeLimit timeLimit,
      Settings options,
      List<String> notModelled) {
    this(resources, partitions, timeLimit, options, notModelled, List.of());
  }

  /** Joins requests as {@code :} does. */
  public static JobRequest ofComponents(List<JobRequest> requests) {
    List<JobRequest> all = requests.stream().flatMap(each -> each.components().stream()).toList();
    return all.get(0).followedBy(all.subList(1, all.size()));
  }

  /** Returns what {@code -n tasks -t limit} asks for. */
  public static JobRequest ofTasks(int tasks, TimeLimit limit) {
    return new JobRequest(Resources.ofTasks(tasks), List.of(), limit, Settings.NONE, List.of());
  }

  @JsonIgnore
  public boolean isHeterogeneous() {
    return !laterComponents.isEmpty();
  }

  /** Returns each component as a request of its own; for a plain job, just this one. */
  public List<JobRequest> components() {
    return isHeterogeneous()
        ? Stream.concat(Stream.of(followedBy(List.of())), laterComponents.stream()).toList()
        : List.of(this);
  }

  /** Returns the request with each of its components changed. */
  public JobRequest mapComponents(UnaryOperator<JobRequest> change) {
    return isHeterogeneous()
        ? ofComponents(components().stream().map(change).toList())
        : change.apply(this);
  }

  private JobRequest followedBy(List<JobRequest> later) {
    return new JobRequest(resources, partitions, timeLimit, options, notModelled, later);
  }

  public Optional<String> option(String longName) {
    return options.get(longName);
  }

  public JobRequest withResources(Resources changed) {
    return new JobRequest(changed, partitions, timeLimit, options, notModelled, laterComponents);
  }

  public JobRequest withPartitions(List<String> changed) {
    return new JobRequest(resources, changed, timeLimit, options, notModelled, laterComponents);
  }

  public JobRequest withTimeLimit(Duration changed) {
    return new JobRequest(
        resources, partitions, TimeLimit.of(changed), options, notModelled, laterComponents);
  }

  public JobRequest withNotModelled(List<String> changed) {
    return new JobRequest(resources, partitions, timeLimit, options, changed, laterComponents);
  }

  public JobRequest withOption(String longName, String value) {
    return new JobRequest(
        resources,
        partitions,
        timeLimit,
        options.with(longName, value),
        notModelled,
        laterComponents);
  }

  public JobRequest withoutOption(String longName) {
    if (!options.has(longName)) {
      return this;
    }
    return new JobRequest(
        resources, partitions, timeLimit, options.without(longName), notModelled, laterComponents);
  }
}
