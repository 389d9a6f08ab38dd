package org.slurmtwin.conf.edit;

import static com.google.common.base.Preconditions.checkState;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Origin;

/** Changed files, which have not been written yet. */
public final class FileChanges {
  private static final int CONTEXT_LINES = 2;

  private final Sources before;
  private final List<SourceText> changed;

  private FileChanges(Sources before, List<SourceText> changed) {
    this.before = before;
    this.changed = changed;
  }

  @Internal
  @SuppressWarnings("exports")
  public static FileChanges between(Sources before, Sources after) {
    return new FileChanges(
        before,
        after.known().stream().filter(file -> !file.text().equals(oldText(before, file))).toList());
  }

  private static String oldText(Sources before, SourceText file) {
    return before.read(Path.of(file.name())).map(SourceText::text).orElse("");
  }

  public boolean isEmpty() {
    return changed.isEmpty();
  }

  /** Returns the new text of each changed file, by name. */
  public Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    changed.forEach(file -> files.put(file.name(), file.text()));
    return files;
  }

  /** Returns a unified diff, with lines that may hold a password hidden. */
  public String diff() {
    var text = new StringBuilder();
    for (SourceText file : changed) {
      List<String> old = lines(oldText(before, file));
      var patch = DiffUtils.diff(old, lines(file.text()), new SharedLinesDiff());
      for (String line :
          UnifiedDiffUtils.generateUnifiedDiff(
              file.name(), file.name(), old, patch, CONTEXT_LINES)) {
        text.append(
                SourceText.holdsSecret(line)
                    ? line.charAt(0) + "(a line with a password)"
                    : line.replaceAll("[\\p{Cc}&&[^\\t\\r]]", "?"))
            .append('\n');
      }
    }
    return text.toString();
  }

  private static List<String> lines(String text) {
    List<String> lines = List.of(text.split("\n", -1));
    return lines.get(lines.size() - 1).isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
  }

  /**
   * Replaces the files, each atomically and in its own encoding.
   *
   * @throws InputException if one lies outside slurm.conf's folder: a copy's absolute Include must
   *     not lead to the files that are in use
   */
  public void write() throws IOException {
    checkState(before.isOnDisk(), "these files were given as text; use files()");
    Path folder = before.main().toAbsolutePath().normalize().resolveSibling("");
    try (var files = new AtomicFiles()) {
      for (SourceText file : changed) {
        Path path = Path.of(file.name());
        if (!path.toAbsolutePath().normalize().startsWith(folder)) {
          throw new InputException(
              Diagnostic.fatal(
                  "file",
                  Origin.ofFile(file.name()),
                  "nothing was written: " + file.name() + " lies outside " + folder,
                  "make its change by hand, and run this again"));
        }
        files.openToEdit(path, null).write(file.bytes());
      }
      files.commit();
    }
  }
}
