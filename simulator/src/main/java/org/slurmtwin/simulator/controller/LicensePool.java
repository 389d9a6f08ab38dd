package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Settings;

/** The licences of slurm.conf, and how many are in use. */
final class LicensePool implements RunningJobs.Ledger {
  private final Map<String, Integer> configured;
  private final Map<String, Integer> free;
  private final Map<Task, Map<String, Integer>> taken = new HashMap<>();

  LicensePool(Settings settings) {
    configured =
        settings
            .get("Licenses")
            .filter(text -> !text.isBlank())
            .map(text -> Licenses.parse(text).counts())
            .orElse(Map.of());
    free = new HashMap<>(configured);
  }

  @Nullable String refusal(Task task) {
    Licenses asked = task.terms.licenses();
    boolean valid =
        asked == null || asked.counts().entrySet().stream().allMatch(one -> has(configured, one));
    return valid ? null : "Invalid license specification";
  }

  boolean covers(Task task) {
    Licenses asked = task.terms.licenses();
    return asked == null || !choose(asked).isEmpty();
  }

  @Override
  public void count(Holding holding, int sign) {
    Licenses asked = holding.task.terms.licenses();
    if (asked != null) {
      Map<String, Integer> counts =
          sign > 0 ? choose(asked) : requireNonNull(taken.remove(holding.task));
      if (sign > 0) {
        taken.put(holding.task, counts);
      }
      counts.forEach((name, count) -> free.merge(name, -sign * count, Integer::sum));
    }
  }

  /** What the job would take now; empty if that is not free. */
  private Map<String, Integer> choose(Licenses asked) {
    Set<Map.Entry<String, Integer>> each = asked.counts().entrySet();
    if (asked.anyOf()) {
      return each.stream()
          .filter(one -> has(free, one))
          .findFirst()
          .map(one -> Map.of(one.getKey(), one.getValue()))
          .orElse(Map.of());
    }
    for (Map.Entry<String, Integer> one : each) {
      if (!has(free, one)) {
        return Map.of();
      }
    }
    return asked.counts();
  }

  private static boolean has(Map<String, Integer> pool, Map.Entry<String, Integer> asked) {
    return pool.getOrDefault(asked.getKey(), 0) >= asked.getValue();
  }
}
