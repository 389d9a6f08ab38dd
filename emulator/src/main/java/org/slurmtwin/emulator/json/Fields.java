package org.slurmtwin.emulator.json;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Builds one JSON object in one version of the API. A key such as {@code time.start} nests. */
final class Fields {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /** The lists of keys are literals, and are asked for again with each job and node. */
  private static final Map<String, List<String>> SPLIT_KEYS = new ConcurrentHashMap<>();

  private final int version;
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Map<String, Fields> children = new HashMap<>();

  /** {@code version} is the last part of the API's, such as 44 for v0.0.44. */
  Fields(int version) {
    this.version = version;
  }

  Fields put(String key, Object value) {
    int dot = key.indexOf('.');
    if (dot < 0) {
      values.put(key, value);
    } else {
      String head = key.substring(0, dot);
      Fields child = children.computeIfAbsent(head, unused -> new Fields(version));
      values.put(head, child.put(key.substring(dot + 1), value).values);
    }
    return this;
  }

  /** Gives one value to several keys, which white space separates. */
  Fields fill(Object value, String keys) {
    for (String key : SPLIT_KEYS.computeIfAbsent(keys, WORDS::splitToList)) {
      put(key, value);
    }
    return this;
  }

  /** As {@link #fill}, for keys that version {@code first} added. */
  Fields since(int first, String keys, Object value) {
    return version >= first ? fill(value, keys) : this;
  }

  /** As {@link #fill}, for keys that were dropped after version {@code last}. */
  Fields until(int last, String keys, Object value) {
    return version <= last ? fill(value, keys) : this;
  }

  Map<String, Object> toMap() {
    return values;
  }
}
