package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceCommandTest {
  private static final Path CONF = Cli.ROOT.resolve("examples/placement/slurm.conf");
  private static final String ONE_CPU =
      "{\"result\":\"runs\",\"nodelist\":\"cpu1\",\"cpus\":[1],\"memory\":[2000],\"gpus\":[0]}";

  @TempDir Path folder;

  private static Cli place(String input) {
    return Cli.runWithInput(input, "place", "--conf", CONF);
  }

  @Test
  void theManualShowsWhatTheExamplePrints() throws IOException {
    Cli run = Cli.run("place", "--conf", CONF, CONF.resolveSibling("requests.txt"));

    assertThat(run.err()).isEmpty();
    assertThat(run.out().lines()).hasSize(6);
    assertThat(Files.readString(Cli.ROOT.resolve("docs/placement.md"))).contains(run.out());
  }

  @Test
  void aBadLineIsPointedAtAndTheRestAreStillAnswered() {
    Cli run = place("-n1\n--nodes='\"two\"'\n-n1 --colour\n-n1\n");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("standard input:2:", "standard input:3:5");
    assertThat(run.out().lines()).hasSize(4).startsWith(ONE_CPU).endsWith(ONE_CPU);
    assertThat(run.out()).contains("\\\"two\\\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsFilesAsEditorsSaveThem(String encoding) throws IOException {
    Path file = folder.resolve("requests");
    Files.writeString(
        file, "\uFEFF# a comment\r\n\r\n-n1\r\n#SBATCH -n1", Charset.forName(encoding));

    assertThat(Cli.run("place", "--conf", CONF, file).out().lines())
        .containsExactly(ONE_CPU, ONE_CPU);
  }

  @Test
  void refusesWhatIsNotLinesOfText() {
    assertThat(place("-\0n\0").err()).contains("not UTF-8 text");
    assertThat(place("-n1\r-n2\r").err()).contains("bare carriage return");
    assertThat(place("x".repeat(2_000_000)).err()).contains("longer than 1 MiB");
  }

  @Test
  void namesWhatHasNoEffect() throws IOException {
    Path conf = folder.resolve("slurm.conf");
    Files.writeString(
        conf,
        """
        ClusterName=c
        SlurmctldHost=ctl
        SelectTypeParameters=CR_Core
        NodeName=n1
        PartitionName=p Nodes=ALL Default=YES MaxCPUsPerSocket=1
        """);

    Cli run = Cli.runWithInput("--spread-job --hold\n", "place", "--conf", conf);

    assertThat(run.err()).contains("warning[not-modelled]", "MaxCPUsPerSocket");
    assertThat(run.out()).contains("\"not_modelled\":[\"hold\",\"spread-job\"]");
  }

  @Test
  void aJobSentToSeveralPartitionsStartsInTheFirstWithRoom() {
    assertThat(place("-p cpu,gpu -N6\n").out()).contains("\"nodelist\":\"gpu[");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-n2000000000 -c65533",
        "-N2000000000",
        "-c65533 --ntasks-per-node=65533 -N4",
        "--mem-per-cpu=8000000T -n64",
        "-p gpu --gpus=2000000000 --cpus-per-gpu=60000",
        "-p gpu -n2000000000 --gpus-per-task=2000000000000"
      })
  void hugeCountsDoNotWrapRound(String options) {
    assertThat(place(options + "\n").out()).containsPattern("\"result\":\"(waits|refused)\"");
  }
}
