package org.slurmtwin.conf.generate;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.conf.topology.TopologyWriter;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;

/**
 * Generated files, by their names below Slurm's configuration folder.
 *
 * @param version the release that they are for
 */
public record ConfigSet(
    Map<String, ConfigFile> files, SlurmVersion version, List<Diagnostic> warnings) {
  public ConfigSet {
    files = ImmutableMap.copyOf(files);
    warnings = List.copyOf(warnings);
  }

  public String text(String name) {
    return requireNonNull(files.get(name), name).text();
  }

  /** In a set from {@link Generator#partitions}, the file that declares nodes and partitions. */
  @Internal
  public String partitionFile() {
    return files.keySet().iterator().next();
  }

  /** Returns the texts by name, as {@code SlurmConf.reader().parse} takes them. */
  public Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    files.forEach((name, file) -> texts.put(name, file.text()));
    return Collections.unmodifiableMap(texts);
  }

  /**
   * Returns these files with a topology.conf, and the line of slurm.conf that turns it on.
   *
   * @throws InputException if the release would refuse the topology
   */
  public ConfigSet withTopology(Topology topology) {
    checkState(
        files.containsKey("slurm.conf"),
        "a topology needs the whole configuration, and not just its partitions");
    Map<String, ConfigFile> changed = new LinkedHashMap<>(files);
    Map<String, String> edited =
        ConfEditor.of(texts()).version(version).set("TopologyPlugin", topology.plugin()).files();
    changed.replaceAll(
        (name, file) -> new ConfigFile(edited.getOrDefault(name, file.text()), file.kind()));
    changed.put(
        "topology.conf",
        Text.generated("Says which nodes are near each other.")
            .line(TopologyWriter.conf(topology, version).strip())
            .plain());
    return new ConfigSet(changed, version, warnings);
  }

  /**
   * Works out what writing these files into a folder would change, and touches nothing. Throws
   * {@link InputException} if slurmctld would refuse the result.
   */
  public Update planFor(Path folder) throws IOException {
    return new Update(this, folder);
  }
}
