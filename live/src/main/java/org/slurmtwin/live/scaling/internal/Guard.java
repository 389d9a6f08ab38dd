package org.slurmtwin.live.scaling.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.source.SourceException;
import org.slurmtwin.model.Hostlist;

/** Spares the VMs that have a job or are kept alive, whatever the policy says. */
record Guard(Scaler scaler, Survey survey) {
  /** Removes those to spare. Slurm is asked afresh, since a job may have come meanwhile. */
  void spareFromStop(Set<String> nodes) throws SourceException {
    if (nodes.isEmpty()) {
      return;
    }
    spare(nodes, this::isKeptAlive, "it is kept alive");
    Map<String, NodeStatus> fresh = new HashMap<>();
    scaler.slurm.nodes().forEach(node -> fresh.put(node.name(), node));
    spare(nodes, node -> hasJob(fresh.get(node)), "it has a job");
    if (nodes.stream().anyMatch(node -> survey.seat(node).slurm().isOn())) {
      spare(nodes, scaler.slurm.nodesOfSuspendedJobs()::contains, "it has a suspended job");
    }
  }

  /** Removes those whose VM would be stopped once Slurm had powered the node down. */
  void spareFromPowerDown(Set<String> nodes) {
    spare(
        nodes,
        node ->
            survey.seat(node).slurm().isOn()
                && isKeptAlive(node)
                && survey.vm(node).filter(vm -> vm.status() == Vm.Status.READY).isPresent(),
        "it is kept alive");
  }

  /** SuspendExcNodes protects a node until someone has Slurm power it down all the same. */
  private boolean isKeptAlive(String node) {
    return survey.vm(node).filter(Vm::keepAlive).isPresent()
        || (survey.isExcluded(node) && survey.seat(node).slurm().isOn());
  }

  /** A job that waits for a boot loses nothing with a VM that will never come up. */
  private boolean hasJob(@Nullable NodeStatus node) {
    if (node == null) {
      return true; // nothing is known, so nothing is risked
    }
    boolean stillborn =
        Survey.slurmNode(node).is(Flag.POWERING_UP)
            && survey
                .vm(node.name())
                .filter(vm -> vm.status() == Vm.Status.FAILED || vm.status() == Vm.Status.REFUSED)
                .isPresent();
    return Slurm.hasJob(node) && !stillborn;
  }

  private void spare(Set<String> nodes, Predicate<String> spared, String why) {
    List<String> found = nodes.stream().filter(spared).toList();
    if (!found.isEmpty()) {
      found.forEach(nodes::remove);
      scaler.journal.fail(Hostlist.of(found) + " is not stopped: " + why);
    }
  }
}
