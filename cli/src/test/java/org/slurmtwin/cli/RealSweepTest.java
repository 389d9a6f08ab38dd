package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.model.SlurmVersion;

/** A sweep as a job array on real Slurm, with one task killed in mid-run and requeued. */
final class RealSweepTest {
  private static final Map<SlurmVersion, String> SUITES =
      Map.of(SlurmVersion.V24_11, "trixie", SlurmVersion.V26_05, "forky");

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void aJobArrayMergesToTheSingleMachinesResult(RealSlurm slurm, @TempDir Path dir)
      throws Exception {
    assumeTrue(SUITES.containsKey(slurm.version()), "needs a slurmd that runs without cgroups");
    Path array = dir.resolve("array");
    Path single = dir.resolve("single");
    List<Object> sweep =
        List.of(
            "sweep",
            Cli.ROOT.toAbsolutePath().resolve("examples/what-if/scenario.yaml"),
            "--vary=spot.cpu=0..1:0.25",
            "--vary=SuspendTime=60,600",
            "--seeds=6");
    Cli.run(
        Iterables.toArray(
            Iterables.concat(sweep, List.of("--sbatch", "--shards=2", "-o", array)), Object.class));
    Cli.run(Iterables.toArray(Iterables.concat(sweep, List.of("-o", single)), Object.class));
    Files.write(
        dir.resolve("run.sh"),
        Resources.toByteArray(Resources.getResource(RealSweepTest.class, "run-array.sh")));

    var lab =
        new ProcessBuilder(
            Cli.ROOT.resolve("tools/lab/inlab").toString(),
            SUITES.get(slurm.version()),
            dir.toString(),
            "bash",
            "run.sh",
            array.toString());
    lab.environment().putAll(Map.of("LAB_S", "400", "LAB_BIND", String.join(" ", folders(dir))));
    Path log = dir.resolve("lab.log");
    int status = lab.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();

    assertThat(status).as(Files.readString(log)).isZero();
    Matcher again =
        Pattern.compile("new runs: (\\d+)")
            .matcher(Files.readString(array.resolve("parts/shard-1.log")));
    assertThat(again.find()).isTrue();
    int kept = Files.readAllLines(dir.resolve("before-the-kill.jsonl")).size();
    assertThat(kept).isBetween(1, 29);
    assertThat(Integer.parseInt(again.group(1))).isEqualTo(30 - kept);
    assertThat(Cli.run("merge", array).status()).isZero();
    for (String file : List.of("runs.csv", "report.html")) {
      assertThat(array.resolve(file)).hasSameBinaryContentAs(single.resolve(file));
    }
  }

  /** What the tasks need of this machine: Java with its settings, the class path and the files. */
  private static Set<String> folders(Path dir) throws IOException {
    Path java = Path.of(System.getProperty("java.home"));
    List<Path> folders =
        new ArrayList<>(
            List.of(
                java,
                java.resolve("conf/security/java.security")
                    .toRealPath()
                    .resolveSibling("..")
                    .normalize(),
                Cli.ROOT.toRealPath(),
                dir));
    for (String entry :
        Splitter.on(File.pathSeparator)
            .omitEmptyStrings()
            .split(System.getProperty("java.class.path"))) {
      if (!Path.of(entry).startsWith(Cli.ROOT.toRealPath())) {
        folders.add(Path.of(entry).getParent());
      }
    }
    return folders.stream().map(Path::toString).collect(Collectors.toCollection(TreeSet::new));
  }
}
