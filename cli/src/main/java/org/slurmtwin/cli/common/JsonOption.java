package org.slurmtwin.cli.common;

import picocli.CommandLine.Option;

/** For the commands that print either text or JSON. */
public final class JsonOption {
  enum Format {
    TEXT,
    /** azslurm's word for text. */
    TABLE,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
  private Format format = Format.TEXT;

  @Option(names = "--json", description = "The same as --format json.")
  private boolean json;

  public boolean isChosen() {
    return json || format == Format.JSON;
  }
}
