package org.slurmtwin.emulator.sinfo;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Iteration;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.model.Partition;

/** {@code sinfo}. */
public final class Sinfo implements Command {
  private static final String TABLE =
      """
      a/all d/dead e/exact federation F/future helpformat helpFormat helpstate hide i/iterate= local
      l/long M/clusters,cluster= n/nodes= noconvert h/noheader N/Node o/format= O/Format= p/partition=
      r/responding R/list-reasons s/summarize S/sort= t/states= T/reservation json?"""
          + Options.COMMON;
  private static final OptionTable OPTIONS = new OptionTable("sinfo", TABLE);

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
        return Iteration.run(cluster, call, arguments, () -> report(call, arguments, view.nodes()));
      }
    }
    return 0;
  }

  /** Prints these nodes as if they were the cluster's. */
  int report(Call call, Arguments arguments, List<NodeView> all) {
    Predicate<NodeView> filter = NodeFilter.of(call, arguments);
    boolean clusterNamed = Options.namesCluster(call, arguments, view);
    Options.requireController(
        cluster,
        1,
        arguments.has("reservation") ? "slurm_load_reservations: " : "slurm_load_partitions: ");
    var times = new TimeText(call, view);
    var out = new StringBuilder();
    boolean header = !arguments.has("noheader");
    out.append(header && Iteration.isDated(arguments) ? times.dateLine(view.now()) + "\n" : "");
    out.append(header && clusterNamed ? "CLUSTER: " + view.cluster().name() + "\n" : "");
    if (arguments.has("reservation")) {
      call.print(out.append(SinfoFormat.reservations(view, header, times)));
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
    LineFormat format = SinfoFormat.of(call, arguments, shown);
    var fields = new NodeFields(view, times, arguments.has("long"), clusterNamed);
    List<NodeGroup> groups = NodeGroup.of(shown, format.fields(), arguments, fields);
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
}
