package org.slurmtwin.cloud.cyclecloud;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;

/**
 * A section of a template, such as {@code [[nodearray hpc]]}.
 *
 * @param type in lower case
 */
record Section(
    String type,
    String name,
    Place place,
    Map<String, Assignment> assignments,
    List<Section> children) {
  private static final Pattern HEADER =
      Pattern.compile("(\\[++)\\s*+([\\w-]++)([^\\[\\]]*+)(]++)\\s*+(#.*)?");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("([^=\\[]*?[^=\\[:\\s])\\s*+(:?=)(.*)", Pattern.DOTALL);
  private static final int MAX_DEPTH = 20;
  private static final int MAX_KEY = 500;

  /**
   * One {@code Key = value} line.
   *
   * @param isExpression whether it was written with {@code :=}
   */
  record Assignment(String text, boolean isExpression, Place place) {}

  private Section(String type, String name, Place place) {
    this(type, name, place, new TreeMap<>(String.CASE_INSENSITIVE_ORDER), new ArrayList<>());
  }

  /** Reads a whole template, as the children of one nameless section. */
  static Section parse(Source source, Findings findings) {
    var root = new Section("", "", source.whole());
    List<Section> open = new ArrayList<>(List.of(root));
    List<String> lines = source.lines();
    for (int index = 0; index < lines.size(); index++) {
      String line = CharMatcher.whitespace().trimFrom(lines.get(index));
      Place place = source.at(index + 1, lines.get(index).indexOf(line) + 1, line.length());
      Section current = open.get(open.size() - 1);
      if (line.startsWith("[")) {
        open(line, place, open, findings);
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        boolean secret = current.type.equals("parameter") && Source.mentionsSecret(current.name);
        index = current.assign(line, secret ? place.hidden() : place, lines, index, findings);
      }
    }
    findings.throwIfFatal();
    return root;
  }

  private static void open(String line, Place place, List<Section> open, Findings findings) {
    Matcher header = HEADER.matcher(line);
    if (!header.matches() || header.group(1).length() != header.group(4).length()) {
      findings.fatal(
          "syntax",
          place,
          "this is no section header",
          "close as many brackets as you open, as in [[nodearray hpc]]");
      return;
    }
    int depth = header.group(1).length();
    if (depth > Math.min(open.size(), MAX_DEPTH)) {
      findings.fatal(
          "syntax",
          place,
          "this section is " + depth + " deep, but follows none that is " + (depth - 1) + " deep",
          "check the number of brackets");
      return;
    }
    open.subList(depth, open.size()).clear();
    var section = new Section(Ascii.toLowerCase(header.group(2)), header.group(3).strip(), place);
    open.get(depth - 1).children.add(section);
    open.add(section);
  }

  /** Takes the assignment that starts at a line, and returns the index of its last line. */
  private int assign(String line, Place place, List<String> lines, int first, Findings findings) {
    int equals = line.indexOf('=');
    Matcher assignment = ASSIGNMENT.matcher(line);
    if (equals < 0 || equals > MAX_KEY || !assignment.matches()) {
      findings.fatal(
          "syntax",
          place,
          "this line is neither a [section] nor 'Key = value'",
          "begin a comment with #, and put text of several lines in '''");
      return first;
    }
    var value = new StringBuilder(CharMatcher.whitespace().trimFrom(assignment.group(3)));
    int last = first;
    String quotes = value.substring(0, Math.min(3, value.length()));
    if (quotes.equals("'''") || quotes.equals("\"\"\"")) {
      for (String rest = value.substring(3);
          !rest.contains(quotes);
          value.append('\n').append(rest)) {
        if (++last == lines.size()) {
          findings.fatal("syntax", place, "this text never ends", "close it with " + quotes);
          return last;
        }
        rest = lines.get(last);
      }
      value.setLength(value.lastIndexOf(quotes) + 3);
    } else {
      value.setLength(endOfValue(value));
    }
    assignments.put(
        assignment.group(1),
        new Assignment(value.toString(), assignment.group(2).equals(":="), place));
    return last;
  }

  /** A '#' after a blank and outside quotes begins a comment. */
  private static int endOfValue(CharSequence value) {
    boolean quoted = false;
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      if (quoted && c == '\\') {
        at++;
      } else if (c == '"') {
        quoted = !quoted;
      } else if (c == '#' && !quoted && at > 0 && Character.isWhitespace(value.charAt(at - 1))) {
        return CharMatcher.whitespace().trimTrailingFrom(value.subSequence(0, at)).length();
      }
    }
    return value.length();
  }

  /** Returns the sections of a type at any depth below this one. */
  Stream<Section> descendants(String wanted) {
    return children.stream()
        .flatMap(child -> child.type.equals(wanted) ? Stream.of(child) : child.descendants(wanted));
  }

  String text(String key) {
    Assignment assignment = assignments.get(key);
    return assignment == null ? "" : assignment.text();
  }
}
