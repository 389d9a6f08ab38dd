package org.slurmtwin.conf.load;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import java.util.EnumSet;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;

/** Tells files that are no configuration at all, so that each gets one message and not a flood. */
final class FileKinds {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\{|\\{%|<%|\\$\\{|%\\{|@[A-Z][A-Z_]{2,60}@|^\\$[A-Z_]{3}");
  private static final Pattern SHELL_TEXT = Pattern.compile("(?i).*(Options|Command|Pass)");
  private static final Pattern HOSTLIST =
      Pattern.compile("(?i).*(Nodes|NodeName|Addr|Hostname|Switches|Port)");
  private static final CharMatcher SEPARATORS = CharMatcher.anyOf(",;|");
  private static final char NO_BREAK_SPACE = '\u00a0';
  private static final int MOST_BROKEN_LINES = 10;
  private static final int MOST_LINES_WITHOUT_ANY_KEY = 2;
  private static final int MOST_ITEMS = 1000;

  private FileKinds() {}

  static boolean isConfiguration(ConfFile file, Findings findings) {
    SourceText source = file.source();
    if (source.text().indexOf('\0') >= 0) {
      findings
          .fatal("not-a-config", source.span(0, 0), source.name() + " is binary, or UTF-16")
          .fix("give the plain text, unpacked and saved as UTF-8");
      return false;
    }
    if (source.text().indexOf('\n') < 0 && source.text().strip().indexOf('\r') >= 0) {
      findings
          .fatal("encoding", source.span(0, 0), "lines end in CR alone, so Slurm sees one line")
          .safeFix(
              "end lines with LF",
              source
                  .span(0, source.text().length())
                  .replaceWith(source.text().replace('\r', '\n')));
      return false;
    }
    if (source.text().startsWith("Configuration data as of")) {
      findings
          .fatal(
              "not-a-config",
              source.span(0, 0),
              source.name() + " is the output of scontrol show config, which Slurm cannot read")
          .fix("give slurm.conf itself, or what scontrol write config makes");
      return false;
    }
    reportByteOrderMark(source, findings);
    if (isTemplate(file, findings)
        || isOtherText(file, findings)
        || hasEndlessLine(file, findings)) {
      return false;
    }
    if (source.text().indexOf(NO_BREAK_SPACE) >= 0) {
      file.lines()
          .forEach(line -> line.pairs().forEach(pair -> reportNoBreakSpace(pair, findings)));
    }
    return true;
  }

  private static void reportNoBreakSpace(Pair pair, Findings findings) {
    Span value = pair.valueSpan();
    if (pair.value().indexOf(NO_BREAK_SPACE) >= 0
        && !value.text().startsWith("\"")
        && !SourceText.holdsSecret(pair.span().text())) {
      findings
          .warning(
              "encoding",
              value,
              "a no-break space is no blank to Slurm, so the value of "
                  + Findings.brief(pair.key())
                  + " runs on")
          .safeFix(
              "replace it by a plain space",
              value.replaceWith(value.text().replace(NO_BREAK_SPACE, ' ')));
    }
  }

  /** Each fault quotes its line, so the faults of one line must be few. */
  private static boolean hasEndlessLine(ConfFile file, Findings findings) {
    for (Line line : file.lines()) {
      if (line.span().end() - line.span().start() > MOST_ITEMS && items(line) > MOST_ITEMS) {
        findings
            .fatal(
                "too-large", line.head().keySpan(), "the line has more than 1,000 keys and items")
            .fix("check how the file was made");
        return true;
      }
    }
    return false;
  }

  private static int items(Line line) {
    return line.pairs().stream()
        .mapToInt(
            pair ->
                1 + (HOSTLIST.matcher(pair.key()).matches() ? 0 : SEPARATORS.countIn(pair.value())))
        .sum();
  }

  private static void reportByteOrderMark(SourceText source, Findings findings) {
    if (source.hasByteOrderMark()) {
      String fault = source.isUtf16() ? " is saved as UTF-16" : " begins with a byte order mark";
      findings
          .fatal("encoding", source.span(0, 0), source.name() + fault)
          .safeFix("save it as UTF-8 without a byte order mark", source.span(0, 1).replaceWith(""))
          .workaround("read as plain text");
    }
  }

  private static boolean isTemplate(ConfFile file, Findings findings) {
    Span first = null;
    boolean broken = false;
    for (Line line : file.lines()) {
      Span rest = line.rest();
      if (rest != null && PLACEHOLDER.matcher(rest.text()).find()) {
        first = first == null ? rest : first;
        broken = true;
      }
      for (Pair pair : line.pairs()) {
        if (holdsPlaceholder(pair)) {
          first = first == null ? pair.valueSpan() : first;
          broken |= rest != null || cannotBeText(line, pair);
        }
      }
    }
    if (broken) {
      findings
          .fatal(
              "not-a-config",
              requireNonNull(first),
              file.name() + " is a template that has not been filled in")
          .label("a placeholder")
          .fix("render the template, and give the result");
    }
    return broken;
  }

  private static boolean holdsPlaceholder(Pair pair) {
    String value = pair.value();
    boolean suspect = value.indexOf('{') >= 0 || value.indexOf('<') >= 0 || value.indexOf('@') >= 0;
    return (suspect || value.startsWith("$"))
        && PLACEHOLDER.matcher(value).find()
        && !SHELL_TEXT.matcher(pair.key()).matches();
  }

  /** Slurm starts with a placeholder in a path or a name, but not in a number. */
  private static boolean cannotBeText(Line line, Pair pair) {
    return Section.openedBy(line.head().key())
        .find(pair.key())
        .map(Key::type)
        .filter(EnumSet.range(Key.Type.U16, Key.Type.TIME)::contains)
        .isPresent();
  }

  private static boolean isOtherText(ConfFile file, Findings findings) {
    int broken = 0;
    int sound = 0;
    boolean anyKey = false;
    Span first = null;
    for (Line line : file.lines()) {
      anyKey = anyKey || !line.pairs().isEmpty() || line.emptyPair().isPresent();
      if (line.rest() != null && line.pairs().isEmpty()) {
        first = broken++ == 0 ? line.rest() : first;
      } else if (!line.isBlank()) {
        sound++;
      }
    }
    boolean other =
        broken > (anyKey ? MOST_BROKEN_LINES : MOST_LINES_WITHOUT_ANY_KEY) && broken > sound;
    if (other) {
      findings
          .fatal(
              "not-a-config",
              requireNonNull(first),
              file.name() + " is not made of Key=Value lines")
          .fix("check that it is the right file");
    }
    return other;
  }
}
