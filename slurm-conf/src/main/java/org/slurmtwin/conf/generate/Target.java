package org.slurmtwin.conf.generate;

import com.google.common.base.Splitter;
import java.util.List;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

/**
 * What one run generates for, and the faults that it meets.
 *
 * @param manual whether nodes are started by hand rather than by Slurm
 * @param filled whether dynamic arrays get their nodes written out
 */
record Target(
    CloudCluster cluster,
    SlurmVersion version,
    boolean manual,
    boolean filled,
    List<Diagnostic> diagnostics) {
  static final String CONF_DIR = "/etc/slurm";

  SlurmOptions options() {
    return (SlurmOptions) cluster.slurm();
  }

  String text(SlurmOption option) {
    return options().text(option);
  }

  boolean isOn(SlurmOption option) {
    return options().isOn(option);
  }

  boolean has(SlurmOption option) {
    return options().has(option);
  }

  boolean lists(NodeArray array) {
    return filled || array.isListed();
  }

  boolean usesSlurmAuth() {
    return text(SlurmOption.AUTH).equals("slurm");
  }

  boolean checksHealth() {
    return isOn(SlurmOption.HEALTH_CHECKS) && !isOn(SlurmOption.HEALTH_AGENT_DISABLED);
  }

  String stateDir() {
    return has(SlurmOption.STATE_DIR)
        ? text(SlurmOption.STATE_DIR)
        : "/sched/" + cluster.slurmName() + "/spool/slurmctld";
  }

  /** Returns {@code host} or {@code host(address)} for each controller, the primary first. */
  List<String> controllers() {
    List<String> hosts =
        has(SlurmOption.CONTROLLERS)
            ? Splitter.on(',').splitToList(text(SlurmOption.CONTROLLERS))
            : List.of(cluster.slurmName() + "-scheduler");
    return hosts.size() == 1 && isOn(SlurmOption.HA_ENABLED)
        ? List.of(hosts.get(0), cluster.slurmName() + "-scheduler-ha-1")
        : hosts;
  }

  static String hostOf(String controller) {
    return controller.replaceFirst("\\(.*", "");
  }

  static String addressOf(String controller) {
    return controller.replaceFirst(".*\\((.*)\\)", "$1");
  }

  void warn(String rule, String message, String fix) {
    diagnostics.add(Diagnostic.warning(rule, null, message, fix));
  }

  void refuse(String rule, String message, String fix) {
    diagnostics.add(Diagnostic.fatal(rule, null, message, fix));
  }
}
