package org.slurmtwin.emulator.sacctmgr;

import java.util.Map;
import java.util.Optional;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.OutageHistory;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.model.Hostlist;

/** The rows of {@code sacctmgr show event} and {@code show reservation}. */
final class PastRows {
  static final String EVENT_FORMAT = "Cluster,NodeName,TimeStart,TimeEnd,State,Reason,User";
  static final String RESERVATION_FORMAT = "Cluster,Name%15,TRES%30,TimeStart,TimeEnd,UnusedWall";

  private final ClusterView view;
  private final Conditions conditions;
  private final TimeText times;
  private final long from;
  private final long to;
  private final Optional<Hostlist> nodes;

  /**
   * By default they reach back to the start of yesterday, and with no words at all only until now.
   */
  PastRows(Call call, ClusterView view, Conditions conditions) {
    this.view = view;
    this.conditions = conditions;
    times = new TimeText(call, view);
    from =
        time("start", conditions.has("all_time") ? 0 : times.midnightBefore(view.now() - 86_400));
    to = time("end", conditions.isEmpty() ? view.now() : Long.MAX_VALUE);
    nodes =
        Optional.of(String.join(",", conditions.values("nodes")))
            .filter(list -> !list.isEmpty())
            .map(list -> Options.hostlist(call, list, "Nodes"));
  }

  private long time(String key, long absent) {
    String text = String.join(",", conditions.values(key));
    return text.isEmpty()
        ? absent
        : times.parsePast(text).orElseThrow(() -> new CommandFailure(1, TimeText.invalid(text)));
  }

  void addEvents(ReportTable table) {
    if (nodes.isEmpty() && conditions.admits("event", "cluster")) {
      add(table, view.epoch(), 0, Map.of("Reason", "Cluster Registered TRES"));
    }
    for (OutageHistory.Outage it : view.outages().outages()) {
      if (conditions.admits("event", "node")
          && nodes.map(list -> list.contains(it.node())).orElse(true)) {
        add(
            table,
            it.start(),
            it.end(),
            Map.of(
                "NodeName",
                it.node(),
                "State",
                it.state(),
                "Reason",
                it.reason(),
                "User",
                "root(0)"));
      }
    }
  }

  void addReservations(ReportTable table) {
    for (ReservationView it : view.outages().reservations()) {
      if (conditions.admits("names", it.name())
          && nodes.map(list -> !list.intersect(it.nodes()).isEmpty()).orElse(true)) {
        add(
            table,
            it.start(),
            it.end(),
            Map.of(
                "Name",
                it.name(),
                "NodeName",
                it.nodes(),
                "Flags",
                String.join(",", it.flags()),
                "TRES",
                it.cpus() == 0 ? "" : "cpu=" + it.cpus(),
                "UnusedWall",
                "0.000000"));
      }
    }
  }

  private void add(ReportTable table, long start, long end, Map<String, Object> own) {
    if (start <= to
        && (end == 0 || end >= from)
        && conditions.admits("clusters", view.cluster().name())) {
      table.add(
          field ->
              switch (field) {
                case "Cluster" -> view.cluster().name();
                case "Duration" -> TimeText.span((end == 0 ? view.now() : end) - start);
                case "TimeEnd" -> times.of(end, "Unknown");
                case "TimeStart" -> times.of(start, "Unknown");
                default -> own.getOrDefault(field, "");
              });
    }
  }
}
