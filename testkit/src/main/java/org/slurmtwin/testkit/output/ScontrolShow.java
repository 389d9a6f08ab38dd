package org.slurmtwin.testkit.output;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;

/**
 * {@code scontrol show}, in Slurm's layout and order, without the fields that the twin cannot know.
 */
final class ScontrolShow {
  static final String OPTIONS = "a/all o/oneliner";

  private ScontrolShow() {}

  static Output run(
      Options options, Cluster cluster, List<NodeRow> nodes, List<JobRow> jobs, long now) {
    List<String> words = options.operands;
    checkArgument(
        words.size() >= 2 && words.size() <= 3 && words.get(0).equals("show"),
        "of scontrol, only show is printed; inject its other lines as events");
    Optional<String> asked = words.stream().skip(2).findFirst();
    return switch (Ascii.toLowerCase(words.get(1))) {
      case "node", "nodes" -> nodes(options, cluster, nodes, asked);
      case "job", "jobs" -> {
        List<JobRow> shown =
            JobRow.folded(
                jobs.stream()
                    .filter(
                        job ->
                            asked.stream()
                                .allMatch(
                                    id ->
                                        id.equals(job.id())
                                            || id.equals(job.rawId() + "")
                                            || id.equals(job.status().id() + "")))
                    .toList());
        if (shown.isEmpty()) {
          yield asked.isPresent()
              ? Output.failure("slurm_load_jobs error: Invalid job id specified")
              : Output.ok("No jobs in the system\n");
        }
        yield print(options, shown.stream().map(job -> job(job, now)));
      }
      case "partition", "partitions" -> {
        List<Partition> shown =
            cluster.partitions().stream()
                .filter(it -> asked.stream().allMatch(it.name()::equals))
                .toList();
        yield shown.isEmpty() && asked.isPresent()
            ? new Output("Partition " + asked.get() + " not found\n", "", 1)
            : print(options, shown.stream().map(it -> partition(it, nodes)));
      }
      case "hostname", "hostnames" ->
          Output.ok(
              Hostlist.parse(asked.orElse("")).names().stream()
                  .map(name -> name + "\n")
                  .collect(joining()));
      case "hostlist" -> Output.ok(Hostlist.parse(asked.orElse("")) + "\n");
      default ->
          throw new IllegalArgumentException("scontrol show " + words.get(1) + " is not modelled");
    };
  }

  private static Output print(Options options, Stream<List<String>> records) {
    boolean oneLine = options.has("oneliner");
    return Output.ok(
        records
            .map(lines -> String.join(oneLine ? " " : "\n   ", lines) + (oneLine ? "\n" : "\n\n"))
            .collect(joining()));
  }

  private static Output nodes(
      Options options, Cluster cluster, List<NodeRow> nodes, Optional<String> asked) {
    Map<String, NodeRow> byName =
        Maps.uniqueIndex(
            nodes.stream().filter(it -> !it.is("future")).toList(), it -> it.node().name());
    List<String> names =
        asked.map(list -> Hostlist.parse(list).names()).orElse(List.copyOf(byName.keySet()));
    Optional<String> unknown = names.stream().filter(name -> !byName.containsKey(name)).findFirst();
    return unknown.isPresent()
        ? new Output("Node " + unknown.get() + " not found\n", "", 1)
        : print(
            options, names.stream().map(name -> node(requireNonNull(byName.get(name)), cluster)));
  }

  private static List<String> node(NodeRow row, Cluster cluster) {
    String name = row.node().name();
    NodeSpec spec = row.node().spec();
    Geometry shape = spec.geometry();
    String partitions =
        cluster.partitions().stream()
            .filter(it -> it.nodes().contains(name))
            .map(Partition::name)
            .collect(joining(","));
    String used =
        "cpu="
            + row.cpusUsed()
            + (row.memoryUsed() == 0 ? "" : ",mem=" + Words.memory(row.memoryUsed()));
    List<String> lines =
        Lists.newArrayList(
            "NodeName=" + name + " CoresPerSocket=" + shape.coresPerSocket() + " ",
            "CPUAlloc=" + row.cpusUsed() + " CPUTot=" + row.cpus(),
            "AvailableFeatures=" + row.features(),
            "ActiveFeatures=" + row.features(),
            "Gres=" + row.gres(),
            "NodeAddr="
                + spec.settings().text("NodeAddr", name)
                + " NodeHostName="
                + spec.settings().text("NodeHostname", name)
                + " ",
            "RealMemory="
                + spec.memoryMb()
                + " AllocMem="
                + row.memoryUsed()
                + " Sockets="
                + shape.sockets()
                + " Boards="
                + shape.boards(),
            "State="
                + Ascii.toUpperCase(row.state())
                + " ThreadsPerCore="
                + shape.threadsPerCore()
                + " TmpDisk="
                + spec.settings().number("TmpDisk", 0)
                + " Weight="
                + spec.weight(),
            "Partitions=" + partitions + " ",
            "CfgTRES=cpu="
                + row.cpus()
                + ",mem="
                + Words.memory(spec.memoryMb())
                + ",billing="
                + row.cpus(),
            "AllocTRES=" + (row.cpusUsed() == 0 ? "" : used));
    if (!row.reason().isEmpty()) {
      lines.add("Reason=" + row.reason() + " [root@" + Words.stamp(row.reasonTime(), "") + "]");
    }
    return lines;
  }

