package org.slurmtwin.conf.edit;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.SlurmVersion;

/**
 * Edits a configuration in whichever file holds the line, and leaves comments and layout alone. It
 * is immutable, and works on text that Slurm would refuse. A key or value that the release would
 * not take, or a node or partition that does not exist, gives an {@link InputException}.
 *
 * <pre>{@code
 * ConfEditor.open(path).setNodes("n5", "RealMemory", "60000").removeNodes("n9").changes().write();
 * }</pre>
 */
public final class ConfEditor {
  private final Sources original;
  private final Sources sources;
  private final SlurmVersion version;

  /** Parsed on first use: a study edits the same texts for each variant, and takes only those. */
  private final Supplier<Config> config;

  private ConfEditor(Sources original, Sources sources, SlurmVersion version) {
    this.original = original;
    this.sources = sources;
    this.version = version;
    config = Suppliers.memoize(() -> Config.read(sources, version));
    if (sources.isOnDisk()) { // only parsing tells which files belong to it
      var unused = config.get();
    }
  }

  /** Takes a file, or the folder that holds slurm.conf. Nothing is written until you ask. */
  public static ConfEditor open(Path slurmConf) {
    return of(Sources.onDisk(slurmConf));
  }

  /** Takes texts by their file names, starting with {@code slurm.conf}. */
  public static ConfEditor of(Map<String, String> filesByName) {
    return of(Sources.inMemory(filesByName));
  }

  private static ConfEditor of(Sources sources) {
    var unused = sources.readMain();
    return new ConfEditor(sources, sources, SlurmVersion.NEWEST);
  }

  /**
   * Sets the release that includes are found and new values judged by; the default is the newest.
   */
  public ConfEditor version(SlurmVersion version) {
    return new ConfEditor(original, sources, version);
  }

  /** Returns the text of every file, changed or not, by name. */
  public Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    sources.known().forEach(file -> files.put(file.name(), file.text()));
    return files;
  }

  public FileChanges changes() {
    return FileChanges.between(original, sources);
  }

  @Internal
  public boolean hasFile(String name) {
    return sources.exists(sources.beside(name));
  }

  /** Returns the value of a global key that counts, as written. */
  public Optional<String> get(String key) {
    return new GlobalEdits(config.get()).get(key);
  }

  /** Changes a global key where it counts, or adds it to slurm.conf. */
  public ConfEditor set(String key, String value) {
    return apply(new GlobalEdits(config.get()).set(key, value));
  }

  /** Sets a key of {@code cgroup.conf} or {@code slurmdbd.conf}, creating the file if need be. */
  public ConfEditor setIn(String file, String key, String value) {
    return apply(new GlobalEdits(config.get()).setIn(file, key, value));
  }

  /** Removes every line that sets a global key. */
  public ConfEditor remove(String key) {
    return apply(new GlobalEdits(config.get()).remove(key));
  }

  /**
   * Adds an item to a global list, in place of one of the same name, as in {@code bf_window=2880};
   * or another line of a key that takes several, such as SlurmctldHost.
   */
  public ConfEditor addItem(String key, String item) {
    return apply(new GlobalEdits(config.get()).addItem(key, item));
  }

  public ConfEditor removeItem(String key, String item) {
    return apply(new GlobalEdits(config.get()).removeItem(key, item));
  }

  /** Returns a node's value as written, on its own line or on a DEFAULT line. */
  public Optional<String> getNode(String node, String key) {
    return new NodeEdits(config.get()).get(node, key);
  }

  /** Gives nodes a value. A line that also has other nodes is split, and DEFAULT is left alone. */
  public ConfEditor setNodes(String hostlist, String key, String value) {
    return apply(new NodeEdits(config.get()).set(hostlist, key, Optional.of(value)));
  }

  /** Takes a key off the nodes' own lines; an inherited value then shows again. */
  public ConfEditor unsetNodes(String hostlist, String key) {
    return apply(new NodeEdits(config.get()).set(hostlist, key, Optional.empty()));
  }

  /**
   * Adds a line below the last NodeName line, whose defaults it inherits.
   *
   * @param settings each {@code Key=Value}, with no quotes or escapes
   */
  public ConfEditor addNodes(String hostlist, String... settings) {
    return apply(new NodeEdits(config.get()).add(hostlist, List.of(settings)));
  }

  /** Removes nodes, also from partitions, sets, DownNodes, exclusions, gres.conf and topologies. */
  public ConfEditor removeNodes(String hostlist) {
    return apply(new NodeEdits(config.get()).remove(hostlist));
  }

  /** Returns a partition's value as written, on its own line or on a DEFAULT line. */
  public Optional<String> getPartition(String partition, String key) {
    return new PartitionEdits(config.get()).get(partition, key);
  }

  /** Gives a partition a value on its own line. {@code Default=YES} takes that from the others. */
  public ConfEditor setPartition(String partition, String key, String value) {
    return apply(new PartitionEdits(config.get()).set(partition, key, Optional.of(value)));
  }

  /** Adds a line below the last PartitionName line, whose defaults it inherits. */
  public ConfEditor addPartition(String name, String... settings) {
    return apply(new PartitionEdits(config.get()).add(name, List.of(settings)));
  }

  /** Removes a partition, also from SuspendExcParts and from others' Alternate. */
  public ConfEditor removePartition(String name) {
    return apply(new PartitionEdits(config.get()).remove(name));
  }

  private ConfEditor apply(List<TextEdit> edits) {
    return new ConfEditor(original, sources.with(TextEdit.apply(edits)), version);
  }
}
