package org.slurmtwin.simulator.controller.accounting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/**
 * The limit on how many pending jobs gain age, as it applies to one association and QOS. Only one
 * limit governs a job: the smallest of its QOS, or else the smallest of the nearest association
 * that has any. The job still counts against the others, which may govern other jobs.
 */
public final class AccrueLimit {
  static final Set<Limit> KINDS =
      Set.of(
          Limit.GRP_JOBS_ACCRUE, Limit.MAX_JOBS_ACCRUE_PER_ACCOUNT, Limit.MAX_JOBS_ACCRUE_PER_USER);

  private final List<Usage> counted = new ArrayList<>();
  private @Nullable Usage governing;
  private long most = Long.MAX_VALUE;

  private AccrueLimit() {}

  static AccrueLimit of(AssocManager database, AssocNode association, Qos qos) {
    var limit = new AccrueLimit();
    String user = association.config.user();
    String account = association.config.account();
    limit.add(database.usageOf(qos, "", ""), qos.limits().count(Limit.GRP_JOBS_ACCRUE));
    limit.add(
        database.usageOf(qos, "", account), qos.limits().count(Limit.MAX_JOBS_ACCRUE_PER_ACCOUNT));
    limit.add(database.usageOf(qos, user, ""), qos.limits().count(Limit.MAX_JOBS_ACCRUE_PER_USER));
    for (AssocNode owner = association; owner != null; owner = owner.parent) {
      Limits limits = limit.isSet() ? Limits.NONE : owner.config.limits();
      limit.add(owner.usage, limits.count(Limit.GRP_JOBS_ACCRUE));
      if (owner == association) {
        limit.tighten(owner.usage, limits.count(Limit.MAX_JOBS_ACCRUE_PER_USER));
      }
    }
    return limit;
  }

  private void add(Usage usage, OptionalLong amount) {
    counted.add(usage);
    tighten(usage, amount);
  }

  private void tighten(Usage usage, OptionalLong amount) {
    if (amount.orElse(Long.MAX_VALUE) < most) {
      most = amount.getAsLong();
      governing = usage;
    }
  }

  public boolean isSet() {
    return governing != null;
  }

  public boolean hasRoom() {
    return governing == null || governing.accruing < most;
  }

  /** Counts a job in ({@code +1}) or out. */
  public void count(int sign) {
    counted.forEach(usage -> usage.accruing += sign);
  }

  /**
   * The count that the governing limit reads, as a key: jobs with equal keys wait for the same
   * places.
   */
  public Object pool() {
    return requireNonNull(governing);
  }

  /** The keys of all the counts that a job adds to. */
  public List<?> countedPools() {
    return counted;
  }
}
