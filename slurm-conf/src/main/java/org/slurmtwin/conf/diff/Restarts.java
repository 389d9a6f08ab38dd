package org.slurmtwin.conf.diff;

import java.util.Map;
import java.util.Set;
import org.slurmtwin.conf.diff.Change.Needs;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/** Which changes {@code scontrol reconfigure} cannot make, by slurm.conf(5) and scontrol(1). */
final class Restarts {
  /** Ports, authentication, and who the controller is. */
  private static final Set<String> ALWAYS =
      Set.of(
          "AuthType",
          "CredType",
          "ClusterName",
          "SlurmctldHost",
          "SlurmctldPort",
          "SlurmdPort",
          "SlurmUser",
          "SlurmdUser",
          "TLSType");

  private static final Set<String> BEFORE_23_11 =
      Set.of(
          "AccountingStorageEnforce",
          "CoreSpecPlugin",
          "GresTypes",
          "JobContainerType",
          "MaxJobCount",
          "MaxNodeCount",
          "PluginDir",
          "PowerPlugin",
          "ProctrackType",
          "SchedulerParameters",
          "SchedulerType",
          "SelectType",
          "SelectTypeParameters",
          "SlurmctldParameters",
          "StateSaveLocation",
          "SwitchType");

  private static final Set<String> ONLY_LABELS = Set.of("Features", "Weight", "Reason", "State");

  private static final Map<String, String> CAUTIONS =
      Map.of(
          "AuthType", "stop all jobs and daemons first; see upgrade --auth",
          "ClusterName", "slurmctld refuses state saved under another name",
          "SelectType", "running and pending jobs may be lost",
          "StateSaveLocation", "move the saved state too, or the queue is lost",
          "SwitchType", "running jobs may be lost");

  private final boolean inPlace;

  Restarts(SlurmVersion version) {
    this.inPlace = version.has(Behavior.RECONFIGURE_RESTARTS_DAEMONS);
  }

  Needs ofGlobal(String key) {
    return ALWAYS.contains(key) || (!inPlace && BEFORE_23_11.contains(key))
        ? Needs.RESTART
        : Needs.RECONFIGURE;
  }

  /** An empty key stands for adding or removing the node. */
  Needs ofNode(String key) {
    return key.equals("Port") || !(inPlace || ONLY_LABELS.contains(key))
        ? Needs.RESTART
        : Needs.RECONFIGURE;
  }

  static String caution(String key) {
    return CAUTIONS.getOrDefault(key, "");
  }
}
