package org.slurmtwin.live.scaling.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.Hostlist;

/** SuspendExcNodes, and the file that carries it over a restart of slurmctld. */
final class Exclusions {
  static final String KEY = "SuspendExcNodes";

  private Exclusions() {}

  static String text(Map<String, String> slurmConfig) {
    return slurmConfig.getOrDefault(KEY, "").replace("(null)", "").strip();
  }

  /** Returns every node that is listed, with a count or without. */
  static Set<String> nodes(Map<String, String> slurmConfig) {
    try {
      return new HashSet<>(Hostlist.parse(text(slurmConfig).replaceAll(":\\d+", "")).names());
    } catch (IllegalArgumentException e) {
      return Set.of(); // the controller ignores such a list too
    }
  }

  /** Copies the controller's list to the file, if there is one and it says something else. */
  static void keep(AutoscaleConfig config, Map<String, String> slurmConfig, Journal journal) {
    Optional<Path> file = config.keepAliveConf();
    String nodes = text(slurmConfig);
    String wanted =
        "# slurmtwin copies the controller's list here.\n"
            + (nodes.isEmpty() ? "" : KEY + "=" + nodes + "\n");
    try {
      if (file.isPresent()
          && !journal.isDry()
          && !(Files.exists(file.get()) && Files.readString(file.get()).equals(wanted))) {
        AtomicFiles.write(file.get(), wanted);
      }
    } catch (IOException e) {
      journal.fail(KEY + " cannot be saved: " + Texts.cause(e));
    }
  }
}
