package org.slurmtwin.emulator.view;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.slurmtwin.model.Cluster;

/**
 * Amounts of trackable resources by name, in the order of their ids: cpu, mem (in megabytes), node,
 * billing, then such as {@code gres/gpu}. None is 0.
 */
public record TresAmounts(Map<String, Long> amounts) {
  public static final TresAmounts NONE = new TresAmounts(Map.of());

  private static final List<String> BUILT_IN =
      List.of("cpu", "mem", "energy", "node", "billing", "fs/disk", "vmem", "pages");
  private static final int FIRST_ADDED_ID = 1001;
  private static final Comparator<String> BY_ID =
      Comparator.<String>comparingInt(
              name -> BUILT_IN.contains(name) ? BUILT_IN.indexOf(name) : BUILT_IN.size())
          .thenComparing(Comparator.naturalOrder());

  public TresAmounts {
    SortedMap<String, Long> sorted = new TreeMap<>(BY_ID);
    sorted.putAll(amounts);
    sorted.values().removeIf(amount -> amount == 0);
    amounts = Collections.unmodifiableSortedMap(sorted);
  }

  public static TresAmounts of(long cpus, long memoryMb, long nodes) {
    return new TresAmounts(Map.of("cpu", cpus, "mem", memoryMb, "node", nodes));
  }

  /** The resources that slurmdbd tracks, with their ids and in that order. */
  public static Map<String, Integer> idsIn(Cluster cluster) {
    Map<String, Integer> ids = new LinkedHashMap<>();
    BUILT_IN.forEach(name -> ids.put(name, ids.size() + 1));
    String listed = Ascii.toLowerCase(cluster.settings().text("AccountingStorageTRES", ""));
    List<String> added = new ArrayList<>(Splitter.on(',').omitEmptyStrings().splitToList(listed));
    if (added.contains("gres/gpu")) {
      added.addAll(List.of("gres/gpumem", "gres/gpuutil"));
    }
    Collections.sort(added);
    added.forEach(name -> ids.putIfAbsent(name, FIRST_ADDED_ID + ids.size() - BUILT_IN.size()));
    return ids;
  }

  public long get(String name) {
    return amounts.getOrDefault(name, 0L);
  }

  public boolean isEmpty() {
    return amounts.isEmpty();
  }

  public TresAmounts with(String name, long amount) {
    Map<String, Long> changed = new HashMap<>(amounts);
    changed.put(name, amount);
    return new TresAmounts(changed);
  }

  /** Such as {@code 1500M} or {@code 2G}: the largest unit that keeps it whole, or a half. */
  public static String memory(long megabytes) {
    double amount = (double) megabytes;
    int unit = 0;
    for (; amount >= 1024 && amount % 512 == 0 && unit < 3; unit++) {
      amount /= 1024;
    }
    String number =
        amount == Math.rint(amount)
            ? Long.toString((long) amount)
            : String.format(Locale.ROOT, "%.2f", amount);
    return megabytes == 0 ? "0" : number + "MGTP".charAt(unit);
  }

  /** As scontrol prints it, such as {@code cpu=2,mem=2G,node=1,billing=2}. */
  @Override
  public String toString() {
    var text = new StringJoiner(",");
    amounts.forEach(
        (name, amount) -> text.add(name + "=" + (name.equals("mem") ? memory(amount) : amount)));
    return text.toString();
  }
}
