package org.slurmtwin.emulator.json;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.io.JsonWriter;

/** A command's {@code --json}. */
public final class JsonOption {
  private JsonOption() {}

  /**
   * Prints the document, and returns the exit status.
   *
   * @param value what follows {@code --json=}: a version such as {@code v0.0.44}, {@code list}, or
   *     nothing for the release's own version
   */
  public static int print(
      EmulatedCluster cluster,
      Call call,
      String value,
      Function<SlurmJson, Map<String, Object>> body) {
    int latest = SlurmJson.newest(cluster.view().cluster().version());
    if (value.equals("list")) {
      call.printError("Possible data_parser plugins:");
      versions(latest).forEach(version -> call.println("data_parser/v0.0." + version));
      return 0;
    }
    String wanted = value.isEmpty() || value.equals("latest") ? "v0.0." + latest : value;
    int version =
        versions(latest).filter(known -> wanted.equals("v0.0." + known)).findFirst().orElse(0);
    if (version == 0) {
      call.error("load_plugins: unable to find plugin: data_parser/" + value);
      call.error(
          "data_parser_g_new: failure loading plugins: Plugin has invalid format or unable to be loaded");
      call.error("application/json output not supported by data_parser/v0.0." + latest);
      return 1;
    }
    List<String> words =
        Stream.concat(Stream.of(call.command()), call.arguments().stream()).toList();
    Map<String, Object> document =
        Envelope.ofCommand(words, version)
            .around(body.apply(new SlurmJson(cluster.view(), version)), cluster);
    if (call.variable("SLURM_JSON").orElse("").equals("compact")) {
      call.println(JsonWriter.compact(document));
    } else {
      try (Writer out = call.writer()) {
        JsonWriter.write(document, out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return 0;
  }

  /** A release keeps the three versions before its own. */
  private static IntStream versions(int latest) {
    return IntStream.rangeClosed(Math.max(SlurmJson.OLDEST, latest - 3), latest);
  }
}
