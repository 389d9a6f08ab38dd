package org.slurmtwin.emulator.job;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Per;

/** Finds a step its nodes, CPUs, memory and GPUs within its job's allocation. */
final class StepPlacement {
  private final StepRequest request;
  private final Resources asked;
  private final List<StepNode> whole;
  private final List<StepNode> free;
  private final long memoryPerCpu;

  /**
   * @param whole all that the job has on each node
   * @param taken the shares of the steps that it may not overlap
   * @param memoryPerCpu the job's; 0 if its memory goes by the node
   */
  StepPlacement(
      StepRequest request, List<StepNode> whole, Collection<StepNode> taken, long memoryPerCpu) {
    this.request = request;
    this.whole = whole;
    this.memoryPerCpu = memoryPerCpu;
    asked = request.resources();
    free = new ArrayList<>(whole);
    taken.forEach(share -> free.set(share.position(), less(free.get(share.position()), share)));
  }

  /** Slurm's words for why the step could not run even alone. */
  Optional<String> refusal() {
    List<String> names = whole.stream().map(StepNode::name).toList();
    List<StepNode> allowed = whole.stream().filter(this::isAllowed).toList();
    long mostGpus = whole.stream().mapToInt(node -> node.gpus().size()).max().orElse(0);
    if (!names.containsAll(asked.required().names()) || allowed.size() < asked.minNodes()) {
      return Optional.of("Requested node configuration is not available");
    } else if (place(0).isPresent()) {
      return Optional.empty();
    } else if (request.gpusPer(Per.NODE) > mostGpus
        || request.gpusPer(Per.JOB) + request.gpusPer(Per.TASK) > 0) {
      return Optional.of("Invalid generic resource (gres) specification");
    }
    return Optional.of(
        allowed.stream()
                .allMatch(
                    node ->
                        request.cpusPerTask() <= node.cpus()
                            && memoryOf(node, request.cpusPerTask()) > node.memoryMb())
            ? "Memory required by task is not available"
            : "More processors requested than permitted");
  }

  /** Takes idle nodes in turn from that position on, and then busy ones. Empty if it must wait. */
  Optional<List<StepNode>> place(int nextIdle) {
    List<StepNode> order = new ArrayList<>(free);
    Collections.rotate(order, -request.firstNode().orElse(nextIdle));
    order.removeIf(node -> !isAllowed(node) || roomOn(node) == 0);
    order.sort(
        Comparator.comparing((StepNode node) -> !asked.required().contains(node.name()))
            .thenComparing(node -> isIdle(node) ? -1 : node.position()));
    List<StepNode> chosen = new ArrayList<>();
    int room = 0;
    for (StepNode node : order) {
      if (chosen.size() < asked.minNodes()
          || (room < asked.tasks() && chosen.size() < asked.maxNodes())) {
        chosen.add(node);
        room += roomOn(node);
      }
    }
    boolean hasRequired =
        chosen.stream().filter(node -> asked.required().contains(node.name())).count()
            == asked.required().size();
    if (!hasRequired
        || chosen.size() < asked.minNodes()
        || (room < asked.tasks() && !request.overcommit())) {
      return Optional.empty();
    }
    chosen.sort(Comparator.comparingInt(StepNode::position));
    return share(chosen);
  }

  private Optional<List<StepNode>> share(List<StepNode> chosen) {
    int plane = request.planeSize();
    int[] room = chosen.stream().mapToInt(this::roomOn).toArray();
    int[] counts = TaskDistribution.counts(asked.tasks(), room, Math.max(1, plane));
    List<List<Integer>> ranks = TaskDistribution.ranks(counts, plane > 0 ? plane : asked.tasks());
    int[] gpuRoom = chosen.stream().mapToInt(node -> node.gpus().size()).toArray();
    int[] spreadGpus = TaskDistribution.counts(request.gpusPer(Per.JOB), gpuRoom, 1);
    List<StepNode> shares = new ArrayList<>();
    for (int k = 0; k < counts.length; k++) {
      StepNode node = chosen.get(k);
      StepNode all = whole.get(node.position());
      int cpus =
          request.exact() ? Math.min(all.cpus(), counts[k] * request.cpusPerTask()) : all.cpus();
      int gpus = gpusOf(all, counts[k], spreadGpus[k]);
      long memory = memoryOf(all, cpus);
      if (cpus > node.cpus() || gpus > node.gpus().size() || memory > node.memoryMb()) {
        return Optional.empty();
      }
      shares.add(
          new StepNode(
              node.position(),
              node.name(),
              ranks.get(k),
              cpus,
              memory,
              node.gpus().subList(0, gpus)));
    }
    return Optional.of(shares);
  }

  private int gpusOf(StepNode all, int tasks, int shareOfTotal) {
    if (request.withoutGpus()) {
      return 0;
    } else if (request.gpusPer(Per.TASK) > 0) {
      return tasks * request.gpusPer(Per.TASK);
    } else if (request.gpusPer(Per.JOB) > 0) {
      return shareOfTotal;
    }
    return request.gpusPer(Per.NODE) > 0 ? request.gpusPer(Per.NODE) : all.gpus().size();
  }

  private long memoryOf(StepNode all, int cpus) {
    Resources.Memory memory = asked.memory();
    if (all.memoryMb() == 0) { // the cluster does not count it
      return 0;
    } else if (memory == null || memory.per() == Per.GPU) {
      return memoryPerCpu > 0 ? Math.min(all.memoryMb(), memoryPerCpu * cpus) : all.memoryMb();
    }
    return memory.megabytes() * (memory.per() == Per.CPU ? cpus : 1);
  }

  private int roomOn(StepNode node) {
    StepNode all = whole.get(node.position());
    int tasks = node.cpus() / request.cpusPerTask();
    if (request.overcommit()) {
      tasks = Math.max(tasks, Math.min(1, node.cpus()));
    }
    if (request.gpusPer(Per.TASK) > 0) {
      tasks = Math.min(tasks, node.gpus().size() / request.gpusPer(Per.TASK));
    }
    boolean fits =
        (request.exact() || node.cpus() == all.cpus())
            && memoryOf(all, request.cpusPerTask()) <= node.memoryMb();
    return !fits ? 0 : asked.tasksPerNode() > 0 ? Math.min(tasks, asked.tasksPerNode()) : tasks;
  }

  private boolean isAllowed(StepNode node) {
    return !asked.excluded().contains(node.name())
        && node.position() >= request.firstNode().orElse(0);
  }

  private boolean isIdle(StepNode node) {
    return node.cpus() == whole.get(node.position()).cpus();
  }

  private static StepNode less(StepNode node, StepNode share) {
    return new StepNode(
        node.position(),
        node.name(),
        List.of(),
        node.cpus() - share.cpus(),
        node.memoryMb() - share.memoryMb(),
        node.gpus().stream().filter(gpu -> !share.gpus().contains(gpu)).toList());
  }
}
