package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits of docs/input.md. In a command, {@code @name} is a file in the test's folder. */
class InputLimitsTest {
  private static final int MIB = 1 << 20;
  private static final String CONF =
      "ClusterName=c\nSlurmctldHost=c\nNodeName=n\nPartitionName=p Nodes=n Default=YES\n";
  private static final String JOBS = "submit,runtime,options\n";
  private static final String SCENARIO = "simulate @in.yaml -o @out";
  private static final String TOPOLOGY = "topology draw @in.yaml";
  private static final String RULES = "workload info @ok.csv --rules @in.yaml";
  private static final String ACCOUNTS =
      "simulate --conf @ok.conf --jobs @ok.csv -o @out --accounts @in";

  @TempDir Path folder;

  @BeforeEach
  void writeSoundFiles() throws IOException {
    Files.writeString(folder.resolve("ok.conf"), CONF);
    Files.writeString(folder.resolve("ok.csv"), JOBS + "0,1,\n");
  }

  /** A command, the file's start, what follows and how often, and the refusal. */
  static Stream<Arguments> excesses() {
    String names = IntStream.range(0, 400).mapToObj(i -> "a" + i).collect(joining(","));
    String job = " 0 0 1 1 -1 -1 1 1 -1 1 1 1 1 1 1 -1 -1\n";
    return Stream.of(
        arguments("workload info @in", JOBS, "1", 5 * MIB, "line 2 is longer than 4 MiB"),
        arguments("check @in", CONF, "a=1 ", MIB + 1, "is longer than 4 MiB"),
        arguments("check @in", CONF, "a=1 \\\r\n", MIB, "line 5 of"),
        arguments("topology -n --input @in", "", "a", 5 * MIB, "is longer than 4 MiB"),
        arguments(
            ACCOUNTS, "sacctmgr add account ", "abcdefg,\\\n", MIB / 2, "on line 1 is longer"),
        arguments(ACCOUNTS, "add user " + names + " account=", names, 1, "100,000 associations"),
        arguments("check @in", CONF + "SchedulerParameters=", "a,", 1001, "1,000 keys and items"),
        arguments("check @in", "", "a line of a log\n", 20_000, "not made of Key=Value lines"),
        arguments("partitions --template @in", "[cluster c]\n", "#\n", MIB / 2, "may have 1 MiB"),
        arguments(SCENARIO, "", "#234567\n", 2 * MIB + 1, "larger than 16 MiB"),
        arguments(TOPOLOGY, "", "#234567\n", 2 * MIB + 1, "larger than 16 MiB"),
        arguments("partitions --arrays @in", "", "#234567\n", 2 * MIB + 1, "YAML may have 16 MiB"),
        arguments(SCENARIO, "a: ", "b", 2 * MIB, "2 MiB on a line"),
        arguments(TOPOLOGY, "a: ", "b", 2 * MIB, "2 MiB on a line"),
        arguments(
            "topology draw @in",
            "BlockName=b Nodes=a[1-99]b[1-999]c",
            "d".repeat(400) + "[1-2]",
            1,
            "more than 32 MiB"),
        arguments(RULES, "", "#234567\n", MIB / 4, "larger than 1 MiB"),
        arguments("partitions --status @in", "", "[", 100, "deeper than 64 levels"),
        arguments(SCENARIO, "a: ", "[", 5000, "deeper than 64 levels"),
        arguments(TOPOLOGY, "a: ", "[", 5000, "deeper than 64 levels"),
        arguments(RULES, "a: ", "[", 5000, "deeper than 64 levels"),
        arguments("workload info @in", "{\"jobs\": ", "[", 5000, "nesting depth"),
        arguments(SCENARIO, "a: &a x\n", "b: *a\n", 1, "aliases are not supported"),
        arguments(TOPOLOGY, "- topology: &a x\n", "  flat: *a\n", 1, "Slurm refuses YAML aliases"),
        arguments(
            RULES, "- set: &a " + "b".repeat(9999), "\n- set: *a", 300, "aliases written out"),
        arguments(RULES, "", "&a [*a, *a]", 1, "aliases written out"),
        arguments(
            RULES, "- &a [" + "b,".repeat(30_000) + "b]", "\n- *a", 40, "aliases written out"),
        arguments(RULES, "- set: &a -p b", "\n- set: *a", 10_001, "more than 10,000 aliases"),
        arguments(
            SCENARIO,
            "conf: ok.conf\njobs: ok.csv\nevents:\n",
            "- {at: 1, do: 'scontrol create NodeName=a[1-2]b[1-65536] State=FUTURE'}",
            1,
            "limit of 65,536 names"),
        arguments(
            "workload info @in",
            "",
            "[2026-01-05T00:00:00.000] sched: a job\n",
            9,
            "not a job list"),
        arguments("check @in", CONF, "NodeName=a[1-65537]", 1, "65536 numbers at most"),
        arguments("check @in", CONF, "NodeName=a[1-9999]b[1-9999]", 1, "10000000 names at most"),
        arguments("check @in", CONF, "NodeName=a[1-17]b[1-65536]", 1, "more than 1048576"),
        arguments("simulate --jobs @in -o @out", "; MaxProcs: 65537\n1", job, 1, "65,536 equal"),
        arguments("workload info @in", JOBS, "0,1,--array=4000001", 1, "out of range"),
        arguments(
            "workload info @in",
            "{\"jobs\": [{\"array\": {\"job_id\": 1, \"task\": \"0x",
            "f".repeat(MIB) + "\"}}]}",
            1,
            "indexes up to 4000000"));
  }

