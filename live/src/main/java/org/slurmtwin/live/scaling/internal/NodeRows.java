package org.slurmtwin.live.scaling.internal;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.live.internal.Texts;

/** The VMs of the cluster's arrays, as a table or as JSON. */
public final class NodeRows {
  /** The first five are azslurm's default. */
  public static final ImmutableList<String> COLUMNS =
      ImmutableList.of(
          "nodearray",
          "name",
          "hostname",
          "private_ip",
          "status",
          "vm_size",
          "spot",
          "keep_alive",
          "placement_group",
          "slurm_state");

  private final List<List<Object>> rows = new ArrayList<>();

  NodeRows(ClusterSnapshot snapshot) {
    snapshot
        .managed
        .values()
        .forEach(
            managedNode ->
                managedNode
                    .listed()
                    .ifPresent(
                        vm ->
                            add(
                                vm,
                                managedNode.pool().array(),
                                managedNode.status().state().toString())));
    snapshot.strangers().stream()
        .sorted(Comparator.comparing(Machine::node))
        .forEach(vm -> add(vm, vm.array(), ""));
  }

  private void add(Machine vm, String array, String state) {
    rows.add(
        List.of(
            array,
            vm.node(),
            vm.hostname(),
            vm.address(),
            Ascii.toLowerCase(vm.status().name()),
            vm.size(),
            vm.spot(),
            vm.keepAlive(),
            vm.place(),
            state));
  }

  public String json(List<String> columns) {
    List<Map<String, Object>> records = new ArrayList<>();
    for (List<Object> row : rows) {
      Map<String, Object> record = new LinkedHashMap<>();
      columns.forEach(column -> record.put(column, row.get(COLUMNS.indexOf(column))));
      records.add(record);
    }
    return JsonWriter.indented(records);
  }

  public String table(List<String> columns, boolean header) {
    List<List<String>> lines = new ArrayList<>();
    if (header) {
      lines.add(columns.stream().map(Ascii::toUpperCase).toList());
    }
    for (List<Object> row : rows) {
      lines.add(
          columns.stream()
              .map(column -> Texts.oneLine(row.get(COLUMNS.indexOf(column)).toString()))
              .map(cell -> cell.isEmpty() ? "-" : cell)
              .toList());
    }
    int[] widths = new int[columns.size()];
    Arrays.setAll(
        widths, i -> lines.stream().mapToInt(line -> line.get(i).length()).max().orElse(0));
    var text = new StringBuilder();
    for (List<String> line : lines) {
      text.append(
              IntStream.range(0, widths.length)
                  .mapToObj(i -> Strings.padEnd(line.get(i), widths[i], ' '))
                  .collect(Collectors.joining(" "))
                  .stripTrailing())
          .append('\n');
    }
    return text.toString();
  }
}
