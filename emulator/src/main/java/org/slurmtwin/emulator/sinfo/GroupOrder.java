package org.slurmtwin.emulator.sinfo;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.internal.NaturalOrder;

/** sinfo's {@code --sort}. */
final class GroupOrder {
  private GroupOrder() {}

  /** {@code #P} keeps partitions in the order of slurm.conf. An unknown key is passed over. */
  static void sort(
      List<NodeGroup> groups, String keys, List<Partition> partitions, NodeFields fields) {
    for (int at = keys.length() - 1; at >= 0; at--) {
      char prefix = at == 0 ? '+' : keys.charAt(at - 1);
      Comparator<NodeGroup> order = order(keys.charAt(at), prefix == '#', partitions, fields);
      if (order != null) {
        groups.sort(prefix == '-' ? order.reversed() : order);
      }
    }
  }

  private static @Nullable Comparator<NodeGroup> order(
      char key, boolean asConfigured, List<Partition> partitions, NodeFields fields) {
    List<String> names = partitions.stream().map(Partition::name).toList();
    return switch (key) {
      case 'P', 'R' ->
          asConfigured
              ? comparingLong(it -> names.indexOf(it.partition().name()))
              : comparing(it -> it.partition().name());
      case 'a' -> comparing(it -> it.partition().state(), Comparator.reverseOrder());
      case 'A', 'F' -> comparingLong(it -> it.count(NodeStates::isBusy));
      case 'D' -> comparingLong(it -> it.nodes().size());
      case 'H' -> comparingLong(it -> it.least(NodeView::reasonTime));
      case 'l' -> comparing(it -> it.partition().maxTime());
      case 'N', 'n', 'o' ->
          comparing(it -> it.first().map(NodeView::name).orElse(""), NaturalOrder.INSTANCE);
      case 'p' -> comparingLong(it -> it.partition().priorityTier());
      case 't', 'T' -> comparingLong(it -> it.first().map(NodeStates::rank).orElse(0L));
      case 'b', 'f' -> byText("Features", fields);
      case 'E' -> byText("Reason", fields);
      case 'g' -> byText("Groups", fields);
      case 'h' -> byText("OverSubscribe", fields);
      case 'M' -> byText("PreemptMode", fields);
      case 'r' -> byText("Root", fields);
      case 's' -> byText("Size", fields);
      case 'c' -> byAmount("CPUs");
      case 'd' -> byAmount("Disk");
      case 'e' -> byAmount("FreeMem");
      case 'm' -> byAmount("Memory");
      case 'O' -> byAmount("CPUsLoad");
      case 'w' -> byAmount("Weight");
      case 'X' -> byAmount("Sockets");
      case 'Y' -> byAmount("Cores");
      case 'Z' -> byAmount("Threads");
      case 'z' ->
          byAmount("Sockets").thenComparing(byAmount("Cores")).thenComparing(byAmount("Threads"));
      default -> null;
    };
  }

  private static Comparator<NodeGroup> byText(String field, NodeFields fields) {
    return comparing(group -> fields.value(field, group).toString());
  }

  private static Comparator<NodeGroup> byAmount(String field) {
    return comparingLong(group -> group.least(node -> NodeFields.amount(field, node)));
  }
}
