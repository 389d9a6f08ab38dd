package org.slurmtwin.simulator.tally.group;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;

/**
 * The part of the cluster that the tree of fair shares gives each association. Only those with jobs
 * compete, because Slurm hands the share of an idle account to its siblings.
 */
final class OwedShares {
  private final Accounts accounts;

  /** By account, the shares of the members that have jobs. */
  private final Map<String, double[]> activeShares = new HashMap<>();

  private final Set<List<String>> active = new HashSet<>();

  OwedShares(Accounts accounts) {
    this.accounts = accounts;
  }

  /** Notes that these jobs' association competes. Returns false if that was known. */
  boolean add(JobClass jobs) {
    Association own = associationOf(jobs);
    if (!active.add(List.of(jobs.account, jobs.user, own == null ? "" : own.partition()))) {
      return false;
    }
    double shares = sharesOf(own);
    for (String account = competingIn(jobs.account); ; account = parentOf(account)) {
      double[] known = activeShares.putIfAbsent(account, new double[] {shares});
      if (known != null) {
        known[0] += shares;
      }
      if (known != null || account.equals(Accounts.ROOT)) {
        return true;
      }
      shares = sharesOf(accounts.account(account).orElse(null));
    }
  }

  /** The share of these jobs' association, once all have been added. */
  double of(JobClass jobs) {
    double share = 1;
    double shares = sharesOf(associationOf(jobs));
    for (String account = competingIn(jobs.account); ; account = parentOf(account)) {
      share *= shares == 0 ? 0 : shares / requireNonNull(activeShares.get(account))[0];
      if (account.equals(Accounts.ROOT)) {
        return share;
      }
      shares = sharesOf(accounts.account(account).orElse(null));
    }
  }

  private @Nullable Association associationOf(JobClass jobs) {
    return accounts.find(jobs.user, jobs.account, jobs.partition).orElse(null);
  }

  /** One that the database lacks has one share, as the controller takes it to. */
  private static double sharesOf(@Nullable Association association) {
    return association == null || association.usesParentShares()
        ? 1
        : (double) association.shares();
  }

  private String parentOf(String account) {
    Association known = accounts.account(account).orElse(null);
    return known == null ? Accounts.ROOT : competingIn(known.parent());
  }

  /** The members of an account with Fairshare=parent compete in the account above. */
  private String competingIn(String account) {
    Association known = accounts.account(account).orElse(null);
    return known != null && known.usesParentShares() && !account.equals(Accounts.ROOT)
        ? competingIn(known.parent())
        : account;
  }
}
