package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.emulator.Emulator;
import org.slurmtwin.io.Shell;

/** The command in a process of its own, and the examples of docs/emulate.md. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EmulateTest {
  @TempDir Path folder;

  private String sh(String script) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String function =
        "slurmtwin() { %s -XX:TieredStopAtLevel=1 -XX:+UseSerialGC %s \"$@\"; }\n"
            .formatted(Shell.quote(java), Main.class.getName());
    var builder = new ProcessBuilder("sh", "-c", function + script).directory(folder.toFile());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    builder.environment().put("TMPDIR", folder.toString());
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process shell = builder.redirectErrorStream(true).start();
    shell.getOutputStream().close();
    return new String(shell.getInputStream().readAllBytes(), UTF_8);
  }

  private static String example(String language) throws IOException {
    String page = Files.readString(Cli.ROOT.resolve("docs/emulate.md"));
    Matcher block = Pattern.compile("(?ms)^```" + language + "\\n(.*?)^```").matcher(page);
    assertThat(block.find()).isTrue();
    return block.group(1);
  }

  @Test
  void theShellExampleStartsAndStops() throws IOException {
    assertThat(sh(example("sh") + "ls -A \"$SLURMTWIN_EMULATOR\"")).isEqualTo(example("text"));
  }

  @Test
  void thePythonExamplePassesAndItsStatusIsPassedOn() throws IOException {
    assumeTrue(!sh("command -v python3").isEmpty(), "needs Python");
    Files.writeString(
        folder.resolve("test.py"), example("python") + "test_a_days_limit_ends_the_job()\nexit(7)");

    assertThat(sh("slurmtwin emulate -- python3 test.py; echo $?")).isEqualTo("7\n");
  }

  @Test
  void theJavaExamplePasses() throws Exception {
    try (Emulator slurm = Emulator.start(Emulator.defaultScenario())) {
      var program = new ProcessBuilder("sh", "-c", "sbatch -o /dev/null --wrap 'exit 3'");
      program.environment().putAll(slurm.environment());
      program.start().waitFor();
      slurm.advance(Duration.ofMinutes(1));
      String state = slurm.run(List.of("sacct", "-X", "-n", "-P", "-o", "State,ExitCode")).out();
      assertThat(state).isEqualTo("FAILED|3:0\n");
    }
    assertThat(Cli.ROOT.resolve("cli/src/test/java/org/slurmtwin/cli/EmulateTest.java"))
        .content()
        .containsIgnoringWhitespaces(example("java"));
  }

  @Test
  void nothingOutlivesAnEmulatorThatIsKilled() throws IOException {
    Files.writeString(
        folder.resolve("job"),
        """
        #!/bin/sh
        setsid sleep 300 &
        echo $! $$ >pids
        trap '' TERM
        exec env -i sleep 300
        """);
    Files.writeString(
        folder.resolve("test.sh"),
        """
        sbatch -Q job
        until [ -s pids ]; do sleep 0.02; done
        echo $$ >>pids
        kill -9 $PPID
        exec sleep 300
        """);

    assertThat(
            sh(
                """
                slurmtwin emulate -- sh test.sh 2>/dev/null
                while [ -d slurmtwin-* ]; do sleep 0.02; done
                for pid in $(cat pids); do while [ -e /proc/$pid/cwd ]; do sleep 0.02; done; done
                wc -w <pids
                """))
        .isEqualTo("3\n");
  }

  @Test
  void aCommandIsNeededAndComesAfterTwoDashes() {
    assertThat(Cli.run("emulate", "pytest").err()).contains("give a command after --");
    assertThat(Cli.run("emulate", "a.yaml", "--conf", "b", "--", "true").status()).isEqualTo(2);
  }
}
