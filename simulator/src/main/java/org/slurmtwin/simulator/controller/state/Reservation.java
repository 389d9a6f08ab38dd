package org.slurmtwin.simulator.controller.state;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;
import org.slurmtwin.topology.placement.cluster.CoreReservation;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * Nodes, cores or licences set aside from {@code start} until {@code end}.
 *
 * @param nodes by name, so that it outlasts a change of the node table
 * @param cores how many it has of each of its nodes; empty if it has them whole
 * @param settings as scontrol was given them: Users, Accounts, Flags and so on
 */
public record Reservation(
    String name,
    long start,
    long end,
    Hostlist nodes,
    Map<String, Integer> cores,
    Settings settings) {
  public boolean hasFlag(String flag) {
    return settings.options("Flags").has(flag);
  }

  public Map<String, Integer> licenses() {
    return settings.get("Licenses").map(text -> Licenses.parse(text).counts()).orElse(Map.of());
  }

  /** Null if it has its nodes whole. */
  public @Nullable CoreReservation coresIn(NodeTable table) {
    Map<Integer, Integer> byIndex = new HashMap<>();
    cores.forEach((node, count) -> byIndex.put(table.indexOf(node), count));
    byIndex.keySet().removeIf(node -> node < 0 || !table.exists(node));
    return cores.isEmpty() ? null : new CoreReservation(table, name, byIndex);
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
    return new Reservation(name, start + seconds, end + seconds, nodes, cores, settings);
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
