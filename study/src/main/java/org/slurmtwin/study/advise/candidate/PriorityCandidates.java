package org.slurmtwin.study.advise.candidate;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.advise.candidate.Candidate.Area;

/**
 * The order of the queue. Fair share, QOS and partitions state a policy, and never lose all weight.
 */
final class PriorityCandidates {
  private static final String SIZE = "PriorityWeightJobSize";
  private static final String AGE = "PriorityWeightAge";
  private static final String FAIR_SHARE = "PriorityWeightFairshare";
  private static final long USUAL_WEIGHT = 10_000;

  /** Slurm's priorities have 32 bits, which the sum of the factors must not overflow. */
  private static final long HEAVIEST = 500_000_000;

  private static final TimeLimit WEEK = TimeLimit.parse("7-0");

  private PriorityCandidates() {}

  static void add(Candidates all, Scenario scenario, Symptoms symptoms) {
    Cluster cluster = scenario.cluster();
    Settings conf = cluster.settings();
    boolean basic =
        conf.text(
                "PriorityType",
                cluster.version().has(Behavior.MODERN_DEFAULT_PLUGINS) ? "" : "basic")
            .endsWith("basic");
    Map<String, Long> weights = new LinkedHashMap<>();
    Stream.of(
            SIZE,
            AGE,
            FAIR_SHARE,
            "PriorityWeightQOS",
            "PriorityWeightPartition",
            "PriorityWeightAssoc")
        .forEach(key -> weights.put(key, basic ? 0 : conf.number(key, 0)));
    long top =
        Collections.max(weights.values()) == 0
            ? USUAL_WEIGHT
            : Math.min(HEAVIEST, Collections.max(weights.values()));
    BiConsumer<Map<String, String>, String> add =
        (settings, why) -> {
          Map<String, String> whole =
              new LinkedHashMap<>(
                  basic ? Map.of("PriorityType", "priority/multifactor") : Map.of());
          whole.putAll(settings);
          all.add(Area.PRIORITY, whole, why);
        };
    weights.forEach(
        (key, weight) -> {
          boolean tellsJobsApart =
              switch (key) {
                case "PriorityWeightQOS" -> symptoms.waitByQos.size() > 1;
                case "PriorityWeightPartition" -> symptoms.waitByPartition.size() > 1;
                case "PriorityWeightAssoc" -> weight > 0;
                default -> true;
              };
          long rival =
              Collections.max(Maps.filterKeys(weights, other -> !other.equals(key)).values());
          if (tellsJobsApart) {
            String why = "%s is %s, and the largest other weight %s.".formatted(key, weight, rival);
            otherWeights(key, weight, rival)
                .forEach(other -> add.accept(Map.of(key, Long.toString(other)), why));
          }
        });

    boolean favorsSmall = conf.isYes("PriorityFavorSmall");
    Map<String, String> bySize =
        new LinkedHashMap<>(
            weights.getOrDefault(SIZE, 0L) < top / 10
                ? Map.of(SIZE, Long.toString(top))
                : Map.of());
    Map<String, String> byTime = new LinkedHashMap<>(bySize);
    bySize.put("PriorityFavorSmall", favorsSmall ? "NO" : "YES");
    add.accept(
        bySize,
        favorsSmall
            ? "Large jobs go last, and small ones keep taking their nodes."
            : "Many small jobs wait behind each large one.");
    boolean relative = conf.options("PriorityFlags").has("SMALL_RELATIVE_TO_TIME");
    byTime.put("PriorityFlags.SMALL_RELATIVE_TO_TIME", relative ? "no" : "yes");
    add.accept(
        byTime,
        relative
            ? "A job's size counts relative to its time limit, which holds long jobs back."
            : "Short jobs wait behind long ones. This flag ranks a job by its size over its time limit.");
    if (!basic) {
      periods(all, conf, weights);
      if (conf.has("PriorityWeightTRES")) {
        all.add(
            Area.PRIORITY,
            "PriorityWeightTRES",
            "",
            "PriorityWeightTRES puts the jobs that ask for most first.");
      }
    }
    if (!conf.text("PreemptType", "").endsWith("partition_prio")) {
      int highest = cluster.partitions().stream().mapToInt(Partition::priorityTier).max().orElse(1);
      Map<String, String> level = new LinkedHashMap<>();
      Candidates.outranked(cluster)
          .forEach(
              one ->
                  level.put(DefaultCandidates.key(one, "PriorityTier"), Integer.toString(highest)));
      all.add(
          Area.PRIORITY,
          level,
          "Any waiting job of a higher PriorityTier keeps the lower ones off its nodes.");
    }
  }

  /** Only ratios matter: a weight is tried a tenth as heavy, level with the rest, and above it. */
  private static Set<Long> otherWeights(String key, long weight, long rival) {
    long level = rival == 0 ? USUAL_WEIGHT : rival;
    Set<Long> others = new TreeSet<>();
    if (rival > 0 && weight >= 10) {
      others.add(weight / 10);
    }
    if (weight > 0 && key.equals(SIZE)) {
      others.add(0L);
    }
    if (rival > 0 ? weight > 10 * rival || weight < rival / 2 : weight == 0) {
      others.add(level);
    }
    if (rival > 0 && weight < 5 * rival && (key.equals(AGE) || key.equals(FAIR_SHARE))) {
      others.add(Math.min(HEAVIEST, 10 * rival));
    }
    return others;
  }

  private static void periods(Candidates all, Settings conf, Map<String, Long> weights) {
    ImmutableMap.of("PriorityMaxAge", AGE, "PriorityDecayHalfLife", FAIR_SHARE)
        .forEach(
            (key, weight) -> {
              TimeLimit today = conf.time(key).orElse(WEEK);
              for (TimeLimit other : List.of(WEEK, TimeLimit.parse("1-0"))) {
                if (weights.getOrDefault(weight, 0L) > 0 && !other.equals(today)) {
                  all.add(
                      Area.PRIORITY,
                      key,
                      other,
                      key
                          + " is "
                          + today
                          + ", which sets how fast "
                          + (weight.equals(AGE)
                              ? "a waiting job rises."
                              : "past use is forgotten."));
                }
              }
            });
    if (conf.time("PriorityCalcPeriod").filter(period -> period.seconds() > 300).isPresent()) {
      all.add(
          Area.PRIORITY,
          "PriorityCalcPeriod",
          5,
          "Priorities are out of date for longer than Slurm's default of 5 minutes.");
    }
  }
}
