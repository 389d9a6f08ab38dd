package org.slurmtwin.cli.live;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.live.host.internal.KeyFile;
import org.slurmtwin.live.scaling.internal.ActionLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "keys",
    description =
        "Make slurm.key and the JWT key if they are missing, fix their owner and mode, and verify them. A key's content is never replaced.",
    footer = {
      "%nExample:",
      "  slurmtwin live keys --slurm-key /etc/slurm/slurm.key \\",
      "    --jwt-key /var/spool/slurmctld/jwt_hs256.key"
    })
final class LiveKeys implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveScalingOptions.DryRun dry = new LiveScalingOptions.DryRun();

  @Option(
      names = "--slurm-key",
      paramLabel = "FILE",
      description = "The key of auth/slurm, beside slurm.conf.")
  private @Nullable Path slurmKey;

  @Option(names = "--jwt-key", paramLabel = "FILE", description = "The key of auth/jwt.")
  private @Nullable Path jwtKey;

  @Option(names = "--owner", paramLabel = "USER", description = "SlurmUser. Default: slurm.")
  private String owner = "slurm";

  @Option(names = "--verify", description = "Change nothing, and exit 1 unless the keys are good.")
  private boolean verify;

  @Override
  public Integer call() throws IOException {
    List<KeyFile> keys = new ArrayList<>();
    try {
      checkArgument(slurmKey != null || jwtKey != null, "give --slurm-key, --jwt-key or both");
      if (slurmKey != null) {
        keys.add(KeyFile.of(slurmKey, KeyFile.SLURM_KEY_BYTES, owner));
      }
      if (jwtKey != null) {
        keys.add(KeyFile.of(jwtKey, KeyFile.JWT_KEY_BYTES, owner));
      }
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage());
    }
    ActionLog log = dry.log(spec, spec.commandLine().getOut());
    if (slurmKey != null && Files.exists(slurmKey.resolveSibling("slurm.jwks"))) {
      log.warn(
          "Slurm uses the slurm.jwks beside " + slurmKey + " instead, which is not checked here");
    }
    return LiveScalingOptions.status(
        () -> {
          for (KeyFile key : keys) {
            if (!verify) {
              key.ensure(log, Duration.ofSeconds(1));
            }
            Optional<String> fault = key.fault();
            if (fault.isEmpty()) {
              spec.commandLine()
                  .getOut()
                  .println(key.file() + " is good; its SHA-256 begins " + key.fingerprint());
            } else if (verify || !dry.on) {
              log.fail(key.file() + " " + fault.get());
            }
          }
          return !log.hasFailed();
        });
  }
}
