package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generating again keeps what a person wrote, and still drops what is no longer generated. */
class OwnLinesTest {
  private static final String GENERATE =
      "generate --template examples/cyclecloud/template.txt -P DatabaseHost=db -o @etc -P DatabasePassword=";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "slurm.conf|MaxArraySize=5000 # für Jörg",
        "slurm.conf|SlurmctldHost=third",
        "slurm.conf|Prolog=/opt/mine",
        "azure.conf|NodeName=dgx[1-2] CPUs=64 \\~  RealMemory=9~~PartitionName=dgx Nodes=dgx[1-2]",
        "gres.conf|Nodename=dgx[1-2] Name=gpu Count=8 File=/dev/nvidia[0-7]",
        "cgroup.conf|ConstrainSwapSpace=yes",
        "accounting.conf|AccountingStorageEnforce=limits",
        "slurmdbd.conf|PurgeJobAfter=12month",
        "prolog.d/90-health.sh|logger checked",
        "sysusers.d/slurm.conf|u backup -"
      })
  void addedLinesStayThroughEveryRun(String name, String lines) throws IOException {
    String own = lines.replace('~', '\n') + "\n";
    for (boolean recorded : new boolean[] {true, false}) {
      generate("old", recorded);
      edit(name, text -> text + own);

      Cli run = Cli.runIn(folder, GENERATE + "new -P HpcNodes=3");

      assertThat(run.status()).as(run.err()).isZero();
      assertThat(read(name)).contains(own);
      assertThat(read("azure.conf")).containsOnlyOnce("PartitionName=hpc").contains("hpc-[1-3]");
      assertThat(read("slurm.conf"))
          .contains("SlurmctldHost=demo", "Prolog=/etc/slurm")
          .doesNotContain("lost");
      assertThat(read("slurmdbd.conf")).contains("StoragePass=new").doesNotContain("=old");
      assertThat(Cli.runIn(folder, GENERATE + "new -P HpcNodes=3").out()).contains("up to date");
      Files.move(folder.resolve("etc"), folder.resolve("done-" + recorded));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "slurm.conf, SuspendTime=300, SuspendTime=900, true",
    "slurm.conf, SlurmctldTimeout=30, SlurmctldTimeout=300, false",
    "cgroup.conf, ConstrainCores=yes, ConstrainCores=no, false",
    "azure.conf, MaxTime=INFINITE, MaxTime=60, false",
    "azure.conf, STATE=CLOUD, STATE=CLOUD Weight=5, true",
    "slurmdbd.conf, StoragePass=old, StoragePass=mine, true"
  })
  void aChangedLineStandsInPlaceOfTheGeneratedOne(
      String name, String from, String to, boolean recorded) throws IOException {
    generate("old", recorded);
    edit(name, text -> text.replace(from, to));
    long lines = settings(name).count();

    Cli run = Cli.runIn(folder, GENERATE + "s3cr3t");

    assertThat(run.err()).contains("own-line").doesNotContain("s3cr3t");
    assertThat(read(name)).contains(to);
    assertThat(settings(name)).hasSize((int) lines);
  }

  @Test
  void newNodesJoinThoseWhoseLineWasChanged() throws IOException {
    Cli.runIn(folder, GENERATE + "a -P HpcNodes=4");
    edit("azure.conf", text -> text.replace("hpc-[1-4] Feature=cloud", "hpc-[1-4] Feature=mine"));

    Cli.runIn(folder, GENERATE + "a -P HpcNodes=6");

    assertThat(read("azure.conf"))
        .contains("hpc-[1-4] Feature=mine", "hpc-[5-6] Feature=cloud", "hpc-[1-6] Default");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatIsNoLongerGeneratedGoes(boolean recorded) throws IOException {
    generate("old", recorded);
    Files.writeString(
        folder.resolve("a.yaml"), "name: demo\narrays: {new: {size: Standard_D8s_v3, count: 2}}");

    assertThat(Cli.runIn(folder, "generate --arrays @a.yaml -o @etc").err())
        .doesNotContain("own-line");
    assertThat(settings("azure.conf")).hasSize(2).allMatch(line -> line.contains("new"));
    assertThat(settings("gres.conf")).isEmpty();
    assertThat(settings("accounting.conf")).isEmpty();
    assertThat(read("slurm.conf")).doesNotContain("HealthCheck");
  }

  @Test
  void aConfigurationWrittenByHandStaysWholeAndInOrder() throws IOException {
    String own =
        "# Ours\r\nClusterName=lab\r\nSlurmctldHost=ctl\r\n\r\nNodeName=DEFAULT CPUs=8\r\nNodeName=n1\r\nInclude azure.conf\r\n";
    Files.writeString(Files.createDirectory(folder.resolve("etc")).resolve("slurm.conf"), own);

    assertThat(Cli.runIn(folder, GENERATE + "a").err()).doesNotContain("fatal");

    assertThat(read("slurm.conf"))
        .startsWith(own)
        .containsOnlyOnce("ClusterName")
        .containsOnlyOnce("SlurmctldHost")
        .containsOnlyOnce("azure.conf")
        .contains("ResumeProgram");
    assertThat(Cli.runIn(folder, GENERATE + "a").out()).contains("up to date");
  }

  /** Without the record of its lines, a file is as release 0.1 wrote it. */
  private void generate(String password, boolean recorded) throws IOException {
    assertThat(Cli.runIn(folder, GENERATE + password).status()).isZero();
    try (Stream<Path> all = Files.walk(folder.resolve("etc"))) {
      for (Path file : all.filter(path -> !recorded && Files.isRegularFile(path)).toList()) {
        edit(
            file.toString(),
            text ->
                text.replaceFirst("(?s)\n# Checksums.*", "")
                    .replace(
                        ". Lines that you add or change are kept.",
                        ": changes here are lost on the next run."));
      }
    }
  }

  private void edit(String name, UnaryOperator<String> change) throws IOException {
    Files.writeString(folder.resolve("etc").resolve(name), change.apply(read(name)), ISO_8859_1);
  }

  private Stream<String> settings(String name) throws IOException {
    return read(name).lines().filter(line -> !line.isEmpty() && !line.startsWith("#"));
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve("etc").resolve(name), ISO_8859_1);
  }
}
