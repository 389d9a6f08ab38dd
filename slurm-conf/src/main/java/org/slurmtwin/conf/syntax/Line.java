package org.slurmtwin.conf.syntax;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A logical line: one or more lines of the file, joined by backslashes.
 *
 * @param span all of it, with comments and the last line break
 * @param pairs an {@code Include} is a single pair with that key
 * @param rest the text from the first word that is no pair, without the comment; or null
 */
public record Line(Span span, List<Pair> pairs, boolean isInclude, @Nullable Span rest) {
  private static final Pattern NO_VALUE = Pattern.compile("(\\w++)[ \\t]*=");

  public Line {
    pairs = List.copyOf(pairs);
  }

  static Line unparsed(SourceText source, int start) {
    return new Line(
        source.span(start, source.text().length()), List.of(), false, source.span(start, start));
  }

  /** Whether this is only blanks and a comment. */
  public boolean isBlank() {
    return pairs.isEmpty() && rest == null;
  }

  public boolean startsWith(String key) {
    return !pairs.isEmpty() && !isInclude && pairs.get(0).is(key);
  }

  /** The first pair, which says what kind of line this is. */
  public Pair head() {
    return pairs.get(0);
  }

  /** Returns the pair with this key that counts, which is the last. */
  public Optional<Pair> pair(String key) {
    return Lists.reverse(pairs).stream().filter(pair -> pair.is(key)).findFirst();
  }

  /** Returns a final {@code Key=}, which Slurm refuses, as a pair with an empty value. */
  public Optional<Pair> emptyPair() {
    if (rest == null) {
      return Optional.empty();
    }
    Matcher form = NO_VALUE.matcher(rest.text());
    return form.matches()
        ? Optional.of(
            new Pair(rest.source(), form.group(1), "", rest.start(), rest.end(), rest.end()))
        : Optional.empty();
  }

  /** Returns the edit that adds a pair after the last one. */
  public TextEdit append(String key, String value) {
    return pairs.get(pairs.size() - 1).span().insertAfter(" " + key + "=" + Pair.written(value));
  }

  /** Returns the edit that puts a new line below this one. */
  public TextEdit lineAfter(String line) {
    String text = span.source().text();
    String newline = span.source().newline();
    if (span.end() < text.length()) {
      return span.insertAfter(line + newline);
    }
    String closed = text.endsWith("\n") ? "" : newline;
    // A backslash left at the end of the file would swallow the new line.
    boolean open = Continuations.endsWithOne(text + closed, text.length() + closed.length());
    return span.insertAfter(closed + (open ? newline : "") + line + newline);
  }

  /** Returns the comment at the end of the line with its {@code #}, or an empty span. */
  public Span comment() {
    String text = span.source().text();
    int end = span.end();
    while (end > span.start() && Continuations.isBlank(text.charAt(end - 1))) {
      end--;
    }
    int start = Math.max(span.start(), text.lastIndexOf('\n', end - 1) + 1);
    return span.source().span(Continuations.commentStart(text, start, end), end);
  }
}
