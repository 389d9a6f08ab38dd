package org.slurmtwin.simulator.controller.accounting;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Association;

/** An association in the tree of shares. */
public final class AssocNode {
  public final Association config;
  public final @Nullable AssocNode parent;
  final boolean isUser;
  final boolean usesParentShares;
  final double shares;
  final Usage usage = new Usage();

  /** sshare's RawUsage: decayed billing-seconds, its own and of all below it. */
  double rawUsage;

  /** sshare's LevelFS: its part of its siblings' shares over its part of their usage. */
  double levelFairShare;

  // sshare's NormShares, NormUsage and EffectvUsage as last worked out. Fair Tree needs none of
  // them.
  double normalizedShares = 1;
  double normalizedUsage;
  double effectiveUsage;

  /** Set while a user's factor is due to be worked out at its next use. */
  @Nullable Runnable dueRating;

  double fairShare = 1;

  /** Kept from one recalculation to the next, which finds them nearly in order. */
  private AssocNode[] competitors = {};

  private final List<AssocNode> newcomers = new ArrayList<>();

  AssocNode(Association config, @Nullable AssocNode parent) {
    this.config = config;
    this.parent = parent;
    isUser = config.isUser();
    usesParentShares = config.usesParentShares();
    shares = (double) config.shares();
    rawUsage = config.rawUsage();
  }

  /** The fair-share factor as of the last recalculation, from 0 to 1. */
  public double fairShare() {
    if (dueRating != null) {
      dueRating.run();
      dueRating = null;
    }
    return fairShare;
  }

  void add(AssocNode child) {
    if (isLookedThrough() && parent != null) {
      parent.add(child);
    } else if (!child.isLookedThrough()) {
      newcomers.add(child);
    }
  }

  /** Those who compete within it, in an order that the caller may change. */
  AssocNode[] competitors() {
    if (!newcomers.isEmpty()) {
      AssocNode[] known = competitors;
      competitors = newcomers.toArray(new AssocNode[newcomers.size() + known.length]);
      System.arraycopy(known, 0, competitors, newcomers.size(), known.length);
      newcomers.clear();
    }
    return competitors;
  }

  double competitorsShares() {
    double total = 0;
    for (AssocNode node : competitors()) {
      total += node.usesParentShares ? 0 : node.shares;
    }
    return total;
  }

  /** The members of an account with Fairshare=parent compete in the account above. */
  private boolean isLookedThrough() {
    return usesParentShares && !isUser;
  }
}
