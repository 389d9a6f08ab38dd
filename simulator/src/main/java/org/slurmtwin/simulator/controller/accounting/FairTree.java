package org.slurmtwin.simulator.controller.accounting;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Slurm's default fair-share algorithm. */
final class FairTree {
  /** On a tie, users come before accounts. */
  private static final Comparator<AssocNode> BEST_FIRST =
      (a, b) ->
          a.levelFairShare != b.levelFairShare
              ? (a.levelFairShare > b.levelFairShare ? -1 : 1)
              : Boolean.compare(b.isUser, a.isUser);

  private final int users;
  private int ranked;
  private int rank;

  private FairTree(int users) {
    this.users = users;
    rank = users;
  }

  /** The factor is a user's rank in a depth-first walk, over the number of users. */
  static void rank(AssocNode root, int users) {
    new FairTree(users).rank(List.of(root), false);
  }

  /** Ranks the members of accounts that are tied with each other, as if they were one account. */
  private void rank(List<AssocNode> accounts, boolean tiedWithLast) {
    for (AssocNode account : accounts) {
      AssocNode[] siblings = account.competitors();
      double shares = account.competitorsShares();
      for (AssocNode node : siblings) {
        node.levelFairShare = level(node, shares, account.rawUsage);
      }
    }
    AssocNode[] nodes = bestFirst(accounts);
    int from = 0;
    while (from < nodes.length) {
      AssocNode node = nodes[from];
      boolean tied =
          from == 0 ? tiedWithLast : nodes[from - 1].levelFairShare == node.levelFairShare;
      int to = from + 1;
      if (node.isUser) {
        rank = tied ? rank : users - ranked;
        ranked++;
        node.fairShare = (double) rank / users;
      } else {
        while (to < nodes.length && nodes[to].levelFairShare == node.levelFairShare) {
          to++;
        }
        rank(Arrays.asList(nodes).subList(from, to), tied);
      }
      from = to;
    }
  }

  private static AssocNode[] bestFirst(List<AssocNode> accounts) {
    if (accounts.size() > 1) {
      return accounts.stream()
          .flatMap(account -> Arrays.stream(account.competitors()))
          .sorted(BEST_FIRST)
          .toArray(AssocNode[]::new);
    }
    // An insertion sort: only the few who were charged since the last time are out of place.
    AssocNode[] nodes = accounts.get(0).competitors();
    for (int at = nodes.length - 2; at >= 0; at--) {
      AssocNode node = nodes[at];
      if (BEST_FIRST.compare(node, nodes[at + 1]) > 0) {
        int found = Arrays.binarySearch(nodes, at + 1, nodes.length, node, BEST_FIRST);
        int place = found >= 0 ? found : -found - 2;
        System.arraycopy(nodes, at + 1, nodes, at, place - at);
        nodes[place] = node;
      }
    }
    return nodes;
  }

  private static double level(AssocNode node, double allShares, double allUsage) {
    if (node.shares == 0) {
      return 0;
    }
    return node.usesParentShares || node.rawUsage == 0
        ? Double.POSITIVE_INFINITY
        : node.shares / allShares / (node.rawUsage / allUsage);
  }
}
