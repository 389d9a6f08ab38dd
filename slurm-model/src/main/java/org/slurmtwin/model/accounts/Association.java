package org.slurmtwin.model.accounts;

import java.util.List;

/**
 * An account, or a user's place in one. What it inherits is already filled in: the priority, the
 * QOS, the default QOS and every limit but the Grp ones, which hold at each ancestor.
 *
 * @param user empty for the account itself
 * @param partition empty for any
 * @param parent the account above: for a user the account itself, and empty for root
 * @param shares the raw fair-share, or {@link #PARENT_SHARES}
 * @param qos the names of the QOS that it may use, sorted
 * @param defaultQos empty if none is set
 * @param rawUsage billing-seconds at time 0; an account's includes all below it
 */
public record Association(
    String account,
    String user,
    String partition,
    String parent,
    long shares,
    long priority,
    List<String> qos,
    String defaultQos,
    Limits limits,
    double rawUsage) {
  /** The shares of {@code Fairshare=parent}. */
  public static final long PARENT_SHARES = Integer.MAX_VALUE;

  public Association {
    qos = List.copyOf(qos);
  }

  Association withRawUsage(double usage) {
    return new Association(
        account, user, partition, parent, shares, priority, qos, defaultQos, limits, usage);
  }

  public boolean isUser() {
    return !user.isEmpty();
  }

  public boolean usesParentShares() {
    return shares == PARENT_SHARES;
  }

  /**
   * Returns the QOS of a job that names none: the default, or else the only one, or else normal.
   */
  public String impliedQos() {
    if (!defaultQos.isEmpty()) {
      return defaultQos;
    }
    return qos.size() == 1 ? qos.get(0) : Qos.NORMAL.name();
  }
}
