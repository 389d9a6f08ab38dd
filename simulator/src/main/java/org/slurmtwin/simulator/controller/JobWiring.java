package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.gang.GangScheduler;
import org.slurmtwin.simulator.controller.job.AgeAccrual;
import org.slurmtwin.simulator.controller.job.Allocations;
import org.slurmtwin.simulator.controller.job.CompletingJobs;
import org.slurmtwin.simulator.controller.job.DependencyResolver;
import org.slurmtwin.simulator.controller.job.Eligibility;
import org.slurmtwin.simulator.controller.job.Evictions;
import org.slurmtwin.simulator.controller.job.JobEventEmitter;
import org.slurmtwin.simulator.controller.job.JobLauncher;
import org.slurmtwin.simulator.controller.job.JobPurge;
import org.slurmtwin.simulator.controller.job.JobRecovery;
import org.slurmtwin.simulator.controller.job.JobTermination;
import org.slurmtwin.simulator.controller.job.JobValidation;
import org.slurmtwin.simulator.controller.job.LiveJobs;
import org.slurmtwin.simulator.controller.job.NodeFailures;
import org.slurmtwin.simulator.controller.job.PartitionAdmission;
import org.slurmtwin.simulator.controller.job.RequestCatalog;
import org.slurmtwin.simulator.controller.job.Requeues;
import org.slurmtwin.simulator.controller.job.Submission;
import org.slurmtwin.simulator.controller.job.Suspensions;
import org.slurmtwin.simulator.controller.job.TimeLimits;
import org.slurmtwin.simulator.controller.job.WarmStart;
import org.slurmtwin.simulator.controller.policy.PreemptRules;
import org.slurmtwin.simulator.controller.policy.SchedulingRule;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.policy.Survivors;
import org.slurmtwin.simulator.controller.sched.Preemption;
import org.slurmtwin.simulator.controller.shortcut.KeptSurvivors;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.event.JobState;

/** Builds the parts that take a job from its submission to its end. */
final class JobWiring {
  final JobEventEmitter events;
  final LiveJobs liveJobs;
  final Eligibility eligibility;
  final PartitionAdmission admission;
  final Allocations allocations;
  final Requeues requeues;
  final CompletingJobs completing;
  final Suspensions suspensions;
  final JobLauncher launcher;
  final JobTermination termination;
  final NodeFailures failures;
  final Preemption preemption;
  final SchedulingRules rules;
  final JobValidation validation;
  final Submission submission;
  final JobRecovery recovery;

  JobWiring(StateWiring s, PolicyWiring policy) {
    JobConfig config = s.config.jobs();
    DaemonClock clock = s.clock;
    StateStore store = s.store;
    SchedulerWakeups wakeups = s.wakeups;
    events =
        new JobEventEmitter(clock, s.bus, s.table, s.selector, s.partitions, policy.associations);
    var purge = new JobPurge(config, clock, store.jobs, wakeups);
    liveJobs = new LiveJobs(clock, store, s.counts, s.queue, s.reviews, purge, events, wakeups);

    var requests = new RequestCatalog(s.selector, policy.tres, s.config.priority());
    admission =
        new PartitionAdmission(
            config,
            s.partitions,
            policy.associations,
            policy.reservations,
            requests,
            s.setup.exemptions());

    var accrual =
        new AgeAccrual(s.config.priority(), clock, s.bus, store, s.reviews, liveJobs, admission);
    if (store.accounting.hasAccrueLimits) {
      s.queue.listen(accrual);
    }
    eligibility =
        new Eligibility(
            config,
            clock,
            store,
            s.queue,
            s.reviews,
            s.reasons,
            policy.priorities,
            liveJobs,
            admission,
            accrual);
    policy.reservationCheck.onEntriesOutdated.subscribe(() -> enterAgain(store));
    allocations = new Allocations(clock, s.running, s.nodes, policy.associations, s.timeLimitTimer);
    requeues = new Requeues(config, clock, store, admission, eligibility, wakeups);
    completing =
        new CompletingJobs(
            config, clock, s.rpc, store, s.nodes, s.health, s.reviews, liveJobs, requeues, wakeups);
    suspensions = new Suspensions(clock, s.rpc, store, s.running, allocations, events, wakeups);
    launcher =
        new JobLauncher(
            config,
            s.config.preempt(),
            clock,
            s.rpc,
            store,
            s.nodes,
            s.health,
            s.running,
            s.reviews,
            liveJobs,
            eligibility,
            allocations,
            events,
            wakeups);
    termination =
        new JobTermination(
            clock,
            store,
            s.counts,
            s.running,
            liveJobs,
            allocations,
            suspensions,
            completing,
            requeues,
            events,
            wakeups);
    failures =
        new NodeFailures(
            config,
            clock,
            store,
            s.nodes,
            s.running,
            suspensions,
            completing,
            requeues,
            termination,
            events);
    var evictions =
        new Evictions(
            policy.preemptRules, clock, store, s.running, requeues, termination, s.timeLimitTimer);
    if (s.config.preempt().gang()) {
      s.running.listen(
          new GangScheduler(
              s.config.preempt(),
              s.table,
              clock,
              store,
              s.running,
              policy.preemptRules,
              suspensions,
              evictions));
    }
    var timeLimits =
        new TimeLimits(
            clock,
            s.running,
            allocations,
            launcher,
            termination,
            evictions,
            policy.reservationCheck);
    s.timeLimitTimer.onCheck.subscribe(timeLimits::check);

    preemption =
        new Preemption(
            s.config.preempt(),
            policy.preemptRules,
            survivors(s, policy.preemptRules),
            store.accounting.accounts,
            s.table,
            clock,
            s.running,
            s.selection,
            evictions);
    List<SchedulingRule> inForce = new ArrayList<>(policy.rules);
    if (policy.preemptRules.isEnabled()) {
      inForce.add(preemption);
    }
    rules = new SchedulingRules(inForce, s.changes);

    var dependencies = new DependencyResolver(store.jobs);
    validation = new JobValidation(clock, admission, dependencies, rules);
    var warmStart = new WarmStart(clock, s.bus, s.nodes, s.selection, launcher);
    submission =
        new Submission(
            config,
            s.setup.plugins(),
            job -> s.setup.exemptions().fromMaxJobCount(job, s.table.cluster()),
            s.config.backfill().enabled(),
            clock,
            s.bus,
            store,
            validation,
            dependencies,
            liveJobs,
            eligibility,
            warmStart,
            events,
            wakeups);
    recovery =
        new JobRecovery(
            clock,
            s.partitions,
            admission,
            dependencies,
            liveJobs,
            eligibility,
            allocations,
            suspensions,
            evictions,
            completing,
            termination);
  }

  private void enterAgain(StateStore store) {
    for (JobRecord job : List.copyOf(store.jobs.all())) {
      if (job.status.state == JobState.PENDING) {
        eligibility.withdraw(job);
        admission.enter(job);
        eligibility.update(job);
      }
    }
  }

  private static Survivors survivors(StateWiring s, PreemptRules rules) {
    if (!rules.isEnabled() || !s.uses(Shortcut.SURVIVORS)) {
      return Survivors.foundAnew(rules, s.clock, s.running.byEnd);
    }
    var kept = new KeptSurvivors(rules, s.clock, s.running.byEnd);
    s.running.listen(kept);
    return kept;
  }
}