  @ParameterizedTest(name = "{0}: {4}")
  @MethodSource("excesses")
  void anExcessIsRefusedByName(String command, String start, String unit, int times, String cause)
      throws IOException {
    write(command, start + unit.repeat(times));
    assertRefused(command, cause);
  }

  /**
   * Files that would otherwise be judged line by line, or have faults that follow from the first.
   */
  static Stream<Arguments> floods() {
    String job = "JobId=1 UserId=ann(1) JobState=COMPLETED Partition=p NodeCnt=1\n";
    return Stream.of(
        arguments("check @in", "", job, 2000, "Key=Value lines that Slurm knows"),
        arguments("check @in", "", "level=info\nit starts\n", 9000, "not made of Key=Value"),
        arguments("check @in", "", "conf: slurm.conf\n", 3, "not made of Key=Value"),
        arguments("check @in", CONF, "a=1 ", 50_000, "1,000 keys and items"),
        arguments("topology draw @in", "", job, 2000, "Key=Value lines that Slurm knows"),
        arguments("check @in", CONF, "NodeName=a[1-65536]\n", 17, "more than 1048576 nodes"),
        arguments("check @in", CONF, "nodename=a\n", MIB, "more than 1048576 nodes"),
        arguments("check @in", "", "Include ok.conf\n", 20_001, "pass 20,000 files"),
        arguments(TOPOLOGY, "- &a {topology: x}\n", "- *a\n", 99, "Slurm refuses YAML aliases"));
  }

  @ParameterizedTest(name = "{0}: {4}")
  @MethodSource("floods")
  void aFloodGetsOneMessage(String command, String start, String unit, int times, String cause)
      throws IOException {
    write(command, start + unit.repeat(times));
    Cli run = run(command);
    assertThat(run.out() + run.err()).containsOnlyOnce("fatal[").contains(cause);
  }

  @Test
  void aLargeConfigurationWithSomeUnknownKeysIsStillJudged() throws IOException {
    write(
        "@in",
        CONF
            + IntStream.range(0, 3000)
                .mapToObj(i -> "NodeName=a" + i + " CPUs=1 Colour=red\n")
                .collect(joining()));
    assertThat(run("check @in").out()).contains("Colour is no key").doesNotContain("not-a-config");
  }

  @Test
  void aDumpWithAnEndlessFirstLineIsRefused() throws IOException {
    try (var file = new RandomAccessFile(folder.resolve("in").toFile(), "rw")) {
      file.setLength(512L * MIB);
    }
    assertRefused("topology -n --input @in", "is longer than 4 MiB");
  }

