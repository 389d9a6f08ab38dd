package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cli.common.StandardOutput;
import org.slurmtwin.io.AtomicFiles;

/** A full disk, a closed pipe and Ctrl-C. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class BrokenWritesTest {
  private static final String TEMPLATE = " --template examples/cyclecloud/template.txt";

  @TempDir Path folder;

  @BeforeEach
  void writeAnOldResult() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("out")).resolve("jobs.csv"),
        "name,submit,start,end,state,partition,old");
    Files.createDirectory(folder.resolve("tmp"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "simulate examples/cloud-burst/scenario.yaml -o @out",
        "workload generate --span 7d -o @out/jobs.csv",
        "stress examples/cloud-burst/scenario.yaml --goal jobs<1 --trials 2 -o @new/failures",
        "sweep examples/cloud-burst/scenario.yaml --vary SuspendTime=60,90 --sbatch -o @new",
        "generate -P HpcNodes=9 -o @etc" + TEMPLATE,
        "live snapshot --simulate examples/live/outage.yaml --at 5m -o @new/now"
      })
  void aFullDiskLeavesAllAsItWas(String command) throws Exception {
    assertThat(Cli.runIn(folder, "generate -o @etc" + TEMPLATE).status()).isZero();
    Map<Path, String> before = contents();

    Process process = start("ulimit -f 0", Main.class, command);

    assertThat(errorsOf(process))
        .contains("fatal[file]: " + folder.getRoot(), " cannot be written: File too large")
        .doesNotContain("\tat ");
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(contents()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "simulate examples/cloud-burst/scenario.yaml",
        "compare examples/cloud-burst/scenario.yaml SuspendTime=60 --seeds 1"
      })
  void noTableIsReplacedIfTheReportCannotBe(String command) throws IOException {
    Files.createDirectory(folder.resolve("out/report.html"));
    Map<Path, String> before = contents();

    assertThat(Cli.runIn(folder, command + " -o @out").err()).contains("report.html is in the way");
    assertThat(contents()).isEqualTo(before);
  }

  /** Waits in the midst of writing, in a process that the command has set up. */
  static final class Halfway {
    public static void main(String[] args) throws Exception {
      Main.cleanUpOnExit();
      try (var files = new AtomicFiles()) {
        for (String name : args) {
          files.open(Path.of(name)).write('x');
        }
        Files.writeString(files.scratch().resolve("scratch"), "x");
        System.out.println();
        System.out.print(System.in.read());
      }
    }
  }

  @Test
  void aSignalLeavesAllAsItWas() throws Exception {
    Map<Path, String> before = contents();
    Process process = start(":", Halfway.class, "@out/jobs.csv @out/cost/bill.csv");
    assertThat(process.getInputStream().read()).isEqualTo('\n');
    assertThat(contents()).hasSize(before.size() + 5);

    process.toHandle().destroy(); // SIGTERM ends as SIGINT does, which a background build ignores

    assertThat(errorsOf(process)).isEmpty();
    assertThat(process.waitFor()).isEqualTo(143);
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void aClosedPipeEndsTheCommandWithoutAWord() throws Exception {
    Process process = start(":", Main.class, "show hostnames n[1-65536]");
    process.getInputStream().close();

    assertThat(errorsOf(process)).isEmpty();
    assertThat(process.waitFor()).isEqualTo(141);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--help",
        "workload convert examples/history/sacct.txt",
        "workload generate --span 7d",
        "check examples/check/new --format sarif",
        "partitions" + TEMPLATE
      })
  void outputToAFullDiskIsAFailure(String command) {
    Cli run = withFullOutput(command);
    assertThat(run.err()).contains("standard output is cut short: No space left on device");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void theMonitorOutlivesItsLog() throws IOException {
    String command = "live monitor --simulate examples/live/outage.yaml -r 60 -o ";
    assertThat(Cli.runIn(folder, command + "@sound").out()).isNotEmpty();
    withFullOutput(command + "@mute");
    assertThat(folder.resolve("mute/observed_state.csv"))
        .hasSameTextualContentAs(folder.resolve("sound/observed_state.csv"));
  }

  private Cli withFullOutput(String command) {
    var full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }

          @Override
          public void write(byte[] bytes, int from, int length) throws IOException {
            write(0);
          }
        };
    var err = new StringWriter();
    PrintWriter out = Main.writerOn(new StandardOutput(full));
    String[] words = Cli.words(folder, command).toArray(String[]::new);
    int status = Main.run(InputStream.nullInputStream(), out, new PrintWriter(err), words);
    return new Cli(status, "", err.toString());
  }

  private Process start(String setUp, Class<?> main, String command) throws IOException {
    List<String> words = new ArrayList<>(List.of("sh", "-c", setUp + "; exec \"$@\"", "sh"));
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    words.add("-Djava.io.tmpdir=" + folder.resolve("tmp"));
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    words.addAll(Cli.words(folder, command));
    var builder = new ProcessBuilder(words);
    builder.environment().put("LC_MESSAGES", "C");
    builder.environment().keySet().removeAll(List.of("LC_ALL", "JAVA_TOOL_OPTIONS"));
    return builder.start();
  }

  private static String errorsOf(Process process) throws IOException {
    return new String(process.getErrorStream().readAllBytes(), UTF_8);
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        contents.put(path, Files.isDirectory(path) ? "" : Files.readString(path, ISO_8859_1));
      }
    }
    return contents;
  }
}
