package org.slurmtwin.emulator.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** What a job asks for, and what it has been given. {@code k} counts its nodes from 0. */
public final class JobSize {
  private final JobRequest request;
  private final String typedGres;
  private final NodeTable table;
  private final @Nullable PartitionRecord partition;
  private final @Nullable JobResources allocation;

  JobSize(
      JobRequest request,
      String typedGres,
      NodeTable table,
      @Nullable PartitionRecord partition,
      @Nullable JobResources allocation) {
    this.request = request;
    this.typedGres = typedGres;
    this.table = table;
    this.partition = partition;
    this.allocation = allocation;
  }

  JobSize unplaced() {
    return new JobSize(request, typedGres, table, partition, null);
  }

  boolean isPlaced() {
    return allocation != null;
  }

  /** Empty until it starts. */
  public Hostlist nodes() {
    return allocation == null ? Hostlist.EMPTY : table.hostlist(allocation);
  }

  /** Where its script runs; empty until it starts. */
  public String batchHost() {
    return allocation == null ? "" : table.name(allocation.node(0));
  }

  /** The nodes that it has, or else the fewest on which its CPUs fit. */
  public int nodeCount() {
    if (allocation != null || partition == null || partition.mostCpus == 0 || maxNodes() > 0) {
      return allocation != null ? allocation.size() : minNodes();
    }
    return (int)
        Math.max(minNodes(), Math.min(tasks(), (askedCpus() - 1) / partition.mostCpus + 1));
  }

  public int minNodes() {
    Resources asked = request.resources();
    int byTasks =
        asked.tasksPerNode() == 0
            ? 1
            : (asked.tasks() + asked.tasksPerNode() - 1) / asked.tasksPerNode();
    return Math.max(Math.max(1, byTasks), Math.max(asked.minNodes(), asked.required().size()));
  }

  /** 0 for no limit. */
  public int maxNodes() {
    return request.resources().maxNodes();
  }

  /** The CPUs that it has, or else those that it asks for. */
  public long cpus() {
    return allocation != null ? allocation.totalCpus() : askedCpus();
  }

  public long askedCpus() {
    Resources asked = request.resources();
    long counted = leavesTasksOpen() ? 1 : tasks();
    return Math.max(counted * Math.max(1, asked.cpusPerTask()), asked.cpusPerGpu() * askedGpus());
  }

  /** With a range of nodes and no count of tasks, Slurm takes the request for that of one task. */
  private boolean leavesTasksOpen() {
    Resources asked = request.resources();
    return maxNodes() > minNodes()
        && asked.tasks() + asked.tasksPerNode() + asked.tasksPerGpu() == 0;
  }

  public long tasks() {
    Resources asked = request.resources();
    if (asked.tasks() > 0 || asked.tasksPerGpu() > 0) {
      return asked.tasks() > 0 ? asked.tasks() : asked.tasksPerGpu() * askedGpus();
    }
    return allocation != null && leavesTasksOpen()
        ? allocation.size()
        : (long) minNodes() * Math.max(1, asked.tasksPerNode());
  }

  public int cpus(int k) {
    return requireNonNull(allocation).cpus(k);
  }

  public long memoryMb(int k) {
    return requireNonNull(allocation).memoryMb(k);
  }

  public List<Gres> gres(int k) {
    return requireNonNull(allocation).gres(k);
  }

  public List<Gres> totalGres() {
    return requireNonNull(allocation).totalGres();
  }

  public List<Integer> gpuIndexes(int k) {
    return requireNonNull(allocation).gpuIndexes(k);
  }

  /** What it asks for, or else the partition's or the cluster's default; 0 per node for none. */
  public Resources.Memory memory() {
    Resources.Memory asked = request.resources().memory();
    if (asked != null) {
      return asked;
    }
    for (Settings keys :
        List.of(
            partition == null ? Settings.NONE : partition.config.settings(),
            table.cluster().settings())) {
      if (keys.number("DefMemPerCPU", 0) > 0) {
        return new Resources.Memory(keys.number("DefMemPerCPU", 0), Resources.Per.CPU);
      } else if (keys.number("DefMemPerNode", 0) > 0) {
        return new Resources.Memory(keys.number("DefMemPerNode", 0), Resources.Per.NODE);
      }
    }
    return new Resources.Memory(0, Resources.Per.NODE);
  }