  private static List<String> job(JobRow row, long now) {
    Resources asked = row.job().request().resources();
    String array =
        row.task().isEmpty()
            ? ""
            : " ArrayJobId="
                + row.status().id()
                + " ArrayTaskId="
                + row.task().replaceAll("[\\[\\]]", "");
    List<String> lines =
        Lists.newArrayList(
            "JobId=" + row.rawId() + array + " JobName=" + row.job().name(),
            "UserId=" + row.job().user() + "(" + uid(row.job().user()) + ")",
            "Nice="
                + row.option("nice", "0")
                + " Account="
                + row.option("account", "(null)")
                + " QOS="
                + row.option("qos", "(null)"),
            "JobState=" + row.state() + " Reason=" + row.reason().replace(' ', '_'),
            "Restarts=" + row.status().restarts() + " BatchFlag=1 ExitCode=" + row.exitCode(),
            "RunTime=" + Words.span(row.elapsed(now)) + " TimeLimit=" + row.limit(),
            "SubmitTime=" + Words.stamp(row.submit(), "Unknown"),
            "StartTime="
                + Words.stamp(row.start(), "Unknown")
                + " EndTime="
                + Words.stamp(row.expectedEnd(), "Unknown"),
            "Partition=" + row.partition(),
            "ReqNodeList="
                + Words.orNull(asked.required())
                + " ExcNodeList="
                + Words.orNull(asked.excluded()),
            "NodeList=" + row.status().nodes());
    if (row.hasNodes()) {
      lines.add("BatchHost=" + row.status().nodes().names().get(0));
    }
    boolean ranged =
        !row.hasNodes() && (asked.maxNodes() > 0 || row.reason().startsWith("JobHeld"));
    lines.add(
        "NumNodes="
            + row.nodeCount()
            + (ranged ? "-" + Math.max(1, asked.maxNodes()) : "")
            + " NumCPUs="
            + row.cpus()
            + " CPUs/Task="
            + Math.max(1, asked.cpusPerTask()));
    lines.add("AllocTRES=" + Words.orNull(row.allocated()));
    return lines;
  }

  /** Made up, and the same for a name in every run. */
  private static int uid(String user) {
    return user.equals("root") ? 0 : 1000 + Math.floorMod(user.hashCode(), 50_000);
  }

  private static List<String> partition(Partition partition, List<NodeRow> nodes) {
    Settings keys = partition.settings();
    long cpus =
        nodes.stream()
            .filter(it -> partition.nodes().contains(it.node().name()))
            .mapToLong(NodeRow::cpus)
            .sum();
    return List.of(
        "PartitionName=" + partition.name(),
        "AllowGroups="
            + keys.text("AllowGroups", "ALL")
            + " AllowAccounts="
            + keys.text("AllowAccounts", "ALL")
            + " AllowQos="
            + keys.text("AllowQos", "ALL"),
        "Default=" + (partition.isDefault() ? "YES" : "NO"),
        "DefaultTime=" + partition.defaultTime().map(TimeLimit::toString).orElse("NONE"),
        "MaxNodes="
            + keys.text("MaxNodes", "UNLIMITED")
            + " MaxTime="
            + partition.maxTime()
            + " MinNodes="
            + keys.number("MinNodes", 0),
        "Nodes=" + Words.orNull(partition.nodes().sorted()),
        "PriorityJobFactor="
            + keys.number("PriorityJobFactor", 1)
            + " PriorityTier="
            + partition.priorityTier(),
        "State="
            + partition.state()
            + " TotalCPUs="
            + cpus
            + " TotalNodes="
            + partition.nodes().size());
  }
}
