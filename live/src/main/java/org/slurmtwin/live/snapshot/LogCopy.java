package org.slurmtwin.live.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.ByteStreams;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slurmtwin.conf.load.WrittenConf;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.model.Settings;

/** Copies the end of each daemon's log on this host, without secrets. */
final class LogCopy {
  private static final long MOST_BYTES = 50 << 20;

  private LogCopy() {}

  static void copy(Path slurmConf, Path folder, AtomicFiles files, Consumer<String> notes)
      throws IOException {
    Settings conf = WrittenConf.read(slurmConf).settings();
    Settings dbd = Settings.NONE;
    Path dbdConf = slurmConf.resolveSibling("slurmdbd.conf");
    if (Files.isReadable(dbdConf)) {
      dbd = WrittenConf.read(dbdConf).settings();
    }
    List<String> passwords =
        Stream.of(dbd.get("StoragePass"), conf.get("JobCompPass"))
            .flatMap(Optional::stream)
            .filter(word -> !word.isEmpty())
            .toList();
    Map<String, Optional<String>> logs =
        ImmutableMap.of(
            "slurmctld",
            conf.get("SlurmctldLogFile"),
            "slurmdbd",
            dbd.get("LogFile"),
            "slurmd",
            conf.get("SlurmdLogFile"));
    for (Map.Entry<String, Optional<String>> log : logs.entrySet()) {
      List<Path> found =
          log.getValue().isEmpty() ? List.of() : readable(Path.of(log.getValue().get()));
      if (found.isEmpty()) {
        notes.accept("no log of " + log.getKey() + " can be read on this host");
      }
      for (Path file : found) {
        copy(
            file,
            files.open(
                folder.resolve(log.getKey()).resolve(String.valueOf(file.getFileName())),
                "rw-------"),
            passwords);
      }
    }
  }

  /** In a log's name, %n and %h stand for a node or host. */
  private static List<Path> readable(Path pattern) {
    Path folder = requireNonNullElse(pattern.getParent(), Path.of("/"));
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(
            folder, String.valueOf(pattern.getFileName()).replaceAll("%[nh]", "*"))) {
      return ImmutableList.sortedCopyOf(found).stream()
          .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  private static void copy(Path log, OutputStream target, List<String> passwords)
      throws IOException {
    try (FileChannel channel = FileChannel.open(log)) {
      long from = Math.max(0, channel.size() - MOST_BYTES);
      var in =
          new BufferedReader(
              new InputStreamReader(
                  ByteStreams.limit(Channels.newInputStream(channel.position(from)), MOST_BYTES),
                  UTF_8));
      var out = new BufferedWriter(new OutputStreamWriter(target, UTF_8));
      if (from > 0) {
        in.readLine(); // half a line may hold half a secret
      }
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        for (String password : passwords) {
          line = line.replace(password, "REMOVED");
        }
        out.append(Secrets.removedFrom(line)).append('\n');
      }
      out.flush();
    }
  }
}
