package org.slurmtwin.cloud.autoscaler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.model.cloud.Limit;

/** A decision in the making. It gathers nodes into as few calls as it can, and keeps the quota. */
final class Plan {
  private record Update(State state, String reason) {}

  private record Pool(Limit.Scope scope, String name, Limit.Unit unit) {
    Pool(Limit limit) {
      this(limit.scope(), limit.name(), limit.unit());
    }
  }

  /** A node is resumed before it is drained, and set down before it is powered down. */
  private static final Comparator<Update> ORDER =
      Comparator.comparing(Update::state).thenComparing(Update::reason);

  final PolicyState notes;

  private final Observation observed;
  private final List<ScalingAction> actions = new ArrayList<>();
  private final List<String> stops = new ArrayList<>();
  private final List<String> cleared = new ArrayList<>();
  private final List<String> excluded = new ArrayList<>();
  private final List<String> included = new ArrayList<>();
  private final Map<Update, List<String>> updates = new TreeMap<>(ORDER);
  private final Map<Pool, Long> taken = new HashMap<>();
  private long wakeAt = Long.MAX_VALUE;

  Plan(Observation observed) {
    this.observed = observed;
    notes = new PolicyState(observed.notes());
  }

  /** Splits nodes by their group, in order of first appearance. */
  List<List<String>> byGroup(List<String> nodes) {
    List<List<String>> lists = new ArrayList<>();
    IdentityHashMap<NodeGroup, List<String>> known = new IdentityHashMap<>(4);
    for (String node : nodes) {
      NodeGroup group = observed.group(node);
      List<String> members = known.get(group);
      if (members == null) {
        members = new ArrayList<>(nodes.size() < 1024 ? nodes.size() : 16);
        known.put(group, members);
        lists.add(members);
      }
      members.add(node);
    }
    return lists;
  }

  /** How many more VMs the limits allow, after those of this plan. */
  int room(Offer offer) {
    long room = Integer.MAX_VALUE;
    for (Limit limit : offer.limits()) {
      long free = observed.free(limit) - taken.getOrDefault(new Pool(limit), 0L);
      room = Math.min(room, Math.max(0, free) / limit.costOf(offer.size()));
    }
    return (int) room;
  }

  /** Counts VMs against the limits; a negative count gives them back. */
  void take(Offer offer, int count) {
    for (Limit limit : offer.limits()) {
      taken.merge(new Pool(limit), (long) count * limit.costOf(offer.size()), Long::sum);
    }
  }

  void add(ScalingAction action) {
    actions.add(action);
  }

  void stop(String node) {
    stops.add(node);
  }

  void set(String node, State state, String reason) {
    updates.computeIfAbsent(new Update(state, reason), same -> new ArrayList<>()).add(node);
  }

  void clearReason(String node) {
    cleared.add(node);
  }

  void exclude(String node, boolean on) {
    (on ? excluded : included).add(node);
  }

  void wakeAt(long time) {
    wakeAt = Math.min(wakeAt, time);
  }

  Decision finish() {
    List<ScalingAction> all = new ArrayList<>();
    updates.forEach(
        (update, nodes) -> all.add(new ScalingAction.SetState(nodes, update.state, update.reason)));
    if (!cleared.isEmpty()) {
      all.add(new ScalingAction.ClearReason(cleared));
    }
    if (!excluded.isEmpty()) {
      all.add(new ScalingAction.Exclude(excluded, true));
    }
    if (!included.isEmpty()) {
      all.add(new ScalingAction.Exclude(included, false));
    }
    if (!stops.isEmpty()) {
      all.add(new ScalingAction.Stop(stops));
    }
    all.addAll(actions);
    return new Decision(
        all,
        notes.all(),
        wakeAt == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(wakeAt));
  }
}
