package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.cli.PartitionsCommandTest.EXAMPLES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cloud.aws.ParallelClusterReader;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.cloud.gcp.BlueprintReader;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.generate.ConfigSet;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.CloudCluster;

class DamagedDescriptionTest {
  private static final List<String> JUNK =
      List.of(
          "",
          "\n",
          "\"",
          "'''",
          "[",
          "]",
          "{",
          "}",
          "$",
          "${",
          "#",
          ",",
          ":",
          "=",
          "-",
          " ",
          "0",
          "-1",
          "1e999",
          "99999999999999999999",
          "null",
          "[]",
          "{}",
          "é",
          "\\",
          ".",
          "%s");

  /** Whatever is done to a description, it is refused with a message or gives files that load. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "template.txt",
        "status.json",
        "arrays.yaml",
        "autoscale.json",
        "parameters.json",
        "sizes.csv",
        "../clouds/aws/cluster.yaml",
        "../clouds/gcp/blueprint.yaml"
      })
  void isRefusedOrGivesAWorkingConfiguration(String name) throws IOException {
    String clean = Files.readString(EXAMPLES.resolve(name));
    List<MatchResult> words = Pattern.compile("[\\w.]+|\\S").matcher(clean).results().toList();
    var random = new Random(1);
    int tries = Integer.getInteger("slurmtwin.damage", 100);
    int refused = 0;
    for (int i = 0; i < tries; i++) {
      MatchResult word = words.get(random.nextInt(words.size()));
      String junk = JUNK.get(random.nextInt(JUNK.size()));
      String damaged =
          clean.substring(0, random.nextBoolean() ? word.start() : word.end())
              + junk
              + clean.substring(word.end());
      ConfigSet set;
      try {
        set = Generator.of(read(name, damaged)).all();
      } catch (InputException e) {
        assertThat(e.getMessage()).contains("= fix: ").doesNotContain("real-password");
        refused++;
        continue;
      }
      // Extra lines are the user's own, and are judged only when they are written.
      if (set.text("slurm.conf").contains("slurm.additional.config")) {
        continue;
      }
      assertThat(
              SlurmConf.reader().version(set.version()).parse(set.texts()).cluster().partitions())
          .as(damaged)
          .isNotEmpty();
    }
    assertThat(refused).isBetween(1, tries - 1);
  }

  private static CloudCluster read(String name, String text) throws IOException {
    if (name.contains("aws")) {
      return new ParallelClusterReader().read(name, text);
    }
    return name.contains("gcp")
        ? new BlueprintReader().read(name, text)
        : reader(name, text).read();
  }

  private static ClusterReader reader(String name, String text) throws IOException {
    var reader = new ClusterReader();
    Path template = EXAMPLES.resolve("template.txt");
    return switch (name) {
      case "template.txt" -> reader.template(name, text);
      case "status.json" -> reader.status(name, text);
      case "arrays.yaml" -> reader.arrays(name, text);
      case "autoscale.json" -> reader.template(template).config(name, text);
      case "parameters.json" -> reader.template(template).parameters(name, text);
      default -> reader.template(template).catalog(VmCatalog.builtIn().with(name, text));
    };
  }
}
