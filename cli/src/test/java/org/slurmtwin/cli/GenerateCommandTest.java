package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.cli.PartitionsCommandTest.EXAMPLES;
import static org.slurmtwin.cli.PartitionsCommandTest.TEMPLATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.model.cyclecloud.SlurmOption;

class GenerateCommandTest {
  private static final String PARAMETERS = "--parameters=" + EXAMPLES.resolve("parameters.json");

  @TempDir Path dir;

  private Cli generate(String... more) {
    return Cli.run(
        Stream.concat(Stream.of("generate", "--template", TEMPLATE, "-o", dir), Stream.of(more))
            .toArray());
  }

  private String mode(String file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(dir.resolve(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      slurm.resume_timeout=900 | slurm.conf | ResumeTimeout=900
      slurm.suspend_timeout=90 | slurm.conf | SuspendTimeout=90
      slurm.suspend_time=-1 | azure.conf | STATE=FUTURE
      slurm.additional.config=suspendtime = -1 | azure.conf | STATE=FUTURE
      slurm.launch_parameters=a,b | slurm.conf | LaunchParameters=a,b
      slurm.version=22.05.8 | slurm.conf | PrivateData=cloud
      slurm.max_node_count=10 | slurm.conf | MaxNodeCount=68
      slurm.keep_alive=demo-hpc-[1-2] | keep_alive.conf | SuspendExcNodes=demo-hpc-[1-2]
      slurm.enable_healthchecks=TRUE | slurm.conf | HealthCheckInterval=120
      slurm.ha_enabled=true | slurm.conf | SlurmctldHost=demo-scheduler-ha-1
      slurm.controllers=a(10.0.0.4),b | slurmdbd.conf | DbdBackupHost=b
      slurm.controllers=a,b(10.0.0.5) | accounting.conf | AccountingStorageBackupHost=10.0.0.5
      slurm.auth=auth/slurm | slurm.conf | CredType=cred/slurm
      slurm.auth=slurm | slurmdbd.conf | AuthType=auth/slurm
      slurm.configless=true | default/sackd | "--conf-server demo-scheduler:6817,demo-scheduler-ha-1:6817"
      slurm.state_dir=/state | slurmdbd.conf | jwt_key=/state/jwt_hs256.key
      slurm.accounting.url=db:3307 | slurmdbd.conf | StoragePort=3307
      slurm.accounting.storageloc=jobs | slurmdbd.conf | StorageLoc=jobs
      slurm.accounting.password=a b#c | slurmdbd.conf | StoragePass="a b\\#c"
      slurm.accounting.certificate_url=https://example.com/ca.pem | slurmdbd.conf | SSL_CA=/etc/slurm/AzureCA.pem
      slurm.user.name=sched | slurm.conf | SlurmUser=sched
      munge.user.gid=990 | sysusers.d/slurm.conf | u munge 11101:990
      """)
  void honoursAnOption(String option, String file, String text) {
    Cli run = generate(PARAMETERS, "--option", option);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(dir.resolve(file)).content().contains(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --option=slurm.auth=slurm --slurm-version=23.02 | has no auth/slurm
      --option=slurm.use_client_ids=true | only with auth/slurm
      --option=munge.user.uid=11100 | both have the id 11100
      -PDatabaseHost=db | slurm.accounting.password is not set
      -PExtraConfig=NoSuchKey=1 | would refuse the result
      -PExtraConfig=SuspendTime=60 --manual | manual scaling forbids
      -PHpcNode=3 | did you mean HpcNodes?
      """)
  void refusesAndWritesNothing(String options, String cause) {
    Cli run = generate(options.split(" "));

    assertThat(run.err()).contains(cause);
    assertThat(run.status()).isOne();
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void thePasswordIsOnlyEverInPrivateFiles() throws IOException {
    Cli first = generate(PARAMETERS);
    Files.setPosixFilePermissions(
        dir.resolve("slurmdbd.conf"), PosixFilePermissions.fromString("rw-r--r--"));
    Cli second = generate(PARAMETERS);

    assertThat(first + " " + second).doesNotContain("not-a-real-password");
    try (Stream<Path> files = Files.walk(dir)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file).contains("not-a-real-password"))
            .isEqualTo(file.endsWith("slurmdbd.conf"));
      }
    }
    assertThat(List.of(mode("slurmdbd.conf"), mode("backups/1/slurmdbd.conf")))
        .containsOnly("rw-------");
  }

  @Test
  void keepsTheSitesFilesAndNamesWhatChanges() throws IOException {
    generate(PARAMETERS);
    Files.writeString(dir.resolve("keep_alive.conf"), "SuspendExcNodes=demo-htc-1\n");

    Cli run = generate("-PExtraConfig=SlurmctldParameters=enable_configless");

    assertThat(dir.resolve("keep_alive.conf")).hasContent("SuspendExcNodes=demo-htc-1");
    assertThat(run.out())
        .contains("~ SlurmctldHost demo-scheduler,demo-scheduler-ha-1 -> demo-scheduler");
    assertThat(run.err())
        .contains("drops idle_on_node_suspend", "50-imex.sh is no longer generated");
    assertThat(dir.resolve("slurm.conf")).content().containsOnlyOnce("SlurmctldParameters");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theImexScriptsActOnlyOnTheirOwnNodes(@TempDir Path host) throws Exception {
    generate(PARAMETERS);
    Files.writeString(host.resolve("config.cfg"), "SERVER_PORT=1\nLOG_LEVEL=4\n");
    Map<String, String> stubs =
        Map.of(
            "systemctl", "echo $1 >>$IMEX_DIR/calls",
            "sinfo", "printf '10.0.0.10 \\n10.0.0.9 \\n10.0.0.9 \\n'",
            "getent", "echo $2 STREAM");
    for (var stub : stubs.entrySet()) {
      Files.writeString(host.resolve(stub.getKey()), "#!/bin/sh\n" + stub.getValue())
          .toFile()
          .setExecutable(true);
    }

    runScript("prolog", "demo-hpc-1", host);
    runScript("prolog", "demo-gpu-2-1", host);
    assertThat(host.resolve("calls")).doesNotExist();

    runScript("prolog", "demo-gpu-2", host);
    assertThat(host.resolve("nodes_config.cfg")).hasContent("10.0.0.9\n10.0.0.10");
    assertThat(host.resolve("config.cfg"))
        .content()
        .containsOnlyOnce("SERVER_PORT")
        .contains("=50000", "LOG_LEVEL=4");

    runScript("epilog", "demo-gpu-2", host);
    assertThat(host.resolve("nodes_config.cfg")).isEmptyFile();
    assertThat(host.resolve("calls")).hasContent("stop\nstart\nstop");
  }

  private void runScript(String stage, String node, Path host) throws Exception {
    var script =
        new ProcessBuilder(dir.resolve(stage + ".d/50-imex.sh").toString())
            .redirectErrorStream(true);
    script
        .environment()
        .putAll(
            Map.of(
                "PATH",
                host.toString(),
                "IMEX_DIR",
                host.toString(),
                "SLURMD_NODENAME",
                node,
                "SLURM_JOB_NODELIST",
                node));
    Process process = script.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
  }

  @Test
  void theManualListsEveryOption() throws IOException {
    assertThat(Files.readString(Cli.ROOT.resolve("docs/generate.md")))
        .contains(
            Arrays.stream(SlurmOption.values()).map(option -> "`" + option.key() + "`").toList());
  }
}
