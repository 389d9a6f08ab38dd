package org.slurmtwin.io;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * A JSON or YAML value that knows its place. What is absent is an empty tree at its parent's place.
 *
 * @param text of a scalar, as written; otherwise empty
 * @param fields in the order written
 */
public record Tree(
    Kind kind, String text, Map<String, Tree> fields, List<Tree> items, Place place) {
  /** What the value is. */
  public enum Kind {
    ABSENT,
    TEXT,
    NUMBER,
    FLAG,
    LIST,
    RECORD
  }

  public static Tree json(Source source) {
    return TreeParser.json(source);
  }

  public static Tree yaml(Source source) {
    return YamlParser.read(source, TreeParser.Dialect.YAML);
  }

  /** Reads another product's file, which may have aliases and merge keys. */
  public static Tree yamlWithAliases(Source source) {
    return YamlParser.read(source, TreeParser.Dialect.ALIASED);
  }

  /** Reads a file of rules, which may be empty or have aliases. */
  public static Tree rulesYaml(Source source) {
    return YamlParser.read(source, TreeParser.Dialect.RULES);
  }

  /** Reads a file that Slurm reads, and lets pass what Slurm does. */
  public static Tree slurmYaml(Source source) {
    return YamlParser.read(source, TreeParser.Dialect.SLURM);
  }

  static Tree scalar(Kind kind, String text, Place place) {
    return new Tree(kind, text, Map.of(), List.of(), place);
  }

  /** Returns a field; its name may be in any case. */
  public Tree get(String name) {
    Tree exact = fields.get(name);
    if (exact != null) {
      return exact;
    }
    for (var field : fields.entrySet()) {
      if (field.getKey().equalsIgnoreCase(name)) {
        return field.getValue();
      }
    }
    return scalar(Kind.ABSENT, "", place);
  }

  public boolean isPresent() {
    return kind != Kind.ABSENT;
  }

  /** Returns a list's items, or else the value as the only item. */
  public List<Tree> oneOrMany() {
    return kind == Kind.LIST || kind == Kind.ABSENT ? items : List.of(this);
  }

  /** Returns a number within bounds. Any other value that is present is reported. */
  public OptionalDouble number(String name, double min, double max, Findings findings) {
    return isPresent()
        ? Numbers.read(name, text, min, max, place, findings)
        : OptionalDouble.empty();
  }

  public OptionalLong whole(String name, long min, long max, Findings findings) {
    return isPresent()
        ? Numbers.whole(name, text, min, max, place, findings)
        : OptionalLong.empty();
  }

  /** Reports a value that is present but of another kind, a list or a record. */
  public Tree expect(Kind wanted, String name, Findings findings) {
    if (isPresent() && kind != wanted) {
      String form = wanted == Kind.LIST ? "a list" : "a set of keys and values";
      findings.fatal("bad-value", place, name + " must be " + form, "rewrite it as " + form);
    }
    return this;
  }

  /** Reports every field but the known ones. */
  public Tree allowOnly(String name, Collection<String> known, Findings findings) {
    expect(Kind.RECORD, name, findings);
    fields.forEach(
        (key, value) -> {
          if (known.stream().noneMatch(key::equalsIgnoreCase)) {
            findings.fatal(
                "unknown-key",
                value.place,
                name + " has no key '" + key + "'",
                Findings.choose(key, known));
          }
        });
    return this;
  }
}
