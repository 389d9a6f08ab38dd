package org.slurmtwin.emulator.control;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Doubles;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.submit.RunTime;
import org.slurmtwin.io.Durations;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.InputException;

/** twinctl. */
public final class ControlCommand implements Command {
  public static final String NAME = "twinctl";

  private static final String USAGE =
      """
      Usage: twinctl COMMAND
        event LINE            apply a scenario's event now, such as: crash n1
                              An scontrol or scancel line is carried out as root.
        advance SPAN          move the clock on, such as: 90s, 2h or 1d
        speed FACTOR          set the simulated seconds in a real one; 0 stops the clock
        time                  print the cluster's time
        runtime SPAN[,CODE]   let later batch jobs take that long and exit so, without running them
        runtime real          run them again
        calls [--json]        list the calls of Slurm's commands: time, exit status and words
        stop                  end the emulator and its jobs""";

  private final EmulatedCluster cluster;
  private final CallLog calls;
  private final Consumer<Optional<RunTime>> setRunTime;
  private final Runnable stop;

  public ControlCommand(
      EmulatedCluster cluster,
      CallLog calls,
      Consumer<Optional<RunTime>> setRunTime,
      Runnable stop) {
    this.cluster = cluster;
    this.calls = calls;
    this.setRunTime = setRunTime;
    this.stop = stop;
  }

  @Override
  public int run(Call call) {
    if (call.arguments().isEmpty()) {
      throw new CommandFailure(2, USAGE);
    }
    try {
      run(call, call.arguments().get(0), call.arguments().stream().skip(1).toList());
      return 0;
    } catch (CommandLineException e) {
      throw call.failure(1, e.getMessage() + "; " + e.fix());
    } catch (IllegalArgumentException | InputException e) {
      throw call.failure(1, String.valueOf(e.getMessage()));
    }
  }

  private void run(Call call, String verb, List<String> words) {
    String text = String.join(" ", words);
    switch (words.isEmpty() ? verb : verb + " ...") {
      case "event ..." -> cluster.apply(words.size() == 1 ? text : quoted(words));
      case "advance ..." -> cluster.advance(Durations.parse(text).toSeconds());
      case "speed ..." -> cluster.setSpeed(factor(text));
      case "time" -> call.println(Instant.ofEpochSecond(cluster.view().now()).toString());
      case "runtime ..." ->
          setRunTime.accept(Optional.of(text).filter(it -> !it.equals("real")).map(RunTime::parse));
      case "calls" -> calls.entries().forEach(entry -> call.println(line(entry)));
      case "calls ..." -> {
        checkArgument(text.equals("--json"), "calls takes only --json");
        call.println(JsonWriter.indented(calls.entries().stream().map(this::json).toList()));
      }
      case "stop" -> cluster.unlocked(stop);
      case "help", "--help", "-h" -> call.println(USAGE);
      default -> throw new CommandFailure(2, USAGE);
    }
  }

  private static double factor(String text) {
    Double factor = Doubles.tryParse(text);
    if (factor == null) {
      throw new IllegalArgumentException("'" + text + "' is no speed; write a number, such as 60");
    }
    return factor;
  }

  private static String line(CallLog.Entry entry) {
    return Instant.ofEpochSecond(entry.time())
        + " "
        + (entry.status().isPresent() ? Integer.toString(entry.status().getAsInt()) : "-")
        + " "
        + quoted(entry.words()).replace("\n", "'$'\\n''");
  }

  private Object json(CallLog.Entry entry) {
    var object =
        JsonWriter.object(
            "time", Instant.ofEpochSecond(entry.time()).toString(), "words", entry.words());
    entry.status().ifPresent(status -> object.put("status", status));
    return object;
  }

  private static String quoted(List<String> words) {
    return words.stream().map(Shell::quote).collect(joining(" "));
  }
}
