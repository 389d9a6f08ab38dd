package org.slurmtwin.simulator.controller.state;

import java.util.Arrays;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.replay.TresBilling;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** A partition, with its settings parsed once. Times are in seconds. */
public final class PartitionRecord {
  /** What Slurm plans with for a job that has no limit. */
  public static final long UNLIMITED = 365 * 86_400L;

  public final Partition config;

  /** What judges the jobs that it has already: DRAIN and INACTIVE only keep new ones out. */
  public final Partition forQueuedJobs;

  public final boolean takesNewJobs;
  public final int index;
  public final long[] members;

  /** The CPUs of its largest node. */
  public final int mostCpus;

  public final int tier;
  public final long jobFactor;
  public final TimeLimit maxTime;
  public final boolean hasDefaultTime;
  public final long overTimeLimit;
  public final PreemptConfig.Mode preemptMode;
  public final long graceTime;
  public final boolean powerDownOnIdle;
  public final TresBilling billing;

  public final AccessList accounts;
  public final AccessList qos;

  private final TimeLimit defaultTime;

  PartitionRecord(NodeTable table, Partition config, int index, PreemptConfig preempt) {
    this.config = config;
    this.index = index;
    Settings settings = config.settings();
    boolean closed =
        config.state() == Partition.State.DRAIN || config.state() == Partition.State.INACTIVE;
    forQueuedJobs =
        closed ? new Partition(config.name(), config.nodes(), settings.without("State")) : config;
    takesNewJobs = !closed;
    members = table.members(config);
    mostCpus = Arrays.stream(Bits.toArray(members)).map(table::cpus).max().orElse(0);
    tier = config.priorityTier();
    jobFactor = settings.number("PriorityJobFactor", 1);
    maxTime = config.maxTime();
    hasDefaultTime = config.defaultTime().isPresent();
    defaultTime = config.defaultTime().orElse(maxTime);
    long minutes =
        settings.number("OverTimeLimit", table.cluster().settings().number("OverTimeLimit", 0));
    overTimeLimit = minutes >= 65_535 ? EventQueue.NEVER : minutes * 60;
    preemptMode = settings.get("PreemptMode").map(PreemptConfig.Mode::parse).orElse(preempt.mode());
    accounts = AccessList.of(settings, "Accounts");
    qos = AccessList.of(settings, "Qos");
    graceTime = settings.number("GraceTime", 0);
    powerDownOnIdle = settings.isYes("PowerDownOnIdle");
    billing = new TresBilling(table.cluster().settings(), config);
  }

  /** A limit as the schedulers count it. */
  public static long seconds(TimeLimit limit) {
    return limit.isUnlimited() ? UNLIMITED : limit.seconds();
  }

  public String name() {
    return config.name();
  }

  public TimeLimit limitFor(JobRequest request) {
    TimeLimit asked = request.timeLimit();
    return asked == null ? defaultTime : asked.roundedUpToMinutes();
  }
}
