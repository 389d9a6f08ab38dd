package org.slurmtwin.conf.load;

import static java.util.Objects.requireNonNull;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.internal.Behavior;

/** Reads a file and those that it includes, into one list of lines. */
public final class FileLoader {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_INCLUDES = 20_000;
  private static final long MAX_CHARACTERS = 2L * InputFiles.MOST_BYTES;

  private final Sources sources;
  private final Findings findings;
  private final Map<String, ConfFile> files = new LinkedHashMap<>();
  private final Map<String, Boolean> usable = new HashMap<>();
  private final Deque<String> open = new ArrayDeque<>();
  private String clusterName = "";
  private int includes;
  private long characters;
  private boolean whole = true;
  private boolean overLimit;

  public FileLoader(Sources sources, Findings findings) {
    this.sources = sources;
    this.findings = findings;
  }

  /** Every file read so far. */
  public List<ConfFile> files() {
    return List.copyOf(files.values());
  }

  /** Whether no file was missing or unreadable, so that what is not found is truly absent. */
  public boolean isWhole() {
    return whole;
  }

  public Optional<SourceText> beside(String name) {
    return read(sources.beside(name), null);
  }

  public boolean exists(String name) {
    return sources.exists(sources.beside(name));
  }

  /** Adds a file that is not in Slurm's grammar to those that were read. */
  public void remember(SourceText source) {
    files.put(source.name(), ConfFile.parse(source));
  }

  /** Returns the lines that are not blank, with each Include replaced by its file's. */
  public List<Line> lines(SourceText source) {
    List<Line> lines = new ArrayList<>();
    load(source, lines);
    // Lines that were included without end would each be reported as a repeat.
    return overLimit ? List.of() : lines;
  }

  private void load(SourceText source, List<Line> lines) {
    characters += source.text().length();
    if (!usable.computeIfAbsent(source.name(), name -> admit(source))) {
      whole = false;
      return;
    }
    open.push(source.name());
    for (Line line : requireNonNull(files.get(source.name())).lines()) {
      if (line.isInclude()) {
        SyntaxFaults.reportRest(line, findings);
        include(line.head(), lines);
      } else if (!line.isBlank()) {
        lines.add(line);
        if (line.startsWith("ClusterName")) {
          clusterName = line.head().value().toLowerCase(Locale.ROOT);
        }
      }
    }
    open.pop();
  }

  /** Parses and judges a file once, however often it is included. */
  private boolean admit(SourceText source) {
    if (LargeFiles.refuse(source, findings)) {
      files.put(source.name(), ConfFile.unparsed(source));
      return false;
    }
    ConfFile file = files.computeIfAbsent(source.name(), name -> ConfFile.parse(source));
    return FileKinds.isConfiguration(file, findings);
  }

  private void include(Pair include, List<Line> lines) {
    Span at = include.valueSpan();
    if (++includes > MAX_INCLUDES || characters > MAX_CHARACTERS || open.size() > MAX_DEPTH) {
      if (!overLimit) {
        findings
            .fatal("too-large", at, "the includes pass 20,000 files, 128 MiB or 64 levels")
            .fix("look for files that are included again and again");
      }
      overLimit = true;
      whole = false;
      return;
    }
    String name = include.value().replace("%c", clusterName);
    if (include.value().contains("%c") && clusterName.isEmpty()) {
      skip("bad-include", at, "%c has no value before ClusterName is set")
          .fix("move ClusterName above this line");
    } else if (name.contains("*")) {
      skip("bad-include", at, "Include takes no wildcard").fix("write one Include for each file");
    } else {
      try {
        includeFile(include, Path.of(name), lines);
      } catch (InvalidPathException e) {
        skip("bad-include", at, Findings.quote(name) + " is no file name").fix("correct it");
      }
    }
  }

  private void includeFile(Pair include, Path name, List<Line> lines) {
    Span at = include.valueSpan();
    Path besideIncluder = Path.of(include.source().name()).resolveSibling(name);
    Path path =
        findings.has(Behavior.INCLUDES_START_AT_MAIN_FOLDER)
            ? sources.beside(name.toString())
            : besideIncluder;
    int faults = findings.all().size();
    Optional<SourceText> found = read(path, at);
    // A copied configuration keeps its absolute names: try ever shorter endings under its folder.
    for (int i = 0; name.isAbsolute() && found.isEmpty() && i < name.getNameCount(); i++) {
      found = read(sources.beside(name.subpath(i, name.getNameCount()).toString()), at);
    }
    if (found.isPresent() && open.contains(found.get().name())) {
      skip("bad-include", at, found.get().name() + " includes itself").fix("remove this Include");
    } else if (found.isPresent()) {
      load(found.get(), lines);
    } else if (sources.isFolder(path)) {
      findings
          .warning("bad-include", at, path + " is a folder, so this line adds nothing")
          .fix("write one Include for each file");
    } else if (faults == findings.all().size()) {
      Finding finding =
          skip("missing-file", at, Findings.brief(path) + " does not exist")
              .label("slurmctld waits a minute for it, then stops");
      adviseOnMissing(include, besideIncluder, finding);
    }
  }

  private void adviseOnMissing(Pair include, Path besideIncluder, Finding finding) {
    Path folder = sources.main().toAbsolutePath().normalize().resolveSibling("");
    if (include.value().contains("\"")) {
      finding.safeFix(
          "drop the quotes, which count as part of the name",
          include.valueSpan().replaceWith(include.valueSpan().text().replace("\"", "")));
    } else if (sources.exists(besideIncluder)) {
      String name = folder.relativize(besideIncluder.toAbsolutePath().normalize()).toString();
      finding.safeFix("give the name from slurm.conf's folder: " + name, include.withValue(name));
    } else {
      finding.fix("put the file beside slurm.conf, or remove this line");
    }
  }

  private Optional<SourceText> read(Path path, @Nullable Span at) {
    try {
      return sources.read(path);
    } catch (InputException e) {
      Diagnostic cause = e.diagnostics().get(0);
      Span where = at != null ? at : SourceText.of(path.toString(), "").span(0, 0);
      findings.fatal(cause.rule(), where, cause.message()).fix(cause.fix());
      whole &= at == null;
      return Optional.empty();
    }
  }

  private Finding skip(String rule, Span at, String message) {
    whole = false;
    return findings.fatal(rule, at, message);
  }
}
