package org.slurmtwin.study.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.internal.Json;

/**
 * Finished runs, a line each, under parts/. Every process writes a file of its own, so a kill can
 * tear only a file's last line, and no lock is needed on a shared file system.
 */
final class Journal implements Closeable {
  static final String FOLDER = "parts";

  private final Path folder;
  private final OutputStream out;

  Journal(Path folder, String id, Shard shard) throws IOException {
    this.folder = folder;
    out = create(Files.createDirectories(folder.resolve(FOLDER)), id + "-" + shard.number());
  }

  private static OutputStream create(Path parts, String name) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return Files.newOutputStream(
            parts.resolve(name + "-" + attempt + ".jsonl"), StandardOpenOption.CREATE_NEW);
      } catch (FileAlreadyExistsException e) {
        // An earlier attempt's: take the next name.
      }
    }
  }

  void add(int run, Outcome outcome) {
    Map<String, Object> line =
        ImmutableMap.of(
            "run",
            run,
            "seed",
            outcome.seed(),
            "figures",
            outcome.figures(),
            "assumptions",
            outcome.assumptions(),
            "not_modelled",
            outcome.notModelled(),
            "warnings",
            outcome.warnings(),
            "currency",
            outcome.currency(),
            "error",
            outcome.error());
    try {
      out.write((JsonWriter.compact(line) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(
              "a finished run cannot be noted in "
                  + folder
                  + ": "
                  + e.getMessage()
                  + "; make room, and run the sweep again to resume it",
              e));
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** Returns the runs of that sweep that the folder holds, by their number. */
  static Map<Integer, Outcome> read(Path folder, String id) throws IOException {
    Map<Integer, Outcome> runs = new HashMap<>();
    for (Path file : files(folder, id)) {
      try (var lines =
          new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
        lines.lines().forEach(line -> parse(line, runs));
      }
    }
    return runs;
  }

  private static void parse(String line, Map<Integer, Outcome> runs) {
    try {
      Map<String, Object> fields = Json.read(line);
      if (fields.get("run") instanceof Long run
          && fields.get("seed") instanceof Long seed
          && fields.get("error") instanceof String error) {
        runs.put(
            run.intValue(),
            new Outcome(
                seed,
                Maps.transformValues(Json.fields(fields.get("figures")), Json::number),
                Json.strings(fields.get("assumptions")),
                Json.strings(fields.get("not_modelled")),
                Json.strings(fields.get("warnings")),
                fields.getOrDefault("currency", "").toString(),
                error));
      }
    } catch (IOException e) {
      // A line that a kill tore: its run counts as not done.
    }
  }

  /** Copies that sweep's files into the parts of another folder. */
  static void copy(Path folder, String id, Path other) throws IOException {
    try (var copies = new AtomicFiles()) {
      for (Path file : files(folder, id)) {
        Files.copy(file, copies.open(other.resolve(folder.relativize(file))));
      }
      copies.commit();
    }
  }

  static void delete(Path folder, String id) throws IOException {
    for (Path file : files(folder, id)) {
      Files.deleteIfExists(file);
    }
    if (files(folder, "").isEmpty()) {
      var unused = folder.resolve(FOLDER).toFile().delete(); // it stays if logs are in it
    }
  }

  private static List<Path> files(Path folder, String id) throws IOException {
    Path parts = folder.resolve(FOLDER);
    if (!Files.isDirectory(parts)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(parts)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).startsWith(id))
          .filter(file -> file.toString().endsWith(".jsonl"))
          .sorted()
          .toList();
    }
  }
}
