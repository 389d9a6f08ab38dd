package org.slurmtwin.simulator.controller.accounting;

import java.util.Arrays;
import java.util.Comparator;
import org.slurmtwin.simulator.controller.config.PriorityConfig;

/**
 * The classic and the depth-oblivious fair-share algorithms, by the formulas of Slurm's
 * documentation. In both, the factor halves with each multiple of its share that a member has
 * effectively used. They differ in how the usage of the account above counts towards that.
 *
 * <p>Slurm rates accounts at each recalculation, but a user only when one of their jobs next needs
 * a priority. Each rating sees the siblings' usage as of their own last ratings.
 */
final class EffectiveUsage {
  /** How strongly a parent that is off its target overrules its members; fixed in Slurm. */
  private static final double PARENT_WEIGHT = 5;

  private static final Comparator<AssocNode> BY_NAME =
      Comparator.comparing(node -> node.config.account());

  private final AssocNode root;
  private final boolean depthOblivious;
  private final double dampening;

  EffectiveUsage(AssocNode root, PriorityConfig config) {
    this.root = root;
    depthOblivious = config.has(PriorityConfig.Flag.DEPTH_OBLIVIOUS);
    dampening = (double) config.dampening();
    root.effectiveUsage = 1;
  }

  /** Rates the accounts below this one, and makes each user's rating due. */
  void rateBelow(AssocNode account) {
    double shares = account.competitorsShares();
    AssocNode[] members = account.competitors();
    Arrays.sort(members, BY_NAME);
    for (AssocNode node : members) {
      double part = node.usesParentShares ? 1 : shares == 0 ? 0 : node.shares / shares;
      node.normalizedShares = account.normalizedShares * part;
      if (node.isUser) {
        node.dueRating = () -> rate(node, account, part);
      } else {
        rate(node, account, part);
        rateBelow(node);
      }
    }
  }

  void normalizeUsage(AssocNode node) {
    node.normalizedUsage = root.rawUsage == 0 ? 0 : Math.min(1, node.rawUsage / root.rawUsage);
  }

  /** {@code part} is the node's part of the account's shares. */
  private void rate(AssocNode node, AssocNode account, double part) {
    normalizeUsage(node);
    double used = node.normalizedUsage;
    if (node.usesParentShares) {
      node.effectiveUsage = account.effectiveUsage;
    } else if (account == root) {
      node.effectiveUsage = used;
    } else {
      node.effectiveUsage =
          depthOblivious
              ? depthOblivious(node, account, part)
              : used + (account.effectiveUsage - used) * part;
    }
    double share = node.normalizedShares;
    node.fairShare = share == 0 ? 0 : Math.pow(2, -node.effectiveUsage / share / dampening);
  }

  private static double depthOblivious(AssocNode node, AssocNode account, double part) {
    if (node.normalizedShares == 0 || account.effectiveUsage == 0 || node.normalizedUsage == 0) {
      return node.normalizedUsage;
    }
    double siblingsUsage = 0;
    for (AssocNode sibling : account.competitors()) {
      siblingsUsage += sibling.usesParentShares ? 0 : sibling.normalizedUsage;
    }
    double parentRatio = account.effectiveUsage / account.normalizedShares;
    double localRatio = node.normalizedUsage / siblingsUsage / part;
    // Where a member strays the other way than its parent, its own ratio counts for less.
    double stray = Math.log(parentRatio);
    double exponent =
        stray * Math.log(localRatio) >= 0 ? 1 : 1 / (1 + Math.pow(PARENT_WEIGHT * stray, 2));
    return parentRatio * Math.pow(localRatio, exponent) * node.normalizedShares;
  }
}
