package org.slurmtwin.emulator.sinfo;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.model.Partition;

/** The columns that sinfo's options ask for. */
final class SinfoFormat {
  private static final int NARROWEST_NAME = 9;

  private SinfoFormat() {}

  static LineFormat of(Call call, Arguments arguments, Map<Partition, List<NodeView>> shown) {
    String own = Options.lastOf(arguments, "format", "Format");
    if (arguments.has("long") && !own.isEmpty()) {
      throw Options.formatWithLong(call, "-o(--format)");
    } else if (own.equals("Format")) {
      return LineFormat.ofNames(
          arguments.value("Format").orElse(""),
          NodeFields.TABLE,
          name -> call.error("Invalid job format specification: " + name));
    }
    Optional<String> preset =
        Options.lastOf(arguments, "summarize", "Node", "list-reasons").isEmpty()
            ? call.variable("SINFO_FORMAT")
            : Optional.empty();
    String letters =
        arguments.value("format").or(() -> preset).orElseGet(() -> usualFormat(arguments, shown));
    return LineFormat.ofLetters(
        letters.equalsIgnoreCase("%all")
            ? NodeFields.TABLE.allLetters().replaceAll("%[A-Z]", "$0 ")
            : letters,
        NodeFields.TABLE,
        letter -> {
          call.printError("Invalid node format specification: " + letter);
          return true;
        });
  }

  /** The columns of names are as wide as the longest. */
  private static String usualFormat(Arguments arguments, Map<Partition, List<NodeView>> shown) {
    int partition =
        widest(shown.keySet().stream().map(it -> it.name() + (it.isDefault() ? "*" : "")));
    boolean isLong = arguments.has("long");
    if (arguments.has("summarize")) {
      return "%" + partition + "P %.5a %.10l %.16F %N";
    } else if (arguments.has("Node")) {
      int node = widest(shown.values().stream().flatMap(List::stream).map(it -> it.name() + " "));
      return "%"
          + node
          + "N %.6D %."
          + partition
          + (isLong ? "P %.11T %4c %.8z %.6m %.8d %.6w %.8f %20E" : "P %6t");
    } else if (arguments.has("list-reasons")) {
      return isLong ? "%20E %12U %19H %6t %N" : "%20E %9u %19H %N";
    }
    return "%"
        + partition
        + "P %.5a %.10l "
        + (isLong ? "%.10s %.4r %.8h %.10g %.6D %.11T %.11i %N" : "%.6D %.6t %N");
  }

  private static int widest(Stream<String> names) {
    return names.mapToInt(String::length).reduce(NARROWEST_NAME, Math::max);
  }

  static String reservations(ClusterView view, boolean header, TimeText times) {
    List<ReservationView> all = view.reservations();
    if (all.isEmpty()) {
      return "No reservations in the system\n";
    }
    String line =
        "%-" + widest(all.stream().map(ReservationView::name)) + "s  %8s  %19s  %19s  %11s  %s\n";
    var text =
        new StringBuilder(
            header
                ? String.format(
                    line, "RESV_NAME", "STATE", "START_TIME", "END_TIME", "DURATION", "NODELIST")
                : "");
    for (ReservationView it : all) {
      text.append(
          String.format(
              line,
              it.name(),
              it.isActive(view.now()) ? "ACTIVE" : "INACTIVE",
              times.of(it.start(), ""),
              times.of(it.end(), ""),
              TimeText.span(it.end() - it.start()),
              Cells.orNull(it.nodes())));
    }
    return text.toString();
  }
}
