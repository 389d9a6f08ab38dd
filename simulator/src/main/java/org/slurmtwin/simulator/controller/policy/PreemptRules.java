package org.slurmtwin.simulator.controller.policy;

import java.util.IdentityHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.event.JobState;

/** Who may preempt whom, and what then happens to the victim. */
public final class PreemptRules {
  private final PreemptConfig config;
  private final boolean byQos;
  private final IdentityHashMap<Qos, PreemptConfig.Mode> modeByQos = new IdentityHashMap<>();

  public PreemptRules(PreemptConfig config) {
    this.config = config;
    byQos = config.type() == PreemptConfig.Type.QOS;
  }

  public boolean isEnabled() {
    return config.type() != PreemptConfig.Type.NONE;
  }

  public boolean isPreemptible(JobQueueEntry entry) {
    return isEnabled() && modeOf(entry.partition, entry.limits) != PreemptConfig.Mode.OFF;
  }

  public boolean mayPreempt(JobQueueEntry entry, RunningJob other, long now) {
    boolean outranks =
        byQos
            ? qosOf(entry.limits).preempts().contains(qosOf(other.limits).name())
            : other.partition.tier < entry.partition.tier;
    PreemptConfig.Mode mode = outranks ? modeOf(other) : PreemptConfig.Mode.OFF;
    return mode != PreemptConfig.Mode.OFF
        && (mode != PreemptConfig.Mode.SUSPEND || other.job.status.state != JobState.CONFIGURING)
        && (ignoresExemptTime(mode) || exemptUntil(other) <= now)
        && other.touches(entry.partition.members);
  }

  /** Whether there could be any job that the entry may preempt. */
  public boolean isPreemptor(JobQueueEntry entry) {
    return byQos ? !qosOf(entry.limits).preempts().isEmpty() : isEnabled();
  }

  /** Whether both may preempt the same jobs. */
  public boolean preemptAlike(JobQueueEntry one, JobQueueEntry other) {
    return one.partition == other.partition
        && (!byQos || qosOf(one.limits).name().equals(qosOf(other.limits).name()));
  }

  /** The order in which victims are considered. */
  public int compare(RunningJob one, RunningJob other) {
    int order = Long.compare(rank(one), rank(other));
    if (order == 0 && !config.youngestFirst()) {
      order = Integer.compare(one.allocation.size(), other.allocation.size());
    }
    return order != 0 ? order : Long.compare(one.job.listOrder(), other.job.listOrder());
  }

  private long rank(RunningJob victim) {
    if (config.youngestFirst()) {
      return -victim.job.status.start;
    }
    return byQos ? qosOf(victim.limits).priority() : victim.partition.tier;
  }

  public PreemptConfig.Mode modeOf(RunningJob victim) {
    return modeOf(victim.partition, victim.limits);
  }

  public long graceTime(RunningJob victim) {
    return byQos ? qosOf(victim.limits).graceSeconds() : victim.partition.graceTime;
  }

  /** When its PreemptExemptTime ends. */
  public long exemptUntil(RunningJob job) {
    TimeLimit own = qosOf(job.limits).preemptExemptTime().orElse(TimeLimit.UNLIMITED);
    return job.job.status.start + (own.isUnlimited() ? config.exemptTime() : own.seconds());
  }

  /** The gang scheduler requeues or cancels a job of a lower tier however young it is (odd). */
  private boolean ignoresExemptTime(PreemptConfig.Mode mode) {
    return mode == PreemptConfig.Mode.SUSPEND
        ? !config.exemptsFromSuspend()
        : config.gang() && !byQos;
  }

  private PreemptConfig.Mode modeOf(PartitionRecord partition, @Nullable LimitContext limits) {
    PreemptConfig.Mode mode =
        byQos ? modeByQos.computeIfAbsent(qosOf(limits), this::parseMode) : partition.preemptMode;
    // Only the gang scheduler suspends. Without it, Slurm kills the job.
    return mode == PreemptConfig.Mode.SUSPEND && !config.gang() ? PreemptConfig.Mode.CANCEL : mode;
  }

  private PreemptConfig.Mode parseMode(Qos qos) {
    return qos.preemptMode().isEmpty()
        ? config.mode()
        : PreemptConfig.Mode.parse(
            qos.preemptMode().stream().map(Enum::name).collect(Collectors.joining(",")));
  }

  private static Qos qosOf(@Nullable LimitContext limits) {
    return limits == null ? Qos.NORMAL : limits.qos;
  }
}
