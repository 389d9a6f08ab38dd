package org.slurmtwin.conf.resolve;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Hostlist;

/**
 * A line of gres.conf.
 *
 * @param nodes empty for a line that holds for every node
 * @param devices the files that it names; MultipleFiles are one device
 * @param autoDetect its AutoDetect in lower case; empty if it has none that Slurm uses
 */
public record GresLine(
    Entry entry, Optional<Hostlist> nodes, List<String> devices, long count, String autoDetect) {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  /** Empty on a line that only sets AutoDetect. */
  public String name() {
    return entry.fields().text("Name", "");
  }

  public String type() {
    return entry.fields().text("Type", "");
  }

  public Span span() {
    return entry.line().head().span();
  }

  /** Returns Cores, or CPUs, which is its old name. */
  public Optional<Setting> coresSetting() {
    return entry.fields().get("Cores").or(() -> entry.fields().get("CPUs"));
  }

  /**
   * Returns the cores that it lists, or nothing if they are no list of numbers. Any from {@code
   * limit} up are given as {@code limit}.
   */
  public Optional<BitSet> cores(int limit) {
    var cores = new BitSet();
    String list = coresSetting().map(Setting::value).orElse("").replaceAll("[\\[\\]]", "");
    for (String item : list.isEmpty() ? new String[0] : list.split(",", -1)) {
      // Slurm reads an empty item as core 0, and a falling range as no core.
      Matcher range = RANGE.matcher(item.isEmpty() ? "0" : item);
      if (!range.matches()) {
        return Optional.empty();
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first <= last) {
        cores.set(Math.min(first, limit), Math.min(last, limit) + 1);
      }
    }
    return Optional.of(cores);
  }
}
