package org.slurmtwin.simulator.controller.gang;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Packs an oversubscribed partition's jobs into its rows anew, as Slurm does when one has ended. A
 * new job must fit within one row, so this decides which nodes it can get.
 */
final class RowPacking {
  private static final Comparator<GangJob> BY_FIRST_CPU =
      Comparator.<GangJob>comparingInt(job -> job.allocation.node(0))
          .thenComparingInt(job -> job.cpusOn(job.allocation.node(0)).nextSetBit(0))
          .thenComparingLong(job -> job.allocation.totalCpus())
          .thenComparingInt(job -> job.allocation.row());

  private static final class Row {
    final Set<GangJob> jobs = new LinkedHashSet<>();
    long cpus;
  }

  private RowPacking() {}

  /**
   * Returns each row's jobs, the fullest first; or no rows if it would take more than there are.
   */
  static List<Set<GangJob>> pack(Collection<GangJob> line, int mostRows) {
    List<Row> rows = new ArrayList<>();
    for (GangJob job :
        line.stream().filter(each -> each.allocation.row() >= 0).sorted(BY_FIRST_CPU).toList()) {
      Row row =
          rows.stream()
              .filter(each -> job.rivals.stream().noneMatch(each.jobs::contains))
              .findFirst()
              .orElseGet(Row::new);
      if (row.jobs.isEmpty()) {
        rows.add(row);
      }
      row.jobs.add(job);
      row.cpus += job.allocation.totalCpus();
      rows.sort(Comparator.comparingLong(each -> -each.cpus));
    }
    return rows.size() > mostRows ? List.of() : rows.stream().map(row -> row.jobs).toList();
  }
}
