package org.slurmtwin.conf.resolve;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Gres;

/** Reads the Gres of node lines. */
public final class GresLists {
  private static final Pattern COUNT = Pattern.compile("(?i)(\\d{1,18})(?:([KMGTP])(i?B)?)?");
  private static final Pattern SOCKETS = Pattern.compile("\\([^()]*\\)");
  private static final String UNITS = "KMGTP";

  private final Optional<Setting> gresTypes;
  private final List<String> names;
  private final Findings findings;
  private final Map<String, List<Gres>> known = new HashMap<>();

  GresLists(Globals globals, Findings findings) {
    this.gresTypes = globals.fields().get("GresTypes");
    this.names = gresTypes.stream().flatMap(types -> types.items().stream()).distinct().toList();
    this.findings = findings;
  }

  /** Reads a count such as {@code 4} or {@code 2G}. */
  public static OptionalLong count(String text) {
    Matcher form = COUNT.matcher(text);
    if (!form.matches()) {
      return OptionalLong.empty();
    }
    long count = Long.parseLong(form.group(1));
    int steps = form.group(2) == null ? 0 : UNITS.indexOf(Ascii.toUpperCase(form.group(2))) + 1;
    long unit = "B".equalsIgnoreCase(form.group(3)) ? 1000 : 1024;
    for (int i = 0; i < steps; i++) {
      if (count > Long.MAX_VALUE / unit) {
        return OptionalLong.empty();
      }
      count *= unit;
    }
    return OptionalLong.of(count);
  }

  /** Whether Slurm reads every count in a list. */
  public static boolean isWellFormed(String list) {
    return items(list).stream()
        .map(item -> item.substring(item.lastIndexOf(':') + 1))
        .allMatch(last -> !startsWithDigit(last) || count(last).isPresent());
  }

  /** Whether a list counts some of a resource without a type. A bare name ends Slurm's reading. */
  static boolean countsUntyped(String list, String name) {
    List<String> items = items(list.replace(":no_consume", ""));
    return !items.contains(name)
        && items.stream()
            .filter(item -> item.startsWith(name + ":"))
            .anyMatch(item -> count(item.substring(name.length() + 1)).orElse(0) > 0);
  }

  /** Each different list is judged once, where it first stands. */
  List<Gres> read(Setting setting) {
    return known.computeIfAbsent(setting.value(), text -> parse(setting));
  }

  private List<Gres> parse(Setting setting) {
    Map<String, Gres> byNameAndType = new LinkedHashMap<>();
    for (String item : items(setting.value())) {
      for (Gres gres : parseItem(item, setting)) {
        byNameAndType.merge(gres.name() + ":" + gres.type(), gres, GresLists::sum);
      }
    }
    List<Gres> all = new ArrayList<>();
    for (String name : names) {
      List<Gres> named =
          byNameAndType.values().stream().filter(gres -> gres.name().equals(name)).toList();
      named.stream().filter(gres -> named.size() == 1 || !gres.type().isEmpty()).forEach(all::add);
    }
    return List.copyOf(all);
  }

  private List<Gres> parseItem(String item, Setting setting) {
    List<String> parts = new ArrayList<>(List.of(item.split(":", -1)));
    String name = parts.remove(0);
    Span at = setting.pair().spanOf(item);
    if (!names.contains(name)) {
      reportUndeclared(name, at);
      return List.of();
    }
    boolean counted = !parts.isEmpty() && startsWithDigit(parts.get(parts.size() - 1));
    OptionalLong count = counted ? count(parts.remove(parts.size() - 1)) : OptionalLong.of(1);
    boolean consumable = !parts.removeIf("no_consume"::equalsIgnoreCase);
    parts.removeIf(String::isEmpty);
    if (count.isEmpty() || parts.size() > 1) {
      findings
          .warning(
              "bad-gres", at, Findings.quote(item) + " does not give the resources it seems to")
          .fix("write name:type:count, as in gpu:a100:4");
    }
    if (count.isEmpty()) {
      return List.of();
    }
    return (parts.isEmpty() ? List.of("") : parts)
        .stream().map(type -> new Gres(name, type, count.getAsLong(), consumable)).toList();
  }

  private void reportUndeclared(String name, Span at) {
    String shown = Findings.brief(name);
    findings
        .warning(
            "gres-not-declared", at, shown + " is not in GresTypes, so the nodes do not have it")
        .label("jobs that ask for it are refused")
        .fix(
            name.contains("=")
                ? "write name:count, with a colon"
                : gresTypes.isPresent()
                    ? "add " + shown + " to GresTypes"
                    : "add GresTypes=" + shown);
  }

  private static List<String> items(String list) {
    return Items.of(SOCKETS.matcher(list).replaceAll(""));
  }

  private static Gres sum(Gres a, Gres b) {
    long count = a.count() > Long.MAX_VALUE - b.count() ? Long.MAX_VALUE : a.count() + b.count();
    return new Gres(a.name(), a.type(), count, a.consumable() && b.consumable());
  }

  private static boolean startsWithDigit(String text) {
    return !text.isEmpty() && text.charAt(0) >= '0' && text.charAt(0) <= '9';
  }
}
