package org.slurmtwin.simulator.controller.diagnosis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.slurmtwin.simulator.controller.policy.Priorities;
import org.slurmtwin.simulator.controller.policy.PriorityFactors;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;

/** Says what put one entry of the queue before another. */
final class QueueOrder {
  private QueueOrder() {}

  static Overtaking explain(
      String name,
      JobQueueEntry first,
      JobQueueEntry waiting,
      boolean waitingIsHeld,
      Priorities priorities,
      boolean multifactor) {
    String user = first.job.job.user();
    if (waitingIsHeld) {
      return new Overtaking(name, user, "a limit on this job", "");
    } else if (first.precedence > waiting.precedence) {
      String why =
          first.partition.tier > waiting.partition.tier
              ? "a higher PriorityTier"
              : first.reservation.isEmpty() ? "a QOS that preempts" : "a reservation";
      return new Overtaking(name, user, why, "");
    } else if (first.precedence < waiting.precedence || first.priority < waiting.priority) {
      return new Overtaking(name, user, "backfill, from behind it in the queue", "");
    } else if (first.priority == waiting.priority) {
      boolean older =
          first.job.status.submit < waiting.job.status.submit
              || (first.job.status.submit == waiting.job.status.submit
                  && first.job.root().id <= waiting.job.root().id);
      return new Overtaking(
          name, user, older ? "earlier submission" : "backfill, from behind it in the queue", "");
    }
    String both = "priority " + first.priority + " against " + waiting.priority;
    if (first.job.options.priority() > 0 || waiting.job.options.priority() > 0) {
      return new Overtaking(name, user, "a priority set by hand", both);
    } else if (!multifactor) {
      boolean nicer = first.job.status.basicPriority < waiting.job.status.basicPriority;
      return new Overtaking(
          name, user, nicer ? "higher priority, by --nice" : "earlier submission", "");
    }
    Map<String, Double> theirs = terms(first, priorities);
    Map<String, Double> ours = terms(waiting, priorities);
    ToDoubleFunction<String> lead =
        term -> requireNonNull(theirs.get(term)) - requireNonNull(ours.get(term));
    String largest = Collections.max(theirs.keySet(), Comparator.comparingDouble(lead));
    return new Overtaking(
        name,
        user,
        "higher priority, mostly by " + largest,
        both + ", " + Math.round(lead.applyAsDouble(largest)) + " more for " + largest);
  }

  private static Map<String, Double> terms(JobQueueEntry entry, Priorities priorities) {
    PriorityFactors factors = priorities.factorsOf(entry);
    return ImmutableMap.of(
        "age",
        factors.age(),
        "fair share",
        factors.fairShare(),
        "QOS",
        factors.qos(),
        "partition",
        factors.partition(),
        "job size",
        factors.size(),
        "association",
        factors.association(),
        "TRES",
        factors.tres(),
        "the site factor",
        (double) factors.site(),
        "--nice",
        (double) -entry.job.options.nice());
  }
}
