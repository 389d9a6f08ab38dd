package org.slurmtwin.emulator.sinfo;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Partition;

/** {@code sinfo}. */
public final class Sinfo implements Command {
  private static final String TABLE =
      """
      a/all d/dead e/exact federation F/future helpformat helpFormat helpstate hide !i/iterate= local
      l/long M/clusters,cluster= n/nodes= noconvert h/noheader N/Node o/format= O/Format= p/partition=
      r/responding R/list-reasons s/summarize S/sort= t/states= T/reservation json?"""
          + Options.COMMON;
  private static final OptionTable OPTIONS = new OptionTable("sinfo", TABLE);
  private static final int NARROWEST_NAME = 9;

  private final EmulatedCluster cluster;
  private final ClusterView view;

  public Sinfo(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE)) {
      return 0;
    }
    switch (Options.lastOf(arguments, "helpstate", "helpformat", "helpFormat")) {
      case "helpstate" -> NodeStates.SELECTABLE.forEach(call::println);
      case "helpformat" -> call.print(ReportTable.grid(NodeFields.TABLE.letters(), 5));
      case "helpFormat" -> call.print(ReportTable.grid(NodeFields.TABLE.names(), 19));
      default -> {
        return report(call, arguments, view.nodes());
      }
    }
    return 0;
  }

  /** Prints these nodes as if they were the cluster's. */
  int report(Call call, Arguments arguments, List<NodeView> all) {
    Predicate<NodeView> filter = filter(call, arguments);
    boolean clusterNamed = Options.namesCluster(call, arguments, view);
    Options.requireController(
        cluster,
        1,
        arguments.has("reservation") ? "slurm_load_reservations: " : "slurm_load_partitions: ");
    var times = new TimeText(call, view);
    var out = new StringBuilder();
    boolean header = !arguments.has("noheader");
    out.append(header && arguments.has("long") ? times.dateLine(view.now()) + "\n" : "");
    out.append(header && clusterNamed ? "CLUSTER: " + view.cluster().name() + "\n" : "");
    if (arguments.has("reservation")) {
      call.print(out.append(reservations(header, times)));
      return 0;
    }
    Map<Partition, List<NodeView>> shown =
        byPartition(call, arguments, all.stream().filter(filter).toList());
    if (arguments.has("json")) {
      return JsonOption.print(
          cluster,
          call,
          arguments.value("json").orElse(""),
          json -> json.sinfo(shown, arguments.has("Node")));
    }
    LineFormat format = format(call, arguments, shown);
    var fields = new NodeFields(view, times, arguments.has("long"), clusterNamed);
    List<NodeGroup> groups = group(shown, format.fields(), arguments, fields);
    GroupOrder.sort(
        groups,
        Options.value(call, arguments, "sort", "SINFO_SORT")
            .orElse(arguments.has("Node") ? "N" : "#P,-t"),
        view.partitions(),
        fields);
    if (header) {
      format.appendHeader(out);
    }
    groups.forEach(group -> format.appendRow(out, field -> fields.value(field, group)));
    call.print(out);
    return 0;
  }

  static Arguments parse(List<String> words) {
    return OPTIONS.parse(words);
  }

  private static Predicate<NodeView> filter(Call call, Arguments arguments) {
    boolean future = arguments.has("future") || call.variable("SINFO_FUTURE").isPresent();
    Predicate<NodeView> filter = node -> future || !node.is("future");
    if (arguments.has("dead") || arguments.has("responding")) {
      filter = filter.and(node -> node.is("not_responding") == arguments.has("dead"));
    }
    Optional<String> names = arguments.value("nodes");
    if (names.isPresent()) {
      Hostlist wanted = Options.hostlist(call, names.get(), "--nodes");
      filter = filter.and(node -> wanted.contains(node.name()));
    }
    String states =
        arguments.value("states").orElse(arguments.has("list-reasons") ? "down,fail,drain" : "all");
    return states.equalsIgnoreCase("all") ? filter : filter.and(stateFilter(call, states));
  }

  /** Commas between states ask for any of them, and {@code &} for all. {@code ~} negates one. */
  private static Predicate<NodeView> stateFilter(Call call, String states) {
    List<Predicate<NodeView>> tests = new ArrayList<>();
    for (String word : Options.items(states.replace('&', ','))) {
      boolean negated = word.startsWith("~") || word.startsWith("!");
      Optional<Predicate<NodeView>> test = NodeStates.test(word.substring(negated ? 1 : 0));
      if (test.isEmpty()) {
        call.error("Bad state string: \"" + word + "\"");
        throw call.failure(1, "valid states: " + String.join(",", NodeStates.SELECTABLE));
      }
      tests.add(negated ? test.get().negate() : test.get());
    }
    return tests.stream()
        .reduce(states.contains("&") ? Predicate::and : Predicate::or)
        .orElse(node -> false);
  }

  private Map<Partition, List<NodeView>> byPartition(
      Call call, Arguments arguments, List<NodeView> nodes) {
    Optional<List<String>> names =
        Options.value(call, arguments, "partition", "SINFO_PARTITION").map(Options::items);
    boolean hidden =
        arguments.has("all")
            || call.variable("SINFO_ALL").isPresent()
            || Privileges.isAdministrator(cluster);
    Map<String, List<NodeView>> members = new HashMap<>();
    nodes.forEach(
        node ->
            node.partitions()
                .forEach(
                    name -> members.computeIfAbsent(name, key -> new ArrayList<>()).add(node)));
    Map<Partition, List<NodeView>> shown = new LinkedHashMap<>();
    for (Partition partition : view.partitions()) {
      if (names
          .map(list -> list.contains(partition.name()))
          .orElse(hidden || !partition.settings().isYes("Hidden"))) {
        shown.put(partition, members.getOrDefault(partition.name(), List.of()));
      }
    }
    return shown;
  }

  /** If partitions are named in the lines, each has one, and those first lines come first. */
  private static List<NodeGroup> group(
      Map<Partition, List<NodeView>> shown,
      List<String> columns,
      Arguments arguments,
      NodeFields fields) {
    boolean perNode = arguments.has("Node");
    boolean perPartition =
        !perNode && (columns.contains("Partition") || columns.contains("PartitionName"));
    boolean ignoresPartitions = arguments.has("list-reasons");
    List<String> parting =
        columns.stream()
            .filter(field -> NodeFields.partsNodes(field, arguments.has("exact")))
            .toList();
    List<NodeGroup> firstLines = new ArrayList<>();
    List<NodeGroup> laterLines = new ArrayList<>();
    Map<List<Object>, NodeGroup> byKey = new HashMap<>();
    shown.forEach(
        (partition, nodes) -> {
          var first = new NodeGroup(partition, new LinkedHashMap<>());
          if (perPartition) {
            firstLines.add(first);
          }
          List<Object> common =
              columns.stream()
                  .filter(field -> !ignoresPartitions && NodeFields.isOfPartition(field))
                  .map(field -> fields.ofPartition(field, partition))
                  .toList();
          for (NodeView node : nodes) {
            List<Object> key =
                new ArrayList<>(perNode ? List.of(node.name(), partition.name()) : common);
            parting.forEach(field -> key.add(fields.ofNode(field, node)));
            NodeGroup group = byKey.get(key);
            if (group == null && perPartition && first.nodes().isEmpty()) {
              group = first;
            } else if (group == null) {
              group = new NodeGroup(partition, new LinkedHashMap<>());
              laterLines.add(group);
            }
            byKey.put(key, group);
            group.nodes().put(node.name(), node);
          }
        });
    firstLines.addAll(laterLines);
    return firstLines;
  }

  private static LineFormat format(
      Call call, Arguments arguments, Map<Partition, List<NodeView>> shown) {
    if (Options.lastOf(arguments, "format", "Format").equals("Format")) {
      return LineFormat.ofNames(
          arguments.value("Format").orElse(""),
          NodeFields.TABLE,
          name -> call.error("Invalid job format specification: " + name));
    }
    Optional<String> preset =
        Options.lastOf(arguments, "summarize", "Node", "list-reasons").isEmpty()
            ? call.variable("SINFO_FORMAT")
            : Optional.empty();
    String letters =
        arguments.value("format").or(() -> preset).orElseGet(() -> usualFormat(arguments, shown));
    return LineFormat.ofLetters(
        letters.equalsIgnoreCase("%all")
            ? NodeFields.TABLE.allLetters().replaceAll("%[A-Z]", "$0 ")
            : letters,
        NodeFields.TABLE,
        letter -> {
          call.printError("Invalid node format specification: " + letter);
          return true;
        });
  }

  /** The columns of names are as wide as the longest. */
  private static String usualFormat(Arguments arguments, Map<Partition, List<NodeView>> shown) {
    int partition =
        widest(shown.keySet().stream().map(it -> it.name() + (it.isDefault() ? "*" : "")));
    boolean isLong = arguments.has("long");
    if (arguments.has("summarize")) {
      return "%" + partition + "P %.5a %.10l %.16F %N";
    } else if (arguments.has("Node")) {
      int node = widest(shown.values().stream().flatMap(List::stream).map(it -> it.name() + " "));
      return "%"
          + node
          + "N %.6D %."
          + partition
          + (isLong ? "P %.11T %4c %.8z %.6m %.8d %.6w %.8f %20E" : "P %6t");
    } else if (arguments.has("list-reasons")) {
      return isLong ? "%20E %12U %19H %6t %N" : "%20E %9u %19H %N";
    }
    return "%"
        + partition
        + "P %.5a %.10l "
        + (isLong ? "%.10s %.4r %.8h %.10g %.6D %.11T %.11i %N" : "%.6D %.6t %N");
  }

  private static int widest(Stream<String> names) {
    return names.mapToInt(String::length).reduce(NARROWEST_NAME, Math::max);
  }

  private String reservations(boolean header, TimeText times) {
    List<ReservationView> all = view.reservations();
    if (all.isEmpty()) {
      return "No reservations in the system\n";
    }
    String line =
        "%-" + widest(all.stream().map(ReservationView::name)) + "s  %8s  %19s  %19s  %11s  %s\n";
    var text =
        new StringBuilder(
            header
                ? String.format(
                    line, "RESV_NAME", "STATE", "START_TIME", "END_TIME", "DURATION", "NODELIST")
                : "");
    for (ReservationView it : all) {
      text.append(
          String.format(
              line,
              it.name(),
              it.isActive(view.now()) ? "ACTIVE" : "INACTIVE",
              times.of(it.start(), ""),
              times.of(it.end(), ""),
              TimeText.span(it.end() - it.start()),
              Cells.orNull(it.nodes())));
    }
    return text.toString();
  }
}
