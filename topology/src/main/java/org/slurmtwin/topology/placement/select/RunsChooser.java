package org.slurmtwin.topology.placement.select;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The choice without a topology: as few runs of consecutive nodes as will do. */
final class RunsChooser implements Chooser {
  private final AvailableResources offers;
  private final Selection selection;
  private final Runs runs;

  RunsChooser(NodeTable table, AvailableResources offers, Selection selection, Tiers tiers) {
    this.offers = offers;
    this.selection = selection;
    runs = new Runs(table, offers, selection, tiers);
  }

  @Override
  public Outcome pick(SelectionTarget target) {
    if (!selection.takeRequired(target)) {
      return Outcome.FAILED;
    }
    if (selection.isDone()) {
      return Outcome.CHOSEN;
    }
    offers.lookAtAll(selection);
    runs.cut();
    boolean contiguous = offers.job().contiguous();
    if (contiguous && runs.requiredRuns() > 1) {
      return Outcome.FAILED;
    }
    int used = 0;
    for (int run; !selection.isClosed() && (run = runs.next()) >= 0; ) {
      takeFrom(run);
      used++;
    }
    if (selection.suffices()) {
      return Outcome.CHOSEN;
    }
    boolean hopeless = used == 0 && !selection.countsGpus();
    return hopeless || offers.job().rules().linear ? Outcome.FAILED : Outcome.RETRY;
  }

  private void takeFrom(int run) {
    int required = runs.firstRequired[run];
    if (required >= 0) {
      for (int node = required; node <= runs.last[run] && !selection.isClosed(); node++) {
        takeIfFree(node);
      }
      for (int node = required; node >= runs.first[run] && !selection.isClosed(); node--) {
        takeIfFree(node);
      }
      return;
    }
    int single =
        selection.wantedNodesLeft <= 1 && !offers.job().rules().linear ? finisher(run) : -1;
    if (single >= 0) {
      selection.take(single);
      return;
    }
    for (int node = runs.first[run]; node <= runs.last[run] && !selection.isClosed(); node++) {
      if (selection.maxNodesLeft > 1 || offers.cpus[offers.slot(node)] >= selection.cpusLeft) {
        selection.take(node);
      }
    }
  }

  private void takeIfFree(int node) {
    if (!Bits.has(selection.taken, node)) {
      selection.take(node);
    }
  }

  /** Returns the node with the smallest offer that completes the job alone, or -1. */
  private int finisher(int run) {
    int best = -1;
    int least = Integer.MAX_VALUE;
    for (int node = runs.first[run]; node <= runs.last[run] && least > selection.cpusLeft; node++) {
      int slot = offers.slot(node);
      int cpus = offers.cpus[slot];
      if (cpus < least && cpus >= selection.cpusLeft && offers.gpus[slot] >= selection.gpusLeft) {
        least = cpus;
        best = node;
      }
    }
    return best;
  }
}
