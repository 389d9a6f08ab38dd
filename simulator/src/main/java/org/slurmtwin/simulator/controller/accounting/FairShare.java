package org.slurmtwin.simulator.controller.accounting;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Works out each user's fair-share factor from shares and usage. */
final class FairShare {
  /** On a tie, users come before accounts. */
  private static final Comparator<AssocNode> BEST_FIRST =
      (a, b) ->
          a.levelFairShare != b.levelFairShare
              ? (a.levelFairShare > b.levelFairShare ? -1 : 1)
              : Boolean.compare(b.isUser, a.isUser);

  private final int users;
  private int ranked;
  private int rank;

  private FairShare(int users) {
    this.users = users;
    rank = users;
  }

  /** Fair Tree: the factor is a user's rank in a depth-first walk, over the number of users. */
  static void fairTree(AssocNode root, int users) {
    new FairShare(users).rank(List.of(root), false);
  }

  /** NO_FAIR_TREE: the factor halves with each multiple of its share that a member has used. */
  static void classic(AssocNode root, double dampening) {
    classic(root, 1, 1, root.rawUsage, dampening);
  }

  private static void classic(
      AssocNode account, double share, double usage, double allUsage, double dampening) {
    AssocNode[] siblings = account.competitors();
    double shares = totalShares(siblings);
    for (AssocNode node : siblings) {
      boolean inherits = node.usesParentShares;
      double part = inherits ? 1 : shares == 0 ? 0 : node.shares / shares;
      double own = allUsage == 0 ? 0 : node.rawUsage / allUsage;
      double effective =
          inherits ? usage : account.parent == null ? own : own + (usage - own) * part;
      node.fairShare = share * part == 0 ? 0 : Math.pow(2, -effective / (share * part) / dampening);
      classic(node, share * part, effective, allUsage, dampening);
    }
  }

  /** Ranks the members of accounts that are tied with each other, as if they were one account. */
  private void rank(List<AssocNode> accounts, boolean tiedWithLast) {
    for (AssocNode account : accounts) {
      AssocNode[] siblings = account.competitors();
      double shares = totalShares(siblings);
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

  private static double totalShares(AssocNode[] siblings) {
    double total = 0;
    for (AssocNode node : siblings) {
      total += node.usesParentShares ? 0 : node.shares;
    }
    return total;
  }
}
