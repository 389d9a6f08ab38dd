package org.slurmtwin.cli.generate;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.slurmtwin.cli.common.DescriptionOptions;
import org.slurmtwin.cli.common.JsonOption;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.NodeArray;
import picocli.CommandLine.Mixin;

/** Prints a row for each VM size of each node array. */
final class BucketTable {
  /** A column. Its cells are text, booleans, whole numbers or decimals; empty where unknown. */
  record Column(String name, BiFunction<NodeArray, Bucket, Optional<?>> cell) {
    static Column of(String name, BiFunction<NodeArray, Bucket, Object> cell) {
      return new Column(name, cell.andThen(Optional::of));
    }
  }

  @Mixin private DescriptionOptions description = new DescriptionOptions();
  @Mixin private final JsonOption json = new JsonOption();

  void print(List<Column> own, PrintWriter out) throws IOException {
    List<Column> columns = new ArrayList<>(own);
    columns.add(0, Column.of("nodearray", (array, bucket) -> array.name()));
    columns.add(1, Column.of("vm_size", (array, bucket) -> bucket.size().name()));
    List<List<Optional<?>>> rows = new ArrayList<>();
    for (NodeArray array : description.read().arrays()) {
      for (Bucket bucket : array.buckets()) {
        rows.add(
            columns.stream()
                .<Optional<?>>map(column -> column.cell().apply(array, bucket))
                .toList());
      }
    }
    List<String> names = columns.stream().map(Column::name).toList();
    if (json.isChosen()) {
      JsonWriter.write(
          rows.stream().map(row -> Maps.toMap(names, name -> row.get(names.indexOf(name)))), out);
    } else {
      table(names, rows, out);
    }
  }

  private static void table(List<String> names, List<List<Optional<?>>> rows, PrintWriter out) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(names.stream().map(Ascii::toUpperCase).toList());
    rows.forEach(
        row ->
            lines.add(
                row.stream()
                    .map(cell -> cell.map(String::valueOf).orElse("-").replaceAll("\\p{Cc}", "?"))
                    .toList()));
    int[] widths =
        IntStream.range(0, names.size())
            .map(
                column ->
                    lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0))
            .toArray();
    for (List<String> line : lines) {
      out.println(
          IntStream.range(0, widths.length)
              .mapToObj(column -> Strings.padEnd(line.get(column), widths[column], ' '))
              .collect(joining("  "))
              .stripTrailing());
    }
  }
}
