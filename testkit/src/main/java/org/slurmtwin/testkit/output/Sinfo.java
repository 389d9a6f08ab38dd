package org.slurmtwin.testkit.output;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.testkit.output.Format.Field;

/** {@code sinfo}. */
final class Sinfo {
  static final String OPTIONS =
      "a/all h/noheader l/long N/Node R/list-reasons s/summarize o/format= O/Format= p/partition= n/nodes= t/states=";

  /** Nodes share a line unless they differ in a column that is shown and is none of these. */
  private static final Set<String> SUMS =
      Set.of("nodelist", "nodes", "nodeaiot", "nodeai", "cpusstate");

  private record Line(Partition partition, List<NodeRow> nodes) {
    NodeRow first() {
      return nodes.get(0);
    }

    NodeSpec spec() {
      return first().node().spec();
    }

    long count(Predicate<NodeRow> which) {
      return nodes.stream().filter(which).count();
    }
  }

  private static final List<Field<Line>> FIELDS =
      List.of(
          new Field<>(
              "P",
              "partition",
              "PARTITION",
              it -> it.partition().name() + (it.partition().isDefault() ? "*" : "")),
          new Field<>("R", "partitionname", "PARTITION", it -> it.partition().name()),
          new Field<>(
              "a",
              "available",
              "AVAIL",
              it -> Ascii.toLowerCase(it.partition().state().name()).replace("inactive", "inact")),
          new Field<>(
              "l",
              "time",
              "TIMELIMIT",
              it ->
                  it.partition().maxTime().isUnlimited()
                      ? "infinite"
                      : Words.shortSpan(it.partition().maxTime().seconds())),
          new Field<>("D", "nodes", "NODES", it -> it.nodes().size()),
          new Field<>(
              "N",
              "nodelist",
              "NODELIST",
              it ->
                  Hostlist.sortedOf(
                      it.nodes().stream().map(row -> row.node().name()).distinct().toList())),
          new Field<>("n", "nodehost", "HOSTNAMES", it -> it.first().node().name()),
          new Field<>("t", "statecompact", "STATE", it -> it.first().shortState()),
          new Field<>("T", "statelong", "STATE", it -> it.first().longState()),
          new Field<>("", "statecomplete", "STATECOMPLETE", it -> it.first().state()),
          new Field<>(
              "F",
              "nodeaiot",
              "NODES(A/I/O/T)",
              it ->
                  busyAndIdle(it)
                      + "/"
                      + it.count(row -> row.isClosed() && !row.isBusy())
                      + "/"
                      + it.nodes().size()),
          new Field<>("A", "nodeai", "NODES(A/I)", Sinfo::busyAndIdle),
          new Field<>("C", "cpusstate", "CPUS(A/I/O/T)", Sinfo::cpuStates),
          new Field<>("c", "cpus", "CPUS", it -> it.first().cpus()),
          new Field<>(
              "z",
              "socketcorethread",
              "S:C:T",
              it ->
                  it.spec().geometry().sockets()
                      + ":"
                      + it.spec().geometry().coresPerSocket()
                      + ":"
                      + it.spec().geometry().threadsPerCore()),
          new Field<>("m", "memory", "MEMORY", it -> it.spec().memoryMb()),
          new Field<>("", "allocmem", "ALLOCMEM", it -> it.first().memoryUsed()),
          new Field<>("d", "disk", "TMP_DISK", it -> it.spec().settings().number("TmpDisk", 0)),
          new Field<>("w", "weight", "WEIGHT", it -> it.spec().weight()),
          new Field<>("f", "features", "AVAIL_FEATURES", it -> it.first().features()),
          new Field<>("b", "features_act", "ACTIVE_FEATURES", it -> it.first().features()),
          new Field<>("G", "gres", "GRES", it -> it.first().gres()),
          new Field<>(
              "E",
              "reason",
              "REASON",
              it -> it.first().reason().isEmpty() ? "none" : it.first().reason()),
          new Field<>(
              "u", "user", "USER", it -> it.first().reason().isEmpty() ? "Unknown" : "root"),
          new Field<>(
              "H",
              "timestamp",
              "TIMESTAMP",
              it -> Words.stamp(it.first().reasonTime(), "Unknown")));

