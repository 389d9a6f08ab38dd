package org.slurmtwin.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.slurmtwin.model.internal.NaturalOrder;

/**
 * Names with one prefix and consecutive numbers, or one name that ends in no number.
 *
 * @param width how many digits {@code low} is printed with; 0 for a name with no number
 */
record HostRun(String prefix, long low, long high, int width) {
  /** As many as always fit a long. */
  static final int MAX_DIGITS = 18;

  /** Splits a plain name at its trailing digits. */
  static HostRun of(String name) {
    return of(name, "");
  }

  /** Splits each name. Neighbours share one object for their prefix, to be compared at once. */
  static List<HostRun> ofEach(Collection<String> names) {
    List<HostRun> hosts = new ArrayList<>(names.size());
    String prefix = "";
    for (String name : names) {
      HostRun host = of(name, prefix);
      prefix = host.prefix;
      hosts.add(host);
    }
    return hosts;
  }

  private static HostRun of(String name, String likelyPrefix) {
    int start = name.length();
    long number = 0;
    long place = 1;
    while (start > 0
        && name.length() - start < MAX_DIGITS
        && NaturalOrder.isDigit(name.charAt(start - 1))) {
      number += place * (name.charAt(--start) - '0');
      place *= 10;
    }
    boolean same = start == likelyPrefix.length() && name.startsWith(likelyPrefix);
    return new HostRun(
        same ? likelyPrefix : name.substring(0, start), number, number, name.length() - start);
  }

  static int digits(long number) {
    int digits = 1;
    for (long bound = 10; digits <= MAX_DIGITS && number >= bound; bound *= 10) {
      digits++;
    }
    return digits;
  }

  static void appendPadded(StringBuilder text, long number, int width) {
    for (int i = digits(number); i < width; i++) {
      text.append('0');
    }
    text.append(number);
  }

  boolean isNumbered() {
    return width > 0;
  }

  long size() {
    return high - low + 1;
  }

  String name(long number) {
    if (!isNumbered()) {
      return prefix;
    }
    if (width <= digits(number)) {
      return prefix + number;
    }
    var name = new StringBuilder(prefix.length() + width).append(prefix);
    appendPadded(name, number, width);
    return name.toString();
  }

  HostRun slice(long from, long to) {
    return isNumbered() ? new HostRun(prefix, from, to, Math.max(width, digits(from))) : this;
  }

  boolean sharesBracketWith(HostRun other) {
    return isNumbered() && other.isNumbered() && prefix.equals(other.prefix);
  }

  /** Whether this run's prefix and width also print the names of a run that starts no earlier. */
  boolean alsoPrints(HostRun later) {
    return sharesBracketWith(later)
        && later.low >= low
        && later.width == Math.max(width, digits(later.low));
  }

  boolean isContinuedBy(HostRun next) {
    return next.low == high + 1 && alsoPrints(next);
  }

  /**
   * Gives the same names as runs that are spelled one way only: all names of a run are equally
   * long, and digits that ended the prefix belong to the number.
   */
  void forEachCanonical(Consumer<HostRun> action) {
    if (!isNumbered()) {
      action.accept(of(prefix));
      return;
    }
    for (long from = low; from <= high; ) {
      long nines = 9;
      for (int i = Math.min(MAX_DIGITS, Math.max(width, digits(from))); i > 1; i--) {
        nines = nines * 10 + 9;
      }
      long to = Math.min(high, nines);
      HostRun first = of(name(from));
      action.accept(new HostRun(first.prefix, first.low, first.low + to - from, first.width));
      from = to + 1;
    }
  }
}
