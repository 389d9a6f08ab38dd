package org.slurmtwin.simulator.explain;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.controller.diagnosis.WaitInquiry;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.timeline.Timeline;
import org.slurmtwin.simulator.world.WorldView;

/**
 * Plays a run again, and looks into the controller while one job is in the queue. A run is
 * deterministic, so this tells what no result file could hold, and ordinary runs pay nothing for
 * it.
 */
final class Replay implements SimulationListener {
  /** Each look plans the queue as backfill does, which is what bounds their number. */
  private static final int LOOKS = 50;

  /** A shorter wait is the schedulers' own delay. */
  private static final long LEAST_WAIT = 60;

  private record Queued(long from, long to) {}

  private final String name;
  private final String array;
  private final List<String> recorded = new ArrayList<>();
  private final List<String> replayed = new ArrayList<>();
  private final List<Queued> spells = new ArrayList<>();
  private final List<Timeline.Entry> entries = new ArrayList<>();
  private final Timeline timeline = new Timeline(entries::add);
  private final WaitFindings findings = new WaitFindings();
  private @Nullable WaitInquiry inquiry;
  private long end;
  private boolean unfinished;
  private boolean submitted;
  private boolean agreed;

  /** {@code rows} are the job's in jobs.csv. */
  Replay(String name, List<Table.Row> rows) {
    this.name = name;
    array = name.replaceFirst("_\\d+$", "");
    for (Table.Row row : rows) {
      if (!row.get("state").equals(JobState.REJECTED.name()) && !row.get("waited").isEmpty()) {
        add(row);
      }
    }
  }

  private void add(Table.Row row) {
    recorded.add(
        String.join(",", row.get("start"), row.get("end"), row.get("state"), row.get("waited")));
    unfinished |= row.get("end").isEmpty();
    end = row.get("end").isEmpty() ? end : Math.max(end, ResultFiles.time(row, "end"));
    if (!row.get("eligible").isEmpty()) {
      long eligible =
          Math.max(0, Math.max(ResultFiles.time(row, "submit"), ResultFiles.time(row, "eligible")));
      String left = row.get("start").isEmpty() ? "end" : "start";
      long to =
          row.get(left).isEmpty()
              ? eligible + ResultFiles.time(row, "waited")
              : ResultFiles.time(row, left);
      // The components of a heterogeneous job, and jobs of one name, may wait at the same time.
      long from =
          spells.isEmpty() ? eligible : Math.max(eligible, spells.get(spells.size() - 1).to);
      if (from < to) {
        spells.add(new Queued(from, to));
      }
    }
  }

  boolean isWorthwhile(boolean hasTimeline) {
    return secondsQueued() >= LEAST_WAIT || (!hasTimeline && recorded.size() > 1);
  }

  private long secondsQueued() {
    return spells.stream().mapToLong(spell -> spell.to - spell.from).sum();
  }

  /** Returns whether the job fared as its rows say. */
  boolean play(Scenario scenario) {
    Simulation simulation = Simulation.of(scenario).listen(this);
    long last = scenario.until().map(until -> until.toSeconds() - 1).orElse(Long.MAX_VALUE);
    if (!(scenario.policy() instanceof PoolPolicy)) {
      spells.stream()
          .filter(spell -> spell.from <= last)
          .forEach(spell -> lookInto(spell, last, simulation));
    }
    if (unfinished) {
      var unused = simulation.run();
      agreed = replayed.equals(recorded);
    } else {
      simulation.advanceTo(Math.max(end, simulation.now()));
      agreed = replayed.equals(recorded);
      int told = entries.size();
      var unused = simulation.finish(); // closes the workload's file
      entries.subList(told, entries.size()).clear();
    }
    return agreed;
  }

  /** Looks in the middle of each of some equal parts of the spell. */
  private void lookInto(Queued spell, long last, Simulation simulation) {
    long length = spell.to - spell.from;
    long looks =
        Math.min(length, Math.max(1, Math.round((double) LOOKS * length / secondsQueued())));
    watchAt(spell.from, simulation);
    for (long look = 0; look < looks; look++) {
      watchAt(Math.min(last, spell.from + length * (2 * look + 1) / (2 * looks)), simulation);
      if (inquiry != null) {
        inquiry.look().ifPresent(seen -> findings.add(seen, (double) length / looks));
      }
    }
  }

  /** A restart or a reconfiguration brings a new daemon, so each look asks for it again. */
  private void watchAt(long second, Simulation simulation) {
    simulation.advanceTo(second);
    WorldView world = simulation.worldView();
    inquiry = world.isControllerInCharge() ? world.records().waitInquiry() : null;
    if (inquiry != null) {
      inquiry.watch(
          name,
          other -> {
            if (!other.job().equals(name)) {
              findings.add(other);
            }
          });
    }
  }

  @Override
  public void on(Event event) {
    String job = jobOf(event);
    boolean own = name.equals(job);
    submitted |= own || array.equals(job);
    if (submitted && (job == null || own || job.equals(array))) {
      timeline.on(event);
    }
    if (event instanceof Event.JobEnded ended) {
      JobRun run = ended.run();
      if (run.state() != JobState.REJECTED
          && run.job().componentOf().orElse(run.name()).equals(name)) {
        replayed.add(
            String.join(
                ",", text(run.start()), text(run.end()), run.state().name(), text(run.waited())));
      }
    }
    // The record that stood for an array's task goes on waiting for the other tasks.
    if (own
        && inquiry != null
        && (event instanceof Event.JobStarted || event instanceof Event.JobConfiguring)) {
      inquiry.forget();
    }
  }

  private static @Nullable String jobOf(Event event) {
    if (event instanceof Event.JobWaits job) {
      return job.name();
    } else if (event instanceof Event.JobStarted job) {
      return job.name();
    } else if (event instanceof Event.JobEnded job) {
      return job.run().name();
    } else if (event instanceof Event.JobSubmitted job) {
      return job.job().name();
    }
    return event instanceof Event.JobConfiguring job ? job.name() : null;
  }

  private static String text(long time) {
    return time == JobRun.NEVER ? "" : Long.toString(time);
  }

  /** The timeline from the job's submission on, without other jobs; empty unless it agreed. */
  List<Timeline.Entry> entries() {
    return agreed ? entries : List.of();
  }

  List<Explanation.Finding> findings() {
    return agreed ? findings.tell() : List.of();
  }
}
