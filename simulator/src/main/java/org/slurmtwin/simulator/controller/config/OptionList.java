package org.slurmtwin.simulator.controller.config;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.model.Settings;

/**
 * A list of options that remembers which were asked for. An option that no code reads is thereby
 * reported as not modelled, with no second list to keep.
 */
final class OptionList {
  private final Settings options;
  private final Set<String> read = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  OptionList(Settings options) {
    this.options = options;
  }

  boolean has(String option) {
    read.add(option);
    return options.has(option);
  }

  long number(String option, long fallback) {
    read.add(option);
    return options.number(option, fallback);
  }

  List<String> unread() {
    return options.values().keySet().stream().filter(option -> !read.contains(option)).toList();
  }
}
