package org.slurmtwin.conf.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.internal.Behavior;

/** Writes slurm.conf, cgroup.conf and the two files that a site edits. */
final class MainFiles {
  /** Keys that add to earlier lines instead of replacing them. */
  private static final Set<String> REPEATABLE = Set.of("Prolog", "Epilog");

  private final Target target;
  private final ExtraConfig extra;
  private final Text conf = Text.generated("Put your own lines in site_specific.conf.");

  MainFiles(Target target) {
    this.target = target;
    this.extra = ExtraConfig.of(target.options());
  }

  Map<String, ConfigFile> files() {
    controllers();
    authentication();
    scheduling();
    jobs();
    power();
    conf.line("");
    Stream.of("azure", "accounting", "keep_alive", "site_specific")
        .forEach(name -> conf.line("Include " + name + ".conf"));
    if (!extra.text().isEmpty()) {
      conf.line("").line("# From slurm.additional.config").line(extra.text());
    }
    if (extra.value("JobCompPass").isPresent()) {
      target.warn(
          "password-in-slurm-conf",
          "slurm.additional.config puts JobCompPass in slurm.conf, which all users can read",
          "record jobs through slurm.accounting.* instead");
    }
    Text cgroup = Text.generated("Holds each job to its share of a node.");
    Stream.of("Cores", "RAMSpace", "Devices")
        .forEach(resource -> cgroup.set("Constrain" + resource, "yes"));
    return ImmutableMap.of(
        "slurm.conf", conf.plain(),
        "cgroup.conf", cgroup.plain(),
        "keep_alive.conf", keepAlive(),
        "site_specific.conf",
            new Text()
                .line("# Your own lines: slurmtwin never replaces this file.")
                .as(ConfigFile.Kind.SEED));
  }

  private void controllers() {
    conf.line("");
    set("ClusterName", target.cluster().slurmName());
    target.controllers().forEach(controller -> set("SlurmctldHost", controller));
    set("SlurmctldTimeout", 30);
    set("SlurmUser", target.text(SlurmOption.SLURM_USER));
    set("StateSaveLocation", target.stateDir());
    set("SlurmdSpoolDir", "/var/spool/slurmd");
    set("SlurmctldLogFile", "/var/log/slurmctld/slurmctld.log");
    set("SlurmdLogFile", "/var/log/slurmd/slurmd.log");
    boolean learnsAddresses = target.version().has(Behavior.CLOUD_ADDRESSES_SHARED);
    set(
        "SlurmctldParameters",
        "idle_on_node_suspend"
            + (target.isOn(SlurmOption.CONFIGLESS) ? ",enable_configless" : "")
            + (learnsAddresses ? "" : ",cloud_reg_addrs"));
    // Nodes that do not know each other's addresses cannot pass messages on.
    set("TreeWidth", learnsAddresses ? 16 : 65_533);
    set("MaxNodeCount", maxNodeCount());
  }

  private long maxNodeCount() {
    long stated = Long.parseLong(target.text(SlurmOption.MAX_NODE_COUNT));
    long needed = target.cluster().arrays().stream().mapToLong(PartitionFiles::nodeCount).sum();
    long count = Math.min(Math.max(stated, needed), CloudCluster.MAX_NODES);
    if (target.has(SlurmOption.MAX_NODE_COUNT) && count != stated) {
      target.warn(
          "max-node-count",
          "slurm.max_node_count is " + stated + ", but MaxNodeCount is set to " + count,
          "give a number from the arrays' "
              + needed
              + " nodes to Slurm's limit of "
              + CloudCluster.MAX_NODES);
    }
    return count;
  }

  private void authentication() {
    conf.line("");
    String plugin = target.text(SlurmOption.AUTH);
    set("AuthType", "auth/" + plugin);
    set("CredType", "cred/" + plugin);
    if (target.usesSlurmAuth() && !target.version().has(Behavior.HAS_AUTH_SLURM)) {
      target.refuse(
          "needs-newer-slurm",
          "Slurm " + target.version() + " has no auth/slurm",
          "set slurm.auth to munge, or use 23.11 or later");
    }
    if (target.isOn(SlurmOption.USE_CLIENT_IDS)) {
      set("AuthInfo", "use_client_ids");
      if (!target.usesSlurmAuth()) {
        target.refuse(
            "needs-auth-slurm",
            "slurm.use_client_ids works only with auth/slurm",
            "set slurm.auth to slurm");
      }
    }
    AccountingFiles.tokenSettings(target).forEach(this::set);
  }

  private void scheduling() {
    conf.line("");
    set("SchedulerType", "sched/backfill");
    set("SchedulerParameters", "max_switch_wait=24:00:00");
    set("SelectType", "select/cons_tres");
    set("SelectTypeParameters", "CR_Core_Memory");
    set("GresTypes", "gpu");
  }

