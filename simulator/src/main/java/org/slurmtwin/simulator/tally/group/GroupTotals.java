package org.slurmtwin.simulator.tally.group;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.simulator.replay.TresBilling;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.tally.Groups;

/** Adds a run's classes of jobs up into the groups of each kind. */
final class GroupTotals {
  private final List<JobClass> classes = new ArrayList<>();
  private final List<GroupSums> sums = new ArrayList<>();
  private final GroupSums all = new GroupSums();
  private final Cluster cluster;
  private final @Nullable Accounts accounts;

  GroupTotals(Map<JobClass, GroupSums> counted, Cluster cluster, Optional<Accounts> given) {
    this.cluster = cluster;
    boolean hasDatabase = cluster.settings().text("AccountingStorageType", "").endsWith("slurmdbd");
    accounts = hasDatabase ? given.orElse(null) : null;
    Map<String, TresBilling> billing = new HashMap<>();
    for (Partition partition : cluster.partitions()) {
      if (partition.settings().has("TRESBillingWeights")) {
        billing.put(partition.name(), new TresBilling(cluster.settings(), partition));
      }
    }
    for (Map.Entry<JobClass, GroupSums> each : counted.entrySet()) {
      GroupSums sum = each.getValue();
      JobClass jobs = sum.rejected > 0 ? withDefaults(each.getKey()) : each.getKey();
      TresBilling weights = billing.get(jobs.partition);
      sum.billed =
          weights == null ? sum.cpuSeconds : (double) weights.of(name -> used(name, jobs, sum));
      classes.add(jobs);
      sums.add(sum);
    }
    if (accounts != null) {
      addOwedShares(new OwedShares(accounts));
    }
    for (GroupSums sum : sums) {
      all.addAll(sum);
    }
  }

  /** A job that was refused has only the names that it gave. */
  private JobClass withDefaults(JobClass refused) {
    JobClass jobs = refused.copy();
    if (jobs.partition.isEmpty()) {
      jobs.partition = cluster.defaultPartition().map(Partition::name).orElse("");
    }
    if (accounts != null) {
      Association own = accounts.find(jobs.user, jobs.account, jobs.partition).orElse(null);
      jobs.account = own == null ? jobs.account : own.account();
      jobs.qos = own == null || !jobs.qos.isEmpty() ? jobs.qos : own.impliedQos();
    }
    return jobs;
  }

  private static long used(String resource, JobClass jobs, GroupSums sum) {
    boolean isItsGpu =
        resource.equals("gres/gpu") || resource.equalsIgnoreCase("gres/gpu:" + jobs.gpuType);
    return (long)
        switch (resource) {
          case "cpu" -> sum.cpuSeconds;
          case "mem" -> sum.memorySeconds;
          case "node" -> sum.nodeSeconds;
          default -> isItsGpu ? sum.gpuSeconds : 0;
        };
  }

  /** An association's share goes to the first of its classes, so that it is counted once. */
  private void addOwedShares(OwedShares shares) {
    List<Integer> firsts = new ArrayList<>();
    for (int i = 0; i < classes.size(); i++) {
      if (sums.get(i).jobs > sums.get(i).rejected && shares.add(classes.get(i))) {
        firsts.add(i);
      }
    }
    for (int i : firsts) {
      sums.get(i).owed = shares.of(classes.get(i));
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
    Map<Object, GroupSums> found = new HashMap<>();
    boolean single = true;
    for (int i = 1; single && i < classes.size(); i++) {
      single = classes.get(i).groupKey(kind).equals(classes.get(0).groupKey(kind));
    }
    if (single && !classes.isEmpty()) {
      found.put(classes.get(0).groupKey(kind), all);
    }
    for (int i = 0; !single && i < classes.size(); i++) {
      Object key = classes.get(i).groupKey(kind);
      GroupSums group = found.get(key);
      if (group == null) {
        group = new GroupSums();
        found.put(key, group);
      }
      group.addAll(sums.get(i));
    }
    if (single
        && kind != GroupKind.PARTITION
        && (found.containsKey("") || (kind == GroupKind.GPUS && found.containsKey(0)))) {
      found.clear();
    }
    boolean isOwed = accounts != null && (kind == GroupKind.ACCOUNT || kind == GroupKind.USER);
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
}
