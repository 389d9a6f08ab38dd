package org.slurmtwin.emulator.format;

import java.util.Optional;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.Users;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;

/** What the caller may do. Even root is an ordinary user, unless it is given an AdminLevel. */
public final class Privileges {
  private Privileges() {}

  public static boolean isAdministrator(EmulatedCluster cluster) {
    return !cluster.view().users().adminLevel(cluster.user().name()).equals(Users.NO_ADMIN_LEVEL);
  }

  public static boolean mayManage(EmulatedCluster cluster, JobView job) {
    return job.user().name().equals(cluster.user().name()) || isAdministrator(cluster);
  }

  /**
   * Whether it is the association that every database has for root, while root is the caller and
   * has been put in another account. It is then not listed among the caller's own.
   */
  public static boolean isSpareRoot(EmulatedCluster cluster, Association it) {
    return it.user().equals(Accounts.ROOT)
        && it.account().equals(Accounts.ROOT)
        && cluster.user().name().equals(Accounts.ROOT)
        && !cluster
            .view()
            .accounts()
            .defaultAccount(Accounts.ROOT)
            .equals(Optional.of(Accounts.ROOT));
  }
}
