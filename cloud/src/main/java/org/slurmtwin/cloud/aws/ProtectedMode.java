package org.slurmtwin.cloud.aws;

import java.util.Optional;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Plan;
import org.slurmtwin.cloud.autoscaler.PolicyState;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.SlurmPartition;

/** Counts each queue's failed bootstraps, and closes a queue that has had too many. */
final class ProtectedMode {
  private static final int MOST_FAILURES = 10;

  /** By partition, the count. */
  private static final String FAILURES = "failures";

  /** The compute resources that have had a failure, each by its first node. */
  private static final String FAILING = "failing";

  /** The nodes whose present instance has been counted. */
  private static final String COUNTED = "counted";

  private final Observation observed;
  private final Plan plan;
  private final PolicyState notes;

  ProtectedMode(Observation observed, Plan plan) {
    this.observed = observed;
    this.plan = plan;
    notes = plan.notes;
  }

  void bootstrapFailed(String node) {
    queueOf(node)
        .ifPresent(
            queue -> {
              notes.put(FAILURES, queue.name(), notes.get(FAILURES, queue.name(), 0) + 1);
              notes.put(FAILING, resourceOf(node), 1);
              if (observed.slurm(node).is(Flag.INVALID_REG)) {
                notes.put(COUNTED, node, 1);
              }
            });
  }

  /** Rounds are played only when needed, so none may have seen this node while it was online. */
  void suspended(String node) {
    if (notes.has(COUNTED, node)) {
      notes.remove(COUNTED, node);
    } else if (notes.has(FAILING, resourceOf(node)) && isRunning(node)) {
      queueOf(node).ifPresent(this::forget);
    }
  }

  /** A queue is forgiven once a resource that has failed brings a node online. */
  void forgiveRecovered() {
    for (String resource : notes.subjects(FAILING)) {
      if (observed.group(resource).nodes().stream().anyMatch(this::isOnline)) {
        queueOf(resource).ifPresent(this::forget);
      }
    }
  }

  void closeFailingQueues(long now) {
    for (SlurmPartition queue : observed.partitions()) {
      long failures = notes.get(FAILURES, queue.name(), 0);
      if (failures < MOST_FAILURES || queue.inactive()) {
        continue;
      }
      if (queue.nodes().names().stream()
          .map(observed::slurm)
          .anyMatch(it -> it.isOn() && it.hasJob())) {
        plan.wakeAt(now + 60);
      } else {
        forget(queue);
        plan.add(new ScalingAction.Deactivate(queue.name()));
        plan.add(
            new ScalingAction.Warn(
                "protected mode: after "
                    + failures
                    + " failed bootstraps, the partition "
                    + queue.name()
                    + " is INACTIVE until an administrator sets it UP"));
      }
    }
  }

  private void forget(SlurmPartition queue) {
    notes.remove(FAILURES, queue.name());
    notes.subjects(FAILING).stream()
        .filter(queue.nodes()::contains)
        .forEach(resource -> notes.remove(FAILING, resource));
  }

  private boolean isOnline(String node) {
    SlurmNode slurm = observed.slurm(node);
    return slurm.isOn() && !slurm.isClosed() && isRunning(node);
  }

  private boolean isRunning(String node) {
    return observed.vm(node).filter(vm -> vm.status().isRunning()).isPresent();
  }

  private String resourceOf(String node) {
    return observed.group(node).nodes().get(0);
  }

  private Optional<SlurmPartition> queueOf(String node) {
    return observed.partitions().stream().filter(queue -> queue.nodes().contains(node)).findFirst();
  }
}
