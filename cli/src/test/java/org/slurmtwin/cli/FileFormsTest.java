package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.Scenario;

/** Files as people and their tools save them: read aright, or refused with the cause. */
class FileFormsTest {
  private static final String SACCT = "JobID|Submit|ElapsedRaw|NCPUS|ExitCode|SubmitLine\n";
  private static final String STATUS = " --status examples/cyclecloud/status.json";
  private static final String POLL =
      """
      NODE,TIME,INTERVAL,INDEX,STATE,TOTALGPU,FREEGPU,TOTALRAM,FREERAM,TOTALCPU,FREECPU,QUEUE,RUNNING
      n1,02-03-2026 09:00,60,1,%s,0,0,8000,2000,16,4,3,1
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "36.000|1, may be thousands",
    "60|1.024, may be thousands",
    "3.6E+04|1, is not a duration"
  })
  void sacctNumbersThatASpreadsheetRewroteAreRefused(String cells, String cause)
      throws IOException {
    Cli run = run("workload convert @in", SACCT + "1|1767571200|" + cells + "|0:0|\n");
    assertThat(run.err()).contains(cause, "in:2");
  }

  @ParameterizedTest
  @CsvSource({"36000.0, 36000", "10:00.123, 600", "36.5, 36"})
  void aFractionOfASecondIsDropped(String elapsed, int seconds) throws IOException {
    Cli run = run("workload convert @in", SACCT + "1|1767571200|" + elapsed + "|1|0:0|\n");
    assertThat(run.out()).contains("\n1,0," + seconds + ",");
  }

  @Test
  void aPaddedExitCodeIsRead() throws IOException {
    Cli run = run("workload convert @in", SACCT + "1| 1767571200| 60| 1| 12:0| \n");
    assertThat(run.out()).containsPattern("\n1,0,60,[^,]*,[^,]*,12\\b");
  }

  @Test
  void aQuotedRowWithAFieldTooManyIsNotTakenForTextOfTheRowAbove() throws IOException {
    String row = "\"%s\"|\"1767571200\"|\"60\"|\"1\"|\"0:0\"|\"sbatch a\"%s\n";
    Cli run =
        run("workload convert @in", SACCT + row.formatted(1, "") + row.formatted(2, "|\"b\""));
    assertThat(run.err()).contains("this row has 7 fields", "in:3");
  }

  @ParameterizedTest
  @CsvSource({"0x1E, --array=1-4", "0x10F, '--array=0-3,8'", "0xZ, no mask", "0x, no mask"})
  void aMaskOfTasksIsReadOrRefused(String mask, String shown) throws IOException {
    String json =
        """
        {"jobs": [{"steps": [{"time": 1}], "array": {"job_id": 1, "task": "%s"},
          "time": {"submission": 1767571200, "elapsed": 0}}]}""";
    Cli run = run("workload convert @in", json.formatted(mask));
    assertThat((run.out() + run.err()).replace("'", "")).contains(shown);
  }

  @ParameterizedTest
  @ValueSource(longs = {(1L << 53) + 1, Long.MAX_VALUE - 1, Long.MIN_VALUE + 1})
  void aSeedKeepsAllItsDigits(long seed) throws IOException {
    Path example = Cli.ROOT.resolve("examples/cloud-burst").toAbsolutePath();
    String text =
        "conf: %s/slurm.conf\njobs: %s/jobs.csv\nseed: %s".formatted(example, example, seed);
    assertThat(Scenario.read(Files.writeString(folder.resolve("in"), text)).seed()).isEqualTo(seed);
  }

  @ParameterizedTest
  @CsvSource({
    "simulate @in -o @out, 'a: 1\nb:~2\nc: 3'",
    "partitions --status @in, '{\"a\":~1}'",
    "topology draw @in, '- topology: a\n  flat:~true\n  b: 1'",
    "workload info examples/history/jobs.csv --rules @in, '- drop: no\n  set:~a\n  unset: b'"
  })
  void aNoBreakSpaceIsNamedAsTheCause(String command, String text) throws IOException {
    assertThat(run(command, text.replace('~', '\u00a0')).err()).contains("no-break space");
  }

  @Test
  void aGzippedDescriptionIsRead() throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("in")))) {
      Files.copy(Cli.ROOT.resolve("examples/cyclecloud/status.json"), out);
    }

    assertThat(Cli.runIn(folder, "partitions --status @in").out()).contains("PartitionName=htc");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "workload info @in",
        "workload info examples/history/jobs.csv --rules @in",
        "simulate @in -o @out",
        "partitions --template @in",
        "partitions --config @in" + STATUS,
        "partitions --hardware @in" + STATUS,
        "topology -n --input @in",
        "place --conf examples/placement/slurm.conf @in",
        "check examples/placement/slurm.conf --hardware @in",
        "live summary @in"
      })
  void everyReaderNamesTheLineThatIsNotUtf8(String command) throws IOException {
    Files.writeString(folder.resolve("in"), "# fine\n".repeat(5000) + "# jörg\n", ISO_8859_1);

    Cli run = Cli.runIn(folder, command);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("in:5001", "not UTF-8", "iconv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aMarkedFileKeepsItsNames(String encoding) throws IOException {
    String rows = "0,1h30m,jörg😀\r\n".repeat(5000);
    Files.writeString(
        folder.resolve("in"), "\uFEFFsubmit,runtime,user\r\n" + rows, Charset.forName(encoding));

    assertThat(Cli.runIn(folder, "workload convert @in").out().lines())
        .filteredOn(row -> row.contains(",0,5400,jörg😀,"))
        .hasSize(5000);
  }

  @ParameterizedTest
  @CsvSource({"htc, false", "h*, false", "htc., true", "' htc ', true"})
  void aSelectOfNoArrayIsWarnedOf(String name, boolean warns) throws IOException {
    String config =
        """
        {"default_resources": [
          {"select": {"node.nodearray": "%s"}, "name": "slurm_gpus", "value": 0}]}""";
    Cli run = run("partitions --config @in" + STATUS, config.formatted(name));
    assertThat(run.status()).isZero();
    assertThat(run.err().contains("selects no node array")).isEqualTo(warns);
  }

  @ParameterizedTest
  @CsvSource({"eur, EUR", "' EUR ', EUR", "EUR., currency cannot be"})
  void aCurrencyIsACodeInAnyCase(String written, String shown) throws IOException {
    String command = "buckets --template examples/cyclecloud/template.txt --catalog @in";
    String table = "name,ondemand_usd,currency\nStandard_D8s_v3,1,%s\n";
    String reply =
        """
        {"Items": [{"currencyCode": "%s", "retailPrice": 1, "serviceName": "Virtual Machines",
          "type": "Consumption", "armSkuName": "Standard_D8s_v3"}]}""";
    for (String form : new String[] {table, reply}) {
      Cli run = run(command, form.formatted(written));
      assertThat(run.out() + run.err()).contains(shown);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "idle, 0.0 bad and 1.0 idle",
    "down*, 1.0 bad and 0.0 idle",
    "MIXED+DRAIN, 1.0 bad and 0.0 idle",
    "'', not a node's state",
    "**IDLE**, not a node's state",
    "broken, not a node's state"
  })
  void aRecordedStateIsNeverGuessed(String state, String shown) throws IOException {
    Cli run = run("live summary @in", POLL.formatted(state));
    assertThat(run.out() + run.err()).contains(shown);
  }

  private Cli run(String command, String text) throws IOException {
    Files.writeString(folder.resolve("in"), text);
    return Cli.runIn(folder, command);
  }

  @ParameterizedTest
  @CsvSource({
    "'SchedulerParameters=bf_contnue,a~b', 'SchedulerParameters=bf_continue,a~b'",
    "'SchedulerParameters=\"a,bf_contnue', 'SchedulerParameters=\"a,bf_continue'",
    "BackupController=a~b, SlurmctldHost=a~b",
    "BackupController=\"a, SlurmctldHost=\"a"
  })
  void aFixLeavesAStrayCharacterOfItsValueAsItIs(String line, String mended) throws IOException {
    String conf =
        "ClusterName=c\nControlMachine=c\nNodeName=n\nPartitionName=p Nodes=n\n" + line + "\n";
    run("check @in --enable legacy-key --fix --unsafe-fixes", conf.replace('~', '\1'));
    assertThat(Files.readString(folder.resolve("in")).replace('\1', '~')).contains(mended);
  }
}
