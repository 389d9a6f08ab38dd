package org.slurmtwin.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs Jazzer on each target, from the repository's root: {@code WORK [SECONDS [TARGET...]]}. */
public final class Campaign {
  private static final Pattern EXECUTED = Pattern.compile("Done (\\d+) runs");

  private final String target;
  private final Path folder;

  private Campaign(String target, Path folder) {
    this.target = target;
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    long seconds = args.length > 1 ? Long.parseLong(args[1]) : 600;
    long found = 0;
    for (String name : args.length > 2 ? List.of(args).subList(2, args.length) : Targets.names()) {
      var campaign = new Campaign(name, Path.of(args[0], name));
      campaign.sow();
      found += campaign.run(seconds);
    }
    System.exit(found == 0 ? 0 : 1);
  }

  private void sow() throws IOException {
    for (String name : List.of("corpus", "found", "scratch")) {
      Files.createDirectories(folder.resolve(name));
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(Path.of(""))) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    List<Parser> parsers = Targets.named(target);
    for (int i = 0; i < parsers.size(); i++) {
      int count = 0;
      for (byte[] sample : parsers.get(i).samples(files)) {
        Path seed = folder.resolve("corpus/seed-" + i + "-" + count++);
        Files.write(seed, Bytes.concat(new byte[] {(byte) i, 0}, sample));
      }
    }
    for (Path named : Targets.NAMED_BY_SCENARIOS) {
      Files.copy(named, folder.resolve("scratch").resolve(named.getFileName()), REPLACE_EXISTING);
    }
  }

  /** A hang or a full heap ends Jazzer, so it is started again for the time that is left. */
  private long run(long seconds) throws IOException, InterruptedException {
    Path log = Files.writeString(folder.resolve("log"), "");
    long end = System.nanoTime() + seconds * 1_000_000_000;
    for (long left = seconds; left > 0; left = (end - System.nanoTime()) / 1_000_000_000) {
      jazzer(left).redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())).start().waitFor();
    }
    long executions =
        EXECUTED
            .matcher(Files.readString(log, ISO_8859_1))
            .results()
            .mapToLong(line -> Long.parseLong(line.group(1)))
            .sum();
    try (Stream<Path> inputs = Files.list(folder.resolve("found"))) {
      long found = inputs.count();
      System.out.printf(
          "%-10s %,12d executions, %d found; see %s%n", target, executions, found, log);
      return executions == 0 ? 1 : found;
    }
  }

  private ProcessBuilder jazzer(long seconds) {
    String sanitizers = "com.code_intelligence.jazzer.sanitizers.";
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + Entry.class.getName(),
            "--target_args=" + target + " " + folder.resolve("scratch"),
            "--instrumentation_includes=org.slurmtwin.**",
            "--custom_hook_includes=org.slurmtwin.**",
            // Templates and rules hold regular expressions by design.
            "--disabled_hooks=" + sanitizers + "RegexInjection:" + sanitizers + "RegexRoadblocks",
            // Tracing each comparison of numbers costs most of the speed; the dictionary stands in.
            "--trace=cov",
            "-dict=fuzz/seeds/edges.dict",
            "--reproducer_path=" + folder.resolve("scratch"),
            "--keep_going=100",
            "-artifact_prefix=" + folder.resolve("found") + "/",
            "-max_total_time=" + seconds,
            "-max_len=8192",
            "-timeout=60",
            "-report_slow_units=30",
            "-print_final_stats=1",
            folder.resolve("corpus").toString())
        .redirectErrorStream(true);
  }
}
