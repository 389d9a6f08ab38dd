package org.slurmtwin.study.sweep;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.ResultSignatures;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Space;
import org.slurmtwin.study.internal.Json;

/**
 * sweep.json: all that is needed to join a sweep's parts without its inputs.
 *
 * @param version that of the figures in its parts, as in summary.json
 * @param id a digest of the inputs, which keeps the parts of different sweeps apart
 */
record Manifest(long version, String id, String cluster, Space space, int seeds) {
  static final String FILE = "sweep.json";

  static final long FORMAT_VERSION = 2;

  boolean isEarlier() {
    return version < FORMAT_VERSION;
  }

  int runs() {
    return (int) (space.size() * seeds);
  }

  void write(Path folder) throws IOException {
    Map<String, Object> axes = new LinkedHashMap<>();
    space.axes().forEach(axis -> axes.put(axis.name(), axis.values()));
    Map<String, Object> fields =
        ImmutableMap.of(
            "version", version, "id", id, "cluster", cluster, "vary", axes, "seeds", seeds);
    Path file = folder.resolve(FILE);
    String text = JsonWriter.compact(fields) + "\n";
    if (Files.isRegularFile(file) && ResultSignatures.isResult(file)) {
      AtomicFiles.edit(file, text); // a sweep reads the earlier one's, to take up its runs
    } else {
      AtomicFiles.writeResult(file, text);
    }
  }

  static Manifest read(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      Map<String, Object> fields = Json.read(Source.read(file).text());
      List<Axis> axes = new ArrayList<>();
      Json.fields(fields.get("vary"))
          .forEach((name, values) -> axes.add(new Axis(name, Json.strings(values))));
      var manifest =
          new Manifest(
              (long) Json.number(fields.get("version")),
              String.valueOf(fields.get("id")),
              String.valueOf(fields.get("cluster")),
              new Space(axes),
              (int) Json.number(fields.get("seeds")));
      checkArgument(manifest.version >= 1 && manifest.version <= FORMAT_VERSION);
      checkArgument(
          manifest.seeds > 0 && manifest.space.size() * manifest.seeds <= Sweep.MOST_RUNS);
      return manifest;
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException(
          Diagnostic.fatal(
              "no-sweep",
              Origin.ofFile(file.toString()),
              Files.exists(file)
                  ? "this file is damaged, or of another version"
                  : folder + " holds no sweep",
              "name the folder that the shards were given with -o, or run one of them again"));
    }
  }
}
