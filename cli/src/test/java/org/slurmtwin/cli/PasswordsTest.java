package org.slurmtwin.cli;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value that a template types as a password, under a name that does not give it away. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class PasswordsTest {
  private static final String GIVEN = " --template @t.txt -P DatabaseHost=db -P Login=S3cr3t";
  private static final String JOBS = " --jobs @jobs.csv";

  @TempDir Path folder;

  @Test
  void aLoginInAUrlIsNotRecorded() {
    Path scenario = Cli.ROOT.resolve("examples/cloud-burst/scenario.yaml");

    Cli.run(
        "simulate",
        scenario,
        "--set",
        "JobCompLoc=https://me:S3cr3t@db",
        "--seed",
        "7",
        "-o",
        folder);

    assertThat(folder.resolve("command.json"))
        .content()
        .contains("--seed=7")
        .doesNotContain("S3cr3t");
  }

  @ParameterizedTest
  @CsvSource({
    "generate" + GIVEN + " -o @out, password-left-out",
    "partitions --explain" + GIVEN + ", hpc",
    "simulate" + GIVEN + JOBS + " -o @out, completed",
    "simulate @s.yaml -o @out, completed",
    "sweep" + GIVEN + JOBS + " --vary SuspendTime=60 -o @out, SuspendTime",
    "sweep" + GIVEN + JOBS + " --vary SuspendTime=60 --sbatch -o @out, Login is a password",
    "sweep --template @t.txt --option slurm.accounting.password=S3cr3t"
        + JOBS
        + " --vary SuspendTime=60 --sbatch -o @out, is a password",
    "sweep @s.yaml --vary SuspendTime=60 --sbatch -o @out, Wrote a job array",
    "sweep @s.yaml --vary param.Login=S3cr3t --sbatch -o @out, Login is a password",
    "compare @s.yaml param.Login=S3cr3t -o @out, Login is a password",
    "compare @s.yaml param.HpcNodes=2 --seeds 1 -o @out, HpcNodes",
    "stress @s.yaml --goal jobs<1 --trials 2 -o @out, Replay"
  })
  void reachesNoOutputThatOthersCanRead(String command, String said) throws IOException {
    Files.writeString(
        folder.resolve("t.txt"),
        Files.readString(Cli.ROOT.resolve("examples/cyclecloud/template.txt"))
            .replace("DatabasePassword", "Login")
            .replace(
                "[[parameter ExtraConfig]]",
                "[[parameter ExtraConfig]]\nDefaultValue = ${strcat(\"JobCompPass=\", Login)}\n[[parameter Unused]]"));
    Files.writeString(folder.resolve("jobs.csv"), "submit,runtime\n0,60\n");
    Files.writeString(
        folder.resolve("s.yaml"),
        "template: t.txt\nparameters: {DatabaseHost: db, Login: S3cr3t}\njobs: jobs.csv\ncloud: {eviction_rate: 0}\n");

    Cli run = Cli.runIn(folder, command);

    assertThat(run.out() + run.err()).contains(said).doesNotContain("S3cr3t");
    try (Stream<Path> all = Files.walk(Files.createDirectories(folder.resolve("out")))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file).contains("S3cr3t")) {
          assertThat(Files.getPosixFilePermissions(file))
              .as("%s", file)
              .doesNotContain(GROUP_READ, OTHERS_READ);
        }
      }
    }
  }
}
