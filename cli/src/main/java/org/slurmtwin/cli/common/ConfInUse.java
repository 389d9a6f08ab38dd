package org.slurmtwin.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;

/**
 * The configuration that this machine runs on. Editing it can break every Slurm command at once, so
 * it takes --write, by whatever links its files are reached.
 */
public final class ConfInUse {
  public static final String UNWRITTEN = "Nothing is written, as this machine runs on these files";
  private static final List<String> FOLDERS = List.of("/etc/slurm", "/etc/slurm-llnl");

  private final List<Path> mainFiles = new ArrayList<>();

  public ConfInUse() {
    FOLDERS.forEach(folder -> mainFiles.add(Path.of(folder, "slurm.conf")));
    String named = System.getenv("SLURM_CONF");
    if (named != null && !named.isEmpty()) {
      mainFiles.add(Path.of(named).toAbsolutePath());
    }
    mainFiles.removeIf(file -> !Files.isRegularFile(file));
  }

  /** Whether any of these is slurm.conf or a file that Slurm reads with it. */
  public boolean hasAny(Collection<String> files) throws IOException {
    for (Path main : files.isEmpty() ? List.<Path>of() : mainFiles) {
      for (Path part : partsOf(main)) {
        for (String file : files) {
          if (isSame(part, Path.of(file))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether a folder is where slurm.conf is installed, and not just one with links to there. */
  public boolean isInstalledIn(Path folder) throws IOException {
    for (Path main : mainFiles) {
      if (isSame(main.resolveSibling("."), folder)
          || isSame(main.toRealPath().resolveSibling("."), folder)) {
        return true;
      }
    }
    return false;
  }

  private static List<Path> partsOf(Path main) {
    List<Path> parts = new ArrayList<>(List.of(main, main.resolveSibling("slurmdbd.conf")));
    try {
      Config.read(Sources.onDisk(main), SlurmVersion.NEWEST)
          .files()
          .forEach(file -> parts.add(Path.of(file.name())));
    } catch (InputException e) {
      // It cannot be read, so only its own name is known.
    }
    return parts;
  }

  /**
   * A hard link does not count: a file is replaced by renaming, which leaves its other names be.
   */
  private static boolean isSame(Path one, Path other) throws IOException {
    return Files.exists(one) && Files.exists(other) && one.toRealPath().equals(other.toRealPath());
  }
}
