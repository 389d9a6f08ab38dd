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
import org.slurmtwin.live.source.SourceException;
import org.slurmtwin.model.cloud.Limit;

/** A real cluster, as the autoscaler's pass asks about it. */
final class LiveFacts implements ClusterFacts {
  private final Survey survey;
  private final Slurm slurm;
  private final Map<Limit, Long> free = new HashMap<>();
  private @Nullable Set<String> withSuspendedJobs;

  LiveFacts(Survey survey, Slurm slurm) {
    this.survey = survey;
    this.slurm = slurm;
  }

  @Override
  public SlurmNode slurm(String node) {
    Survey.Seat seat = survey.seats.get(node);
    return seat == null ? SlurmNode.ABSENT : seat.slurm();
  }

  @Override
  public Optional<Vm> vm(String node) {
    return survey.vm(node);
  }

  @Override
  public @Nullable VmRecord record(String node) {
    VmRecord vm = survey.memory.vms.get(node);
    Survey.Seat seat = survey.seats.get(node);
    if (vm == null && seat != null && survey.isDoubted(seat)) {
      vm = new VmRecord(VmRecord.Phase.LISTED, survey.now, 0); // it is guarded as if it were listed
      vm.status = Vm.Status.READY;
    }
    return vm == null || vm.exists() ? vm : null;
  }

  @Override
  public NodeGroup group(String node) {
    return survey.group(node);
  }

  @Override
  public boolean isExcluded(String node) {
    return survey.isExcluded(node);
  }

  @Override
  public boolean isKeptOn(String node) {
    return survey.isKeptOn(node);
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
    return survey.memory.vms.keySet().stream()
        .filter(node -> survey.seat(node).listed().isEmpty())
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
