package org.slurmtwin.emulator.json;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.model.accounts.Association;

/** Finds the number of the association that a job runs under. */
final class AssociationIds {
  private final Map<List<String>, Integer> ids = new HashMap<>();

  AssociationIds(ClusterView view) {
    for (ShareView share : view.shares()) {
      Association it = share.association();
      ids.put(List.of(it.account(), it.user(), it.partition()), share.id());
    }
  }

  /** 0 for none. */
  int of(JobView job) {
    String user = job.user().name();
    int anyPartition = ids.getOrDefault(List.of(job.account(), user, ""), 0);
    return ids.getOrDefault(List.of(job.account(), user, job.partition()), anyPartition);
  }
}
