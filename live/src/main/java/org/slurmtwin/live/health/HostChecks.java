package org.slurmtwin.live.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.Settings;

/** The checks of this host's units, processes, ports, state folder and database. */
final class HostChecks {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.@:-]{0,200}");
  private static final Pattern LISTENER =
      Pattern.compile("\\s*\\d+: \\p{XDigit}+:(\\p{XDigit}{4}) \\S+ 0A .*");

  private final Programs programs;
  private final Path root;

  /** {@code root} holds proc and run. */
  HostChecks(Programs programs, Path root) {
    this.programs = programs;
    this.root = root;
  }

  boolean hasSystemd() {
    return Files.isDirectory(root.resolve("run/systemd/system"));
  }

  Check service(String unit) {
    return new Check(
        "service " + unit,
        () -> {
          if (!NAME.matcher(unit).matches()) {
            return Optional.of("this is no unit's name");
          }
          if (!hasSystemd()) {
            throw new IOException("systemd is not running");
          }
          Programs.Outcome<String> state = programs.run("systemctl", "is-active", "--", unit);
          return Check.unless(state.status() == 0, "it is " + state.output());
        });
  }

  /** A stopped or dead process does not count. */
  Check process(String name) {
    return new Check(
        "process " + name,
        () -> {
          Pattern alive =
              Pattern.compile(
                  "\\d+ \\(" + Pattern.quote(Ascii.truncate(name, 15, "")) + "\\) [RSD] ");
          try (DirectoryStream<Path> processes =
              Files.newDirectoryStream(root.resolve("proc"), "[0-9]*")) {
            for (Path process : processes) {
              if (alive.matcher(statOf(process)).lookingAt()) {
                return Optional.empty();
              }
            }
          }
          return Optional.of("none is running");
        });
  }

  private static String statOf(Path process) {
    try {
      return new String(Files.readAllBytes(process.resolve("stat")), UTF_8);
    } catch (IOException e) {
      return ""; // it has just ended
    }
  }

  /** Takes a port or a range, all of which must be listened on. No connection is made. */
  Check ports(String range) {
    return new Check(
        "port " + range,
        () -> {
          if (!range.matches("\\d{1,5}(-\\d{1,5})?")) {
            return Optional.of("this is no port");
          }
          List<Integer> ends =
              Splitter.on('-').splitToStream(range).map(Integer::valueOf).sorted().toList();
          Set<Integer> open = new HashSet<>();
          for (String table : List.of("proc/net/tcp", "proc/net/tcp6")) {
            if (Files.exists(root.resolve(table))) {
              Files.readAllLines(root.resolve(table)).stream()
                  .map(LISTENER::matcher)
                  .filter(Matcher::matches)
                  .forEach(socket -> open.add(Integer.parseInt(socket.group(1), 16)));
            }
          }
          return IntStream.rangeClosed(ends.get(0), ends.get(ends.size() - 1))
              .filter(port -> !open.contains(port))
              .mapToObj(port -> "nothing listens on " + port)
              .findFirst();
        });
  }

  /** Modes say nothing of a full, read-only or hanging disk: only a write that reaches it does. */
  static Optional<String> writeFault(Path folder) {
    try {
      Path probe = Files.createTempFile(folder, ".slurmtwin-health", "");
      try (FileChannel channel = FileChannel.open(probe, StandardOpenOption.WRITE)) {
        Channels.newOutputStream(channel).write(new byte[4096]);
        channel.force(true);
      } finally {
        Files.deleteIfExists(probe);
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(folder + " cannot be written: " + Texts.cause(e));
    }
  }

  /** Logs in as slurmdbd does. The password goes through a private file, never an argument. */
  Optional<String> sqlFault(Settings dbd) throws IOException {
    String client = programs.find("mariadb").isPresent() ? "mariadb" : "mysql";
    try (var files = new AtomicFiles()) {
      Path options = Files.createTempFile(files.scratch(), "sql", ".cnf");
      Files.writeString(
          options,
          "[client]\n"
              + option("host", dbd.text("StorageHost", "localhost"))
              + option("port", dbd.text("StoragePort", ""))
              + option("user", dbd.text("StorageUser", ""))
              + option("password", dbd.text("StoragePass", "")));
      Programs.Outcome<String> answer =
          programs.run(
              client,
              "--defaults-extra-file=" + options,
              "--batch",
              "--skip-column-names",
              "--database=" + dbd.text("StorageLoc", "slurm_acct_db"),
              "--execute=SELECT 1");
      return Check.unless(
          answer.status() == 0 && answer.output().strip().equals("1"),
          "the database refuses: " + answer.errors());
    }
  }

  private static String option(String name, String value) {
    return value.isEmpty()
        ? ""
        : name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n";
  }
}
