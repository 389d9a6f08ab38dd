package org.slurmtwin.simulator.controller.job;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobTable;

/** Makes heterogeneous jobs of what is submitted. */
final class HetJobs {
  /**
   * sacct's name for a component, as in {@code 17+0}; a scaled workload's copy is {@code 17+0.2}.
   */
  private static final Pattern RECORDED = Pattern.compile("(.+)\\+(\\d+)(|\\.\\d+)");

  private HetJobs() {}

  /** Returns Slurm's message if it refuses the job for being heterogeneous. */
  static @Nullable String refusal(Job job, boolean hasBackfill) {
    JobRequest request = job.request();
    if (!request.isHeterogeneous() && recordedName(job) == null) {
      return null;
    }
    if (!hasBackfill) {
      return "Requested operation not supported on this system";
    }
    if (request.components().stream().anyMatch(each -> each.options().has("array"))) {
      return "Invalid job array specification";
    }
    return request.laterComponents().stream().anyMatch(each -> each.options().has("licenses"))
        ? "Invalid license specification"
        : null;
  }

  /** Components share no node, so each excludes those that another asks for by name. */
  static List<Job> componentsOf(Job job) {
    if (!job.request().isHeterogeneous()) {
      return List.of(job);
    }
    Hostlist named =
        job.request().components().stream()
            .map(each -> each.resources().required())
            .reduce(Hostlist.EMPTY, Hostlist::union);
    return job.withRequest(job.request().mapComponents(each -> excluding(each, named)))
        .components();
  }

  private static JobRequest excluding(JobRequest request, Hostlist named) {
    Resources asked = request.resources();
    return request.withResources(
        asked.toBuilder().excluded(asked.excluded().union(named.minus(asked.required()))).build());
  }

  /** In a cluster's records each component is a job of its own, which finds its leader by name. */
  static void joinRecorded(JobRecord job, JobTable jobs) {
    Matcher name = recordedName(job.job);
    if (name == null) {
      return;
    }
    JobRecord leader =
        name.group(2).equals("0") ? null : jobs.find(name.group(1) + "+0" + name.group(3), true);
    job.join(leader != null && leader.isLeader() && !leader.status.state.hasEnded() ? leader : job);
  }

  private static @Nullable Matcher recordedName(Job job) {
    Matcher name =
        job.history() == null || job.name().indexOf('+') < 0 ? null : RECORDED.matcher(job.name());
    return name != null && name.matches() ? name : null;
  }
}
