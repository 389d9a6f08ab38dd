package org.slurmtwin.topology.placement.select;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;

/** pack_serial_at_end: a job of one CPU takes the last node of the lowest weight. */
final class SerialChooser implements Chooser {
  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;

  SerialChooser(AvailableResources offers, Selection selection, Tiers tiers) {
    this.offers = offers;
    this.selection = selection;
    this.tiers = tiers;
  }

  @Override
  public Outcome pick(SelectionTarget target) {
    if (!selection.takeRequired(target)) {
      return Outcome.FAILED;
    }
    tiers.sort(offers.usable);
    NodeGroups groups = tiers.groups;
    for (int tier = 0; tier < groups.size(); tier++) {
      for (int entry = groups.to(tier) - 1; entry >= groups.from(tier); entry--) {
        int word = groups.word(entry);
        long nodes = groups.bits(entry) & ~selection.taken[word];
        for (; nodes != 0 && !selection.isClosed(); nodes ^= Long.highestOneBit(nodes)) {
          int node = Bits.lowest(word, Long.highestOneBit(nodes));
          if (offers.look(node, selection) > 0) {
            selection.take(node);
          }
        }
      }
    }
    return selection.suffices() ? Outcome.CHOSEN : Outcome.RETRY;
  }
}
