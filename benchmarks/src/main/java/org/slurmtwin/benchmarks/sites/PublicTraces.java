package org.slurmtwin.benchmarks.sites;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Other people's job traces, which are not in the repository. CONTRIBUTING.md has their sources.
 */
public final class PublicTraces {
  static final String VARIABLE = "SLURMTWIN_DATA";

  private PublicTraces() {}

  static Path kth() {
    return find("swf/KTH-SP2-1996-2.1-cln.swf.gz");
  }

  public static Path curie() {
    return find("swf/CEA-Curie-2011-2.1-cln.swf.gz");
  }

  static Path find(String name) {
    String folder = System.getenv(VARIABLE);
    checkArgument(
        folder != null && Files.exists(Path.of(folder, "traces", name)),
        "set %s to a folder that holds traces/%s; CONTRIBUTING.md says where to get it",
        VARIABLE,
        name);
    return Path.of(folder, "traces", name).toAbsolutePath();
  }
}
