package org.slurmtwin.cli.generate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.generate.BucketTable.Column;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    description = "List each node array's VM sizes, with their resources and hourly prices.",
    sortOptions = false,
    footer = "%nExample:%n  slurmtwin buckets --template slurm.txt --catalog prices.json")
public final class BucketsCommand implements Callable<Integer> {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("partition", (array, bucket) -> array.partition()),
          Column.of("spot", (array, bucket) -> array.spot()),
          Column.of("vcpus", (array, bucket) -> bucket.size().vcpus()),
          Column.of("pcpus", (array, bucket) -> bucket.size().physicalCores()),
          Column.of("memory_gib", (array, bucket) -> decimal(bucket.size().memoryMb() / 1024)),
          Column.of("gpus", (array, bucket) -> bucket.shape().gpus()),
          Column.of("nodes", (array, bucket) -> bucket.nodeCount()),
          Column.of("available", (array, bucket) -> bucket.availableCount()),
          new Column(
              "price",
              (array, bucket) ->
                  bucket.size().price().hourly(array.spot()).stream()
                      .mapToObj(BucketsCommand::decimal)
                      .findFirst()),
          Column.of("currency", (array, bucket) -> bucket.size().price().currency()),
          new Column("priced_in", (array, bucket) -> text(bucket.size().price().source())),
          new Column("placement_group", (array, bucket) -> text(bucket.placementGroup())));

  @Spec private @Nullable CommandSpec spec;
  @Mixin private BucketTable table = new BucketTable();

  @Override
  public Integer call() throws IOException {
    table.print(COLUMNS, requireNonNull(spec).commandLine().getOut());
    return 0;
  }

  private static Optional<String> text(String text) {
    return Optional.of(text).filter(found -> !found.isEmpty());
  }

  private static BigDecimal decimal(double number) {
    BigDecimal rounded = BigDecimal.valueOf(number).setScale(4, RoundingMode.HALF_UP);
    return new BigDecimal(rounded.stripTrailingZeros().toPlainString());
  }
}
