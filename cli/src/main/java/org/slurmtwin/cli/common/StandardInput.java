package org.slurmtwin.cli.common;

import java.io.InputStream;

/** Standard input, for commands to reach through {@code @ParentCommand}. */
public interface StandardInput {
  InputStream in();
}
