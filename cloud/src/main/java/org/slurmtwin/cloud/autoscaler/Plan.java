package org.slurmtwin.cloud.autoscaler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.cloud.Limit;

/** A decision in the making. It gathers nodes into as few calls as it can, and keeps the quota. */
@Internal
public final class Plan {
  private record Update(State state, String reason) {}

  private record Pool(Limit.Scope scope, String name, Limit.Unit unit) {
    Pool(Limit limit) {
      this(limit.scope(), limit.name(), limit.unit());
    }
  }

  /** A node is resumed before it is drained, and set down before it is powered down. */
  private static final Comparator<Update> ORDER =
      Comparator.comparing(Update::state).thenComparing(Update::reason);

  private static final String FALLEN = "fallen";

  public final PolicyState notes;

  private final Observation observed;
  private final List<ScalingAction> actions = new ArrayList<>();
  private final List<String> stops = new ArrayList<>();
  private final List<String> cleared = new ArrayList<>();
  private final List<String> excluded = new ArrayList<>();
  private final List<String> included = new ArrayList<>();
  private final Map<Update, List<String>> updates = new TreeMap<>(ORDER);
  private final Map<Pool, Long> taken = new HashMap<>();
  private long wakeAt = Long.MAX_VALUE;
  private int steps;

  public Plan(Observation observed) {
    this(observed, new PolicyState(observed.notes()));
  }

  private Plan(Observation observed, PolicyState notes) {
    this.observed = observed;
    this.notes = notes;
  }

  /** Splits nodes by their group, in order of first appearance. */
  public List<List<String>> byGroup(List<String> nodes) {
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
  public int room(Offer offer) {
    long room = Integer.MAX_VALUE;
    for (Limit limit : offer.limits()) {
      long free = observed.free(limit) - taken.getOrDefault(new Pool(limit), 0L);
      room = Math.min(room, Math.max(0, free) / limit.costOf(offer.size()));
    }
    return (int) room;
  }

  /** Counts VMs against the limits; a negative count gives them back. */
  public void take(Offer offer, int count) {
    for (Limit limit : offer.limits()) {
      taken.merge(new Pool(limit), (long) count * limit.costOf(offer.size()), Long::sum);
    }
  }

  public void add(ScalingAction action) {
    steps++;
    actions.add(action);
  }

  public void stop(String node) {
    steps++;
    stops.add(node);
  }

  public void set(String node, State state, String reason) {
    steps++;
    updates.computeIfAbsent(new Update(state, reason), same -> new ArrayList<>()).add(node);
  }

  public void clearReason(String node) {
    cleared.add(node);
  }

  public void exclude(String node, boolean on) {
    (on ? excluded : included).add(node);
  }

  public void wakeAt(long time) {
    steps++;
    wakeAt = Math.min(wakeAt, time);
  }

  /**
   * Plays a daemon that makes a round at each multiple of a period. To spare a simulation the idle
   * rounds, each is first tried on a scratch plan, and is awaited only if it would act or wait.
   */
  public void inRounds(long now, long period, Consumer<Plan> round) {
    Plan target = this;
    if (notes.get("due", "round", Long.MAX_VALUE) > now) {
      target = new Plan(observed, new PolicyState(notes.all()));
    }
    int before = target.steps;
    round.accept(target);
    if (target.steps == before) {
      notes.remove("due", "round");
    } else {
      long next = now - Math.floorMod(now, period) + period;
      notes.put("due", "round", next);
      wakeAt(next);
    }
  }

  /**
   * Adds to these nodes the static ones that are on their way down or have got there. Once off they
   * are no longer unsettled, yet a daemon that keeps them on must still see them.
   */
  public Set<String> withFallenStaticNodes(List<String> nodes) {
    Set<String> all = new LinkedHashSet<>(nodes);
    all.addAll(notes.subjects(FALLEN));
    for (String node : all) {
      if (observed.slurm(node).isOff() && observed.isExcluded(node)) {
        notes.put(FALLEN, node, 1);
      } else {
        notes.remove(FALLEN, node);
      }
    }
    return all;
  }

  /**
   * Plans to start as many of the nodes as the limits allow, each from the first of its group's
   * offers that has room. Returns those that get no VM. With {@code whole}, none starts unless all
   * can.
   */
  public List<String> startWithinLimits(List<String> nodes, boolean whole) {
    List<String> refused = new ArrayList<>();
    List<ScalingAction.Start> starts = new ArrayList<>();
    for (List<String> members : byGroup(nodes)) {
      int started = 0;
      for (Offer offer : observed.group(members.get(0)).offers()) {
        int count = Math.min(room(offer), members.size() - started);
        if (count > 0) {
          take(offer, count);
          starts.add(new ScalingAction.Start(members.subList(started, started + count), offer));
          started += count;
        }
      }
      refused.addAll(members.subList(started, members.size()));
    }
    if (whole && !refused.isEmpty()) {
      starts.forEach(start -> take(start.offer(), -start.nodes().size()));
    } else {
      starts.forEach(this::add);
    }
    return refused;
  }

  public Decision finish() {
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
