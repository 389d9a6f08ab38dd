package org.slurmtwin.cloud.product;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.internal.Names;
import org.slurmtwin.model.internal.Spelling;

/**
 * Converts the values of a product's file as they are needed, so that a value which does not bear
 * on Slurm may be unset. A faulty one is reported, and its default is returned.
 */
public final class Fields {
  /** Fills in a value's variables. */
  @FunctionalInterface
  public interface Resolver {
    Tree resolve(Tree value) throws Unresolved;
  }

  /** A value that cannot be worked out. */
  public static final class Unresolved extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Place place;
    private final String fix;

    public Unresolved(Place place, String cause, String fix) {
      super(cause, null, false, false);
      this.place = place;
      this.fix = fix;
    }
  }

  private static final CharMatcher NO_NAME =
      CharMatcher.forPredicate(Character::isLetterOrDigit).or(CharMatcher.is('_')).negate();

  public final Findings findings;
  private final Resolver resolver;

  public Fields(Findings findings, Resolver resolver) {
    this.findings = findings;
    this.resolver = resolver;
  }

  public static Tree scalar(String text, Place place) {
    return new Tree(Tree.Kind.TEXT, text, Map.of(), List.of(), place);
  }

  public static Tree absent(Place place) {
    return new Tree(Tree.Kind.ABSENT, "", Map.of(), List.of(), place);
  }

  public Tree value(Tree tree, String name) {
    try {
      return resolver.resolve(tree);
    } catch (Unresolved e) {
      findings.fatal("missing-value", e.place, name + " is unknown: " + e.getMessage(), e.fix);
      return absent(tree.place());
    }
  }

  /** For a value that the cluster can do without: it is absent if it cannot be worked out. */
  public Tree optional(Tree tree) {
    try {
      return resolver.resolve(tree);
    } catch (Unresolved e) {
      return absent(tree.place());
    }
  }

  /** The same for a name, which gives way to {@code fallback} if Slurm could not take it. */
  public String optionalName(Tree tree, String fallback) {
    String text = optional(tree).text().strip();
    return Names.isSafe(text) ? text : fallback;
  }

  public Tree record(Tree tree, String name) {
    return value(tree, name).expect(Tree.Kind.RECORD, name, findings);
  }

  public List<Tree> list(Tree tree, String name) {
    return value(tree, name).expect(Tree.Kind.LIST, name, findings).items();
  }

  public String text(Tree tree, String name, String fallback) {
    Tree value = single(tree, name);
    return value.isPresent() ? value.text().strip() : fallback;
  }

  public long whole(Tree tree, String name, long min, long max, long fallback) {
    return single(tree, name).whole(name, min, max, findings).orElse(fallback);
  }

  public boolean flag(Tree tree, String name, boolean fallback) {
    return switch (Ascii.toLowerCase(text(tree, name, Boolean.toString(fallback)))) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> {
        findings.fatal("bad-value", tree.place(), name + " is no flag", "give true or false");
        yield fallback;
      }
    };
  }

  /** Returns one of some words, of which the first is the default. */
  public String choice(Tree tree, String name, String... words) {
    String text = text(tree, name, words[0]);
    for (String word : words) {
      if (word.equalsIgnoreCase(text)) {
        return word;
      }
    }
    findings.fatal(
        "bad-value",
        tree.place(),
        name + " cannot be '" + Ascii.truncate(text, 40, "...") + "'",
        Findings.choose(text, List.of(words)));
    return words[0];
  }

  /** Returns a name that must be given, and that Slurm can take. */
  public Optional<String> name(Tree tree, String name) {
    Tree value = single(tree, name);
    String text = value.text().strip();
    if (!tree.isPresent()) {
      findings.fatal("missing-value", tree.place(), name + " is not set", "give it a value");
    } else if (value.isPresent() && !Names.isSafe(text)) {
      findings.fatal(
          "bad-name",
          tree.place(),
          name + " cannot be '" + Ascii.truncate(text, 40, "...") + "'",
          "use " + Names.RULE);
    }
    return Optional.of(text).filter(Names::isSafe);
  }

  /**
   * Refuses a key that looks like a slip for one that is read, since a default would silently take
   * its place. Other keys pass: they do not bear on Slurm, and each release adds some.
   */
  public void refuseSlips(Tree record, Collection<String> read, Collection<String> others) {
    for (Map.Entry<String, Tree> field : record.fields().entrySet()) {
      String key = field.getKey();
      if (!read.contains(key) && !others.contains(key)) {
        Spelling.nearest(key, read)
            .filter(meant -> !meant.equalsIgnoreCase(key))
            .ifPresent(
                meant ->
                    findings.fatal(
                        "unknown-key",
                        field.getValue().place(),
                        "there is no key '" + key + "'",
                        "did you mean " + meant + "?"));
      }
    }
  }

  /** Refuses keys that are read only under {@code home}, since they would be ignored here. */
  public void refuseMisplaced(Tree record, Collection<String> keys, String home) {
    for (String key : keys) {
      if (record.get(key).isPresent()) {
        findings.fatal(
            "misplaced-key",
            record.get(key).place(),
            key + " has no meaning here",
            "move it under " + home);
      }
    }
  }

  /**
   * Refuses each of the given variables that the file never names, since it would change nothing.
   */
  public void refuseUnnamed(Collection<String> given, Source file) {
    if (given.isEmpty()) {
      return;
    }
    Set<String> words =
        Set.copyOf(Splitter.on(NO_NAME).omitEmptyStrings().splitToList(file.text()));
    for (String name : given) {
      // A dash may be part of a name, or follow one.
      if (!words.containsAll(Splitter.on('-').splitToList(name))) {
        findings.fatal(
            "unknown-parameter",
            file.whole(),
            "the file has no variable " + Ascii.truncate(name, 60, "..."),
            Spelling.nearest(name, words)
                .map(meant -> "did you mean " + meant + "?")
                .orElse("check its name"));
      }
    }
  }

  private Tree single(Tree tree, String name) {
    Tree value = value(tree, name);
    if (value.kind() == Tree.Kind.LIST || value.kind() == Tree.Kind.RECORD) {
      findings.fatal(
          "bad-value", tree.place(), name + " must be a single value", "check the indentation");
      return absent(tree.place());
    }
    return value;
  }
}
