package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Association;

/** An association in the tree of shares. */
final class Member {
  final Association config;
  final @Nullable Member parent;
  final boolean isUser;
  final boolean usesParentShares;
  final double shares;
  final Usage usage = new Usage();

  /** Decayed billing-seconds, its own and of all below it. */
  double billed;

  /** The fair-share factor as of the last recalculation, from 0 to 1. */
  double factor = 1;

  /** Its share of its siblings' shares over its share of their usage. */
  double level;

  /** Kept from one recalculation to the next, which finds them nearly in order. */
  private Member[] competitors = {};

  private final List<Member> newcomers = new ArrayList<>();

  Member(Association config, @Nullable Member parent) {
    this.config = config;
    this.parent = parent;
    isUser = config.isUser();
    usesParentShares = config.usesParentShares();
    shares = (double) config.shares();
    billed = config.rawUsage();
  }

  void add(Member child) {
    if (isLookedThrough() && parent != null) {
      parent.add(child);
    } else if (!child.isLookedThrough()) {
      newcomers.add(child);
    }
  }

  /** Those who compete within it, in an order that the caller may change. */
  Member[] competitors() {
    if (!newcomers.isEmpty()) {
      Member[] known = competitors;
      competitors = newcomers.toArray(new Member[newcomers.size() + known.length]);
      System.arraycopy(known, 0, competitors, newcomers.size(), known.length);
      newcomers.clear();
    }
    return competitors;
  }

  /** The members of an account with Fairshare=parent compete in the account above. */
  private boolean isLookedThrough() {
    return usesParentShares && !isUser;
  }
}
