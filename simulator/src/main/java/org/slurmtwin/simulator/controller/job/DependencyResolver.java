package org.slurmtwin.simulator.controller.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.simulator.controller.state.Dependency;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobTable;

/** Ties the conditions of {@code --dependency} to the jobs that they name. */
public final class DependencyResolver {
  private final JobTable jobs;

  /** Live jobs by user and {@code --job-name}, for {@code singleton}. */
  private final Map<List<String>, List<JobRecord>> namesakes = new HashMap<>();

  public DependencyResolver(JobTable jobs) {
    this.jobs = jobs;
  }

  /** Notes a live job's name for later singletons. */
  void remember(JobRecord job) {
    if (job.status.request.options().has("job-name")) {
      List<JobRecord> known = namesakes.computeIfAbsent(nameOf(job), name -> new ArrayList<>());
      known.add(job);
      // Pruning only when the list has doubled keeps the cost of each job constant.
      if (Integer.bitCount(known.size()) == 1) {
        known.removeIf(
            other -> other.status.isOver() && (other.array == null || other.array.active == 0));
      }
    }
  }

  /** Sets the job's dependencies. Returns Slurm's message if it refuses them. */
  @Nullable String resolve(JobRecord job, Dependencies asked) {
    List<Dependency> tied = new ArrayList<>();
    for (Dependencies.Condition condition : asked.conditions()) {
      Dependencies.Kind kind = condition.kind();
      if (kind == Dependencies.Kind.SINGLETON) {
        for (JobRecord other : namesakesAhead(job)) {
          tied.add(new Dependency(kind, other, Dependencies.ALL_TASKS, 0, asked.anyOf()));
        }
        continue;
      }
      JobRecord target = jobs.find(condition.job(), condition.byName());
      // A job that Slurm has forgotten cannot be shown to have succeeded or failed.
      boolean needsOutcome =
          kind == Dependencies.Kind.AFTEROK || kind == Dependencies.Kind.AFTERNOTOK;
      if (target == job || (target == null && needsOutcome)) {
        return "Job dependency problem";
      }
      if (target != null) {
        tied.add(
            new Dependency(
                kind, target, condition.task(), 60L * condition.delayMinutes(), asked.anyOf()));
      } else if (asked.anyOf()) {
        tied.clear();
        break;
      }
    }
    job.status.dependencies = List.copyOf(tied);
    return null;
  }

  /** Back to the last singleton, which itself waits for all before it. */
  private List<JobRecord> namesakesAhead(JobRecord job) {
    List<JobRecord> known = namesakes.getOrDefault(nameOf(job), List.of());
    List<JobRecord> ahead = new ArrayList<>();
    for (int i = known.size() - 1; i >= 0; i--) {
      JobRecord other = known.get(i);
      if (other.id < job.id) {
        ahead.add(other);
        if (!other.status.isOver()
            && other.status.request.options().text("dependency", "").equals("singleton")) {
          break;
        }
      }
    }
    return ahead;
  }

  private static List<String> nameOf(JobRecord job) {
    return List.of(job.job.user(), job.status.request.options().text("job-name", job.job.name()));
  }
}
