package org.slurmtwin.simulator.controller.state;

import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;

/**
 * Nodes set aside from {@code start} until {@code end}.
 *
 * @param nodes by name, so that it outlasts a change of the node table
 * @param settings as scontrol was given them: Users, Accounts, Flags and so on
 */
public record Reservation(String name, long start, long end, Hostlist nodes, Settings settings) {
  public boolean hasFlag(String flag) {
    return settings.options("Flags").has(flag);
  }

  public boolean overlaps(long from, long to) {
    return start < to && from < end;
  }

  /** How long after its start it comes again; 0 if it does not. */
  public long period() {
    return hasFlag("hourly")
        ? 3600
        : hasFlag("daily") ? 86_400 : hasFlag("weekly") ? 7 * 86_400 : 0;
  }

  public Reservation movedBy(long seconds) {
    return new Reservation(name, start + seconds, end + seconds, nodes, settings);
  }

  public boolean admits(JobRecord job) {
    return lists("Users", job.job.user()) || lists("Accounts", job.options.account());
  }

  /** A list of {@code -name} items admits all others. */
  private boolean lists(String key, String name) {
    Settings names = settings.options(key);
    return settings.text(key, "").startsWith("-") ? !names.has("-" + name) : names.has(name);
  }
}
