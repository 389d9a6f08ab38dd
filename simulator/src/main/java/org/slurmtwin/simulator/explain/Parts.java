package org.slurmtwin.simulator.explain;

import com.google.common.base.Strings;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The parts of a whole, by name. */
final class Parts {
  private final Map<String, Double> amounts = new LinkedHashMap<>();
  private double whole;

  void add(String name, double amount) {
    if (amount > 0) {
      amounts.merge(name, amount, Double::sum);
      whole += amount;
    }
  }

  boolean isEmpty() {
    return amounts.isEmpty();
  }

  double whole() {
    return whole;
  }

  double amount(String name) {
    return amounts.getOrDefault(name, 0.0);
  }

  /** The names of the largest, in order. */
  List<String> largest(int most) {
    return amounts.keySet().stream()
        .sorted(Comparator.comparingDouble(name -> -amount(name)))
        .limit(most)
        .toList();
  }

  /** In whole percent, which is all that some dozens of looks can tell. */
  String percent(String name) {
    long percent = Math.round(100 * amount(name) / whole);
    return (percent == 0 ? "<1" : Long.toString(percent)) + "%";
  }

  /** A line for each part, the largest first. */
  List<String> lines() {
    return largest(amounts.size()).stream()
        .map(name -> Strings.padStart(percent(name), 6, ' ') + "  " + name)
        .toList();
  }

  /** Such as {@code ann 40%, bob 12%}. */
  String inline(int most) {
    return largest(most).stream()
        .map(name -> name + " " + percent(name))
        .collect(Collectors.joining(", "));
  }
}
