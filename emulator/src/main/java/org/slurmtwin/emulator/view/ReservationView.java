package org.slurmtwin.emulator.view;

import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;

/**
 * A reservation. Times are Unix times.
 *
 * @param settings as scontrol was given them: Users, Accounts, Flags, Licenses and so on
 */
public record ReservationView(
    String name, long start, long end, Hostlist nodes, long cores, long cpus, Settings settings) {

  public boolean isActive(long now) {
    return start <= now && now < end;
  }
}
