package org.slurmtwin.conf.check.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slurmtwin.conf.check.rules.RuleDoc.Trait;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Spelling;

/** The manual of the rules, made from the rules themselves. */
public final class RuleBook {
  private static final int WIDTH = 100;
  private static final SortedMap<String, RuleDoc> DOCS = new TreeMap<>();

  static {
    Rules.all().stream().map(Rule::doc).forEach(doc -> DOCS.put(doc.name(), doc));
  }

  private RuleBook() {}

  /** Returns a line for each rule. */
  public static String list() {
    return DOCS.values().stream()
        .map(doc -> Strings.padEnd(doc.name(), 30, ' ') + summary(doc) + "\n")
        .collect(joining());
  }

  /** Returns a rule's page; throws {@link IllegalArgumentException} if there is no such rule. */
  public static String explain(String rule) {
    RuleDoc doc = doc(rule);
    return doc.name() + " (" + summary(doc) + ")\n\n" + body(doc);
  }

  /** Returns docs/rules.md. */
  public static String markdown() {
    var page =
        new StringBuilder(
            """
            # Rules

            What [`check`](check.md) looks for. `slurmtwin check --explain RULE` prints one entry. In the
            samples, `--- name` starts another file; the rest is slurm.conf.

            This page is made from the rules' own files: `slurmtwin check --list-rules --markdown`.
            """);
    for (RuleDoc doc : DOCS.values()) {
      page.append("\n## ")
          .append(doc.name())
          .append("\n\n*")
          .append(summary(doc))
          .append("*\n\n")
          .append(body(doc));
    }
    return page.toString();
  }

  public static RuleDoc doc(String rule) {
    RuleDoc doc = DOCS.get(rule);
    if (doc == null) {
      String advice =
          Spelling.nearest(rule, DOCS.keySet())
              .map(meant -> "did you mean " + meant + "?")
              .orElse("see check --list-rules");
      throw new IllegalArgumentException("there is no rule '" + rule + "'; " + advice);
    }
    return doc;
  }

  public static Set<String> names(Predicate<RuleDoc> wanted) {
    return DOCS.values().stream()
        .filter(wanted)
        .map(RuleDoc::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String summary(RuleDoc doc) {
    return doc.severity()
        + (doc.has(Trait.OFF_BY_DEFAULT) ? "; off by default" : "")
        + (doc.has(Trait.BEARS_ON_SIMULATION) ? "; shown by simulate" : "");
  }

  private static String body(RuleDoc doc) {
    String release = doc.release() == SlurmVersion.NEWEST ? "" : " in " + doc.release();
    return wrap(doc.why())
        + "\n\nWrong"
        + release
        + ":\n\n"
        + sample(doc.bad())
        + "\nRight:\n\n"
        + sample(doc.good());
  }

  private static String sample(String text) {
    return text.replace("\uFEFF", "<byte order mark>").indent(4);
  }

  private static String wrap(String text) {
    return text.replaceAll("(.{1," + WIDTH + "})(?: |$)", "$1\n").stripTrailing();
  }
}
