package org.slurmtwin.cli;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slurmtwin.model.SlurmVersion;

/**
 * One release of real Slurm, run in private namespaces by {@code tools/lab/inlab}.
 *
 * <pre>{@code
 * @ParameterizedTest
 * @MethodSource(RealSlurm.RELEASES)
 * void loads(RealSlurm slurm) throws Exception {
 *   var run = slurm.start(Map.of("slurm.conf", text), "scontrol -o show nodes");
 *   assertThat(run.started()).as(run.log()).isTrue();
 *   assertThat(run.output(0)).contains("NodeName=n1");
 * }
 * }</pre>
 */
record RealSlurm(SlurmVersion version) {
  static final String RELEASES = "org.slurmtwin.cli.RealSlurm#releases";

  private static final String SCRIPT = "start-controller.py";
  private static final Map<SlurmVersion, String> SUITES =
      Map.of(
          SlurmVersion.V22_05, "bookworm",
          SlurmVersion.V24_11, "trixie",
          SlurmVersion.V26_05, "forky");

  /**
   * What one start of slurmctld gave.
   *
   * @param outputs what each command printed, on both streams; empty if slurmctld did not start
   */
  record Run(boolean started, String log, List<String> outputs) {
    String output(int command) {
      return outputs.get(command);
    }
  }

  /** Returns the releases in the property slurmtwin.realSlurm, and skips the test without any. */
  static List<RealSlurm> releases() {
    String named = System.getProperty("slurmtwin.realSlurm", "");
    assumeFalse(named.isBlank(), "needs real Slurm: run tools/lab/mklab, then mvn -Preal-slurm");
    return Splitter.on(',')
        .trimResults()
        .splitToStream(named)
        .map(release -> new RealSlurm(SlurmVersion.parse(release)))
        .toList();
  }

  /** Starts slurmctld on a copy of the folder. */
  Run start(Path folder, String... commands) throws IOException, InterruptedException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> found = Files.walk(folder)) {
      for (Path file : found.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return start(files, commands);
  }

  /**
   * Starts slurmctld with these files in /etc/slurm, then runs each command, a line of bash. Keys,
   * folders and programs that the files name are supplied, every host name resolves, and slurmdbd
   * runs if it is asked for.
   */
  Run start(Map<String, String> files, String... commands)
      throws IOException, InterruptedException {
    Path dir = Files.createTempDirectory("slurmtwin-lab");
    try (InputStream script = requireNonNull(RealSlurm.class.getResourceAsStream(SCRIPT))) {
      for (var file : files.entrySet()) {
        Path copy = dir.resolve("files").resolve(file.getKey());
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, file.getValue());
      }
      Files.write(dir.resolve("commands.txt"), List.of(commands));
      Files.copy(script, dir.resolve(SCRIPT));
      Files.copy(Cli.ROOT.resolve("tools/lab/record-conf"), dir.resolve("record-conf"));
      inLab(dir, "python3", SCRIPT);
      boolean started = Boolean.parseBoolean(Files.readString(dir.resolve("started")));
      List<String> outputs = new ArrayList<>();
      for (int i = 0; started && i < commands.length; i++) {
        outputs.add(Files.readString(dir.resolve(i + ".out")));
      }
      return new Run(started, Files.readString(dir.resolve("log")), outputs);
    } finally {
      MoreFiles.deleteRecursively(dir, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Runs a command with {@code dir} as /lab and returns what it printed; it must exit with 0. */
  String inLab(Path dir, String... command) throws IOException, InterruptedException {
    return inLab(dir, Map.of(), List.of(command));
  }

  /**
   * Runs a Python script of these resources, with the command that runs slurmtwin as further
   * arguments.
   */
  String runScript(Path dir, String script, String... arguments)
      throws IOException, InterruptedException {
    for (String name : List.of("labtools.py", script)) {
      try (InputStream text = requireNonNull(RealSlurm.class.getResourceAsStream(name))) {
        Files.copy(text, dir.resolve(name));
      }
    }
    return withSlurmtwin(dir, Lists.asList("python3", script, arguments).toArray(String[]::new));
  }

  /**
   * As {@link #inLab}, with the command that runs slurmtwin as further arguments. The lab is shown
   * this JDK and class path, so that slurmtwin itself runs in its private network.
   */
  String withSlurmtwin(Path dir, String... command) throws IOException, InterruptedException {
    Path jdk = Path.of(System.getProperty("java.home")).toRealPath();
    String classPath = System.getProperty("java.class.path");
    Set<String> shown =
        new LinkedHashSet<>(
            List.of(
                jdk.toString(), jdk.resolve("lib/jvm.cfg").toRealPath().getParent().toString()));
    Splitter.on(':')
        .omitEmptyStrings()
        .split(classPath)
        .forEach(entry -> shown.add(Path.of(entry).getParent().toString()));
    List<String> line = new ArrayList<>(List.of(command));
    line.addAll(
        List.of(
            jdk + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            classPath,
            Main.class.getName()));
    return inLab(dir, Map.of("LAB_S", "900", "LAB_BIND", String.join(" ", shown)), line);
  }

  private String inLab(Path dir, Map<String, String> environment, List<String> command)
      throws IOException, InterruptedException {
    String suite = requireNonNull(SUITES.get(version), "the lab has 22.05, 24.11 and 26.05 only");
    List<String> line = new ArrayList<>();
    line.addAll(List.of(Cli.ROOT.resolve("tools/lab/inlab").toString(), suite, dir.toString()));
    line.addAll(command);
    Path printed = dir.resolve("inlab.txt");
    var builder = new ProcessBuilder(line).redirectErrorStream(true);
    builder.redirectOutput(printed.toFile()).environment().putIfAbsent("LAB_S", "300");
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    if (process.waitFor() != 0) {
      throw new IOException("the lab failed: " + Files.readString(printed));
    }
    return Files.readString(printed);
  }

  @Override
  public String toString() {
    return "Slurm " + version;
  }
}