  private void jobs() {
    conf.line("");
    set("ProctrackType", "proctrack/cgroup");
    set("TaskPlugin", "task/affinity,task/cgroup");
    set("LaunchParameters", target.text(SlurmOption.LAUNCH_PARAMETERS));
    set("PrologFlags", "Alloc");
    if (!HostFiles.jobScripts(target).isEmpty()) {
      set("Prolog", Target.CONF_DIR + "/prolog.d/*");
      set("Epilog", Target.CONF_DIR + "/epilog.d/*");
    }
    if (target.checksHealth()) {
      set("HealthCheckProgram", target.text(SlurmOption.HEALTH_PROGRAM));
      // From 26.05 on it must be above HealthCheckTimeout, which is 60 unless set.
      set("HealthCheckInterval", 120);
      set("HealthCheckNodeState", "ANY");
    }
  }

  private void power() {
    conf.line("");
    set("ResumeProgram", target.text(SlurmOption.RESUME_PROGRAM));
    set("ResumeFailProgram", target.text(SlurmOption.RESUME_FAIL_PROGRAM));
    set("SuspendProgram", target.text(SlurmOption.SUSPEND_PROGRAM));
    set("ResumeTimeout", target.text(SlurmOption.RESUME_TIMEOUT));
    set("SuspendTimeout", target.text(SlurmOption.SUSPEND_TIMEOUT));
    set("SuspendTime", target.manual() ? "-1" : target.text(SlurmOption.SUSPEND_TIME));
    if (target.manual() && !Folder.meansNever(extra.value("SuspendTime").orElse("-1"))) {
      target.refuse(
          "manual-with-suspend-time",
          "slurm.additional.config sets a SuspendTime, which manual scaling forbids",
          "remove that line, or leave --manual out");
    }
    set("ReturnToService", 2);
    String podPartitions =
        target.cluster().arrays().stream()
            .filter(
                array -> array.kind() == NodeArray.Kind.KUBERNETES && !array.buckets().isEmpty())
            .map(NodeArray::partition)
            .distinct()
            .collect(joining(","));
    if (!podPartitions.isEmpty()) {
      set("SuspendExcParts", podPartitions);
      checkPodsAreAlone();
    }
    if (target.version().has(Behavior.POWER_SETTINGS_OUTLIVE_RECONFIGURE)) {
      set("ReconfigFlags", "KeepPowerSaveSettings");
    }
    if (!target.version().has(Behavior.CLOUD_NODES_ARE_SHOWN)) {
      set("PrivateData", "cloud");
    }
  }

  private void checkPodsAreAlone() {
    Map<Boolean, Set<String>> byKind =
        target.cluster().arrays().stream()
            .collect(
                Collectors.partitioningBy(
                    array -> array.kind() == NodeArray.Kind.KUBERNETES,
                    Collectors.mapping(
                        NodeArray::partition, Collectors.toCollection(TreeSet::new))));
    for (String shared :
        Sets.intersection(requireNonNull(byKind.get(true)), requireNonNull(byKind.get(false)))) {
      target.warn(
          "pods-keep-vms-up",
          "the partition " + shared + " has pods, so its VMs are never powered down either",
          "give the pods a partition of their own");
    }
  }

  private ConfigFile keepAlive() {
    Text text =
        new Text()
            .line("# Nodes that are never powered down. The autoscaler may rewrite this file.");
    return target.has(SlurmOption.KEEP_ALIVE)
        ? text.set("SuspendExcNodes", target.text(SlurmOption.KEEP_ALIVE)).plain()
        : text.as(ConfigFile.Kind.SEED);
  }

  /** Leaves out what the extra lines set again, since Slurm logs an error for a repeated key. */
  private void set(String key, Object value) {
    Optional<String> theirs = extra.value(key);
    if (theirs.isEmpty()
        || (REPEATABLE.contains(key) && target.version().has(Behavior.PROLOGS_ADD_UP))) {
      conf.set(key, value);
      return;
    }
    Settings kept = Settings.ofOptions(theirs.orElseThrow());
    String lost =
        Settings.ofOptions(value.toString()).values().keySet().stream()
            .filter(item -> !kept.has(item))
            .collect(joining(","));
    if (!lost.isEmpty()
        && key.matches(
            "(Slurmctld|Scheduler|Launch)Parameters|.*Flags|GresTypes|SuspendExcParts|...log")) {
      target.warn(
          "setting-replaced",
          "slurm.additional.config replaces " + key + "=" + value + ", and so drops " + lost,
          "repeat it there if you want it: Slurm does not merge lists");
    }
  }
}
