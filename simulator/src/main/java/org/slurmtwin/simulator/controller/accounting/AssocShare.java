package org.slurmtwin.simulator.controller.accounting;

import org.slurmtwin.model.accounts.Association;

/**
 * An association's row of sshare.
 *
 * @param depth 0 for root
 * @param rawUsage decayed billing-seconds
 * @param fairShare the factor of a user; for an account, meaningful only without Fair Tree
 */
public record AssocShare(
    Association association,
    int depth,
    double normalizedShares,
    double rawUsage,
    double normalizedUsage,
    double effectiveUsage,
    double fairShare,
    double levelFairShare) {

  /** Fair Tree measures a member against its siblings, and the others against the cluster. */
  static AssocShare of(AssocNode node, AssocNode root, boolean fairTree) {
    int depth = 0;
    for (AssocNode above = node.parent; above != null; above = above.parent) {
      depth++;
    }
    AssocNode account = node.parent;
    while (account != null && account.usesParentShares) {
      account = account.parent;
    }
    double shares = node.normalizedShares;
    double effective = node.effectiveUsage;
    if (fairTree && account == null) {
      shares = 0;
      effective = 1;
    } else if (fairTree && account != null) {
      shares =
          node.usesParentShares
              ? of(account, root, true).normalizedShares
              : part(node.shares, account.competitorsShares());
      effective = part(node.rawUsage, account.rawUsage);
    }
    return new AssocShare(
        node.config,
        depth,
        shares,
        node.rawUsage,
        part(node.rawUsage, root.rawUsage),
        effective,
        node.fairShare,
        node.levelFairShare);
  }

  private static double part(double own, double all) {
    return all == 0 ? 0 : own / all;
  }
}
