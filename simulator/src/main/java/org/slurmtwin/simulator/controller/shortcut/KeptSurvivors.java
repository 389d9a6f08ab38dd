package org.slurmtwin.simulator.controller.shortcut;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.PreemptRules;
import org.slurmtwin.simulator.controller.policy.Survivors;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;

/**
 * Keeps the {@link Survivors} of each kind of preemptor as jobs come and go. Whether a job may be
 * preempted changes only when it is replaced among the running jobs, or its exempt time ends.
 */
public final class KeptSurvivors implements Survivors, RunningJobs.Listener {
  /** The survivors of all entries that are like {@code example}. */
  private static final class Kind {
    final JobQueueEntry example;
    final JobsByEnd survivors = new JobsByEnd();

    Kind(JobQueueEntry example) {
      this.example = example;
    }
  }

  private final PreemptRules rules;
  private final DaemonClock clock;
  private final JobsByEnd running;
  private final List<Kind> kinds = new ArrayList<>();

  /** The jobs whose exempt time has yet to end, the soonest first. */
  private final PriorityQueue<RunningJob> exempt;

  public KeptSurvivors(PreemptRules rules, DaemonClock clock, JobsByEnd running) {
    this.rules = rules;
    this.clock = clock;
    this.running = running;
    exempt =
        new PriorityQueue<>((a, b) -> Long.compare(rules.exemptUntil(a), rules.exemptUntil(b)));
  }

  @Override
  public JobsByEnd of(JobQueueEntry entry) {
    endExemptions();
    for (int i = 0; i < kinds.size(); i++) {
      if (rules.preemptAlike(entry, kinds.get(i).example)) {
        return kinds.get(i).survivors;
      }
    }
    var kind = new Kind(entry);
    kind.survivors.setTo(Survivors.foundAnew(rules, clock, running).of(entry));
    kinds.add(kind);
    return kind.survivors;
  }

  @Override
  public void count(RunningJob job, int sign) {
    for (Kind kind : kinds) {
      if (sign < 0) {
        kind.survivors.removeIfPresent(job);
      } else if (!rules.mayPreempt(kind.example, job, clock.now())) {
        kind.survivors.add(job);
      }
    }
    if (sign < 0) {
      exempt.remove(job);
    } else if (rules.exemptUntil(job) > clock.now()) {
      exempt.add(job);
    }
  }

  private void endExemptions() {
    while (!exempt.isEmpty() && rules.exemptUntil(exempt.element()) <= clock.now()) {
      RunningJob job = exempt.remove();
      for (Kind kind : kinds) {
        if (rules.mayPreempt(kind.example, job, clock.now())) {
          kind.survivors.removeIfPresent(job);
        }
      }
    }
  }
}
