package org.slurmtwin.cli.common;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.SlurmVersion;
import picocli.CommandLine.Option;

/** The option of every command that reads or writes a configuration. */
public final class SlurmVersionOption {
  @Option(
      names = "--slurm-version",
      paramLabel = "RELEASE",
      description = "The Slurm release, 22.05 to 26.05. Default: the newest.")
  private @Nullable SlurmVersion version;

  public Optional<SlurmVersion> given() {
    return Optional.ofNullable(version);
  }

  public SlurmVersion orNewest() {
    return given().orElse(SlurmVersion.NEWEST);
  }
}
