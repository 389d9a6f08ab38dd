package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.distribute.Choice;

/** Makes room for a job by requeueing, cancelling or suspending jobs that rank below it. */
final class Preemption {
  private enum Mode {
    OFF,
    CANCEL,
    REQUEUE,
    SUSPEND
  }

  private final Context context;
  private final Daemon daemon;
  private final boolean enabled;
  private final boolean byQos;
  private final Mode usualMode;
  private final Mode[] modeByPartition;
  private final List<Task> inGrace = new ArrayList<>();
  private final long pause;
  private final long exemptTime;
  private final Comparator<Holding> order;
  private final boolean exempts;
  private final Choice choice;
  private @Nullable NodeLoad imagined;

  // Which partitions or standings have victims, as of a version of the running jobs.
  private final Map<Object, Boolean> found = new HashMap<>();
  private long checkedOn = -1;
  private long checkedAt;

  Preemption(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    choice = new Choice(context.table());
    Settings settings = context.settings();
    byQos = settings.text("PreemptType", "").endsWith("qos") && daemon.accounting.isEnabled();
    enabled = byQos || settings.text("PreemptType", "").endsWith("partition_prio");
    String usual = settings.text("PreemptMode", "OFF");
    usualMode = mode(usual);
    modeByPartition =
        daemon.partitions.all().stream()
            .map(one -> mode(one.config.settings().text("PreemptMode", usual)))
            .toArray(Mode[]::new);
    pause = context.seconds("KillWait", 30) + context.seconds("MessageTimeout", 10);
    exemptTime =
        settings
            .time("PreemptExemptTime")
            .filter(time -> !time.isUnlimited())
            .map(TimeLimit::seconds)
            .orElse(0L);
    exempts =
        enabled
            && (exemptTime > 0
                || context.store().books.accounts.qos().stream()
                    .anyMatch(qos -> qos.preemptExemptTime().isPresent()));
    boolean youngestFirst =
        settings.options("PreemptParameters").has("youngest_first")
            || context.schedulerParameters().has("preempt_youngest_first");
    order =
        (youngestFirst
                ? Comparator.<Holding>comparingLong(job -> -job.task.status.start)
                : Comparator.<Holding>comparingLong(
                        job -> byQos ? qosOf(job).priority() : job.partition.tier)
                    .thenComparingInt(job -> job.allocation.size()))
            .thenComparingLong(job -> job.task.id);
  }

  private static Mode mode(String text) {
    Settings words = Settings.ofOptions(text);
    return Arrays.stream(Mode.values())
        .filter(mode -> words.has(mode.name()))
        .findFirst()
        .orElse(Mode.OFF);
  }

  boolean isPreemptible(Entry entry) {
    return enabled
        && (byQos
                ? modeOf(requireNonNull(entry.standing).qos)
                : modeByPartition[entry.partition.index])
            != Mode.OFF;
  }

  boolean mayPreempt(Entry entry, Holding job) {
    boolean outranks =
        byQos
            ? requireNonNull(entry.standing).qos.preempts().contains(qosOf(job).name())
            : job.partition.tier < entry.partition.tier;
    Mode mode = outranks ? modeOf(job) : Mode.OFF;
    return mode != Mode.OFF
        && (mode == Mode.SUSPEND
            ? job.task.status.state == JobState.RUNNING
            : job.task.status.start + exemptTime(job) <= context.now())
        && job.touches(entry.partition.members);
  }

  boolean hasVictims(Entry entry) {
    if (!enabled) {
      return false;
    }
    if (checkedOn != daemon.running.version() || (exempts && checkedAt != context.now())) {
      checkedOn = daemon.running.version();
      checkedAt = context.now();
      found.clear();
    }
    Object preemptor = byQos ? requireNonNull(entry.standing) : entry.partition;
    Boolean any = found.get(preemptor);
    if (any == null) {
      any =
          Arrays.stream(daemon.running.byEnd(), 0, daemon.running.size())
              .anyMatch(job -> mayPreempt(entry, job));
      found.put(preemptor, any);
    }
    return any;
  }

  /** Whether the entry's chances can change with time alone, as grace and exempt times run out. */
  boolean timeMatters(Entry entry) {
    return exempts || hasVictims(entry);
  }

