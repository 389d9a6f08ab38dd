package org.slurmtwin.conf.resolve;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.FileLoader;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;

/**
 * A configuration as one release reads it, with the place of everything in it.
 *
 * @param files every file that was read, slurm.conf first
 * @param lines those of slurm.conf and its includes, in the order read
 * @param records the lines that define something, DEFAULT lines among them
 * @param topologies fitted to the nodes, the cluster's default first
 * @param whole false if a file could not be read, so that things may seem absent that are not
 */
public record Config(
    Sources sources,
    List<ConfFile> files,
    List<Line> lines,
    Globals globals,
    Map<Section, List<Entry>> records,
    Nodes nodes,
    List<PartitionLine> partitions,
    Optional<GresFile> gres,
    Optional<Globals> cgroup,
    Optional<Globals> dbd,
    List<TopologyDraft> topologies,
    Cluster cluster,
    boolean whole,
    List<Finding> findings) {

  /** Throws {@link InputException} only if there is no main file to read. */
  public static Config read(Sources sources, SlurmVersion version) {
    return read(sources, version, Map.of());
  }

  /** Reads as if the overrides stood at the end of slurm.conf. */
  public static Config read(Sources sources, SlurmVersion version, Map<String, String> overrides) {
    return new Resolver(sources, version).resolve(overrides);
  }

  public SlurmVersion version() {
    return cluster.version();
  }

  /** The global keys. */
  public Fields fields() {
    return globals.fields();
  }

  public List<Entry> entries(Section section) {
    return records.getOrDefault(section, List.of());
  }

  public ConfFile mainFile() {
    return files.get(0);
  }

  /** Returns the span that stands for slurm.conf as a whole. */
  public Span mainSpan() {
    return mainFile().source().span(0, 0);
  }

  /** Returns where a global key is set, or else slurm.conf as a whole. */
  public Span spanOf(String key) {
    return fields().get(key).map(Setting::span).orElseGet(this::mainSpan);
  }

  /** Returns the lines of any file and of those that it includes, whether Slurm reads it or not. */
  public List<Line> linesOf(SourceText file) {
    return new FileLoader(sources, new Findings(version())).lines(file);
  }

  /** Visits the global settings, and those of each line where they are written. */
  public void forEachSetting(Consumer<Setting> visitor) {
    fields().all().forEach(visitor);
    records.values().forEach(all -> all.forEach(entry -> entry.fields().own().forEach(visitor)));
  }

  /** Returns the edit that adds an item to a global list, or a line that sets the key to it. */
  public TextEdit addingItem(String key, String item) {
    return fields()
        .get(key)
        .map(Setting::pair)
        .filter(pair -> pair.is(key))
        .map(list -> list.withValue(list.value().isEmpty() ? item : list.value() + "," + item))
        .orElseGet(() -> addingGlobal(key + "=" + Pair.written(item)));
  }

  /** Returns the edit that adds a line to slurm.conf, below its last global key. */
  public TextEdit addingGlobal(String text) {
    return Lists.reverse(mainFile().lines()).stream()
        .filter(line -> !line.pairs().isEmpty() && !line.isInclude())
        .filter(line -> Section.openedBy(line.head().key()) == Section.GLOBAL)
        .findFirst()
        .map(line -> line.lineAfter(text))
        .orElseGet(() -> mainFile().append(text));
  }

  /** Returns findings in the order of files and lines, without those that say the same. */
  public List<Finding> ordered(Stream<Finding> some) {
    Map<String, Integer> rank = new HashMap<>();
    files.forEach(file -> rank.put(file.name(), rank.size()));
    Set<List<Object>> seen = new HashSet<>();
    return some.filter(finding -> seen.add(finding.identity()))
        .sorted(
            Comparator.<Finding>comparingInt(
                    finding -> rank.getOrDefault(finding.span().source().name(), -1))
                .thenComparingInt(finding -> finding.span().start()))
        .toList();
  }
}
