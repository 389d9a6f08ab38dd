package org.slurmtwin.live.scaling.internal;

import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.ClusterFacts;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.cloud.Limit;

/** A real cluster, as the autoscaler's pass asks about it. */
final class LiveFacts implements ClusterFacts {
  private final ClusterSnapshot snapshot;
  private final Slurm slurm;
  private final Map<Limit, Long> free = new HashMap<>();
  private @Nullable Set<String> withSuspendedJobs;

  LiveFacts(ClusterSnapshot snapshot, Slurm slurm) {
    this.snapshot = snapshot;
    this.slurm = slurm;
  }

  @Override
  public SlurmNode slurm(String node) {
    ClusterSnapshot.ManagedNode managedNode = snapshot.managed.get(node);
    return managedNode == null ? SlurmNode.ABSENT : managedNode.slurm();
  }

  @Override
  public Optional<Vm> vm(String node) {
    return snapshot.vm(node);
  }

  @Override
  public @Nullable VmRecord record(String node) {
    VmRecord vm = snapshot.memory.vms.get(node);
    ClusterSnapshot.ManagedNode managedNode = snapshot.managed.get(node);
    if (vm == null && managedNode != null && snapshot.isDoubted(managedNode)) {
      vm =
          new VmRecord(
              VmRecord.Phase.LISTED, snapshot.now, 0); // it is guarded as if it were listed
      vm.status = Vm.Status.READY;
    }
    return vm == null || vm.exists() ? vm : null;
  }

  @Override
  public NodeGroup group(String node) {
    return snapshot.group(node);
  }

  @Override
  public boolean isExcluded(String node) {
    return snapshot.isExcluded(node);
  }

  @Override
  public boolean isKeptOn(String node) {
    return snapshot.isKeptOn(node);
  }

  /** Runs squeue when it is first asked, which few passes do. */
  @Override
  public boolean hasSuspendedJob(String node) {
    try {
      if (withSuspendedJobs == null) {
        withSuspendedJobs = slurm.nodesOfSuspendedJobs();
      }
      return withSuspendedJobs.contains(node);
    } catch (SourceException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The cloud's count lacks the VMs that it does not list yet. */
  @Override
  public long free(Limit limit) {
    return free.computeIfAbsent(limit, same -> limit.max() - limit.used() - unlisted(limit));
  }

  private long unlisted(Limit limit) {
    return snapshot.memory.vms.keySet().stream()
        .filter(node -> snapshot.managedNode(node).listed().isEmpty())
        .flatMap(node -> vm(node).stream())
        .filter(vm -> vm.status() != Vm.Status.REFUSED)
        .filter(vm -> vm.offer().limits().stream().anyMatch(other -> isOnePool(limit, other)))
        .mapToLong(vm -> limit.costOf(vm.offer().size()))
        .sum();
  }

  private static boolean isOnePool(Limit one, Limit other) {
    return one.scope() == other.scope()
        && one.unit() == other.unit()
        && one.name().equals(other.name());
  }
}
