package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Works out each user's fair-share factor from shares and usage. */
final class FairShare {
  /** On a tie, users come before accounts. */
  private static final Comparator<Member> BEST_FIRST =
      (a, b) ->
          a.level != b.level ? (a.level > b.level ? -1 : 1) : Boolean.compare(b.isUser, a.isUser);

  private final int users;
  private int ranked;
  private int rank;

  private FairShare(int users) {
    this.users = users;
    rank = users;
  }

  /** Fair Tree: the factor is a user's rank in a depth-first walk, over the number of users. */
  static void fairTree(Member root, int users) {
    new FairShare(users).rank(List.of(root), false);
  }

  /** NO_FAIR_TREE: the factor halves with each multiple of its share that a member has used. */
  static void classic(
      Member account, double share, double usage, double allBilled, double dampening) {
    Member[] siblings = account.competitors();
    double shares = totalShares(siblings);
    for (Member member : siblings) {
      boolean inherits = member.usesParentShares;
      double part = inherits ? 1 : shares == 0 ? 0 : member.shares / shares;
      double own = allBilled == 0 ? 0 : member.billed / allBilled;
      double effective =
          inherits ? usage : account.parent == null ? own : own + (usage - own) * part;
      member.factor = share * part == 0 ? 0 : Math.pow(2, -effective / (share * part) / dampening);
      classic(member, share * part, effective, allBilled, dampening);
    }
  }

  /** Ranks the members of accounts that are tied with each other, as if they were one account. */
  private void rank(List<Member> accounts, boolean tiedWithLast) {
    for (Member account : accounts) {
      Member[] siblings = account.competitors();
      double shares = totalShares(siblings);
      for (Member member : siblings) {
        member.level = level(member, shares, account.billed);
      }
    }
    Member[] members = bestFirst(accounts);
    int from = 0;
    while (from < members.length) {
      Member member = members[from];
      boolean tied = from == 0 ? tiedWithLast : members[from - 1].level == member.level;
      int to = from + 1;
      if (member.isUser) {
        rank = tied ? rank : users - ranked;
        ranked++;
        member.factor = (double) rank / users;
      } else {
        while (to < members.length && members[to].level == member.level) {
          to++;
        }
        rank(Arrays.asList(members).subList(from, to), tied);
      }
      from = to;
    }
  }

  private static Member[] bestFirst(List<Member> accounts) {
    if (accounts.size() > 1) {
      return accounts.stream()
          .flatMap(account -> Arrays.stream(account.competitors()))
          .sorted(BEST_FIRST)
          .toArray(Member[]::new);
    }
    // They are in order but for the few who were charged since, and each of those has fallen back.
    Member[] members = accounts.get(0).competitors();
    for (int at = members.length - 2; at >= 0; at--) {
      Member member = members[at];
      if (BEST_FIRST.compare(member, members[at + 1]) > 0) {
        int found = Arrays.binarySearch(members, at + 1, members.length, member, BEST_FIRST);
        int place = found >= 0 ? found : -found - 2;
        System.arraycopy(members, at + 1, members, at, place - at);
        members[place] = member;
      }
    }
    return members;
  }

  private static double level(Member member, double allShares, double allBilled) {
    if (member.shares == 0) {
      return 0;
    }
    boolean first = member.usesParentShares || member.billed == 0;
    return first
        ? Double.POSITIVE_INFINITY
        : member.shares / allShares / (member.billed / allBilled);
  }

  private static double totalShares(Member[] siblings) {
    double total = 0;
    for (Member member : siblings) {
      total += member.usesParentShares ? 0 : member.shares;
    }
    return total;
  }
}
