package org.slurmtwin.topology.placement.select;

import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;

/** LLN: weight by weight, takes the node with the greatest share of its CPUs free. */
final class LeastLoadedChooser implements Chooser {
  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;
  private int lastScanned;

  LeastLoadedChooser(AvailableResources offers, Selection selection, Tiers tiers) {
    this.offers = offers;
    this.selection = selection;
    this.tiers = tiers;
  }

  @Override
  public Outcome pick(SelectionTarget target) {
    if (!selection.takeRequired(target)) {
      return Outcome.FAILED;
    }
    boolean borrows = offers.job().rules().has(Behavior.LLN_BORROWS_OFFER);
    tiers.sort(offers.usable);
    for (int tier = 0; tier < tiers.groups.size() && !selection.isClosed(); tier++) {
      int freeBefore = -1;
      while (!selection.isClosed()) {
        int node = leader(tier, freeBefore);
        if (node < 0) {
          break;
        }
        freeBefore = freeCpus(node);
        selection.take(node, offers.cpus[offers.slot(borrows ? lastScanned : node)]);
      }
    }
    return selection.suffices() ? Outcome.CHOSEN : Outcome.RETRY;
  }

  /** The scan ends early at a new leader that has as many CPUs free as the node taken before. */
  private int leader(int tier, int freeBefore) {
    NodeGroups groups = tiers.groups;
    int leader = -1;
    for (int entry = groups.from(tier); entry < groups.to(tier); entry++) {
      int word = groups.word(entry);
      for (long nodes = groups.bits(entry) & ~selection.taken[word];
          nodes != 0;
          nodes &= nodes - 1) {
        int node = Bits.lowest(word, nodes);
        lastScanned = node;
        if (offers.look(node, selection) > 0 && (leader < 0 || isLessLoaded(node, leader))) {
          leader = node;
          if (freeCpus(node) == freeBefore) {
            return leader;
          }
        }
      }
    }
    return leader;
  }

  private boolean isLessLoaded(int node, int other) {
    return (long) freeCpus(node) * offers.hardware(other).cpus()
        > (long) freeCpus(other) * offers.hardware(node).cpus();
  }

  private int freeCpus(int node) {
    return offers.load().freeCpus(node);
  }
}
