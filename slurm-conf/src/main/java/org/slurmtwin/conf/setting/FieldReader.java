package org.slurmtwin.conf.setting;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.load.SyntaxFaults;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.SlurmVersion;

/** Reads the pairs of lines into {@link Fields}, and judges each key. */
public final class FieldReader {
  private static final Map<String, String> OFTEN_MEANT =
      Map.of(
          "memory", "RealMemory",
          "mem", "RealMemory",
          "cores", "CoresPerSocket",
          "threads", "ThreadsPerCore",
          "timelimit", "MaxTime",
          "device", "File");

  private final Findings findings;
  private final Values values;

  public FieldReader(Findings findings) {
    this.findings = findings;
    this.values = new Values(findings);
  }

  /** Reads the pairs of a line from index {@code first} on. */
  public Entry entry(Line line, int first, Section section, Fields fields) {
    for (Pair pair : line.pairs().subList(first, line.pairs().size())) {
      Optional<Key> key = key(section, pair);
      if (key.isPresent() && isCurrent(key.get())) {
        put(key.get(), pair, fields);
      } else {
        key.ifPresent(
            old -> DeprecatedKeys.report(old, pair, findings).safeFix("remove it", pair.removal()));
      }
    }
    SyntaxFaults.reportRest(line, findings);
    return new Entry(line, line.pairs().isEmpty() ? "" : line.head().value(), fields);
  }

  /** Reads a file that has one key on each line. */
  public Globals file(List<Line> lines, Section section) {
    var fields = new Fields();
    Map<String, List<Setting>> repeats = new LinkedHashMap<>();
    var outdated = new DeprecatedKeys(section, fields, values, findings);
    for (Line line : lines) {
      Optional<Key> key = line.pairs().isEmpty() ? Optional.empty() : key(section, line.head());
      if (key.isPresent() && !isCurrent(key.get())) {
        outdated.add(key.get(), line.head());
      } else if (key.isPresent()) {
        put(key.get(), line.head(), fields)
            .ifPresent(
                read ->
                    repeats.computeIfAbsent(read.key().name(), k -> new ArrayList<>()).add(read));
      }
      if (line.pairs().size() > 1 && key.isPresent()) {
        SyntaxFaults.reportSecondKey(line, findings);
      } else if (line.pairs().isEmpty() || key.isPresent()) {
        SyntaxFaults.reportRest(line, findings);
      }
    }
    outdated.replaceAll();
    return new Globals(fields, repeats, findings.version());
  }

  private boolean isCurrent(Key key) {
    return key.status(findings.version()) == Key.Status.ACCEPTED;
  }

  private Optional<Setting> put(Key key, Pair pair, Fields fields) {
    Optional<Setting> setting = values.read(key, pair);
    Setting earlier = setting.isPresent() ? fields.put(setting.get()) : null;
    if (earlier != null && !Globals.addsUp(key, findings.version())) {
      reportRepeat(earlier, setting.get());
    }
    return setting;
  }

  private void reportRepeat(Setting earlier, Setting later) {
    Key key = later.key();
    String message = key + " is set again, and replaces the value at " + earlier.span().place();
    Finding finding = findings.warning("duplicate-key", later.pair().keySpan(), message);
    boolean list = EnumSet.range(Key.Type.FLAGS, Key.Type.OPTIONS).contains(key.type());
    if (earlier.value().equals(later.value())) {
      finding.safeFix("remove this one, which is the same", later.pair().removal());
    } else if (list) {
      String merged = Findings.brief(earlier.written() + "," + later.written());
      finding.fix("lists never merge; if you want both, write one line: " + key + "=" + merged);
    } else {
      finding.fix("keep only the one that you mean");
    }
  }

  /** Returns the key, unless no release up to this one has had it. */
  private Optional<Key> key(Section section, Pair pair) {
    Optional<Key> key = section.find(pair.key());
    if (key.isEmpty()) {
      reportUnknown(section, pair);
      return key;
    }
    if (key.get().status(findings.version()) != Key.Status.ABSENT) {
      return key;
    }
    Optional<SlurmVersion> arrival = key.get().arrivesAfter(findings.version());
    if (arrival.isPresent()) {
      findings
          .fatal("too-new", pair.keySpan(), key.get() + " needs Slurm " + arrival.get())
          .label("unknown to " + findings.version())
          .fix("leave it out, or name your release with --slurm-version")
          .workaround("left out");
      return Optional.empty();
    }
    return key;
  }

  private void reportUnknown(Section section, Pair pair) {
    String name = Findings.brief(pair.key());
    Finding finding =
        findings.fatal("unknown-key", pair.keySpan(), name + " is no key of " + section.place());
    List<String> known = section.keys().stream().filter(this::isCurrent).map(Key::name).toList();
    Optional<Section> home =
        Stream.of(Section.values()).filter(other -> other.find(name).isPresent()).findFirst();
    Optional<String> meant =
        Optional.ofNullable(OFTEN_MEANT.get(name.toLowerCase(Locale.ROOT)))
            .filter(known::contains)
            .or(() -> findings.guess(name, known));
    boolean nearly = meant.isPresent() && Math.abs(meant.get().length() - name.length()) == 1;
    if (pair.is("Include")) {
      Span head = pair.source().span(pair.start(), pair.valueStart());
      finding.safeFix("write Include with a blank, not =", head.replaceWith("Include "));
    } else if (section != Section.GLOBAL && Section.openedBy(name) != Section.GLOBAL) {
      finding.fix("start a new line here; look for a stray \\ at the end of the line above");
    } else if (meant.isPresent() && (home.isEmpty() || nearly || section == Section.NODE)) {
      finding.unsafeFix("write " + meant.get(), pair.keySpan().replaceWith(meant.get()));
    } else if (home.isPresent()) {
      boolean wrapped = section == Section.GLOBAL && home.get().place().startsWith("a ");
      finding.fix(
          "it belongs in " + home.get().place() + (wrapped ? "; to wrap one, end it with \\" : ""));
      if (!wrapped && section == Section.GLOBAL) {
        finding.workaround("left out");
      }
    } else {
      finding.unsafeFix("remove it", pair.removal()).workaround("left out");
    }
  }
}
