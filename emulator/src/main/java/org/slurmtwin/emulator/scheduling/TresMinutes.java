package org.slurmtwin.emulator.scheduling;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.accounts.Association;

/** For each association, the minutes of each resource that the jobs at or below it add up to. */
final class TresMinutes {
  private final Set<String> resources;
  private final Map<List<String>, Map<String, Long>> seconds = new HashMap<>();

  TresMinutes(ClusterView view, List<JobView> runs, ToLongFunction<JobView> secondsOf) {
    resources = TresAmounts.idsIn(view.cluster()).keySet();
    for (JobView run : runs) {
      Map<String, Long> amounts =
          Maps.transformValues(
              run.size().allocatedTres().amounts(), amount -> amount * secondsOf.applyAsLong(run));
      Optional<Association> at =
          view.accounts().find(run.user().name(), run.account(), run.partition());
      for (; at.isPresent(); at = view.accounts().account(at.get().parent())) {
        Map<String, Long> sums = seconds.computeIfAbsent(key(at.get()), unused -> new HashMap<>());
        amounts.forEach((name, amount) -> sums.merge(name, amount, Long::sum));
      }
    }
  }

  String of(Association association) {
    Map<String, Long> sums = seconds.getOrDefault(key(association), Map.of());
    return resources.stream()
        .map(name -> name + "=" + sums.getOrDefault(name, 0L) / 60)
        .collect(joining(","));
  }

  private static List<String> key(Association it) {
    return List.of(it.account(), it.user(), it.partition());
  }
}
