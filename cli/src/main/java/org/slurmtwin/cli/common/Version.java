package org.slurmtwin.cli.common;

import java.util.Objects;
import picocli.CommandLine;

/** The release, as the jar's manifest gives it. */
public final class Version implements CommandLine.IVersionProvider {
  @Override
  public String[] getVersion() {
    String version = Version.class.getPackage().getImplementationVersion();
    return new String[] {"slurmtwin " + Objects.requireNonNullElse(version, "(unpackaged)")};
  }
}
