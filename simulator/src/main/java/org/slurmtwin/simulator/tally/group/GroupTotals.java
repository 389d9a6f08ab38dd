package org.slurmtwin.simulator.tally.group;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.tally.Groups;

/** Adds a run's classes of jobs up into the groups of each kind. */
final class GroupTotals {
  private final Map<JobClass, GroupSums> owners;
  private final Map<JobClass, GroupSums> shapes;
  private final GroupSums all = new GroupSums();
  private final Cluster cluster;
  private final boolean hasShares;

  GroupTotals(
      Map<JobClass, GroupSums> owners,
      Map<JobClass, GroupSums> shapes,
      Cluster cluster,
      @Nullable Accounts accounts) {
    this.owners = owners;
    this.shapes = shapes;
    this.cluster = cluster;
    hasShares = accounts != null;
    for (GroupSums sums : shapes.values()) {
      all.addAll(sums);
    }
    if (accounts != null) {
      addOwedShares(new OwedShares(accounts));
    }
  }

  /** An association's share goes to the first of its classes, so that it is counted once. */
  private void addOwedShares(OwedShares shares) {
    List<Map.Entry<JobClass, GroupSums>> firsts = new ArrayList<>();
    for (Map.Entry<JobClass, GroupSums> owner : owners.entrySet()) {
      if (owner.getValue().jobs > owner.getValue().rejected && shares.add(owner.getKey())) {
        firsts.add(owner);
      }
    }
    for (Map.Entry<JobClass, GroupSums> owner : firsts) {
      owner.getValue().owed = shares.of(owner.getKey());
      all.owed += owner.getValue().owed;
    }
  }

  Groups groups() {
    Map<GroupKind, List<Group>> byKind = new LinkedHashMap<>();
    for (GroupKind kind : GroupKind.values()) {
      byKind.put(kind, groups(kind));
    }
    return new Groups(all.toGroup("", all.billed, false), byKind);
  }

  private List<Group> groups(GroupKind kind) {
    boolean ofOwners = kind == GroupKind.ACCOUNT || kind == GroupKind.USER;
    Map<Object, GroupSums> found = sumBy(kind, ofOwners ? owners : shapes);
    if (found.size() == 1
        && kind != GroupKind.PARTITION
        && (found.containsKey("") || (kind == GroupKind.GPUS && found.containsKey(0)))) {
      found.clear();
    }
    boolean isOwed = hasShares && ofOwners;
    List<Group> groups = new ArrayList<>();
    if (kind == GroupKind.PARTITION) {
      for (Partition partition : cluster.partitions()) {
        GroupSums group = found.remove(partition.name());
        groups.add(
            (group == null ? new GroupSums() : group).toGroup(partition.name(), all.billed, false));
      }
    }
    for (Map.Entry<Object, GroupSums> group : new TreeMap<>(found).entrySet()) {
      groups.add(
          group.getValue().toGroup(JobClass.groupName(kind, group.getKey()), all.billed, isOwed));
    }
    return List.copyOf(groups);
  }

  /** A group of one class, or of all jobs, has its sums already. */
  private Map<Object, GroupSums> sumBy(GroupKind kind, Map<JobClass, GroupSums> classes) {
    Map<Object, List<GroupSums>> members = new HashMap<>();
    for (Map.Entry<JobClass, GroupSums> each : classes.entrySet()) {
      members
          .computeIfAbsent(each.getKey().groupKey(kind), any -> new ArrayList<>(2))
          .add(each.getValue());
    }
    Map<Object, GroupSums> found = new HashMap<>();
    for (Map.Entry<Object, List<GroupSums>> group : members.entrySet()) {
      found.put(group.getKey(), members.size() == 1 ? all : sumOf(group.getValue()));
    }
    return found;
  }

  private static GroupSums sumOf(List<GroupSums> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    var sum = new GroupSums();
    for (GroupSums part : parts) {
      sum.addAll(part);
    }
    return sum;
  }
}
