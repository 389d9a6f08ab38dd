package org.slurmtwin.simulator.invariant;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.result.Summary;

/**
 * Each job goes from its submission to one last row, by steps that Slurm has. One that a takeover
 * forgets is accounted for, since the stream says so.
 */
final class NoJobLost implements Check {
  private final Set<String> reportedUnfinished = new HashSet<>();
  private final Set<String> expected = new LinkedHashSet<>();

  NoJobLost(Scenario scenario) {
    if (scenario.until().isEmpty()) {
      scenario.workload().forEach(job -> expected.add(job.name()));
    }
  }

  @Override
  public void on(Event event, RunState state) {
    if (event instanceof Event.JobSubmitted it) {
      expected.remove(it.job().name());
    } else if (event instanceof Event.JobStarted it) {
      expectLive(it.name(), "starts", state);
    } else if (event instanceof Event.JobConfiguring it) {
      expectLive(it.name(), "gets nodes", state);
    } else if (event instanceof Event.JobEnded it && it.run().state() == JobState.REJECTED) {
      expected.remove(it.run().name());
    } else if (event instanceof Event.JobEnded it) {
      judgeEnd(it.run(), state);
    }
  }

  private void judgeEnd(JobRun run, RunState state) {
    JobStatus before = expectLive(run.name(), "ends", state);
    if (run.state() == JobState.COMPLETED && !before.state().holdsNodes()) {
      throw new Breach("never ran", "job " + run.name() + " completes without having started");
    }
    if (!run.requeued() && !run.state().hasEnded()) {
      reportedUnfinished.add(run.name());
    }
  }

  @CanIgnoreReturnValue
  private static JobStatus expectLive(String name, String verb, RunState state) {
    JobStatus before = state.before();
    if (before == null) {
      throw new Breach("unknown", "job " + name + " " + verb + ", but was never submitted");
    } else if (before.state().hasEnded()) {
      throw new Breach(
          "twice", "job " + name + " " + verb + ", but was " + before.state() + " already");
    }
    return before;
  }

  @Override
  public void end(Summary summary, RunState state) {
    for (JobStatus job : state.jobs()) {
      if (!job.state().hasEnded() && !reportedUnfinished.contains(job.name())) {
        throw new Breach("vanished", "job " + job + " has no last row");
      }
    }
    if (!expected.isEmpty()) {
      throw new Breach(
          "unanswered", "job " + expected.iterator().next() + " was neither accepted nor refused");
    }
  }
}
