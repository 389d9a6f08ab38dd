package org.slurmtwin.commands.status;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** A node's state as scontrol spells it: a base such as {@code IDLE}, and flags. */
public record NodeState(String base, SortedSet<String> flags) {
  /** Flags that sinfo shows as a mark after the state, the one that wins first. */
  private static final ImmutableMap<String, String> MARKS =
      ImmutableMap.of(
          "MAINTENANCE",
          "$",
          "REBOOT_ISSUED",
          "^",
          "REBOOT_REQUESTED",
          "@",
          "POWERING_UP",
          "#",
          "POWERING_DOWN",
          "%",
          "POWERED_DOWN",
          "~",
          "POWER_DOWN",
          "!",
          "NOT_RESPONDING",
          "*",
          "PLANNED",
          "-");

  private static final ImmutableMap<String, String> SHORTHANDS =
      ImmutableMap.<String, String>builder()
          .put("ALLOC", "ALLOCATED")
          .put("MIX", "MIXED")
          .put("DRAINED", "IDLE+DRAIN")
          .put("DRAINING", "ALLOCATED+DRAIN")
          .put("DRNG", "ALLOCATED+DRAIN")
          .put("FAILING", "ALLOCATED+FAIL")
          .put("MAINT", "MAINTENANCE")
          .put("NO_RESPOND", "NOT_RESPONDING")
          .put("INVAL", "INVALID_REG")
          .buildOrThrow();

  private static final ImmutableSet<String> BASES =
      ImmutableSet.of("IDLE", "ALLOCATED", "MIXED", "DOWN", "UNKNOWN", "FUTURE", "ERROR");

  public NodeState {
    flags = Collections.unmodifiableSortedSet(new TreeSet<>(flags));
  }

  /** Reads {@code IDLE+DRAIN}, or a form of sinfo's and older releases' such as {@code down*}. */
  public static NodeState parse(String text) {
    String base = "IDLE";
    SortedSet<String> flags = new TreeSet<>();
    for (String written : Splitter.on('+').trimResults().omitEmptyStrings().split(text)) {
      String word = written.toUpperCase(Locale.ROOT);
      for (Map.Entry<String, String> mark : MARKS.entrySet()) {
        if (word.endsWith(mark.getValue())) {
          flags.add(mark.getKey());
          word = word.substring(0, word.length() - 1);
        }
      }
      for (String part : Splitter.on('+').split(SHORTHANDS.getOrDefault(word, word))) {
        if (BASES.contains(part)) {
          base = part;
        } else {
          flags.add(part);
        }
      }
    }
    return new NodeState(base, flags);
  }

  /** Whether this is the base or one of the flags. */
  public boolean is(String word) {
    return base.equals(word) || flags.contains(word);
  }

  private boolean isBusy() {
    return base.equals("ALLOCATED") || base.equals("MIXED");
  }

  /** Whether it is powered down, or on its way down or up. */
  public boolean isOff() {
    return is("POWERED_DOWN") || is("POWERING_DOWN") || is("POWERING_UP");
  }

  /** Whether it is out of service for any cause but ordinary power saving. */
  public boolean isBad() {
    return is("DOWN")
        || is("ERROR")
        || is("FAIL")
        || is("INVALID_REG")
        || is("MAINTENANCE")
        || is("REBOOT_ISSUED")
        || (is("DRAIN") && !is("POWER_DOWN"))
        || (is("NOT_RESPONDING") && !isOff());
  }

  /** Returns the state as {@code sinfo -o %T} prints it, such as {@code draining@}. */
  public String sinfoWord() {
    String word = plainWord();
    if (word.equals("inval")) {
      return word;
    }
    for (Map.Entry<String, String> mark : MARKS.entrySet()) {
      boolean said =
          (word.equals("maint") && mark.getKey().equals("MAINTENANCE"))
              || (!word.equals("mixed") && mark.getKey().equals("PLANNED"));
      if (!said && flags.contains(mark.getKey())) {
        return word + mark.getValue();
      }
    }
    return word;
  }

  private String plainWord() {
    boolean working = isBusy() || is("COMPLETING");
    if (is("INVALID_REG")) {
      return "inval";
    } else if (is("DRAIN")) {
      return working ? "draining" : "drained";
    } else if (is("FAIL")) {
      return working ? "failing" : "fail";
    } else if (is("MAINTENANCE") && !isBusy() && !is("DOWN")) {
      return "maint";
    } else if (is("COMPLETING") && !isBusy() && !is("DOWN")) {
      return "completing";
    } else if (is("IDLE") && (is("RESERVED") || is("PLANNED"))) {
      return is("RESERVED") ? "reserved" : "planned";
    }
    return base.toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return flags.isEmpty() ? base : base + "+" + String.join("+", flags);
  }
}
