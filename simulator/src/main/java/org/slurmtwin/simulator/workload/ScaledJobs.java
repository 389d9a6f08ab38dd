package org.slurmtwin.simulator.workload;

import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.read.WorkloadNotes;

/** Repeats or drops each job at random, so that it is submitted {@code factor} times on average. */
final class ScaledJobs implements JobStream {
  private final JobStream source;
  private final double factor;
  private final Random random;
  private final WorkloadNotes notes;
  private @Nullable Job current;
  private int copies;
  private int given;

  ScaledJobs(JobStream source, double factor, long seed, WorkloadNotes notes) {
    this.source = source;
    this.factor = factor;
    this.random = new Random(seed);
    this.notes = notes;
  }

  @Override
  public @Nullable Job next() {
    Job job = current;
    while (job == null || given == copies) {
      job = source.next();
      if (job == null) {
        return null;
      }
      given = 0;
      copies = job.submit() < 0 ? 1 : (int) (factor + random.nextDouble());
      notes.skip("thinned out to lower the load", copies == 0 ? 1 : 0);
    }
    current = job;
    return ++given == 1 ? job : job.withName(job.name() + "." + given);
  }

  @Override
  public void close() {
    source.close();
  }
}
