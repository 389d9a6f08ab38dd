package org.slurmtwin.emulator.format;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Range;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import org.slurmtwin.emulator.view.JobSize;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.StepView;
import org.slurmtwin.emulator.view.TaskRanges;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Resources;

/** Values that several commands print alike. */
public final class Cells {
  /** An array's tasks and a heterogeneous job's components stand together, waiting tasks last. */
  public static final Comparator<JobView> BY_ID =
      Comparator.<JobView>comparingLong(
              job -> job.hetJobId() != 0 ? job.hetJobId() : job.arrayJobId())
          .thenComparingInt(
              job ->
                  job.isTaskRange()
                      ? Integer.MAX_VALUE
                      : job.isArray() ? job.tasks()[0] : job.hetJobOffset());

  private static final double HIGHEST_PRIORITY = 0xffff_ffffL;

  private Cells() {}

  public static String orNull(Object value) {
    return or(value, "(null)");
  }

  public static String or(Object value, String absent) {
    String text = value.toString();
    return text.isEmpty() ? absent : text;
  }

  /** Rounds as C does, which {@link String#format} does not. */
  public static String decimals(double value, int places) {
    return !Double.isFinite(value)
        ? Double.isNaN(value) ? "nan" : "inf"
        : new BigDecimal(value).setScale(places, RoundingMode.HALF_EVEN).toPlainString();
  }

  /** A priority as a part of the highest that there can be. */
  public static String normalizedPriority(long priority) {
    return decimals(priority / HIGHEST_PRIORITY, 14);
  }

  /** What {@code --exclusive} has made of a job. */
  public static String exclusive(JobView job) {
    return job.request().resources().exclusive().name();
  }

  public static String oversubscribe(JobView job) {
    return job.request().options().has("oversubscribe") ? "YES" : "NO";
  }

  /** The CPUs that each of its nodes must have. */
  public static int minCpusPerNode(JobView job) {
    Resources asked = job.request().resources();
    int forTasks = Math.max(1, asked.cpusPerTask()) * Math.max(1, asked.tasksPerNode());
    return Math.max(forTasks, (int) job.details().options().number("mincpus", 0));
  }

  /** Such as {@code gres/gpu:4} for {@code --cpus-per-gpu}; empty if it was not given. */
  public static String cpusPerTres(JobView job) {
    int cpus = job.request().resources().cpusPerGpu();
    return cpus == 0 ? "" : "gres/gpu:" + cpus;
  }

  public static String memoryPerTres(JobView job) {
    Resources.Memory memory = job.size().memory();
    return memory.per() == Resources.Per.GPU ? "gres/gpu:" + memory.megabytes() : "";
  }

  /** Resources as sacct and sacctmgr list them: in the order of their texts. */
  public static String tresByName(Map<String, Long> amounts, LongFunction<String> memory) {
    return amounts.entrySet().stream()
        .map(
            it ->
                it.getKey()
                    + "="
                    + (it.getKey().equals("mem") ? memory.apply(it.getValue()) : it.getValue()))
        .sorted()
        .collect(joining(","));
  }

  /** Slurm names a node's busy GPUs only if they have a type. */
  public static String gresUsed(NodeView node) {
    var text = new StringJoiner(",").setEmptyValue("(null)");
    long first = 0;
    for (int i = 0; i < node.gresUsed().size(); i++) {
      Gres used = node.gresUsed().get(i);
      var own =
          Range.closedOpen(first, first + (used.isGpu() ? node.spec().gres().get(i).count() : 0));
      text.add(
          used
              + (used.isGpu() && !used.type().isEmpty()
                  ? indexes(
                      node.gpusUsed().stream().filter(gpu -> own.contains((long) gpu)).toList())
                  : ""));
      first = own.upperEndpoint();
    }
    return text.toString();
  }

  /** Such as {@code (IDX:0-1)}. */
  public static String indexes(List<Integer> gpus) {
    return "(IDX:"
        + or(TaskRanges.format(gpus.stream().mapToInt(gpu -> gpu).sorted().toArray()), "N/A")
        + ")";
  }

  /** How srun spreads a step's tasks unless it is told otherwise. */
  public static String layout(JobView job, StepView step) {
    return step.tasks() > step.nodes().size() || !job.details().submitted().batch()
        ? "Block"
        : "Cyclic";
  }

  /** {@code --gpus-per-task} binds each task to its own GPUs. */
  public static String tresBind(JobView job) {
    return job.request().resources().gres().stream()
        .filter(it -> it.per() == Resources.Per.TASK && it.gres().isGpu())
        .map(it -> "gres/gpu:per_task:" + it.gres().count())
        .findFirst()
        .orElse(job.option("tres-bind"));
  }

  /** The most nodes that a waiting job accepts: no more than it has tasks. 0 if it is not shown. */
  public static long mostNodes(JobView job) {
    Resources asked = job.request().resources();
    JobSize size = job.size();
    if (job.hasNodes() || job.endTime() != 0 || size.maxNodes() > 0) {
      return job.hasNodes() || job.endTime() != 0 ? 0 : size.maxNodes();
    }
    // A job that gives no count has a range only until it has been tried on the nodes.
    boolean untried =
        job.restarts() == 0 && (job.isHeld() || job.reason().matches("(QOS|Assoc).*"));
    boolean byTasks =
        asked.tasks() > 0
            || asked.tasksPerGpu() > 0
            || (untried && asked.cpusPerTask() <= 1 && asked.tasksPerNode() == 0);
    return byTasks
        ? Math.max(size.tasks() / Math.max(1, asked.tasksPerNode()), size.nodeCount())
        : 0;
  }
}
