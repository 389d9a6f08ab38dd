package org.slurmtwin.simulator.world.cloud;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.scenario.FaultTargets;
import org.slurmtwin.simulator.world.scenario.FaultType;

/** What the cloud has to give: quota, stock, and places in zones and racks. */
public final class CloudCapacity {
  private record PoolName(Limit.Scope scope, String name, Limit.Unit unit) {}

  private static final class Use {
    long amount;
  }

  private final Map<PoolName, Use> pools = new HashMap<>();
  private final IdentityHashMap<Limit, Use> poolOfLimit = new IdentityHashMap<>();
  private final Set<String> soldOut = new HashSet<>();
  private final Set<String> failedZones = new HashSet<>();
  private final Set<String> failedRacks = new HashSet<>();

  /** {@code target} is of the type's kind, and {@code type} begins or ends an outage. */
  public void change(FaultType type, String target) {
    Set<String> out =
        switch (type.target()) {
          case ZONES -> failedZones;
          case RACKS -> failedRacks;
          default -> soldOut;
        };
    if (type.opposite().isPresent()) {
      out.add(target);
    } else if (target.equals(FaultTargets.ALL)) {
      out.clear();
    } else {
      out.remove(target);
    }
  }

  boolean isInFailedPlace(CloudNodeState cloudNode) {
    return failedZones.contains(cloudNode.zone)
        || (cloudNode.rack >= 0
            && failedRacks.contains(cloudNode.group.rackNames.get(cloudNode.rack)));
  }

  public long free(Limit limit) {
    return limit.max() - use(limit).amount;
  }

  /** Finds the node's VM a place, or returns why there is none. */
  WorldEvent.@Nullable Fault find(CloudNodeState cloudNode) {
    List<Limit> limits = cloudNode.offer.limits();
    for (int i = 0; i < limits.size(); i++) {
      if (free(limits.get(i)) < limits.get(i).costOf(cloudNode.offer.size())) {
        return WorldEvent.Fault.QUOTA_REFUSAL;
      }
    }
    return place(cloudNode) && !isSoldOut(cloudNode) ? null : WorldEvent.Fault.CAPACITY_REFUSAL;
  }

  /** Chooses a rack and a zone, if the array has any. Returns false if none will do. */
  boolean place(CloudNodeState cloudNode) {
    cloudNode.rack = -1;
    cloudNode.zone = "";
    if (cloudNode.group.vmsInRack.length > 0) {
      return placeInRack(cloudNode, cloudNode.group);
    }
    List<String> zones = cloudNode.group.array.zones();
    if (zones.isEmpty()) {
      return true;
    }
    // A placement group lies in one zone.
    boolean grouped =
        cloudNode.offer.limits().stream()
            .anyMatch(limit -> limit.scope() == Limit.Scope.PLACEMENT_GROUP);
    for (int k = 0; k < zones.size(); k++) {
      cloudNode.zone = zones.get(((grouped ? 0 : cloudNode.node) + k) % zones.size());
      if (!failedZones.contains(cloudNode.zone)) {
        return true;
      }
    }
    return false;
  }

  /** Books a VM with {@code +1}, and frees what it had with {@code -1}. */
  void book(CloudNodeState cloudNode, int sign) {
    List<Limit> limits = cloudNode.offer.limits();
    for (int i = 0; i < limits.size(); i++) {
      use(limits.get(i)).amount += (long) sign * limits.get(i).costOf(cloudNode.offer.size());
    }
    if (cloudNode.rack >= 0) {
      cloudNode.group.vmsInRack[cloudNode.rack] += sign;
    }
  }

  private boolean isSoldOut(CloudNodeState cloudNode) {
    return !soldOut.isEmpty()
        && (soldOut.contains(FaultTargets.ALL)
            || soldOut.contains(cloudNode.offer.size().name())
            || (cloudNode.offer.spot() && soldOut.contains(FaultTargets.SPOT))
            || (soldOut.contains(cloudNode.group.arrayName)
                && cloudNode.offer.equals(cloudNode.group.view.offers().get(0))));
  }

  private boolean placeInRack(CloudNodeState cloudNode, NodeArrayState group) {
    long places = 0;
    for (int rack = 0; rack < group.vmsInRack.length; rack++) {
      places += room(group, rack);
    }
    long drawn =
        (long) (places * cloudNode.random.roll(FaultType.Target.RACKS, cloudNode.creations));
    for (int rack = 0; places > 0 && cloudNode.rack < 0; rack++) {
      drawn -= room(group, rack);
      if (drawn < 0) {
        cloudNode.rack = rack;
        cloudNode.zone = group.zoneOf(rack);
      }
    }
    return places > 0;
  }

  private int room(NodeArrayState group, int rack) {
    boolean failed =
        failedRacks.contains(group.rackNames.get(rack)) || failedZones.contains(group.zoneOf(rack));
    return failed ? 0 : group.array.racks().orElseThrow().size() - group.vmsInRack[rack];
  }

  private Use use(Limit limit) {
    Use use = poolOfLimit.get(limit);
    if (use == null) {
      use =
          pools.computeIfAbsent(
              new PoolName(limit.scope(), limit.name(), limit.unit()), name -> new Use());
      poolOfLimit.put(limit, use);
    }
    return use;
  }
}
