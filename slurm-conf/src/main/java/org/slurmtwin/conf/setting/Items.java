package org.slurmtwin.conf.setting;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.TextEdit;

/** The items of values that are lists. */
public final class Items {
  private Items() {}

  /** Splits at commas, and drops empty items. */
  public static List<String> of(String list) {
    List<String> items = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      if (!item.isEmpty()) {
        items.add(item);
      }
    }
    return items;
  }

  /** Splits a list of hosts into its items, leaving each range whole. */
  public static List<String> outsideBrackets(String list) {
    List<String> items = new ArrayList<>();
    boolean inside = false;
    for (int start = 0, i = 0; i <= list.length(); i++) {
      char c = i < list.length() ? list.charAt(i) : ',';
      inside = i < list.length() && (c == '[' || (inside && c != ']'));
      if (!inside && (c == ',' || c == ' ' || c == '\t')) {
        if (i > start) {
          items.add(list.substring(start, i));
        }
        start = i + 1;
      }
    }
    return items;
  }

  /** Returns an option without its value. */
  public static String name(String option) {
    int equals = option.indexOf('=');
    return equals < 0 ? option : option.substring(0, equals);
  }

  /** Returns the edit that replaces an item of a list, or drops it if the replacement is empty. */
  public static TextEdit replace(Pair list, String item, String replacement) {
    Set<String> items = new LinkedHashSet<>();
    of(list.value()).forEach(old -> items.add(old.equals(item) ? replacement : old));
    items.remove("");
    return items.isEmpty() ? list.removal() : list.withValue(String.join(",", items));
  }
}
