package org.slurmtwin.simulator.controller.gang;

import com.google.common.collect.ComparisonChain;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/**
 * Packs an oversubscribed partition's jobs into its rows anew, as Slurm does when one has ended. A
 * new job must fit within one row, so this decides which nodes it can get.
 */
final class RowPacking {
  static final class Row {
    final List<GangJob> jobs = new ArrayList<>();
    long cpus;
  }

  private RowPacking() {}

  /**
   * Returns each row's jobs, the fullest first; or no rows if it would take more than there are.
   */
  static List<List<GangJob>> pack(Collection<GangJob> line, int mostRows) {
    List<GangJob> sharing = new ArrayList<>(line);
    sharing.removeIf(job -> job.allocation.row() < 0);
    sharing.sort(RowPacking::byFirstCpu);
    List<Row> rows = new ArrayList<>();
    for (GangJob job : sharing) {
      int at = 0;
      while (at < rows.size() && hasRivalIn(job, rows.get(at))) {
        at++;
      }
      if (at == rows.size()) {
        rows.add(new Row());
      }
      Row row = rows.get(at);
      row.jobs.add(job);
      row.cpus += job.allocation.totalCpus();
      job.packedIn = row;
      for (; at > 0 && rows.get(at - 1).cpus < row.cpus; at--) {
        Collections.swap(rows, at - 1, at);
      }
    }
    return rows.size() > mostRows ? List.of() : rows.stream().map(row -> row.jobs).toList();
  }

  private static boolean hasRivalIn(GangJob job, Row row) {
    for (GangJob rival : job.rivals) {
      if (rival.packedIn == row) {
        return true;
      }
    }
    return false;
  }

  private static int byFirstCpu(GangJob one, GangJob other) {
    return one.firstCpu != other.firstCpu
        ? Long.compare(one.firstCpu, other.firstCpu)
        : ComparisonChain.start()
            .compare(one.allocation.totalCpus(), other.allocation.totalCpus())
            .compare(one.allocation.row(), other.allocation.row())
            .result();
  }
}
