package org.slurmtwin.cloud.cyclecloud;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.internal.Spelling;

/** A template's parameters, and the values that refer to them. */
final class Parameters {
  private static final int MAX_CHAIN = 8;
  private static final int MOST_SLIPS = 100;

  private final Findings findings;
  private final Map<String, Section> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The passwords that went into each parameter's value, and into the one being worked out. */
  private final Map<String, Set<String>> passwordsIn = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private Set<String> passwords = new HashSet<>();
  private int chain;

  Parameters(Section template, Findings findings) {
    this.findings = findings;
    template.descendants("parameter").forEach(section -> declared.put(section.name(), section));
  }

  void define(String name, String value) {
    values.put(name, value);
  }

  /** Takes a file of values. Exported files hold nulls and other templates' keys, so both pass. */
  void read(Source file) {
    Map<String, Place> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (file.text().stripLeading().startsWith("{")
        || Ascii.toLowerCase(file.name()).endsWith(".json")) {
      Tree json = Tree.json(file).expect(Tree.Kind.RECORD, "a file of parameters", findings);
      json.fields()
          .forEach(
              (name, value) -> {
                given.put(name, value.place());
                if (value.isPresent()) {
                  values.put(name, valueOf(value));
                }
              });
    } else {
      Properties properties = properties(file);
      for (String name : properties.stringPropertyNames()) {
        given.put(name, file.whole());
        values.put(name, typed(name, properties.getProperty(name).strip()));
      }
    }
    List<String> notGiven =
        declared.keySet().stream().filter(name -> !given.containsKey(name)).toList();
    if (!given.isEmpty() && !declared.isEmpty() && notGiven.size() == declared.size()) {
      findings.warn(
          "unknown-parameter",
          file.whole(),
          "this file sets none of the parameters that the template declares",
          "give an object of names and values, as 'cyclecloud export_parameters' prints");
    }
    given.entrySet().stream()
        .filter(entry -> !declared.containsKey(entry.getKey()))
        .limit(MOST_SLIPS)
        .forEach(entry -> warnIfMisspelt(entry.getKey(), entry.getValue(), notGiven));
  }

  private static Properties properties(Source file) {
    var properties = new Properties();
    try {
      properties.load(new StringReader(file.text()));
    } catch (IOException | IllegalArgumentException e) {
      throw file.whole()
          .refusal("syntax", "a \\u escape is malformed", "write a backslash as \\\\");
    }
    return properties;
  }

  void set(String name, String text) {
    if (!declared.containsKey(name)) {
      findings.fatal(
          "unknown-parameter",
          Source.of("-P", "").whole(),
          "the template has no parameter " + name,
          Findings.choose(name, declared.keySet()));
    }
    values.put(name, typed(name, text));
  }

  private void warnIfMisspelt(String name, Place place, List<String> notGiven) {
    Spelling.nearest(name, notGiven)
        .filter(meant -> Math.abs(meant.length() - name.length()) <= 2)
        .ifPresent(
            meant ->
                findings.warn(
                    "unknown-parameter",
                    place,
                    "the template has no parameter " + name,
                    "did you mean " + meant + "?"));
  }

  private Object typed(String name, String text) {
    return isText(name) ? text : Values.guess(text);
  }

  private boolean isText(String name) {
    Section section = declared.get(name);
    return Source.mentionsSecret(name)
        || Passwords.isPassword(name, section)
        || (section != null && section.text("ParameterType").matches("(?i)String|Text"));
  }

  private static Object valueOf(Tree tree) {
    return switch (tree.kind()) {
      case ABSENT -> Values.UNDEFINED;
      case TEXT -> tree.text();
      case FLAG, NUMBER -> Values.guess(tree.text());
      case LIST -> tree.items().stream().map(Parameters::valueOf).toList();
      case RECORD -> ImmutableMap.copyOf(Maps.transformValues(tree.fields(), Parameters::valueOf));
    };
  }

  /** Works out an attribute; one that fails is reported and left unset. */
  Attributes.Value evaluate(String label, Section.Assignment assignment) {
    boolean secret = Source.mentionsSecret(label);
    Place place = secret ? assignment.place().hidden() : assignment.place();
    Set<String> used = new LinkedHashSet<>();
    Object value = Values.UNDEFINED;
    String text = "";
    passwords = new HashSet<>();
    try {
      value =
          Literals.valueOf(
              assignment,
              secret || label.endsWith(".config"),
              name -> {
                used.add(name);
                return lookUp(name);
              });
      text = Values.text(value);
      if (!secret && !(value instanceof Boolean) && passwords.stream().anyMatch(text::contains)) {
        text = withoutPasswords(label, text, place);
      }
    } catch (ExpressionException e) {
      findings.fatal(
          "bad-expression",
          place,
          label + " cannot be worked out" + (secret ? "" : ": " + e.cause()),
          "fix the expression, or the default of a parameter that it uses");
    }
    for (String name : used) {
      if (!declared.containsKey(name)
          && Values.isUndefined(values.getOrDefault(name, Values.UNDEFINED))) {
        findings.warn(
            "unknown-parameter",
            place,
            label
                + " uses "
                + (secret ? "a parameter that" : name + ", which")
                + " is neither declared nor given",
            "declare it as a [[[parameter]]], or give it in --parameters");
      }
    }
    used.removeIf(name -> secret || name.equalsIgnoreCase("ClusterName"));
    return new Attributes.Value(label, text, value instanceof Number, place, List.copyOf(used));
  }

  /** Every setting but a secret one may end in a file that all users can read. */
  private String withoutPasswords(String label, String text, Place place) {
    findings.warn(
        "password-left-out",
        place.hidden(),
        label
            + " holds a password, which others could read in the files written; that line is left out",
        "use passwords only in slurm.accounting.password, or add the line to the file yourself");
    return text.lines()
        .filter(line -> passwords.stream().noneMatch(line::contains))
        .collect(joining("\n"));
  }

  private Object lookUp(String name) {
    Set<String> outer = passwords;
    passwords = passwordsIn.computeIfAbsent(name, first -> new HashSet<>());
    try {
      Object value = valueOrDefault(name);
      if (Passwords.isPassword(name, declared.get(name))) {
        Values.text(value).lines().filter(line -> !line.isBlank()).forEach(passwords::add);
      }
      outer.addAll(passwords);
      return value;
    } finally {
      passwords = outer;
    }
  }

  private Object valueOrDefault(String name) {
    Object value = values.get(name);
    if (value != null) {
      return value;
    }
    Section section = declared.get(name);
    Section.Assignment preset = section == null ? null : section.assignments().get("DefaultValue");
    if (preset == null) {
      return Values.UNDEFINED;
    }
    try {
      if (++chain > MAX_CHAIN) {
        throw new ExpressionException(
            "the default of "
                + name
                + " refers to itself, or through more than "
                + MAX_CHAIN
                + " others");
      }
      value = Literals.valueOf(preset, isText(name), this::lookUp);
      Values.text(value); // refuses a list that has grown too large before others can double it
    } finally {
      chain--;
    }
    values.put(name, value);
    return value;
  }
}
