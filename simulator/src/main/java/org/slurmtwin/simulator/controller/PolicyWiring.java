package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.config.ControllerConfig;
import org.slurmtwin.simulator.controller.policy.AccountingPolicy;
import org.slurmtwin.simulator.controller.policy.Associations;
import org.slurmtwin.simulator.controller.policy.ExclusiveUsers;
import org.slurmtwin.simulator.controller.policy.LicensePool;
import org.slurmtwin.simulator.controller.policy.PlannedJobSize;
import org.slurmtwin.simulator.controller.policy.PreemptRules;
import org.slurmtwin.simulator.controller.policy.Priorities;
import org.slurmtwin.simulator.controller.policy.PriorityRecalculation;
import org.slurmtwin.simulator.controller.policy.ReservationCheck;
import org.slurmtwin.simulator.controller.policy.Reservations;
import org.slurmtwin.simulator.controller.policy.ReserveThresholds;
import org.slurmtwin.simulator.controller.policy.SchedulingRule;
import org.slurmtwin.simulator.controller.policy.Tres;
import org.slurmtwin.simulator.controller.policy.UsageAccrual;
import org.slurmtwin.simulator.controller.power.MaxPoweredNodes;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.replay.Exemptions;

/** Builds accounting, priorities, licences and reservations. */
final class PolicyWiring {
  final Tres tres;
  final Associations associations;
  final Priorities priorities;
  final PreemptRules preemptRules;
  final LicensePool licenses;
  final Reservations reservations;
  final ReservationCheck reservationCheck;

  /** The rules in force, in the order in which they are asked. */
  final List<SchedulingRule> rules = new ArrayList<>();

  PolicyWiring(StateWiring s) {
    ControllerConfig config = s.config;
    Cluster cluster = s.table.cluster();
    AssocManager database = s.store.accounting;
    Exemptions exemptions = s.setup.exemptions();
    tres = new Tres(s.table, database.tres);
    associations = new Associations(config.accounting(), cluster, database, exemptions, s.bus);
    priorities =
        new Priorities(
            config.priority(),
            s.setup.plugins(),
            config.preempt(),
            cluster,
            s.partitions,
            database.accounts,
            tres);
    if (s.setup.plugins().siteFactor().isPresent() && !config.priority().multifactor()) {
      s.bus.warn("priority/basic takes no site factor: set PriorityType=priority/multifactor");
    }
    preemptRules = new PreemptRules(config.preempt());

    var usage =
        new UsageAccrual(
            config.priority(), config.accounting(), s.clock, database, associations, tres);
    var recalculation =
        new PriorityRecalculation(
            config.priority(), s.clock, s.counts, s.queue, priorities, usage, s.wakeups);
    s.running.listen(usage);
    s.running.listen((job, sign) -> recalculation.keepRunning());
    s.counts.onAnyPending.subscribe(recalculation::keepRunning);

    reservations =
        new Reservations(config.backfill(), s.clock, s.store, s.nodes, s.selection, s.changes);
    licenses = new LicensePool(cluster.settings(), config.backfill(), reservations, s.store.jobs);
    s.running.listen(licenses);

    reservationCheck =
        new ReservationCheck(
            config.jobs(),
            s.clock,
            s.store,
            reservations,
            s.nodes,
            s.running,
            s.reviews,
            s.timeLimitTimer,
            s.wakeups);

    rules.add(licenses);
    rules.add(reservations);
    var owners = new ExclusiveUsers(s.table, s.clock, s.running, s.changes);
    s.queue.listen(owners);
    s.running.listen(owners);
    rules.add(owners);
    if (config.power().maxPoweredNodes() != EventQueue.NEVER) {
      rules.add(new MaxPoweredNodes(config.power(), s.nodes));
    }
    if (config.accounting().enabled()) {
      rules.add(
          new AccountingPolicy(
              cluster, config.priority(), s.clock, associations, tres, exemptions));
    }
    if (ReserveThresholds.areSet(config.scheduler(), database)) {
      rules.add(
          new ReserveThresholds(config.scheduler(), config.priority(), s.clock, s.queue, database));
    }
    if (config.priority().sizeWeight() > 0) {
      rules.add(new PlannedJobSize(config, s.table, s.clock, priorities));
    }
  }
}
