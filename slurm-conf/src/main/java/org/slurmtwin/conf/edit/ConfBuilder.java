package org.slurmtwin.conf.edit;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;

/**
 * Writes a configuration from nothing. Settings are given as {@code "Key=Value"}, with no quotes or
 * escapes, and each is checked as it is added.
 *
 * <pre>{@code
 * Map<String, String> files =
 *     new ConfBuilder("lab", SlurmVersion.NEWEST)
 *         .controller("ctl")
 *         .nodes("n[1-4]", "CPUs=8", "RealMemory=30000")
 *         .partition("main", "Nodes=ALL", "Default=YES")
 *         .build();
 * }</pre>
 */
public final class ConfBuilder {
  private final SlurmVersion version;
  private final Map<String, String> globals = new LinkedHashMap<>();
  private final Map<Section, List<String>> lines = new EnumMap<>(Section.class);

  public ConfBuilder(String clusterName, SlurmVersion version) {
    this.version = version;
    set("ClusterName", clusterName);
  }

  /** Adds {@code name} or {@code name(address)}; the first is the primary. */
  public ConfBuilder controller(String host) {
    globals.put(
        "SlurmctldHost " + host, NewLines.pair(Section.GLOBAL, "SlurmctldHost", host, version));
    return this;
  }

  /** Sets a global key, in place of any earlier value. */
  public ConfBuilder set(String key, String value) {
    globals.put(Ascii.toLowerCase(key), NewLines.pair(Section.GLOBAL, key, value, version));
    return this;
  }

  public ConfBuilder nodes(String hostlist, String... settings) {
    return add(Section.NODE, "NodeName", hostlist, settings);
  }

  public ConfBuilder partition(String name, String... settings) {
    return add(Section.PARTITION, "PartitionName", name, settings);
  }

  /** Adds a line to gres.conf. */
  public ConfBuilder devices(String hostlist, String... settings) {
    return add(Section.GRES, "NodeName", hostlist, settings);
  }

  /** Adds a switch to topology.conf, and turns topology/tree on. */
  public ConfBuilder treeSwitch(String name, String... settings) {
    return set("TopologyPlugin", "topology/tree").add(Section.SWITCH, "SwitchName", name, settings);
  }

  private ConfBuilder add(Section section, String head, String name, String... settings) {
    String line = NewLines.of(head, name, section, List.of(settings), version);
    lines.computeIfAbsent(section, unused -> new ArrayList<>()).add(line);
    return this;
  }

  /**
   * Returns each file's text by its name.
   *
   * @throws InputException if slurmctld would not start on them
   */
  public Map<String, String> build() {
    var main = new StringBuilder(String.join("\n", globals.values())).append('\n');
    for (Section section : List.of(Section.NODE, Section.NODE_SET, Section.PARTITION)) {
      text(section).ifPresent(text -> main.append('\n').append(text));
    }
    Map<String, String> files = new LinkedHashMap<>(Map.of("slurm.conf", main.toString()));
    text(Section.GRES).ifPresent(text -> files.put("gres.conf", text));
    text(Section.SWITCH).ifPresent(text -> files.put("topology.conf", text));
    List<Finding> findings = Config.read(Sources.inMemory(files), version).findings();
    InputException.throwIfFatal(findings.stream().map(Finding::diagnostic).toList());
    return files;
  }

  private Optional<String> text(Section section) {
    return Optional.ofNullable(lines.get(section)).map(all -> String.join("\n", all) + "\n");
  }
}
