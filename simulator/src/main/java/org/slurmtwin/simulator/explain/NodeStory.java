package org.slurmtwin.simulator.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.explain.Explanation.Step;
import org.slurmtwin.simulator.tally.Tables;
import org.slurmtwin.simulator.timeline.Timeline;
import org.slurmtwin.simulator.timeline.Timeline.Entry;

/** Sets a node's states in Slurm beside its VM's, its jobs and what was done to it. */
final class NodeStory {
  private static final String NO_STATES =
      "This run was too large to keep its nodes' states; simulate it with --node-states for those.";

  /** The lists that are read in full, so that a wrong name gets a suggestion. */
  private static final int LISTS_FOR_NAMES = 10_000;

  private final ResultFiles files;
  private final String name;
  private final List<Step> steps = new ArrayList<>();
  private final Stopwatch watch = new Stopwatch();
  private final Set<String> known = new HashSet<>();
  private final Set<String> jobs = new HashSet<>();
  private final String stem;

  /** By second, the change in the number of jobs on it. */
  private final SortedMap<Long, Integer> changes = new TreeMap<>();

  private int listsSeen;
  private long end;
  private long lastChange = -1;

  NodeStory(ResultFiles files, String name) {
    this.files = files;
    this.name = name;
    stem = name.replaceFirst("\\d.*", "");
  }

  Explanation tell() {
    boolean detailed = files.has(Timeline.FILE);
    if (detailed) {
      files.forEachEntry(this::follow);
    } else {
      files.forEachRow(
          "power.csv",
          List.of("time", "call", "nodelist"),
          "nodelist",
          this::mayBeIn,
          this::addCall);
      files.forEachRun("nodelist", this::mayBeIn, this::addRun);
      addBusyTime();
    }
    files.forEachRow(Tables.NODE_STATES, List.of("time", "node", "state"), this::addState);
    if (steps.isEmpty()) {
      throw files.unknown("node", name, known);
    }
    watch.enter("", end);
    return new Explanation(
        "Node " + name,
        List.of(),
        steps,
        watch.seconds(),
        detailed ? List.of() : List.of(NO_STATES));
  }

  private void follow(Entry entry) {
    end = Math.max(end, entry.time());
    String job = entry.subject();
    if (!entry.kind().equals(Timeline.JOB)) {
      if (entry.kind().equals(Timeline.NODE)
          ? isIn(entry.subject())
          : entry.subject().equals(name)) {
        steps.add(new Step(entry.time(), entry.detail()));
      }
    } else if (Set.of(Timeline.CONFIGURING, Timeline.STARTED).contains(entry.event())) {
      if (isIn(entry.detail())) {
        jobs.add(job);
        steps.add(
            new Step(
                entry.time(),
                "job "
                    + job
                    + (entry.event().equals(Timeline.STARTED) ? " runs" : " is given it")));
      }
    } else if (Set.of(Timeline.ENDED, Timeline.REQUEUED).contains(entry.event())
        && jobs.remove(job)) {
      steps.add(new Step(entry.time(), "job " + job + " ends as " + entry.detail()));
    }
  }

  private void addCall(Table.Row row) {
    if (isIn(row.get("nodelist"))) {
      steps.add(
          new Step(ResultFiles.time(row, "time"), "Slurm calls " + row.get("call") + "Program"));
    }
  }

  private void addRun(Table.Row row) {
    if (isIn(row.get("nodelist"))) {
      String job = "job " + ResultFiles.text(row, "name");
      steps.add(new Step(ResultFiles.time(row, "start"), job + " runs"));
      changes.merge(Math.max(0, ResultFiles.time(row, "start")), 1, Integer::sum);
      if (!row.get("end").isEmpty()) {
        changes.merge(ResultFiles.time(row, "end"), -1, Integer::sum);
        steps.add(new Step(ResultFiles.time(row, "end"), job + " ends as " + row.get("state")));
      }
    }
  }

  /** Without the node's states, its jobs still tell when it was busy. */
  private void addBusyTime() {
    if (!files.has(Tables.NODE_STATES) && !changes.isEmpty()) {
      int running = 0;
      watch.enter("without a job", 0);
      for (Map.Entry<Long, Integer> change : changes.entrySet()) {
        running += change.getValue();
        watch.enter(running > 0 ? "running jobs" : "without a job", change.getKey());
      }
      end = changes.lastKey();
    }
  }

  /**
   * Most of a million lists are one other node, or of other nodes altogether, and need no parse.
   */
  private boolean mayBeIn(String list) {
    if (listsSeen++ < LISTS_FOR_NAMES) {
      return true;
    } else if (list.indexOf('[') < 0 || !list.contains(stem)) {
      return list.contains(name);
    }
    try {
      return Hostlist.parse(list).contains(name);
    } catch (IllegalArgumentException e) {
      return true; // the row is then read, and its fault told with its line
    }
  }

  private void addState(Table.Row row) {
    long time = ResultFiles.time(row, "time");
    end = Math.max(end, time);
    ResultFiles.remember(known, row.get("node"));
    if (row.get("node").equals(name)) {
      if (time == lastChange) { // sinfo could not have shown the state in between
        steps.remove(steps.size() - 1);
      }
      lastChange = time;
      steps.add(new Step(time, "Slurm says " + row.get("state")));
      watch.enter(row.get("state"), time);
    }
  }

  private boolean isIn(String list) {
    Hostlist nodes = Hostlist.parse(list);
    if (!nodes.isEmpty()) {
      ResultFiles.remember(known, nodes.names().get(0));
    }
    return nodes.contains(name);
  }
}
