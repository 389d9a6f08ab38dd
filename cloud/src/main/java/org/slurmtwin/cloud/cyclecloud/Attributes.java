package org.slurmtwin.cloud.cyclecloud;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Numbers;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Tree;

/** The attributes of one node or node array, under CycleCloud's dotted keys in any case. */
final class Attributes {
  static final String CONFIG = "Configuration.";
  static final long MAX_COUNT = Integer.MAX_VALUE;

  /**
   * One value.
   *
   * @param label the key as the user wrote it
   * @param text empty if unset; a list's items are joined with commas
   * @param parameters the template's parameters that it was computed from
   */
  record Value(String label, String text, boolean isNumber, Place place, List<String> parameters) {
    static Value of(String label, Tree tree) {
      String text = tree.oneOrMany().stream().map(Tree::text).collect(joining(","));
      return new Value(label, text, tree.kind() == Tree.Kind.NUMBER, tree.place(), List.of());
    }

    String title() {
      return label + (parameters.isEmpty() ? "" : " (from " + String.join(", ", parameters) + ")");
    }
  }

  private final String owner;
  private final Place place;
  private final Findings findings;
  private final Map<String, Value> values = new LinkedHashMap<>();

  Attributes(String owner, Place place, Findings findings) {
    this.owner = owner;
    this.place = place;
    this.findings = findings;
  }

  String owner() {
    return owner;
  }

  Place place() {
    return place;
  }

  void put(String key, Value value) {
    values.put(Ascii.toLowerCase(key), value);
  }

  /** Adds a record's fields, nested ones under dotted keys. */
  Attributes putAll(String prefix, Tree record) {
    record
        .fields()
        .forEach(
            (name, field) -> {
              String key = prefix + name;
              if (field.kind() == Tree.Kind.RECORD) {
                putAll(key + ".", field);
              } else {
                put(key, Value.of(label(key), field));
              }
            });
    return this;
  }

  static String label(String key) {
    return key.regionMatches(true, 0, CONFIG, 0, CONFIG.length())
        ? key.substring(CONFIG.length())
        : key;
  }

  Collection<Value> all() {
    return values.values();
  }

  /** Returns the value even if it is unset, for the sake of its place and its parameters. */
  Value written(String key) {
    Value value = values.get(Ascii.toLowerCase(key));
    return value != null ? value : new Value(label(key), "", false, place, List.of());
  }

  Optional<Value> get(String key) {
    return Optional.ofNullable(values.get(Ascii.toLowerCase(key)))
        .filter(value -> !value.text().isBlank());
  }

  String text(String key) {
    return written(key).text().strip();
  }

  List<String> list(String key) {
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(text(key));
  }

  boolean flag(String key, boolean fallback) {
    return switch (text(key).toLowerCase(Locale.ROOT)) {
      case "" -> fallback;
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> {
        refuse(key, "give true or false");
        yield fallback;
      }
    };
  }

  OptionalDouble number(String key, double min, double max) {
    return get(key)
        .map(value -> Numbers.read(title(value), value.text(), min, max, value.place(), findings))
        .orElse(OptionalDouble.empty());
  }

  OptionalLong count(String key) {
    return get(key)
        .map(
            value ->
                Numbers.whole(title(value), value.text(), 0, MAX_COUNT, value.place(), findings))
        .orElse(OptionalLong.empty());
  }

  /** Whether azslurm would give this array a partition. */
  boolean runsJobs() {
    return flag(CONFIG + "autoscale.enabled", true) && flag(CONFIG + "slurm.autoscale", true);
  }

  String title(Value value) {
    return value.title() + " of " + owner;
  }

  void refuse(String key, String fix) {
    Value value = written(key);
    String shown = Ascii.truncate(value.text(), 60, "...");
    findings.fatal("bad-value", value.place(), title(value) + " cannot be '" + shown + "'", fix);
  }
}
