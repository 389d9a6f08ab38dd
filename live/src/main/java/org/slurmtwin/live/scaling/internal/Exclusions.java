package org.slurmtwin.live.scaling.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.power.SuspendExclusions;

/**
 * The controller's suspend exclusions, and the file that carries SuspendExcNodes over its restart.
 */
final class Exclusions {
  static final String KEY = SuspendExclusions.NODES;

  private static final Pattern SETTING =
      Pattern.compile("(?im)^[ \\t]*" + KEY + "[ \\t]*=[ \\t]*([^\\s#]*)[ \\t]*\\R?");

  private Exclusions() {}

  static SuspendExclusions read(
      List<NodeStatus> nodes, Map<String, String> slurmConfig, ActionLog log) {
    return new SuspendExclusions(
        key -> text(slurmConfig, key),
        new LiveNodeDirectory(nodes, slurmConfig, log),
        fault -> log.warn(KEY + " is ignored, as Slurm ignores it: " + fault));
  }

  static String text(Map<String, String> slurmConfig) {
    return text(slurmConfig, KEY);
  }

  private static String text(Map<String, String> slurmConfig, String key) {
    return slurmConfig.getOrDefault(key, "").replace("(null)", "").strip();
  }

  /** Copies the controller's list to the file, if there is one. Its other lines stay. */
  static void keep(AutoscaleConfig config, Map<String, String> slurmConfig, ActionLog log) {
    Path file = config.keepAliveConf().orElse(null);
    if (file == null || log.isDry()) {
      return;
    }
    String nodes = text(slurmConfig);
    try {
      boolean exists = Files.exists(file);
      String old =
          exists ? Files.readString(file) : "# slurmtwin copies the controller's list here.\n";
      String saved =
          SETTING
              .matcher(old)
              .results()
              .map(line -> line.group(1))
              .reduce("", (first, last) -> last);
      if (exists && saved.equals(nodes)) {
        return;
      }
      String others = SETTING.matcher(old).replaceAll("");
      String wanted =
          others
              + (others.isEmpty() || others.endsWith("\n") ? "" : "\n")
              + (nodes.isEmpty() ? "" : KEY + "=" + nodes + "\n");
      if (exists && !Files.isWritable(requireNonNull(file.toRealPath().getParent()))) {
        Files.writeString(file, wanted); // azslurm gives SlurmUser this file, in a folder of root's
      } else {
        AtomicFiles.edit(file, wanted);
      }
    } catch (IOException e) {
      log.fail(KEY + " cannot be saved: " + Texts.cause(e));
    }
  }
}
