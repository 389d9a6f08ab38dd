package org.slurmtwin.conf.load;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;

/** The lines of one of Slurm's files and of all that it includes. Their values are not judged. */
public record WrittenConf(List<Line> lines) {
  /** Throws {@link InputException} if a file is missing, or is no configuration at all. */
  public static WrittenConf read(Path file) {
    Sources sources = Sources.onDisk(file);
    var findings = new Findings(SlurmVersion.NEWEST);
    var loader = new FileLoader(sources, findings);
    List<Line> lines = loader.lines(sources.readMain());
    if (!loader.isWhole()) {
      InputException.throwIfFatal(findings.all().stream().map(Finding::diagnostic).toList());
    }
    return new WrittenConf(lines.stream().filter(line -> !line.pairs().isEmpty()).toList());
  }

  /** Returns the global keys. The last value of each stands, but the first SlurmctldHost. */
  public Settings settings() {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Line line : lines) {
      if (Section.openedBy(line.head().key()) == Section.GLOBAL) {
        for (Pair pair : line.pairs()) {
          values.merge(
              pair.key(), pair.value(), (old, now) -> pair.is("SlurmctldHost") ? old : now);
        }
      }
    }
    return Settings.of(values);
  }
}
