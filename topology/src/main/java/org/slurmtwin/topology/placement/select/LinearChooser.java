package org.slurmtwin.topology.placement.select;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.LongHeap;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** select/linear: widens the choice a NodeName line at a time, by weight and then in file order. */
final class LinearChooser implements Chooser {
  private final AvailableResources offers;
  private final Selection selection;

  private final Chooser runs;
  private final NodeGroups lines;
  private final long[] tried;
  private final LongHeap biggest;

  LinearChooser(NodeTable table, AvailableResources offers, Selection selection, Chooser runs) {
    this.offers = offers;
    this.selection = selection;

    this.runs = runs;
    Map<List<Object>, IntStream.Builder> nodes = new LinkedHashMap<>();
    IntStream.range(0, table.size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingLong(node -> table.spec(node).weight())
                .thenComparingInt(node -> table.spec(node).line()))
        .forEachOrdered(
            node ->
                nodes
                    .computeIfAbsent(configurationOf(table.spec(node)), line -> IntStream.builder())
                    .add(node));
    lines = NodeGroups.of(nodes.values().stream().map(line -> line.build().toArray()).toList());
    tried = new long[table.words()];
    biggest = new LongHeap(table.size());
  }

  /** Slurm merges lines that agree in all of this. */
  private static List<Object> configurationOf(NodeSpec spec) {
    return List.of(spec.weight(), spec.geometry(), spec.memoryMb(), spec.features(), spec.gres());
  }

  @Override
  public Outcome pick(SelectionTarget target) {
    for (int word = 0; word < tried.length; word++) {
      tried[word] = target.required == null ? 0 : target.required[word];
    }
    int all = Bits.count(offers.candidates);
    int nodes = Bits.count(tried);
    for (int rank = 0; rank < offers.ranking().count(); rank++) {
      for (int line = 0; line < lines.size(); line++) {
        int added = addLine(line, rank);
        nodes += added;
        if (added > 0 && nodes < all && nodes >= target.wantedNodes && succeeds(target)) {
          return Outcome.CHOSEN;
        }
      }
    }
    return succeeds(target) ? Outcome.CHOSEN : Outcome.FAILED;
  }

  private int addLine(int line, int rank) {
    int added = 0;
    for (int entry = lines.from(line); entry < lines.to(line); entry++) {
      int word = lines.word(entry);
      long nodes =
          lines.bits(entry) & offers.candidates[word] & offers.ranking().inWord(rank, word);
      added += Long.bitCount(nodes & ~tried[word]);
      tried[word] |= nodes;
    }
    return added;
  }

  private boolean succeeds(SelectionTarget target) {
    selection.restart(target);
    Bits.retainAll(offers.usable, tried);
    if (offers.sum(offers.room, tried) < target.cpus) {
      return false;
    }
    return (!offers.job().contiguous() && sizeMatters(target))
        ? takeBiggest(target)
        : runs.pick(target) == Outcome.CHOSEN;
  }

  private boolean sizeMatters(SelectionTarget target) {
    int least = Integer.MAX_VALUE;
    int most = 0;
    for (int word = 0; word < tried.length; word++) {
      for (long rest = tried[word]; rest != 0; rest &= ~offers.likeFirst(word, rest)) {
        int cpus = offers.room[offers.slot(Bits.lowest(word, rest))];
        least = Math.min(least, cpus);
        most = Math.max(most, cpus);
      }
    }
    return least < most && target.cpus > (long) least * target.wantedNodes;
  }

  private boolean takeBiggest(SelectionTarget target) {
    if (!selection.takeRequired(target)) {
      return false;
    }
    offers.lookAtAll(selection);
    biggest.clear();
    for (int node = Bits.next(tried, 0); node >= 0; node = Bits.next(tried, node + 1)) {
      if (!target.requires(node)) {
        biggest.add(LongHeap.largestFirst(offers.cpus[offers.slot(node)], lastFirst(node)));
      }
    }
    while (!biggest.isEmpty() && !selection.isClosed()) {
      selection.take(lastFirst(LongHeap.index(biggest.poll())));
    }
    return selection.suffices();
  }

  private static int lastFirst(int node) {
    return Integer.MAX_VALUE - node;
  }
}
