package org.slurmtwin.simulator.workload;

import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.internal.JobChecks;
import org.slurmtwin.simulator.workload.read.WorkloadNotes;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/** Jobs that are already in memory. */
final class ListedJobs {
  private ListedJobs() {}

  static Workload workload(List<Job> given) {
    var requests = new RequestInterner();
    List<Job> jobs =
        given.stream().sorted(Comparator.comparingLong(Job::submit)).map(requests::share).toList();
    var notes = new WorkloadNotes();
    var checked = Collections.newSetFromMap(new IdentityHashMap<JobRequest, Boolean>());
    for (Job job : jobs) {
      JobChecks.requireFields(job);
      if (checked.add(job.request())) {
        JobChecks.requireRequest(job);
      }
      notes.referencedNames.addAll(WorkloadNotes.namesIn(job.request()));
      notes.trueStarts |= job.history() != null && job.history().started();
    }
    return new SourcedWorkload(() -> stream(jobs.iterator()), jobs.size(), notes);
  }

  private static JobStream stream(Iterator<Job> jobs) {
    return () -> jobs.hasNext() ? jobs.next() : null;
  }
}
