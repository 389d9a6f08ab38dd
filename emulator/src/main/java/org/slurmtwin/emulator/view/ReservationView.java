package org.slurmtwin.emulator.view;

import static java.util.Comparator.comparingInt;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * A reservation. Times are Unix times.
 *
 * @param settings as scontrol was given them: Users, Accounts, Flags, Licenses and so on
 */
public record ReservationView(
    String name, long start, long end, Hostlist nodes, long cores, long cpus, Settings settings) {

  private static final List<String> FLAG_ORDER =
      List.of("MAINT", "FLEX", "OVERLAP", "IGNORE_JOBS", "HOURLY", "DAILY", "WEEKLY");

  public boolean isActive(long now) {
    return start <= now && now < end;
  }

  ReservationView until(long time) {
    return new ReservationView(name, start, time, nodes, cores, cpus, settings);
  }

  /** Those that were given, and those that Slurm adds. */
  public List<String> flags() {
    Stream<String> given =
        settings.options("Flags").values().keySet().stream()
            .map(Ascii::toUpperCase)
            .map(
                flag ->
                    switch (flag) {
                      case "MAINTENANCE" -> "MAINT";
                      case "STATIC_ALLOC" -> "STATIC";
                      case "LICENSE_ONLY" -> "ANY_NODES";
                      default -> flag;
                    })
            .sorted(comparingInt(FLAG_ORDER::indexOf));
    String nodes = settings.text("Nodes", "");
    String chosen = Ascii.equalsIgnoreCase(nodes, "ALL") ? "ALL_NODES" : "SPEC_NODES";
    return Stream.concat(given, nodes.isEmpty() ? Stream.empty() : Stream.of(chosen)).toList();
  }

  static List<ReservationView> all(ControllerRecords records, long epoch) {
    NodeTable table = records.nodes().table;
    List<ReservationView> all = new ArrayList<>();
    for (Reservation it : records.reservations()) {
      long cores = 0;
      long cpus = 0;
      for (int node : table.indexesOf(it.nodes())) {
        Geometry shape = table.spec(node).geometry();
        long own = it.cores().getOrDefault(table.name(node), shape.cores());
        cores += own;
        cpus += own * shape.cpus() / shape.cores();
      }
      all.add(
          new ReservationView(
              it.name(),
              epoch + it.start(),
              epoch + it.end(),
              it.nodes(),
              cores,
              cpus,
              it.settings()));
    }
    return all;
  }
}
