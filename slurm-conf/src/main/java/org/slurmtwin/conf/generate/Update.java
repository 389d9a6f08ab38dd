package org.slurmtwin.conf.generate;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.conf.generate.ConfigFile.Kind;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;

/** The writing of a {@link ConfigSet} into a folder: read back and checked, but not yet done. */
public final class Update {
  /** Generated only for some options, and still acted on if they are left behind. */
  private static final List<String> OPTIONAL =
      List.of(
          "slurmdbd.conf",
          "prolog.d/50-imex.sh",
          "epilog.d/50-imex.sh",
          "prolog.d/90-health.sh",
          "epilog.d/90-health.sh");

  private final Path folder;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Content(byte[] bytes, Kind kind) {}

  private final Map<String, Content> changed = new LinkedHashMap<>();
  private final List<String> changes = new ArrayList<>();
  private final List<Diagnostic> warnings = new ArrayList<>();

  Update(ConfigSet set, Path folder) throws IOException {
    this.folder = folder;
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new InputException(
          Diagnostic.fatal(
              "file", null, folder + " is not a folder", "name the folder that holds slurm.conf"));
    }
    var rewrite = new Rewrite(set, folder, warnings::add);
    for (var file : set.files().entrySet()) {
      String name = file.getKey();
      var content = new Content(rewrite.after(name, file.getValue()), file.getValue().kind());
      if (!hasMode(folder.resolve(name), content.kind())
          || !Arrays.equals(rewrite.before(name), content.bytes())) {
        changed.put(name, content);
      }
    }
    var view = new Folder(folder, set.version());
    boolean whole = set.files().containsKey("slurm.conf");
    Cluster next = readBack(view, set, whole);
    compare(view, view.current(whole ? "azure.conf" : set.partitionFile()), next, whole);
    for (String name : OPTIONAL) {
      if (whole && view.has(name) && !set.files().containsKey(name)) {
        warn(
            "left-over",
            folder.resolve(name) + " is no longer generated, and stays as it is",
            "remove it unless it is your own");
      }
    }
  }

  private static boolean hasMode(Path path, Kind kind) throws IOException {
    boolean posix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
    return Files.isRegularFile(path)
        && (!posix
            || kind == Kind.PLAIN
            || kind == Kind.SEED
            || PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                .equals(kind.mode()));
  }

  private Cluster readBack(Folder view, ConfigSet set, boolean whole) {
    Map<String, String> texts = new LinkedHashMap<>();
    changed.forEach((name, file) -> texts.put(name, SourceText.decode(name, file.bytes()).text()));
    try {
      if (whole) {
        return view.with(texts);
      }
      Cluster partitions = view.partitionsIn(set);
      if (!view.has("slurm.conf")) {
        return partitions;
      }
      Cluster cluster = view.with(texts);
      if (!partitions.partitions().stream()
          .allMatch(partition -> cluster.partition(partition.name()).isPresent())) {
        warn(
            "not-included",
            "slurm.conf does not read " + set.partitionFile(),
            "add the line 'Include " + set.partitionFile() + "'");
      }
      return cluster;
    } catch (InputException e) {
      List<Diagnostic> faults = new ArrayList<>(e.diagnostics());
      faults.add(
          Diagnostic.fatal(
              "would-not-start",
              null,
              "slurmctld " + view.version() + " would refuse the result, so nothing is written",
              "fix the errors above, whose lines are those of the files as they would be, or choose"
                  + " another release with --slurm-version"));
      throw new InputException(faults);
    }
  }

  private void compare(Folder view, Cluster old, Cluster next, boolean whole) {
    if (whole && view.has("slurm.conf")) {
      changes.addAll(Differences.settings(old, next));
    }
    var differences = Differences.between(old, next);
    changes.addAll(differences.lines());
    if (!differences.removedNodes().isEmpty()) {
      warn(
          "nodes-removed",
          "these nodes are removed: " + differences.removedNodes(),
          "drain them and shut their VMs down before slurmctld restarts: their jobs end, and nothing would stop the VMs");
    }
  }

  private void warn(String rule, String message, String fix) {
    warnings.add(Diagnostic.warning(rule, null, message, fix));
  }

  /** Returns a line for each change: {@code +} added, {@code -} removed, {@code ~} altered. */
  public List<String> changes() {
    return List.copyOf(changes);
  }

  /** Returns the names of the files that would be written; those that are up to date are not. */
  public List<String> files() {
    return List.copyOf(changed.keySet());
  }

  public List<Diagnostic> warnings() {
    return List.copyOf(warnings);
  }

  /** Replaces the files once all are written, and returns where the old ones were saved, if any. */
  public Optional<Path> apply() throws IOException {
    List<String> replaced =
        changed.keySet().stream()
            .filter(name -> Files.isRegularFile(folder.resolve(name)))
            .toList();
    Path backup = replaced.isEmpty() ? null : nextBackup();
    try (var files = new AtomicFiles()) {
      for (String name : replaced) {
        // An old file may hold a password whatever its mode, so every copy is private.
        Files.copy(
            folder.resolve(name),
            files.open(requireNonNull(backup).resolve(name), Kind.SECRET.mode()));
      }
      for (var entry : changed.entrySet()) {
        Path path = folder.resolve(entry.getKey());
        Content file = entry.getValue();
        boolean keepsMode = file.kind() == Kind.PLAIN && Files.exists(path);
        files.openToEdit(path, keepsMode ? null : file.kind().mode()).write(file.bytes());
      }
      files.commit();
    }
    return Optional.ofNullable(backup);
  }

  private Path nextBackup() throws IOException {
    Path backups = folder.resolve("backups");
    if (!Files.isDirectory(backups)) {
      return backups.resolve("1");
    }
    try (Stream<Path> earlier = Files.list(backups)) {
      long last =
          earlier
              .map(path -> Ints.tryParse(String.valueOf(path.getFileName())))
              .filter(Objects::nonNull)
              .mapToLong(Integer::longValue)
              .max()
              .orElse(0);
      return backups.resolve(Long.toString(last + 1));
    }
  }
}
