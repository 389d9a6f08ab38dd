package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PartitionsCommandTest {
  static final Path EXAMPLES = Cli.ROOT.resolve("examples/cyclecloud");
  static final Path TEMPLATE = EXAMPLES.resolve("template.txt");

  @TempDir Path dir;

  /** azslurm's own output, by case. */
  private static Map<String, JsonNode> recordings() throws IOException {
    Map<String, JsonNode> cases = new LinkedHashMap<>();
    var json = new ObjectMapper();
    for (String line :
        Resources.readLines(Resources.getResource("generate/partitions.jsonl"), UTF_8)) {
      JsonNode recording = json.readTree(line);
      cases.put(recording.get("name").asText(), recording);
    }
    return cases;
  }

  static Stream<Arguments> soundRecordings() throws IOException {
    return recordings().entrySet().stream()
        .filter(recording -> !recording.getValue().has("fault"))
        .map(recording -> Arguments.of(recording.getKey(), recording.getValue()));
  }

  private Cli replay(JsonNode recording) throws IOException {
    for (var file : recording.get("files").properties()) {
      Files.writeString(dir.resolve(file.getKey()), file.getValue().asText());
    }
    List<Object> args =
        new ArrayList<>(
            List.of(
                "partitions",
                "--status",
                dir.resolve("cluster-status.json"),
                "--config",
                dir.resolve("autoscale.json"),
                "-o",
                dir));
    if (recording.get("manual").asBoolean()) {
      args.add("--manual");
    }
    Cli run = Cli.run(args.toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("soundRecordings")
  void writesWhatAzslurmWrites(String name, JsonNode recording) throws IOException {
    replay(recording);

    for (String file : List.of("azure.conf", "gres.conf")) {
      List<String> expected = new ArrayList<>();
      // azslurm folds names 500 at a time.
      recording
          .get(file)
          .forEach(
              line -> expected.add(line.asText().replaceAll("\\[1-500]\\S*-(\\d+)]?", "[1-$1]")));
      assertThat(Files.readAllLines(dir.resolve(file)))
          .filteredOn(line -> !line.isEmpty() && !line.startsWith("#"))
          .as(name)
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      tiny-memory | b1ls-[1-3] Feature=cloud STATE=CLOUD CPUs=1 ThreadsPerCore=1 RealMemory=384
      dampen-text-and-fraction | RealMemory=331972
      dampen-not-a-whole-number | RealMemory=15155
      slurm-memory-plain-number | RealMemory=12000
      quota-used-elsewhere | Nodename=hpc-[1-20]
      two-running-groups | Nodename=hpc-[1-20]
      dynamic-and-static-share-a-partition | PartitionName=mix Nodes=s-[1-5],mixns
      """)
  void doesBetterWhereAzslurmIsWrong(String name, String text) throws IOException {
    replay(recordings().get(name));

    assertThat(dir.resolve("azure.conf")).content().contains(text);
  }

  @ParameterizedTest
  @CsvSource({
    "no-capacity, noquota gets no nodes",
    "stock-template, Slurm takes gpu",
    "disabled-size-ignored, DisabledMachineType",
    "dynamic-arrays-share-a-partition, only if they have the feature spot"
  })
  void saysWhatAzslurmPassesOver(String name, String warning) throws IOException {
    assertThat(replay(recordings().get(name)).err()).contains(warning);
  }

  @Test
  void everyPublishedSlurmTemplateGivesPartitionsOrNamesWhatItNeeds() throws IOException {
    Path templates = Cli.publicData("cyclecloud/templates");
    try (Stream<Path> files = Files.list(templates)) {
      assertThat(
              files.filter(
                  file -> file.toString().endsWith(".txt") && !file.endsWith("openpbs.txt")))
          .hasSizeGreaterThan(5)
          .allSatisfy(
              file -> {
                Cli run = Cli.run("generate", "--template", file, "--dry-run", "-o", dir);
                assertThat(run.out()).as(run.err()).contains("+ partition ");
              });
    }
    assertThat(Cli.run("partitions", "--template", templates.resolve("openpbs.txt")).err())
        .contains("no slurm.* setting");
    assertThat(
            Cli.run(
                    "partitions",
                    "--template",
                    templates.resolve("slurm-4.0.9.txt"),
                    "--parameters",
                    templates.resolve("slurm-4.0.9.params.json"))
                .err())
        .contains(
            "give the parameter HPCMachineType a value",
            "give the parameter HTCMachineType a value");
  }

  @Test
  void explainsEachNumber() {
    assertThat(
            Cli.run(
                    "partitions",
                    "--template",
                    TEMPLATE,
                    "--config",
                    EXAMPLES.resolve("autoscale.json"),
                    "--explain")
                .out())
        .contains(
            "20  the array may have 320 cores, at 16 a VM",
            "30720  30720 MiB of 32768 MiB, by default resource 1, slurm_memory = node.memory subtract 2g",
            "422051  458752 MiB less 36700.16 MiB (the greater of 8% and 1 GiB), by slurm.dampen_memory");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      CPUs=120 RealMemory=451200 | --dry-run | 0 | registers: it has 451200 MiB, and is declared with 443596; the smallest safe slurm.dampen_memory is 4
      CPUs=120 RealMemory=399237 | --dry-run | 0 | but jobs are promised 443596; the smallest safe slurm.dampen_memory is 15
      CPUs=120 RealMemory=399236 | --dry-run | 1 | is drained: its 399236 MiB are under 90%
      CPUs=120 RealMemory=443595 | --manual | 1 | is drained: its 443595 MiB are under 100%
      CPUs=96 RealMemory=451200 | --dry-run | 1 | it has 96 CPUs, not 120
      """)
  void tellsWhetherAMachineWouldRegister(String machine, String option, int status, String verdict)
      throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("c.txt"), "NodeName=demo-hpc-2 " + machine + "\r\nUpTime=0-00:01:00\r\n");

    Cli run = Cli.run("partitions", "--template", TEMPLATE, "--machines", file, option);

    assertThat(run.out()).contains(verdict);
    assertThat(run.status()).isEqualTo(status);
  }

  @Test
  void scaleShowsChangesWarnsOfRemovedNodesAndBacksUp() throws IOException {
    Cli.run("generate", "--template", TEMPLATE, "-o", dir);
    String before = Files.readString(dir.resolve("azure.conf"));

    Cli dry =
        Cli.run(
            "scale",
            "--template",
            TEMPLATE,
            "-PHpcNodes=10",
            "-PGpuSize=Standard_NC12s_v3",
            "-o",
            dir,
            "--dry-run");
    assertThat(dry.out())
        .contains(
            "- nodes demo-hpc-[11-16]",
            "~ nodes demo-gpu-[1-4]: CPUs 24 -> 12,",
            "~ partition hpc: Nodes demo-hpc-[1-16] -> demo-hpc-[1-10]");
    assertThat(dry.err()).contains("warning[nodes-removed]");
    assertThat(dir.resolve("azure.conf")).hasContent(before);
    assertThat(dir.resolve("backups")).doesNotExist();

    Cli.run("scale", "--template", TEMPLATE, "-PHpcNodes=10", "-o", dir);
    assertThat(dir.resolve("azure.conf")).content().contains("demo-hpc-[1-10]");
    assertThat(dir.resolve("backups/1/azure.conf")).hasContent(before);
    assertThat(Cli.run("scale", "--template", TEMPLATE, "-PHpcNodes=10", "-o", dir).out())
        .isEqualTo(dir + " is up to date.\n");
  }

  @Test
  void neverWritesWhatSlurmWouldRefuseBesideTheSitesOwnLines() throws IOException {
    Cli.run("generate", "--template", TEMPLATE, "-o", dir);
    Files.writeString(dir.resolve("site_specific.conf"), "PartitionName=debug Nodes=demo-hpc-16\n");

    Cli run = Cli.run("scale", "--template", TEMPLATE, "-PHpcNodes=10", "-o", dir);

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("site_specific.conf:1", "nothing is written");
    assertThat(dir.resolve("azure.conf")).content().contains("demo-hpc-[1-16]");
  }

  @Test
  void findsManualScalingInAnIncludedFileAndWritesThroughLinks() throws IOException {
    Path real = Files.createDirectory(dir.resolve("sched")).resolve("nodes.conf");
    Files.createSymbolicLink(dir.resolve("azure.conf"), Files.writeString(real, ""));
    Files.writeString(dir.resolve("power.conf"), "SuspendTime=-1\n");
    Files.writeString(
        dir.resolve("slurm.conf"),
        "ClusterName=c\nSlurmctldHost=h\nGresTypes=gpu\nInclude power.conf\nInclude "
            + real
            + "\n");

    Cli run = Cli.run("scale", "--template", TEMPLATE, "-o", dir);

    assertThat(run.err()).isEmpty();
    assertThat(real).content().contains("STATE=FUTURE").doesNotContain("STATE=CLOUD");
  }

  @Test
  void tablesShowPricesAndLimits() throws IOException {
    Path status = EXAMPLES.resolve("status.json");
    JsonNode limits =
        new ObjectMapper()
            .readTree(Cli.run("limits", "--status", status, "--format", "json").out());

    assertThat(limits.get(0).get("family_free").asInt()).isEqualTo(10);
    assertThat(limits.get(1).get("family_free").isNull()).isTrue();
    assertThat(
            Cli.run("buckets", "--status", status, "--catalog", EXAMPLES.resolve("sizes.csv"))
                .out())
        .containsPattern(
            "hpc +Standard_HB120rs_v3 +hpc +false +120 +120 +456 +0 +16 +10 +3.1 +USD");
  }

  @Test
  void needsExactlyOneDescription() {
    assertThat(Cli.run("partitions").status()).isEqualTo(2);
    assertThat(Cli.run("limits", "--template", TEMPLATE, "--status", TEMPLATE).status())
        .isEqualTo(2);
  }
}