  @Test
  void rulesMayShareAnAlias() throws IOException {
    write(RULES, "- &all {set: &more -n 7}\n- *all\n- set: *more\n");
    assertThat(run(RULES).out()).contains("CPUs of the largest job: 7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check @absent",
        "check @ok.conf --hardware @absent",
        "simulate @absent -o @out",
        "simulate @in.yaml -o @out",
        "simulate --conf @ok.conf --jobs @absent -o @out",
        "workload info @ok.csv --rules @absent",
        "partitions --template @absent",
        "topology draw @absent",
        "topology -n --input @absent",
        "place --conf @ok.conf @absent",
        "live summary @absent",
        "live config -c @absent",
        "live test-message -e @absent"
      })
  void aMissingFileHasOneName(String command) throws IOException {
    write("@in.yaml", "conf: ok.conf\njobs: absent\n");
    assertRefused(command, "fatal[missing-file]");
    assertRefused(command, folder.resolve("absent") + " does not exist");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "simulate @ -o @out",
        "workload info @",
        "place --conf @ok.conf @",
        "live summary @",
        "topology draw @"
      })
  void aFolderIsNoFile(String command) {
    assertRefused(command, folder + " is a folder");
  }

  @ParameterizedTest
  @CsvSource({
    "check @in, 64",
    "simulate @in -o @out, 64",
    "partitions --status @in, 64",
    "topology draw @in, 64",
    "topology -f --input @in, 512"
  })
  void aFileThatIsReadWholeHasALargestSize(String command, int mebibytes) throws IOException {
    try (var file = new RandomAccessFile(folder.resolve("in").toFile(), "rw")) {
      file.setLength((long) mebibytes * MIB + 1);
    }
    assertRefused(command, "is larger than " + mebibytes + " MiB");
  }

  @ParameterizedTest
  @CsvSource({"'submit,runtime'", "; MaxProcs: 4", "JobID|Submit|Elapsed", "'{\"jobs\": ['"})
  void aGzipBombIsRefused(String header) throws IOException {
    appendGzipped(header + "\n".repeat(3 * MIB));
    assertRefused("workload info @in", "unpacks to more than 500 times its size");
  }

  @Test
  void gzippedPartsOfNearlyEqualRowsAreAllRead() throws IOException {
    appendGzipped(JOBS);
    for (int part = 0; part < 3; part++) {
      appendGzipped("0,3600,--ntasks=1 --time=60 -p a\n".repeat(30_000));
    }
    assertThat(run("workload convert @in -o @out").err()).contains("wrote 90000 jobs");
  }

  @Test
  void includesNestOnlySoDeep() throws IOException {
    for (int depth = 0; depth <= 65; depth++) {
      Files.writeString(folder.resolve("f" + depth), "Include f" + (depth + 1) + "\n");
    }
    assertRefused("check @f0", "64 levels");
  }

  @ParameterizedTest
  @CsvSource({
    "simulate @in.yaml -o @out, '{conf: ok.conf, jobs: ok.csv}', 1 completed",
    "topology draw @in.yaml, '[{topology: last, flat: true}]', last"
  })
  void yamlMayBeAsLongAsALargeClusterNeeds(String command, String end, String shown)
      throws IOException {
    Files.writeString(folder.resolve("in.yaml"), ("#".repeat(63) + "\n").repeat(65_536) + end);
    assertThat(run(command).out()).contains(shown);
  }

  private void write(String command, String text) throws IOException {
    Files.writeString(folder.resolve(command.contains("@in.yaml") ? "in.yaml" : "in"), text);
  }

  private void appendGzipped(String text) throws IOException {
    Path file = folder.resolve("in");
    try (var out =
        new GZIPOutputStream(
            Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private void assertRefused(String command, String cause) {
    Cli run = run(command);
    assertThat(run.out() + run.err()).contains("fatal[", cause);
    assertThat(run.status()).isEqualTo(1);
  }

  private Cli run(String command) {
    return Cli.runIn(folder, command);
  }
}
