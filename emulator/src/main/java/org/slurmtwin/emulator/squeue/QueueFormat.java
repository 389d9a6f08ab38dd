package org.slurmtwin.emulator.squeue;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.FieldTable;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;

/** The columns that squeue's options ask for. */
final class QueueFormat {

  private QueueFormat() {}

  static LineFormat of(Call call, Arguments arguments) {
    if (arguments.has("format") && arguments.has("Format")) {
      List<String> both = List.of("-o (--format)", "-O (--Format)");
      boolean namesLast = Options.lastOf(arguments, "format", "Format").equals("Format");
      throw call.failure(
          1, String.join(" is incompatible with ", namesLast ? Lists.reverse(both) : both));
    }
    if (arguments.has("long") && (arguments.has("format") || arguments.has("Format"))) {
      throw Options.formatWithLong(call, arguments.has("format") ? "-o(--format)" : "-O(--Format)");
    }
    boolean steps = arguments.has("steps");
    FieldTable table = steps ? StepFields.TABLE : JobFields.TABLE;
    String problem = "Invalid job " + (steps ? "step " : "") + "format specification: ";
    Optional<String> letters = arguments.value("format");
    Optional<String> names = arguments.value("Format").filter(any -> !arguments.has("start"));
    if (Options.lastOf(arguments, "format", "Format", "long", "steps", "start").isEmpty()) {
      letters = call.variable("SQUEUE_FORMAT");
      names = letters.isPresent() ? names : call.variable("SQUEUE_FORMAT2");
    }
    if (names.isPresent()) {
      return LineFormat.ofNames(names.get(), table, name -> call.error(problem + name));
    }
    return LineFormat.ofLetters(
        letters.orElse(usualFormat(arguments)),
        table,
        letter -> {
          call.error(problem + letter);
          return true;
        });
  }

  private static String usualFormat(Arguments arguments) {
    if (arguments.has("steps")) {
      return "%.15i %.8j %.9P %.8u %.9M %N";
    } else if (arguments.has("start")) {
      return "%.18i %.9P %.8j %.8u %.2t %.19S %.6D %20Y %R";
    } else if (arguments.has("only-job-state")) {
      return "%.18i %.2t";
    }
    return "%.18i %.9P %.8j %.8u "
        + (arguments.has("long") ? "%.8T %.10M %.9l" : "%.2t %.10M")
        + " %.6D %R";
  }
}
