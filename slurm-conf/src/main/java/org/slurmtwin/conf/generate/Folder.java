package org.slurmtwin.conf.generate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;

/** A configuration folder as slurmctld would see it, now or with some files replaced. */
record Folder(Path path, SlurmVersion version) {
  private static final int MOST_FAULTS = 100;

  /** Stands in for slurm.conf where there are only the partitions. */
  private static final String STAND_IN =
      """
      ClusterName=cluster
      SlurmctldHost=controller
      SelectType=select/cons_tres
      GresTypes=gpu
      MaxNodeCount=65536
      Include %s
      """;

  static boolean meansNever(String suspendTime) {
    return suspendTime.matches("(?i)-\\d+|NONE|INFINITE");
  }

  boolean has(String name) {
    return Files.exists(path.resolve(name));
  }

  boolean scalesManually() {
    return has("slurm.conf")
        && current("azure.conf")
            .settings()
            .get("SuspendTime")
            .filter(Folder::meansNever)
            .isPresent();
  }

  /** Returns as much of the present cluster as can be read: it may be broken, or not there yet. */
  Cluster current(String partitionFile) {
    Sources disk = Sources.onDisk(path.resolve("slurm.conf"));
    return Config.read(
            has("slurm.conf")
                ? disk
                : disk.with(texts(Map.of("slurm.conf", STAND_IN.formatted(partitionFile)))),
            version)
        .cluster();
  }

  /**
   * Reads the partitions and gres.conf alone. Throws {@link InputException} if Slurm would stop.
   */
  Cluster partitionsIn(ConfigSet set) {
    Map<String, String> files = new LinkedHashMap<>(set.texts());
    files.put("slurm.conf", STAND_IN.formatted(set.partitionFile()));
    return accepted(Sources.inMemory(files), files.keySet());
  }

  /**
   * Reads the folder with some files replaced. Throws {@link InputException} if Slurm would stop.
   */
  Cluster with(Map<String, String> replaced) {
    Map<String, SourceText> texts = texts(replaced);
    return accepted(Sources.onDisk(path.resolve("slurm.conf")).with(texts), texts.keySet());
  }

  /** What stops slurmd or slurmdbd counts too, but only in the files that are ours. */
  private Cluster accepted(Sources sources, Set<String> ours) {
    Config config = Config.read(sources, version);
    Stream<Finding> fatal =
        config.findings().stream()
            .filter(Finding::isFatal)
            .filter(
                finding ->
                    finding.concernsCluster() || ours.contains(finding.span().source().name()));
    InputException.throwIfFatal(
        config.ordered(fatal).stream().limit(MOST_FAULTS).map(Finding::diagnostic).toList());
    return config.cluster();
  }

  private Map<String, SourceText> texts(Map<String, String> replaced) {
    Map<String, SourceText> texts = new LinkedHashMap<>();
    replaced.forEach(
        (name, text) ->
            aliases(path.resolve(name))
                .forEach(
                    alias -> texts.put(alias.toString(), SourceText.of(alias.toString(), text))));
    return texts;
  }

  /** An Include may name a file by its absolute path, or by where its link leads. */
  private static List<Path> aliases(Path file) {
    try {
      Path absolute = file.toAbsolutePath().normalize();
      return List.of(file.normalize(), absolute, Files.exists(file) ? file.toRealPath() : absolute);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
