package org.slurmtwin.simulator.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.explain.Explanation.Step;
import org.slurmtwin.simulator.explain.ResultFiles.Entry;
import org.slurmtwin.simulator.tally.Tables;
import org.slurmtwin.simulator.timeline.Timeline;

/** Sets a node's states in Slurm beside its VM's, its jobs and what was done to it. */
final class NodeStory {
  private final ResultFiles files;
  private final String name;
  private final List<Step> steps = new ArrayList<>();
  private final Stopwatch watch = new Stopwatch();
  private final Set<String> known = new HashSet<>();
  private final Set<String> jobs = new HashSet<>();
  private long end;
  private long lastChange = -1;

  NodeStory(ResultFiles files, String name) {
    this.files = files;
    this.name = name;
  }

  Explanation tell() {
    boolean detailed = files.has(Timeline.FILE);
    if (detailed) {
      files.forEachEntry(this::follow);
    } else {
      files.forEachRow("power.csv", List.of("time", "call", "nodelist"), this::addCall);
      files.forEachRun(this::addRun);
    }
    files.forEachRow(Tables.NODE_STATES, List.of("time", "node", "state"), this::addState);
    if (steps.isEmpty()) {
      throw files.unknown("node", name, known);
    }
    watch.enter("", end);
    return new Explanation(
        "Node " + name,
        steps,
        watch.seconds(),
        detailed ? List.of() : List.of(Explanation.NO_TIMELINE));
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
      if (!row.get("end").isEmpty()) {
        steps.add(new Step(ResultFiles.time(row, "end"), job + " ends as " + row.get("state")));
      }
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
