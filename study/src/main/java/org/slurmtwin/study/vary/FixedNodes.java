package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Precedence;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.model.power.SuspendExclusions;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.internal.AlwaysOn;
import org.slurmtwin.study.internal.Words;

/** Which of a group's cloud nodes stay on from start to end. */
final class FixedNodes {
  private FixedNodes() {}

  /**
   * Keeps just so many on, as regular VMs: first those that are on already, then the first others.
   */
  static void keep(Draft draft, String group, int count, double discount) {
    Cluster cluster = draft.cluster();
    Hostlist cloud = NodeParameters.group(draft, group).intersect(cloudNodes(draft));
    checkArgument(!cloud.isEmpty(), "the group has no cloud node to keep on; vary nodes instead");
    Map<String, Long> suspendTimes =
        Precedence.ofEachNode(cluster, "SuspendTime", Settings.INFINITE);
    Hostlist neverSuspended =
        nodes(cluster, node -> suspendTimes.getOrDefault(node.name(), 0L) == Settings.INFINITE);
    Hostlist upAtStart = nodes(cluster, node -> node.spec().state() != NodeSpec.InitialState.CLOUD);
    Hostlist on =
        cloud.intersect(AlwaysOn.nodes(cluster).union(neverSuspended.intersect(upAtStart)));
    Hostlist fixed = Hostlist.of(on.union(cloud).names().stream().limit(count).toList()).sorted();
    Hostlist released = on.minus(fixed);
    checkArgument(
        released.intersect(neverSuspended).isEmpty(),
        "%s stay on anyway, as their SuspendTime is INFINITE; give their partition a SuspendTime",
        released.intersect(neverSuspended));
    if (count > cloud.size()) {
      draft.assume("where more nodes are to be fixed than there are, all are");
    }
    if (!fixed.equals(on.sorted())) {
      draft.edit(conf -> excluding(conf, cluster, cloud, fixed));
    }
    if (!released.intersect(upAtStart).isEmpty()) {
      draft.edit(conf -> conf.setNodes(released.intersect(upAtStart).toString(), "State", "CLOUD"));
    }
    reserve(draft, fixed, discount);
  }

  /**
   * Gives the discount to the nodes that are always on, and that no {@code fixed} has dealt with.
   */
  static void discountTheRest(Draft draft, double discount) {
    Hostlist inArrays =
        Hostlist.concat(
            draft.cloud().arrays().stream()
                .filter(array -> !array.name().endsWith(VmParameters.FIXED))
                .map(VmArray::nodes)
                .toList());
    reserve(draft, AlwaysOn.nodes(draft.cluster()).intersect(inArrays), discount);
  }

  private static void reserve(Draft draft, Hostlist fixed, double discount) {
    if (!fixed.isEmpty()) {
      draft.change(scenario -> scenario.withFixedNodes(fixed));
      draft.replaceArrays(array -> VmParameters.reserving(array, fixed, discount));
      draft.step(
          fixed
              + " stay on, at "
              + (discount == 0 ? "" : Words.decimals(100 * discount, 1) + "% off ")
              + "the regular price");
    }
  }

  /** Rewrites the exclusions so that of the group's nodes they name the fixed ones alone. */
  private static ConfEditor excluding(
      ConfEditor conf, Cluster cluster, Hostlist group, Hostlist fixed) {
    NodeDirectory directory = NodeDirectory.of(cluster);
    var old =
        new SuspendExclusions(key -> cluster.settings().text(key, ""), directory, fault -> {});
    ConfEditor edited = conf;
    Hostlist listed = old.always().minus(group).union(fixed);
    for (String name : cluster.settings().options(SuspendExclusions.PARTITIONS).values().keySet()) {
      Hostlist members = directory.inPartition(name);
      if (members.minus(listed).isEmpty()) {
        listed = listed.minus(members);
      } else {
        edited = edited.removeItem(SuspendExclusions.PARTITIONS, name);
      }
    }
    // A count applies to all names since the last count, so the plain list must come last.
    List<String> lists = new ArrayList<>();
    for (SuspendExclusions.Counted rule : old.counted()) {
      Hostlist others = rule.nodes().minus(group);
      if (!others.isEmpty()) {
        lists.add(others + ":" + Math.min(rule.count(), others.size()));
      }
    }
    if (!listed.isEmpty()) {
      lists.add(listed.sorted().toString());
    }
    return lists.isEmpty()
        ? edited.remove(SuspendExclusions.NODES)
        : edited.set(SuspendExclusions.NODES, String.join(",", lists));
  }

  private static Hostlist cloudNodes(Draft draft) {
    return nodes(draft.cluster(), node -> node.spec().state() == NodeSpec.InitialState.CLOUD)
        .union(Hostlist.concat(draft.cloud().arrays().stream().map(VmArray::nodes).toList()));
  }

  private static Hostlist nodes(Cluster cluster, Predicate<Node> test) {
    return Hostlist.of(cluster.nodes().stream().filter(test).map(Node::name).toList());
  }
}
