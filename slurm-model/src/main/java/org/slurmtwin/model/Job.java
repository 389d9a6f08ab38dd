package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One call of sbatch in a workload, and what its script will do.
 *
 * @param submit seconds since time 0; negative if the job was already waiting or running then
 * @param runtime seconds that the script runs if nothing stops it, from its very start
 * @param history what really happened, if the job comes from a cluster's records
 */
public record Job(
    String name,
    long submit,
    long runtime,
    String user,
    JobRequest request,
    int exitCode,
    @Nullable History history) {
  /** The user of a job for which none is given. */
  public static final String DEFAULT_USER = "user";

  private static final String COMPONENT_OF = "component-of";

  /**
   * What became of a job on the real cluster. Times are seconds since time 0, or {@link #NEVER}.
   *
   * @param state Slurm's word, such as {@code COMPLETED}; empty if it was not recorded
   * @param nodeList a hostlist; empty if the job had no nodes or they were not recorded
   */
  public record History(
      long eligible, long start, long end, String state, String nodeList, Usage usage) {
    /** The time of what had not happened when the records were exported. */
    public static final long NEVER = Long.MAX_VALUE;

    /** Makes one with no record of what the job used. */
    public History(long eligible, long start, long end, String state, String nodeList) {
      this(eligible, start, end, state, nodeList, Usage.UNKNOWN);
    }

    public boolean started() {
      return start != NEVER;
    }

    /** Whether the job held its nodes when the replay begins. */
    public boolean runningAtTimeZero() {
      return start < 0;
    }

    /** Returns when the job left the queue without having started, or {@link #NEVER}. */
    public long cancelledWhileWaiting() {
      return started() ? NEVER : end;
    }

    History shifted(long seconds) {
      return new History(
          shift(eligible, seconds),
          shift(start, seconds),
          shift(end, seconds),
          state,
          nodeList,
          usage);
    }

    public History withNodeList(String changed) {
      return new History(eligible, start, end, state, changed, usage);
    }

    public History withUsage(Usage changed) {
      return new History(eligible, start, end, state, nodeList, changed);
    }

    private static long shift(long time, long seconds) {
      return time == NEVER ? NEVER : time + seconds;
    }
  }

  /**
   * What a job really used of its request. Each is 0 if it was not recorded.
   *
   * @param cpuSeconds the CPU time of all its steps
   * @param memoryMb its peak memory on one node
   */
  public record Usage(long cpuSeconds, long memoryMb) {
    public static final Usage UNKNOWN = new Usage(0, 0);

    public Usage {
      checkArgument(cpuSeconds >= 0 && memoryMb >= 0, "a job cannot use less than nothing");
    }

    @JsonIgnore
    public boolean isKnown() {
      return cpuSeconds > 0 || memoryMb > 0;
    }
  }

  public Job {
    checkArgument(runtime >= 0, "job %s has a negative run time", name);
  }

  /** Makes a job that has no history. */
  public Job(
      String name, long submit, long runtime, String user, JobRequest request, int exitCode) {
    this(name, submit, runtime, user, request, exitCode, null);
  }

  /** A job that the default user submits at time 0, and whose script runs that long and exits 0. */
  public static Job of(String name, JobRequest request, Duration runtime) {
    return new Job(name, 0, runtime.toSeconds(), DEFAULT_USER, request, 0);
  }

  /** Returns the job submitted that long after time 0. */
  public Job submittedAt(Duration time) {
    return shifted(time.toSeconds() - submit);
  }

  public Job withExitCode(int changed) {
    return new Job(name, submit, runtime, user, request, changed, history);
  }

  /**
   * Returns the jobs that Slurm makes of this one: itself, or one for each component of a
   * heterogeneous job. The first keeps the name, and the others are {@code name+1} and so on.
   */
  public List<Job> components() {
    if (!request.isHeterogeneous()) {
      return List.of(this);
    }
    List<Job> jobs = new ArrayList<>();
    for (JobRequest component : request.components()) {
      jobs.add(
          jobs.isEmpty()
              ? withRequest(component)
              : withName(name + "+" + jobs.size())
                  .withRequest(component.withOption(COMPONENT_OF, name)));
    }
    return jobs;
  }

  /** For a later one of a job's {@link #components}, the name of that job. */
  public Optional<String> componentOf() {
    return request.option(COMPONENT_OF);
  }

  public Job withName(String changed) {
    return new Job(changed, submit, runtime, user, request, exitCode, history);
  }

  public Job withUser(String changed) {
    return new Job(name, submit, runtime, changed, request, exitCode, history);
  }

  public Job withRequest(JobRequest changed) {
    return new Job(name, submit, runtime, user, changed, exitCode, history);
  }

  public Job withHistory(@Nullable History changed) {
    return new Job(name, submit, runtime, user, request, exitCode, changed);
  }

  /** Returns the job moved later in time, and its history with it. */
  public Job shifted(long seconds) {
    History moved = history == null ? null : history.shifted(seconds);
    return new Job(name, submit + seconds, runtime, user, request, exitCode, moved);
  }
}
