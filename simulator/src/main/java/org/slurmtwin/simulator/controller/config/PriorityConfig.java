package org.slurmtwin.simulator.controller.config;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.replay.TresBilling;

/**
 * The Priority keys. Under priority/basic every weight is 0. Times are in seconds.
 *
 * @param calcPeriod 0 under priority/basic, which never recalculates
 * @param decayHalfLife 0 if usage does not decay
 * @param flags PriorityFlags
 */
public record PriorityConfig(
    boolean multifactor,
    double ageWeight,
    double fairShareWeight,
    double sizeWeight,
    double partitionWeight,
    double qosWeight,
    double assocWeight,
    Map<String, Double> tresWeights,
    long maxAge,
    boolean favorSmall,
    long calcPeriod,
    long decayHalfLife,
    UsageResetPeriod usageResetPeriod,
    long dampening,
    Set<Flag> flags) {

  /** The words of PriorityFlags that are modelled. */
  public enum Flag {
    ACCRUE_ALWAYS,
    DEPTH_OBLIVIOUS,

    NO_FAIR_TREE,
    NO_NORMAL_ALL,
    NO_NORMAL_ASSOC,
    NO_NORMAL_PART,
    NO_NORMAL_QOS,
    NO_NORMAL_TRES,
    SMALL_RELATIVE_TO_TIME
  }

  private static final long WEEK = 7 * 86_400;

  static PriorityConfig of(Cluster cluster, AccountingConfig accounting) {
    Settings settings = cluster.settings();
    String byDefault =
        cluster.version().has(Behavior.MODERN_DEFAULT_PLUGINS) ? "multifactor" : "basic";
    boolean multifactor = settings.text("PriorityType", byDefault).endsWith("multifactor");
    Settings weights = multifactor ? settings : Settings.NONE;
    // Without slurmdbd, Slurm ignores age as well as what the database would hold.
    Settings accounted = accounting.enabled() ? weights : Settings.NONE;
    Settings words = settings.options("PriorityFlags");
    Set<Flag> flags = EnumSet.allOf(Flag.class);
    flags.removeIf(flag -> !words.has(flag.name()));
    return new PriorityConfig(
        multifactor,
        (double) accounted.number("PriorityWeightAge", 0),
        (double) accounted.number("PriorityWeightFairshare", 0),
        (double) weights.number("PriorityWeightJobSize", 0),
        (double) weights.number("PriorityWeightPartition", 0),
        (double) weights.number("PriorityWeightQOS", 0),
        (double) weights.number("PriorityWeightAssoc", 0),
        TresBilling.weights(weights.text("PriorityWeightTRES", "")),
        Math.max(1, seconds(settings, "PriorityMaxAge", WEEK)),
        settings.isYes("PriorityFavorSmall"),
        multifactor ? Math.max(60, seconds(settings, "PriorityCalcPeriod", 300)) : 0,
        seconds(settings, "PriorityDecayHalfLife", WEEK),
        UsageResetPeriod.named(accounted.text("PriorityUsageResetPeriod", "")),
        Math.max(1, settings.number("FairShareDampeningFactor", 1)),
        flags);
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }

  /** Whether fair share is classic or depth-oblivious, and not Fair Tree. */
  public boolean usesEffectiveUsage() {
    return has(Flag.NO_FAIR_TREE) || has(Flag.DEPTH_OBLIVIOUS);
  }

  /** Whether a factor is divided by its largest value, which that NO_NORMAL flag would prevent. */
  public boolean normalizes(Flag noNormal) {
    return !has(noNormal) && !has(Flag.NO_NORMAL_ALL);
  }

  private static long seconds(Settings settings, String key, long fallback) {
    return settings.time(key).map(TimeLimit::seconds).orElse(fallback);
  }
}
