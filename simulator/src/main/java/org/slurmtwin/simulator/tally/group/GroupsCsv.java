package org.slurmtwin.simulator.tally.group;

import java.io.IOException;
import java.nio.file.Path;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;

/** groups.csv: a row for each group of each kind. */
public final class GroupsCsv {
  public static final String FILE = "groups.csv";

  private GroupsCsv() {}

  public static void write(Summary summary, AtomicFiles files, Path folder) throws IOException {
    var out =
        new CsvWriter(
            files.open(folder.resolve(FILE)),
            "kind,name,jobs,completed,rejected,never_started,started,mean_wait_s,p50_wait_s,p95_wait_s,max_wait_s,"
                + "ended,mean_turnaround_s,mean_bounded_slowdown,cpu_hours,gpu_hours,delivered_share,owed_share");
    for (GroupKind kind : GroupKind.values()) {
      for (Group group : summary.groups(kind)) {
        write(group, out.text(kind.key()));
      }
    }
    out.flush();
  }

  private static void write(Group group, CsvWriter out) {
    out.text(group.name()).number(group.jobs()).number(group.completed()).number(group.rejected());
    out.number(group.neverStarted()).number(group.started());
    if (group.started() == 0) {
      out.text("").text("").text("").text("");
    } else {
      out.decimal(group.meanWait(), 3)
          .number(group.p50Wait())
          .number(group.p95Wait())
          .number(group.maxWait());
    }
    out.number(group.ended());
    if (group.ended() == 0) {
      out.text("").text("");
    } else {
      out.decimal(group.meanTurnaround(), 3).decimal(group.meanBoundedSlowdown(), 3);
    }
    out.decimal(group.cpuHours(), 3)
        .decimal(group.gpuHours(), 3)
        .decimal(group.deliveredShare(), 6);
    out.decimal(group.owedShare().orElse(Double.NaN), 6).endRow();
  }
}
