package org.slurmtwin.cli.generate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.generate.BucketTable.Column;
import org.slurmtwin.model.cloud.Limit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    description =
        "Show how many VMs of each size each limit and quota allows, and how many more could start.",
    sortOptions = false,
    footer = "%nExample:%n  slurmtwin limits --status status.json")
public final class LimitsCommand implements Callable<Integer> {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("nodes", (array, bucket) -> bucket.nodeCount()),
          Column.of("available", (array, bucket) -> bucket.availableCount()),
          most("array_max", Limit.Scope.ARRAY),
          most("group_max", Limit.Scope.PLACEMENT_GROUP),
          most("cluster_max", Limit.Scope.CLUSTER),
          most("family_max", Limit.Scope.FAMILY),
          free("family_free", Limit.Scope.FAMILY),
          most("region_max", Limit.Scope.REGION),
          free("region_free", Limit.Scope.REGION),
          Column.of("family", (array, bucket) -> bucket.size().family()));

  @Spec private @Nullable CommandSpec spec;
  @Mixin private BucketTable table = new BucketTable();

  @Override
  public Integer call() throws IOException {
    table.print(COLUMNS, requireNonNull(spec).commandLine().getOut());
    return 0;
  }

  private static Column most(String name, Limit.Scope scope) {
    return new Column(
        name, (array, bucket) -> bucket.limit(scope).map(limit -> limit.maxVms(bucket.size())));
  }

  private static Column free(String name, Limit.Scope scope) {
    return new Column(
        name, (array, bucket) -> bucket.limit(scope).map(limit -> limit.freeVms(bucket.size())));
  }
}
