package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillPreview;
import org.slurmtwin.simulator.controller.diagnosis.GpuCensus;
import org.slurmtwin.simulator.controller.diagnosis.IdleGres;
import org.slurmtwin.simulator.controller.diagnosis.Shortage;
import org.slurmtwin.simulator.controller.diagnosis.WaitInquiry;
import org.slurmtwin.simulator.controller.policy.PlannedJobSize;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.sched.JobStarter;

/** Builds what looks into a daemon's waits, each part when it is first asked for. */
final class DiagnosisWiring {
  private final StateWiring s;
  private final PolicyWiring policy;
  private final JobWiring jobs;
  private final IdleGres idle;
  private final Shortage shortage;
  private @Nullable GpuCensus census;
  private @Nullable WaitInquiry inquiry;
  private @Nullable BackfillPreview preview;

  DiagnosisWiring(StateWiring s, PolicyWiring policy, JobWiring jobs) {
    this.s = s;
    this.policy = policy;
    this.jobs = jobs;
    idle = new IdleGres(s.table, s.running);
    shortage = new Shortage(s.clock, s.nodes, idle, jobs.rules, s.selection);
  }

  GpuCensus census() {
    if (census == null) {
      census = new GpuCensus(s.clock, s.queue, s.nodes, idle, shortage);
    }
    return census;
  }

  WaitInquiry inquiry(JobStarter starter) {
    if (inquiry == null) {

      inquiry =
          new WaitInquiry(
              s.config,
              s.store.jobs,
              s.queue,
              s.nodes,
              s.running,
              passiveRules(),
              policy.priorities,
              shortage,
              preview(starter));
    }
    return inquiry;
  }

  BackfillPreview preview(JobStarter starter) {
    if (preview == null) {
      SchedulingRules rules = passiveRules();
      preview = new BackfillWiring(s, policy, jobs, starter, rules).preview(rules);
    }
    return preview;
  }

  /** PlannedJobSize would change the priority of each job that the preview plans. */
  private SchedulingRules passiveRules() {
    return new SchedulingRules(
        policy.rules.stream().filter(rule -> !(rule instanceof PlannedJobSize)).toList(),
        s.changes);
  }
}
