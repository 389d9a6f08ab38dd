package org.slurmtwin.conf.syntax;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** The files of one configuration, on disk or in memory. Immutable; each file is read once. */
public final class Sources {

  private final Path main;
  private final boolean onDisk;
  private final Map<String, SourceText> known;

  private Sources(Path main, boolean onDisk, Map<String, SourceText> known) {
    this.main = main;
    this.onDisk = onDisk;
    this.known = known;
  }

  /** Takes the main file, or the folder that holds it as slurm.conf. */
  public static Sources onDisk(Path slurmConf) {
    Path main = Files.isDirectory(slurmConf) ? slurmConf.resolve("slurm.conf") : slurmConf;
    return new Sources(main, true, new HashMap<>());
  }

  /** Takes texts by their names, which are relative to slurm.conf's folder or absolute. */
  public static Sources inMemory(Map<String, String> filesByName) {
    Map<String, SourceText> known = new HashMap<>();
    filesByName.forEach((name, text) -> known.put(name, SourceText.of(name, text)));
    return new Sources(Path.of("slurm.conf"), false, known);
  }

  /** Returns these sources with some files, named as {@link SourceText#name} has it, changed. */
  public synchronized Sources with(Map<String, SourceText> changed) {
    Map<String, SourceText> all = new HashMap<>(known);
    all.putAll(changed);
    return new Sources(main, onDisk, all);
  }

  public boolean isOnDisk() {
    return onDisk;
  }

  /** Returns the files that were given, read or changed, in the order of their names. */
  public synchronized List<SourceText> known() {
    return List.copyOf(new TreeMap<>(known).values());
  }

  /** Throws {@link InputException} if the main file cannot be read. */
  public SourceText readMain() {
    return read(main).orElseThrow(() -> InputFiles.missing(main.toString()));
  }

  public Path main() {
    return main;
  }

  /** Returns where a name leads from the main file's folder. */
  public Path beside(String name) {
    return main.resolveSibling(name);
  }

  /** Whether there is such a file, without reading it. */
  public synchronized boolean exists(Path path) {
    return known.containsKey(path.normalize().toString()) || (onDisk && Files.isRegularFile(path));
  }

  public boolean isFolder(Path path) {
    return onDisk
        ? Files.isDirectory(path)
        : known.keySet().stream().anyMatch(name -> name.startsWith(path + "/"));
  }

  /**
   * Returns the file, or empty if there is none. Throws {@link InputException} if it cannot be
   * read.
   */
  public synchronized Optional<SourceText> read(Path path) {
    String name = path.normalize().toString();
    if (onDisk && !known.containsKey(name) && Files.exists(path) && !Files.isDirectory(path)) {
      known.put(name, SourceText.decode(name, bytesOf(path, name)));
    }
    return Optional.ofNullable(known.get(name));
  }

  private static byte[] bytesOf(Path path, String name) {
    try {
      return InputFiles.read(path, InputFiles.mostBytesOf(path));
    } catch (IOException e) {
      String cause = Files.isReadable(path) ? e.getMessage() : "permission denied";
      throw new InputException(
          Diagnostic.fatal(
              "missing-file",
              Origin.ofFile(name),
              name + " cannot be read: " + cause,
              "run as a user who may read it"));
    }
  }
}
