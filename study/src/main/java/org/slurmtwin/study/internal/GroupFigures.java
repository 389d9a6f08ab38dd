package org.slurmtwin.study.internal;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.simulator.tally.WaitCounter;
import org.slurmtwin.simulator.tally.WaitHistogram;

/** Waits and outcomes of jobs by partition, account and QOS, counted as the summary counts them. */
public final class GroupFigures implements SimulationListener {
  public static final String PARTITION = "partition";
  public static final String ACCOUNT = "account";
  public static final String QOS = "qos";
  public static final ImmutableList<String> KINDS = ImmutableList.of(PARTITION, ACCOUNT, QOS);

  private static final class Group {
    final WaitHistogram waits = new WaitHistogram();
    long completed;
    long neverStarted;
  }

  private final Map<String, Group> partitions = new LinkedHashMap<>();
  private final Map<String, Group> accounts = new TreeMap<>();
  private final Map<String, Group> qoses = new TreeMap<>();
  private final WaitCounter counter;

  public GroupFigures() {
    counter = new WaitCounter(this::count);
  }

  /** Also tells {@code counted} what a {@link WaitCounter} would. */
  public GroupFigures(ObjLongConsumer<JobRun> counted) {
    counter =
        new WaitCounter(
            (run, wait) -> {
              count(run, wait);
              counted.accept(run, wait);
            });
  }

  /** Whether the figure is one of a group, such as {@code account.physics.p95_wait_s}. */
  public static boolean isOfGroup(String figure) {
    int dot = figure.indexOf('.');
    return dot > 0 && dot < figure.lastIndexOf('.') && KINDS.contains(figure.substring(0, dot));
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      JobRun run = ended.run();
      counter.add(run);
      if (run.state() == JobState.COMPLETED && !run.requeued()) {
        forGroupsOf(run, 1, (group, one) -> group.completed += one);
      }
    } else if (event instanceof Event.Configured configured) {
      for (Partition partition : configured.cluster().partitions()) {
        group(partitions, partition.name());
      }
    }
  }

  private void count(JobRun run, long wait) {
    if (wait == WaitCounter.NEVER_STARTED) {
      forGroupsOf(run, 1, (group, one) -> group.neverStarted += one);
    } else {
      forGroupsOf(run, wait, (group, seconds) -> group.waits.add(seconds));
    }
  }

  private void forGroupsOf(JobRun run, long amount, ObjLongConsumer<Group> add) {
    if (run.partition().indexOf(',') < 0) {
      add(partitions, run.partition(), amount, add);
    } else { // it never started, and waited in all of them
      Splitter.on(',').split(run.partition()).forEach(name -> add(partitions, name, amount, add));
    }
    add(accounts, run.account(), amount, add);
    add(qoses, run.qos(), amount, add);
  }

  private static void add(
      Map<String, Group> groups, String name, long amount, ObjLongConsumer<Group> add) {
    if (!name.isEmpty()) {
      add.accept(group(groups, name), amount);
    }
  }

  @CanIgnoreReturnValue
  private static Group group(Map<String, Group> groups, String name) {
    return groups.computeIfAbsent(name, unused -> new Group());
  }

  private Map<String, Group> groups(String kind) {
    return kind.equals(PARTITION) ? partitions : kind.equals(ACCOUNT) ? accounts : qoses;
  }

  /** {@code kind} is one of {@link #KINDS}. */
  public Map<String, WaitHistogram> waits(String kind) {
    return Maps.transformValues(groups(kind), group -> group.waits);
  }

  /** Adds figures such as {@code partition.gpu.p95_wait_s}. */
  public void addTo(Map<String, Double> figures) {
    for (String kind : KINDS) {
      groups(kind).forEach((name, group) -> addTo(figures, kind + "." + name + ".", group));
    }
  }

  private static void addTo(Map<String, Double> figures, String prefix, Group group) {
    figures.put(prefix + "completed", (double) group.completed);
    figures.put(prefix + "never_started", (double) group.neverStarted);
    // If all of its jobs are still waiting, a wait of 0 would meet any goal.
    if (group.waits.count() > 0 || group.neverStarted == 0) {
      figures.put(prefix + "mean_wait_s", Figures.rounded(group.waits.mean(), 3));
      figures.put(prefix + "p50_wait_s", (double) group.waits.percentile(50));
      figures.put(prefix + "p95_wait_s", (double) group.waits.percentile(95));
      figures.put(prefix + "max_wait_s", (double) group.waits.largest());
    }
  }
}
