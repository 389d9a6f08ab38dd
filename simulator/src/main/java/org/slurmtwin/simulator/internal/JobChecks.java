package org.slurmtwin.simulator.internal;

import static com.google.common.base.Preconditions.checkArgument;

import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;

/** Holds a job that was built in code to what a row of a job list is held to. */
public final class JobChecks {
  private JobChecks() {}

  /** Throws {@link IllegalArgumentException} for a job that no job list could hold. */
  public static void require(Job job) {
    requireFields(job);
    requireRequest(job);
  }

  public static void requireFields(Job job) {
    checkArgument(!job.name().isEmpty(), "a job needs a name");
    checkArgument(
        job.history() != null || (job.exitCode() >= 0 && job.exitCode() <= 255),
        "job %s has the exit code %s; give 0 to 255",
        job.name(),
        job.exitCode());
  }

  /** A recorded job's request is inferred from what it got, and need not be one of sbatch's. */
  public static void requireRequest(Job job) {
    if (job.history() != null) {
      return;
    }
    JobRequest request = job.request();
    Resources asked = request.resources();
    Resources.Memory memory = asked.memory();
    checkArgument(
        memory == null || memory.megabytes() >= 0, "job %s asks for a negative amount", job.name());

    if (!request.options().values().isEmpty()) {
      Settings read = Sbatch.parse(Sbatch.format(request)).options();
      for (String option : request.options().values().keySet()) {
        checkArgument(
            read.has(option),
            "job %s has '%s' among its options, where it would have no effect; use Sbatch.amend",
            job.name(),
            option);
      }
    }
  }
}