  public TresAmounts requestedTres() {
    var sum = new TrackedTres(table.cluster());
    sum.add("cpu", askedCpus());
    sum.add("node", minNodes());
    Resources.Memory memory = memory();
    sum.add(
        "mem",
        (memory.megabytes() > 0 ? memory.megabytes() : wholeNodeMemory()) * count(memory.per()));
    request.resources().gres().forEach(asked -> sum.add(asked.gres(), count(asked.per())));
    return billed(sum);
  }

  /** None until it starts. */
  public TresAmounts allocatedTres() {
    if (allocation == null) {
      return TresAmounts.NONE;
    }
    var sum = new TrackedTres(table.cluster());
    sum.add("cpu", allocation.totalCpus());
    sum.add("node", allocation.size());
    sum.add("mem", IntStream.range(0, allocation.size()).mapToLong(allocation::memoryMb).sum());
    allocation.totalGres().forEach(gres -> sum.add(gres, 1));
    return billed(sum);
  }

  TresAmounts firstNodeTres() {
    var sum = new TrackedTres(table.cluster());
    sum.add("cpu", cpus(0));
    sum.add("node", 1);
    sum.add("mem", memoryMb(0));
    gres(0).forEach(gres -> sum.add(gres, 1));
    return sum.total();
  }

  /** The share of one of its steps. */
  public TresAmounts stepTres(int nodes, long cpus, long memoryMb, long gpus) {
    var sum = new TrackedTres(table.cluster());
    sum.add("cpu", cpus);
    sum.add("node", nodes);
    sum.add("mem", memoryMb);
    sum.add(Gres.of("gpu", "", gpus), 1);
    return sum.total();
  }

  /** Its generic resources per job, node or task, such as {@code gres/gpu:2}. */
  public String gresPer(Resources.Per per) {
    Resources asked = request.resources();
    boolean perTask = per == Resources.Per.TASK;
    return Stream.concat(
            Stream.of("cpu=" + asked.cpusPerTask())
                .filter(cpus -> perTask && asked.cpusPerTask() > 0),
            asked.gres().stream()
                .filter(it -> it.per() == per)
                .map(Resources.GresRequest::gres)
                .map(it -> "gres/" + text(it, per)))
        .collect(joining(","));
  }

  /** Slurm shows no count where {@code --gres} gave none. */
  private String text(Gres gres, Resources.Per per) {
    String kind = gres.name() + (gres.type().isEmpty() ? "" : ":" + gres.type());
    boolean bare =
        per == Resources.Per.NODE
            && gres.count() == 1
            && Splitter.on(',').splitToList(typedGres).contains(kind);
    return bare ? kind : kind + (per == Resources.Per.TASK ? "=" : ":") + gres.count();
  }

  private TresAmounts billed(TrackedTres sum) {
    request
        .option("licenses")
        .ifPresent(
            text ->
                Licenses.parse(text)
                    .counts()
                    .forEach((name, count) -> sum.add("license/" + name, count)));
    sum.add("billing", sum.billedIn(partition));
    return sum.total();
  }

  private long askedGpus() {
    Resources asked = request.resources();
    return asked.gres().stream()
        .filter(it -> it.gres().isGpu())
        .mapToLong(
            it ->
                it.gres().count()
                    * (it.per() == Resources.Per.TASK
                        ? Math.max(1, asked.tasks())
                        : count(it.per())))
        .sum();
  }

  private long count(Resources.Per per) {
    return switch (per) {
      case JOB -> 1;
      case NODE -> minNodes();
      case TASK -> tasks();
      case CPU -> askedCpus();
      case GPU -> askedGpus();
    };
  }

  /** Slurm takes the first node of the partition for a job that asks for all memory. */
  private long wholeNodeMemory() {
    if (partition == null || partition.config.nodes().isEmpty()) {
      return 0;
    }
    return table.spec(table.indexOf(partition.config.nodes().names().get(0))).memoryMb();
  }
}
