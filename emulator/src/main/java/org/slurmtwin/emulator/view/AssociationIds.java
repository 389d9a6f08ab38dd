package org.slurmtwin.emulator.view;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.accounts.Association;

/** Finds the number of the association that a job runs under. */
public final class AssociationIds {
  private final Map<List<String>, Integer> ids = new HashMap<>();

  public AssociationIds(ClusterView view) {
    for (ShareView share : view.shares()) {
      Association it = share.association();
      ids.put(List.of(it.account(), it.user(), it.partition()), share.id());
    }
  }

  /** 0 for none. */
  public int of(JobView job) {
    String user = job.user().name();
    int anyPartition = ids.getOrDefault(List.of(job.account(), user, ""), 0);
    return ids.getOrDefault(List.of(job.account(), user, job.partition()), anyPartition);
  }
}
