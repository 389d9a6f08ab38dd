package org.slurmtwin.simulator.workload.store;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;

/** One pass over stored jobs, in order of submission. It holds nothing that needs closing. */
public interface JobCursor {
  /** Returns the next job, or null after the last. */
  @Nullable Job next();
}
