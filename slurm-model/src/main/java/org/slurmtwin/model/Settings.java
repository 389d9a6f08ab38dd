package org.slurmtwin.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The keys that a configuration sets, for the cluster, a node or a partition. Keys ignore case, and
 * a key left at its default is absent.
 *
 * <p>Values have one spelling: numbers are decimal or {@code INFINITE}, booleans {@code YES} or
 * {@code NO}, times as {@link TimeLimit} prints them, and plugins carry their prefix.
 */
public record Settings(@JsonValue SortedMap<String, String> values) {
  public static final Settings NONE = of(Map.of());

  /** What {@link #number} returns for {@code INFINITE}. */
  public static final long INFINITE = Long.MAX_VALUE;

  public Settings {
    values = Collections.unmodifiableSortedMap(ignoringCase(values));
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Settings of(Map<String, String> values) {
    return new Settings(ignoringCase(values));
  }

  /** Reads a list such as {@code bf_continue,bf_window=4320}; a bare word has an empty value. */
  public static Settings ofOptions(String list) {
    SortedMap<String, String> options = ignoringCase(Map.of());
    for (String item : list.split(",", -1)) {
      String[] parts = item.strip().split("=", 2);
      if (!parts[0].isEmpty()) {
        options.putIfAbsent(parts[0], parts.length > 1 ? parts[1] : "");
      }
    }
    return new Settings(options);
  }

  private static SortedMap<String, String> ignoringCase(Map<String, String> values) {
    var copy = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    copy.putAll(values);
    return copy;
  }

  /** Checks nothing, as these may be of any kind. {@link Cluster#with} checks a global key. */
  public Settings with(String key, String value) {
    SortedMap<String, String> changed = ignoringCase(values);
    changed.put(key, value);
    return new Settings(changed);
  }

  public Settings without(String key) {
    SortedMap<String, String> changed = ignoringCase(values);
    changed.remove(key);
    return new Settings(changed);
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  public Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public String text(String key, String fallback) {
    return values.getOrDefault(key, fallback);
  }

  /** Returns {@code fallback} also for a value that is no number, as Slurm does in option lists. */
  public long number(String key, long fallback) {
    String value = values.get(key);
    if (value == null) {
      return fallback;
    }
    try {
      return value.equals("INFINITE") ? INFINITE : Long.parseLong(value);
    } catch (NumberFormatException e) {
      return fallback;
    }
  }

  public boolean isYes(String key) {
    return "YES".equalsIgnoreCase(values.get(key));
  }

  public Optional<TimeLimit> time(String key) {
    return get(key).map(TimeLimit::parse);
  }

  /** Returns the items of a list-valued key, such as SchedulerParameters. */
  public Settings options(String key) {
    return get(key).map(Settings::ofOptions).orElse(NONE);
  }
}
