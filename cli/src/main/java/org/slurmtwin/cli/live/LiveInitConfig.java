package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.live.cloud.internal.InitialConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "initconfig",
    sortOptions = false,
    description = "Print a first autoscale.json for CycleCloud, with which nothing is changed yet.",
    footer = {
      "%nExample:",
      "  slurmtwin live initconfig --cluster-name demo --url https://cc:9443 \\",
      "    --username ops --password-file cc.password --config-dir /sched/demo"
    })
final class LiveInitConfig implements Callable<Integer> {
  private static final String FOR_AZSLURM = "Only written down, for azslurm.";

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--cluster-name",
      paramLabel = "NAME",
      required = true,
      description = "As CycleCloud has it.")
  private String cluster = "";

  @Option(
      names = "--url",
      paramLabel = "URL",
      required = true,
      description = "CycleCloud's address.")
  private String url = "";

  @Option(
      names = "--username",
      paramLabel = "NAME",
      required = true,
      description = "A user of CycleCloud's.")
  private String user = "";

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Where the password is kept.")
  private @Nullable Path passwordFile;

  @Option(
      names = "--password",
      paramLabel = "TEXT",
      description = "The password itself. It is never printed, so this needs -o.")
  private @Nullable String password;

  @Option(
      names = "--config-dir",
      paramLabel = "DIR",
      required = true,
      description = "The folder that the controllers share.")
  private String folder = "";

  @Option(
      names = "--default-resource",
      paramLabel = "JSON",
      description = "An entry of default_resources. May be repeated.")
  private List<String> resources = new ArrayList<>();

  @Option(
      names = "--azslurmd-sleep-time",
      paramLabel = "SECONDS",
      description = "Between the daemon's passes. Default: 15.")
  private int period = 15;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write a new file that only you can read.")
  private @Nullable Path file;

  @Option(names = "--log-config", paramLabel = "FILE", description = FOR_AZSLURM)
  private @Nullable String logConfig;

  @Option(names = "--lock-file", paramLabel = "FILE", description = FOR_AZSLURM)
  private @Nullable String lockFile;

  @Option(names = "--idle-timeout", paramLabel = "SECONDS", description = FOR_AZSLURM)
  private int idleTimeout = 300;

  @Option(names = "--boot-timeout", paramLabel = "SECONDS", description = FOR_AZSLURM)
  private int bootTimeout = 1800;

  @Option(names = "--disable-default-resources", description = FOR_AZSLURM)
  private boolean noDefaultResources;

  @Option(names = "--accounting-subscription-id", paramLabel = "ID", description = FOR_AZSLURM)
  private @Nullable String subscription;

  @Option(names = "--cost-cache-root", paramLabel = "DIR", description = FOR_AZSLURM)
  private @Nullable String costCache;

  @Override
  public Integer call() throws IOException {

    if (password != null && file == null) {
      throw new ParameterException(
          spec.commandLine(), "a password is never printed: give -o FILE, or --password-file");
    } else if (file != null && Files.exists(file)) {
      throw new FileAlreadyExistsException(file.toString());
    }
    String json =
        new InitialConfig()
            .set("cluster_name", cluster)
            .set("url", url)
            .set("username", user)
            .set("password", password)
            .set("config_dir", folder)
            .resources(resources)
            .set("disable_default_resources", noDefaultResources)
            .set("idle_timeout", idleTimeout)
            .set("boot_timeout", bootTimeout)
            .set("lock_file", lockFile)
            .set("logging.config_file", logConfig)
            .set("accounting.subscription_id", subscription)
            .set("cost.cache_root", costCache)
            .set("azslurmd.sleep_time", period)
            .set("slurmtwin.act", false)
            .set(
                "slurmtwin.password_file",
                passwordFile == null ? null : passwordFile.toAbsolutePath())
            .json();
    if (file == null) {
      spec.commandLine().getOut().print(json);
    } else {
      LiveQueries.writePrivately(file, json);
    }
    return 0;
  }
}
