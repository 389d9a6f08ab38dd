package org.slurmtwin.topology.placement.request;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.request.Admission.Refused;

/**
 * How sbatch's options for GRES, tasks and nodes bear on each other. Some imply the values of
 * others, and a job whose options contradict each other is refused.
 */
final class GresOptions {
  private final Resources asked;
  private final SlurmVersion version;
  private int minNodes;
  private int maxNodes;
  private long tasks;
  private long tasksPerNode;
  private long cpusPerTask;
  private final List<GresRequest> gres;
  private @Nullable Refused refusal;

  GresOptions(Resources asked, SlurmVersion version) {
    this.asked = asked;
    this.version = version;
    minNodes = asked.minNodes();
    maxNodes = asked.maxNodes();
    tasks = asked.tasks();
    tasksPerNode = asked.tasksPerNode();
    cpusPerTask = asked.cpusPerTask();
    gres = new ArrayList<>(asked.gres());
    if (!applyTo(asked)) {
      return;
    }
    refusal = exclusiveOptions();
    if (refusal == null) {
      refusal = implyCounts() ? mixedTypes() : Refusals.GRES;
    }
    if (refusal == null && tasks < asked.tasks()) {
      refusal = Refusals.NODES; // the job still needs the CPUs of the tasks that it asked for
    }
  }

  private static boolean applyTo(Resources asked) {
    return !asked.gres().isEmpty() || asked.tasksPerGpu() > 0 || asked.cpusPerGpu() > 0;
  }

  /** Returns null if the options agree. */
  @Nullable Refused conflict() {
    return refusal;
  }

  /** Returns the options with all that they imply, if they have no {@link #conflict}. */
  Resources completed() {
    if (!applyTo(asked)) {
      return asked;
    }

    return asked.toBuilder()
        .nodes(minNodes, maxNodes)
        .tasks(PartitionRules.capped(tasks))
        .tasksPerNode(PartitionRules.capped(tasksPerNode))
        .cpusPerTask(PartitionRules.capped(cpusPerTask))
        .gres(gres)
        .build();
  }

  private @Nullable Refused exclusiveOptions() {
    List<Gres> perNode =
        gres.stream()
            .filter(each -> each.per() == Per.NODE)
            .map(GresRequest::gres)
            .filter(Gres::isGpu)
            .toList();
    if (version.has(Behavior.GPUS_PER_NODE_EXCLUDES_GRES)
        && perNode.stream().map(Gres::type).distinct().count() < perNode.size()) {
      return exclusive("--gpus-per-node and --gres=gpu");
    }
    if (asked.tasksPerGpu() > 0 && countsPerTask()) {
      return exclusive("--gpus-per-task and --ntasks-per-gpu");
    }
    if (asked.tasksPerGpu() > 0 && tasksPerNode > 0) {
      return exclusive("--ntasks-per-node and --ntasks-per-gpu");
    }
    return cpusPerTask > 0 && asked.cpusPerGpu() > 0
        ? exclusive("--cpus-per-task, --tres-per-task=cpu:#, and --cpus-per-gpu")
        : null;
  }

  private static Refused exclusive(String options) {
    return new Refused(options + " are mutually exclusive");
  }

  private boolean countsPerTask() {
    return gres.stream().anyMatch(each -> each.per() == Per.TASK);
  }

  /** Returns false if the counts contradict each other. */
  private boolean implyCounts() {
    if (tasks > 0 && minNodes > 0) {
      minNodes = (int) Math.min(minNodes, tasks);
      maxNodes = (int) Math.min(maxNodes, tasks);
    }
    if (tasks == 0 && minNodes > 0 && minNodes == maxNodes) {
      if (asked.tasksPerGpu() > 0) {
        tasks = (long) minNodes * asked.tasksPerGpu();
      } else if (countsPerTask() && (tasksPerNode > 0 || cpusPerTask == 0)) {
        tasks = minNodes * Math.max(1, tasksPerNode);
      }
    }
    if (asked.tasksPerGpu() > 0 && !matchTasksToGpus()) {
      return false;
    }
    for (GresRequest each : List.copyOf(gres)) {
      if (!implyCounts(each.gres())) {
        return false;
      }
    }
    return gres.stream().noneMatch(each -> each.gres().isGpu())
        || gres.stream().noneMatch(each -> each.gres().isGpuShare());
  }

  /** With {@code --ntasks-per-gpu}, the GPUs give the tasks, or else the tasks give the GPUs. */
  private boolean matchTasksToGpus() {
    long gpus =
        gres.stream()
            .map(GresRequest::gres)
            .filter(Gres::isGpu)
            .map(each -> Gres.of("gpu", each.type(), 0))
            .distinct()
            .mapToLong(
                each ->
                    Math.max(
                        count(each, Per.JOB),
                        Counts.saturated(count(each, Per.NODE), Math.max(1, minNodes))))
            .sum();
    if (gpus > 0) {
      tasks = Counts.saturated(gpus, asked.tasksPerGpu());
      return true;
    }
    gres.add(new GresRequest(Gres.of("gpu", "", tasks / asked.tasksPerGpu()), Per.JOB));
    return tasks > 0 && tasks % asked.tasksPerGpu() == 0;
  }

  private boolean implyCounts(Gres resource) {
    long perJob = count(resource, Per.JOB);
    long perNode = count(resource, Per.NODE);
    long perTask = count(resource, Per.TASK);
    if (perJob > 0 && perNode > 0) {
      long nodes = perJob / perNode;
      if (perJob % perNode != 0 || nodes < minNodes || (maxNodes > 0 && nodes > maxNodes)) {
        return false;
      }
      minNodes = PartitionRules.capped(nodes);
      maxNodes = minNodes;
    }
    if (perTask > 0) {
      if (perJob > 0 && !agrees(tasks, perJob, perTask)) {
        return false;
      }
      tasks = perJob > 0 ? perJob / perTask : tasks;
      if (tasks == 0 || (perNode > 0 && !agrees(tasksPerNode, perNode, perTask))) {
        return false;
      }
      perJob = Counts.saturated(tasks, perTask);
      if (perNode > 0 && tasksPerNode == 0) {
        tasksPerNode = perNode / perTask;
        minNodes = Math.max(1, minNodes); // unlike --ntasks-per-node, this implies no node count
      }
    }
    if (perJob > 0 && maxNodes > perJob) {
      maxNodes = (int) perJob;
    }
    return perJob == 0 || perJob >= minNodes;
  }

  /** Whether the whole divides into parts, and into so many if that is given. */
  private static boolean agrees(long parts, long whole, long part) {
    return whole % part == 0 && (parts == 0 || parts == whole / part);
  }

  /** Of two counts for one resource, the later holds. */
  private long count(Gres resource, Per per) {
    long count = 0;
    for (GresRequest each : gres) {
      Gres other = each.gres();
      if (each.per() == per
          && other.name().equals(resource.name())
          && other.type().equals(resource.type())) {
        count = other.count();
      }
    }
    return count;
  }

  private @Nullable Refused mixedTypes() {
    for (GresRequest untyped : gres) {
      for (GresRequest typed : gres) {
        if (untyped.gres().name().equals(typed.gres().name())
            && untyped.gres().type().isEmpty()
            && !typed.gres().type().isEmpty()) {
          return Refusals.GRES_TYPE;
        }
      }
    }
    return null;
  }
}
