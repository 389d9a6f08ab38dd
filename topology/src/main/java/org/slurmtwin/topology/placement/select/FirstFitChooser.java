package org.slurmtwin.topology.placement.select;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;

/** Gives a one-node job the first node that holds it, by weight and then in node order. */
final class FirstFitChooser implements Chooser {
  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;

  FirstFitChooser(AvailableResources offers, Selection selection, Tiers tiers) {
    this.offers = offers;
    this.selection = selection;
    this.tiers = tiers;
  }

  @Override
  public Outcome pick(SelectionTarget target) {
    if (target.required != null) {
      Bits.retainAll(offers.usable, target.required);
    }
    tiers.sort(offers.usable, false);
    NodeGroups groups = tiers.groups;
    for (int entry = 0; entry < groups.from(groups.size()); entry++) {
      for (long nodes = groups.bits(entry); nodes != 0; nodes &= nodes - 1) {
        int node = Bits.lowest(groups.word(entry), nodes);
        if (offers.appraise(node) && holdsJob(node)) {
          selection.take(node);
          return Outcome.CHOSEN;
        }
      }
    }
    return selection.firstTry && selection.countsGpus() ? Outcome.RETRY : Outcome.FAILED;
  }

  private boolean holdsJob(int node) {
    if (offers.look(node, selection) < selection.cpusLeft) {
      return false;
    }
    int gpus = offers.gpus[offers.slot(node)];
    if (selection.countsGpus() && gpus < selection.gpusLeft) {
      selection.gpusLeft -= gpus; // odd: the GPUs of a node that is passed over still count
      return false;
    }
    return true;
  }
}
