package org.slurmtwin.simulator.tally;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.result.Group;

/** How many jobs ended how, and how long they waited. */
@SuppressWarnings("EnumOrdinal") // an array by state, as this is on the path of every job
public final class JobTally implements Tally {
  private static final int CAUSES_SHOWN = 3;

  private final long[] outcomes = new long[JobState.values().length];

  private final Map<String, Long> causes = new TreeMap<>();

  private long requeues;

  @Override
  public void on(Event event) {

    if (event instanceof Event.JobEnded ended) {

      count(ended.run());
    }
  }

  private void count(JobRun run) {
    if (run.requeued()) {
      requeues++;
    } else {
      outcomes[run.state().ordinal()]++;
    }
    if (!run.reason().isEmpty()) {
      causes.merge(
          (run.state() == JobState.REJECTED ? "refused: " : "still pending: ")
              + run.reason().replace("Batch job submission failed: ", ""),
          1L,
          Long::sum);
    }
  }

  @Override
  public void report(Figures figures) {
    Group all = figures.total();
    long jobs = all.jobs();
    long neverStarted = all.neverStarted();
    double meanWait = Figures.rounded(all.meanWait(), 3);
    Map<String, Long> states = new LinkedHashMap<>();
    var words = new StringJoiner(", ", ": ", "").setEmptyValue("");
    for (JobState state : JobState.values()) {
      if (outcomes[state.ordinal()] > 0) {
        states.put(state.name(), outcomes[state.ordinal()]);
        words.add(outcomes[state.ordinal()] + " " + state.name().toLowerCase(Locale.ROOT));
      }
    }
    figures.put("jobs", jobs);
    figures.put("completed", outcomes[JobState.COMPLETED.ordinal()]);
    figures.put("rejected", outcomes[JobState.REJECTED.ordinal()]);
    figures.put("never_started", neverStarted);
    figures.put("states", states);
    figures.put("requeues", requeues);
    figures.put("mean_wait_s", meanWait);
    figures.put("p50_wait_s", all.p50Wait());
    figures.put("p95_wait_s", all.p95Wait());
    figures.put("max_wait_s", all.maxWait());
    figures.put("mean_turnaround_s", Figures.rounded(all.meanTurnaround(), 3));
    figures.put("mean_bounded_slowdown", Figures.rounded(all.meanBoundedSlowdown(), 3));
    figures.line(
        "Jobs",
        jobs
            + words.toString()
            + (requeues == 0 ? "" : "; " + requeues + (requeues == 1 ? " requeue" : " requeues")));
    causes.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(CAUSES_SHOWN)
        .forEach(cause -> figures.line("", cause.getValue() + " " + cause.getKey()));
    figures.line(
        "Wait",
        "mean "
            + Figures.span(meanWait)
            + ", median "
            + Figures.span((double) all.p50Wait())
            + ", 95th percentile "
            + Figures.span((double) all.p95Wait())
            + ", longest "
            + Figures.span((double) all.maxWait())
            + (neverStarted == 0 ? "" : "; leaves out " + neverStarted + " that never started"));
  }
}
