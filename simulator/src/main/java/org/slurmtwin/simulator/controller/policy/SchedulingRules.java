package org.slurmtwin.simulator.controller.policy;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.distribute.Choice;

/** All the rules in force, as one. Where several object, the first in the list gives the reason. */
public final class SchedulingRules implements NodeRule {
  private final SchedulingRule[] all;

  // Those that are not idle.
  private SchedulingRule[] rules = {};
  private NodeRule[] nodeRules = {};

  public SchedulingRules(List<SchedulingRule> inForce, StateChanges changes) {
    all = inForce.toArray(SchedulingRule[]::new);
    leaveOutIdle();
    changes.onRuleChange.subscribe(this::leaveOutIdle);
  }

  private void leaveOutIdle() {
    rules = Arrays.stream(all).filter(rule -> !rule.isIdle()).toArray(SchedulingRule[]::new);
    nodeRules = Arrays.stream(rules).filter(NodeRule.class::isInstance).toArray(NodeRule[]::new);
  }

  @Override
  public @Nullable String refuses(JobRecord job, int newTasks) {
    String refusal = null;
    for (int i = 0; refusal == null && i < all.length; i++) {
      refusal = all[i].refuses(job, newTasks);
    }
    return refusal;
  }

  @Override
  public @Nullable JobReason holds(JobQueueEntry entry) {
    JobReason reason = null;
    for (int i = 0; reason == null && i < rules.length; i++) {
      reason = rules[i].holds(entry);
    }
    return reason;
  }

  @Override
  public @Nullable JobReason holdsOn(JobQueueEntry entry, Choice nodes) {
    JobReason reason = null;
    for (int i = 0; reason == null && i < rules.length; i++) {
      reason = rules[i].holdsOn(entry, nodes);
    }
    return reason;
  }

  @Override
  public @Nullable JobReason stopsMainPass(JobQueueEntry entry) {
    JobReason reason = null;
    for (int i = 0; reason == null && i < rules.length; i++) {
      reason = rules[i].stopsMainPass(entry);
    }
    return reason;
  }

  @Override
  public boolean mayReserveNodes(JobQueueEntry entry) {
    for (SchedulingRule rule : rules) {
      if (!rule.mayReserveNodes(entry)) {
        return false;
      }
    }
    return !entry.optional;
  }

  @Override
  public void planned(JobQueueEntry entry, Choice nodes) {
    for (SchedulingRule rule : rules) {
      rule.planned(entry, nodes);
    }
  }

  @Override
  public long nextChange(long now) {
    long first = EventQueue.NEVER;
    for (SchedulingRule rule : rules) {
      first = Math.min(first, rule.nextChange(now));
    }
    return first;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    for (SchedulingRule rule : rules) {
      if (!rule.onlyRestricts(entry)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Object holdKey(JobQueueEntry entry) {
    @Nullable Object[] keys = new Object[all.length];
    Arrays.setAll(keys, i -> all[i].holdKey(entry));
    return Arrays.asList(keys);
  }

  @Override
  public long narrow(JobQueueEntry entry, long start, long length, long[] nodes) {
    long firstFree = EventQueue.NEVER;
    for (NodeRule rule : nodeRules) {
      firstFree = Math.min(firstFree, rule.narrow(entry, start, length, nodes));
    }
    return firstFree;
  }

  @Override
  public void assumeRunning(JobsByEnd jobs) {
    for (NodeRule rule : nodeRules) {
      rule.assumeRunning(jobs);
    }
  }

  @Override
  public boolean closesCores() {
    for (NodeRule rule : nodeRules) {
      if (rule.closesCores()) {
        return true;
      }
    }
    return false;
  }

  /** Moving past one rule's closure can land in another's, so this asks until none objects. */
  @Override
  public long earliestStart(JobQueueEntry entry, long from, long length) {
    long start = from;
    for (NodeRule rule : nodeRules) {
      start = rule.earliestStart(entry, start, length);
    }
    return start == from ? from : earliestStart(entry, start, length);
  }

  @Override
  public long longestLimit(JobQueueEntry entry, long[] nodes) {
    long limit = entry.limit;
    for (NodeRule rule : nodeRules) {
      limit = Math.min(limit, rule.longestLimit(entry, nodes));
    }
    return limit;
  }

  @Override
  public boolean isIdle() {
    return rules.length == 0;
  }

  public boolean mayCloseNodes() {
    return nodeRules.length > 0;
  }
}
