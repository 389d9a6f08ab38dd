package org.slurmtwin.emulator.scontrol;

import java.util.function.UnaryOperator;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ReservationView;

/** The records of {@code scontrol show reservation}. */
final class ReservationText {

  private ReservationText() {}

  static void add(RecordText text, ReservationView it, TimeText times, long now) {
    UnaryOperator<String> given = key -> it.settings().text(key, "(null)");
    text.line("ReservationName", it.name())
        .and("StartTime", times.of(it.start(), ""))
        .and("EndTime", times.of(it.end(), ""))
        .and("Duration", TimeText.span(it.end() - it.start()));
    text.line("Nodes", Cells.orNull(it.nodes()))
        .and("NodeCnt", it.nodes().size())
        .and("CoreCnt", it.cores())
        .and("Features", "(null)");
    text.and("PartitionName", given.apply("PartitionName"))
        .and("Flags", String.join(",", it.flags()));
    text.line("TRES", it.cpus() == 0 ? "(null)" : "cpu=" + it.cpus());
    text.line("AllowedPartitions", "(null)").and("QOS", "(null)");
    text.line("Users", given.apply("Users"))
        .and("Groups", "(null)")
        .and("Accounts", given.apply("Accounts"))
        .and("Licenses", given.apply("Licenses"));
    text.and("State", it.isActive(now) ? "ACTIVE" : "INACTIVE").and("BurstBuffer", "(null)");
    text.line("MaxStartDelay", "(null)").end();
  }
}