  /** Returns true if the room is there at once, as it is after suspending. */
  boolean makeRoom(Entry entry, long[] candidates) {
    if (!hasVictims(entry) || context.now() < entry.task.lastPreemptedAt + pause) {
      return false;
    }
    List<Holding> victims =
        new ArrayList<>(victims(entry).stream().filter(job -> job.touches(candidates)).toList());
    int needed = neededOf(victims, entry, candidates);
    // Twice more, with the victims that proved useful first, so that fewer are hit.
    for (int round = 0; round < 2 && needed > 1; round++) {
      long[] chosen = choice.nodes();
      victims.add(0, victims.remove(needed - 1));
      victims.subList(1, needed).sort(Comparator.comparingInt(job -> -nodesAmong(job, chosen)));
      needed = neededOf(victims, entry, candidates);
    }
    if (needed == 0) {
      return false;
    }
    long[] chosen = choice.nodes();
    List<Holding> hit =
        victims.subList(0, needed).stream().filter(job -> job.touches(chosen)).toList();
    boolean atOnce = hit.stream().allMatch(job -> modeOf(job) == Mode.SUSPEND);
    entry.task.lastPreemptedAt = atOnce ? entry.task.lastPreemptedAt : context.now();
    hit.stream().filter(job -> atOnce || modeOf(job) != Mode.SUSPEND).forEach(this::preempt);
    return atOnce;
  }

  /** Takes in a running job from saved state, whose grace time may have begun. */
  void restore(Task task) {
    if (task.status.preemptAt != Agenda.NEVER) {
      inGrace.add(task);
      daemon.timeLimits.checkFrom(task.status.preemptAt);
    }
  }

  /** Part of the 30 s check. */
  void endGraceTimes() {
    if (!inGrace.isEmpty()) {
      inGrace.removeIf(task -> task.holding == null || task.status.preemptAt == Agenda.NEVER);
      List.copyOf(inGrace).forEach(task -> preempt(requireNonNull(task.holding)));
    }
  }

  private Mode modeOf(Holding job) {
    return byQos ? modeOf(qosOf(job)) : modeByPartition[job.partition.index];
  }

  private Mode modeOf(Qos qos) {
    return qos.preemptMode().isEmpty()
        ? usualMode
        : mode(qos.preemptMode().stream().map(Enum::name).collect(Collectors.joining(",")));
  }

  private static Qos qosOf(Holding job) {
    return job.standing == null ? Qos.NORMAL : job.standing.qos;
  }

  private long exemptTime(Holding job) {
    return qosOf(job)
        .preemptExemptTime()
        .filter(time -> !time.isUnlimited())
        .map(TimeLimit::seconds)
        .orElse(exemptTime);
  }

  private List<Holding> victims(Entry entry) {
    return daemon.running.list().stream()
        .filter(job -> mayPreempt(entry, job))
        .sorted(order)
        .toList();
  }

  /** How many from the front must go for the job to fit; 0 if all are not enough. */
  private int neededOf(List<Holding> victims, Entry entry, long[] candidates) {
    if (victims.isEmpty()) {
      return 0;
    }
    NodeLoad load = imagine();
    for (int i = 0; i < victims.size(); i++) {
      load.remove(victims.get(i).allocation);
      if (entry.demand.minCpus() <= load.freeCpus()
          && context
              .selector()
              .choose(entry.demand, candidates, load, daemon.starter.ranking(), choice)) {
        return i + 1;
      }
    }
    return 0;
  }

  private void preempt(Holding job) {
    Task task = job.task;
    Mode mode = modeOf(job);
    if (mode == Mode.SUSPEND) {
      daemon.suspensions.suspend(task, false);
      return;
    }
    if (task.status.preemptAt == Agenda.NEVER) {
      context.store().edit(task).preemptAt =
          context.now()
              + (byQos
                  ? qosOf(job).graceSeconds()
                  : job.partition.config.settings().number("GraceTime", 0));
      inGrace.add(task);
    }
    if (task.status.preemptAt > context.now()) {
      daemon.timeLimits.checkFrom(task.status.preemptAt);
    } else {
      inGrace.remove(task);
      boolean requeue = mode == Mode.REQUEUE && daemon.lifecycle.mayRequeue(task);
      boolean neverRan = !requeue && task.status.state == JobState.CONFIGURING;
      daemon.lifecycle.end(task, neverRan ? JobState.CANCELLED : JobState.PREEMPTED, requeue);
    }
  }

  private NodeLoad imagine() {
    if (imagined == null) {
      imagined = new NodeLoad(context.table());
    }
    imagined.copyFrom(daemon.nodes.load);
    return imagined;
  }

  private static int nodesAmong(Holding job, long[] nodes) {
    return (int)
        IntStream.range(0, job.allocation.size())
            .filter(k -> Bits.has(nodes, job.allocation.node(k)))
            .count();
  }
}