  private Sinfo() {}

  static Output run(Options options, List<Partition> partitions, List<NodeRow> nodes, long now) {
    checkArgument(
        !options.has("long")
            || options.has("Node")
            || options.has("format")
            || options.has("Format"),
        "sinfo -l is modelled only with -N");
    Format<Line> format = Format.of(options, usualFormat(options, partitions, nodes), FIELDS);
    Map<List<Object>, Line> lines = new LinkedHashMap<>();
    for (Partition partition : partitions) {
      Set<String> members = Set.copyOf(partition.nodes().names());
      for (NodeRow node : nodes) {
        if (members.contains(node.node().name())
            && options.admits("partition", partition.name())
            && isShown(node, options)) {
          List<NodeRow> line =
              lines
                  .computeIfAbsent(
                      key(new Line(partition, List.of(node)), format, options),
                      key -> new Line(partition, new ArrayList<>()))
                  .nodes();
          if (!line.contains(node)) {
            line.add(node);
          }
        }
      }
    }
    Comparator<Line> order =
        options.has("Node")
            ? Comparator.comparingInt(line -> nodes.indexOf(line.first()))
            : Comparator.<Line>comparingInt(line -> partitions.indexOf(line.partition()))
                .thenComparingLong(line -> -line.first().rank());
    boolean header = !options.has("noheader");
    return Output.ok(
        (header && options.has("long") ? Words.title(now) : "")
            + format.print(lines.values().stream().sorted(order).toList(), header));
  }

  private static List<Object> key(Line single, Format<Line> format, Options options) {
    List<Object> key =
        new ArrayList<>(
            options.has("Node")
                ? List.of(single.first().node().name(), single.partition().name())
                : List.of());
    format.columns().stream()
        .map(Format.Column::field)
        .filter(field -> !SUMS.contains(field.name()))
        .forEach(field -> key.add(field.value().apply(single)));
    return key;
  }

  private static boolean isShown(NodeRow node, Options options) {
    List<String> words = new ArrayList<>(Splitter.on('+').splitToList(node.state()));
    words.addAll(List.of(node.word(), node.shortState().replaceAll("\\W", ""), "all"));
    return !node.is("future")
        && (!options.has("list-reasons") || node.isClosed())
        && options.admits("states", words.toArray(String[]::new))
        && options.admitsAnyOf("nodes", Hostlist.of(List.of(node.node().name())));
  }

  private static String usualFormat(
      Options options, List<Partition> partitions, List<NodeRow> nodes) {
    int partition =
        Math.max(
            9,
            partitions.stream()
                .mapToInt(it -> it.name().length() + (it.isDefault() ? 1 : 0))
                .max()
                .orElse(0));
    int node =
        Math.max(9, nodes.stream().mapToInt(it -> it.node().name().length() + 1).max().orElse(0));
    if (options.has("list-reasons")) {
      return "%20E %9u %19H %N";
    } else if (options.has("Node")) {
      return "%"
          + node
          + "N %.6D %."
          + partition
          + (options.has("long") ? "P %.11T %4c %.8z %.6m %.8d %.6w %.8f %20E" : "P %6t");
    }
    return "%"
        + partition
        + "P %.5a %.10l "
        + (options.has("summarize") ? "%.16F %N" : "%.6D %.6t %N");
  }

  private static String busyAndIdle(Line line) {
    return line.count(NodeRow::isBusy) + "/" + line.count(row -> !row.isBusy() && !row.isClosed());
  }

  private static String cpuStates(Line line) {
    long all = line.nodes().stream().mapToLong(NodeRow::cpus).sum();
    long used = line.nodes().stream().mapToLong(NodeRow::cpusUsed).sum();
    long other =
        line.nodes().stream()
            .filter(NodeRow::isClosed)
            .mapToLong(row -> row.cpus() - row.cpusUsed())
            .sum();
    return used + "/" + (all - used - other) + "/" + other + "/" + all;
  }
}
