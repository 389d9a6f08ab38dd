package org.slurmtwin.cloud.aws;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.ProductConf;
import org.slurmtwin.model.internal.Names;

/** The cluster-wide keys of slurm.conf: ParallelCluster's own, and those that its user adds. */
final class SlurmSettings {
  /** Stands in for the head node's name, which EC2 chooses. */
  static final String HEAD_NODE = "head-node";

  static final Set<String> DENIED_FOR_QUEUE =
      Set.of("nodes", "partitionname", "resumetimeout", "state", "suspendtime", "oversubscribe");
  static final Set<String> DENIED_FOR_RESOURCE =
      Set.of("cpus", "features", "gres", "nodeaddr", "nodehostname", "nodename", "state", "weight");
  private static final Set<String> DENIED =
      Set.of(
          "epilog",
          "grestypes",
          "launchparameters",
          "prolog",
          "reconfigflags",
          "resumefailprogram",
          "resumeprogram",
          "resumetimeout",
          "slurmctldhost",
          "slurmctldlogfile",
          "slurmctldparameters",
          "slurmdlogfile",
          "slurmuser",
          "suspendexcnodes",
          "suspendprogram",
          "suspendtime",
          "taskplugin",
          "treewidth");

  /** The keys that begin a line of several. */
  private static final Set<String> OPENERS =
      Set.of("nodename", "partitionname", "nodeset", "downnodes");

  private static final List<String> KEYS =
      List.of(
          "ScaledownIdletime",
          "EnableMemoryBasedScheduling",
          "CustomSlurmSettings",
          "CustomSlurmSettingsIncludeFile",
          "Database",
          "ExternalSlurmdbd");
  private static final String SCRIPTS = "/opt/parallelcluster/scripts/slurm/";

  private final Tree top;
  private final Tree settings;
  private final Fields fields;
  private final ConfKeys keys = new ConfKeys();

  SlurmSettings(Tree top, Fields fields) {
    this.top = top;
    this.fields = fields;
    settings = fields.record(top.get("Scheduling").get("SlurmSettings"), "SlurmSettings");
    fields.refuseSlips(settings, KEYS, List.of());
    for (Tree outer : List.of(top, top.get("Scheduling"))) {
      fields.refuseMisplaced(outer, KEYS, "SlurmSettings");
    }
    for (Tree other : List.of(top, settings)) {
      fields.refuseMisplaced(other, List.of("ScalingStrategy", "SlurmSettings"), "Scheduling");
    }
  }

  /** Reads {@code CustomSlurmSettings}, and warns of those that ParallelCluster keeps to itself. */
  static ConfKeys custom(Tree record, Set<String> denied, Fields fields) {
    for (Map.Entry<String, Tree> field : record.fields().entrySet()) {
      if (denied.contains(Ascii.toLowerCase(field.getKey()))) {
        fields.findings.warn(
            "beyond-parallelcluster",
            field.getValue().place(),
            field.getKey() + " is taken here, but ParallelCluster refuses it as a custom setting",
            "remove it, or suppress ParallelCluster's validator");
      }
    }
    return ConfKeys.read(record, "CustomSlurmSettings", fields);
  }

  ParallelCluster product(String cluster, Queues queues) {
    String memoryKey = "EnableMemoryBasedScheduling";
    boolean byMemory = fields.flag(settings.get(memoryKey), memoryKey, false);
    long bootstrap =
        fields.whole(
            top.get("DevSettings").get("Timeouts").get("ComputeNodeBootstrapTimeout"),
            "ComputeNodeBootstrapTimeout",
            1,
            65_533,
            Clustermgtd.BOOTSTRAP_TIMEOUT);
    daemons(cluster);
    scheduling(byMemory);
    power(bootstrap);
    accounting();
    List<ProductConf.Line> records = addCustom();
    List<ProductConf.Line> main = new ArrayList<>(keys.lines());
    main.add(ProductConf.Line.of("Include " + ParallelCluster.PARTITION_FILE));
    main.addAll(records);
    List<ProductConf.Line> partitions = new ArrayList<>(queues.declared.lines);
    partitions.addAll(
        new ConfKeys()
            .set("SuspendExcNodes", String.join(",", queues.declared.staticNodes))
            .lines());
    List<String> assumptions = new ArrayList<>(queues.assumptions);
    Tree include = settings.get("CustomSlurmSettingsIncludeFile");
    if (include.isPresent()) {
      assumptions.add("CustomSlurmSettingsIncludeFile is empty");
      fields.findings.warn(
          "not-fetched",
          include.place().hidden(), // a signed URL is a secret
          "CustomSlurmSettingsIncludeFile is not fetched, so its settings are left out",
          "list them under CustomSlurmSettings instead");
    }
    String strategy =
        fields.choice(
            top.get("Scheduling").get("ScalingStrategy"),
            "ScalingStrategy",
            "all-or-nothing",
            "greedy-all-or-nothing",
            "best-effort");
    return new ParallelCluster(
        main,
        partitions,
        queues.declared.gres,
        slurmdbd(cluster),
        byMemory,
        new Clustermgtd(
            strategy.equals("best-effort")
                ? Clustermgtd.ScalingStrategy.BEST_EFFORT
                : Clustermgtd.ScalingStrategy.ALL_OR_NOTHING,
            bootstrap),
        assumptions);
  }

  private void daemons(String cluster) {
    Tree dns = settings.get("Dns");
    boolean ownDns =
        !fields.flag(dns.get("DisableManagedDns"), "DisableManagedDns", false)
            && !fields.flag(dns.get("UseEc2Hostnames"), "UseEc2Hostnames", false);
    keys.set("ClusterName", cluster)
        .set("SlurmctldHost", HEAD_NODE)
        .set("SlurmUser", "slurm")
        .set("SlurmctldPort", "6820-6829")
        .set("AuthType", "auth/munge")
        .set("AuthInfo", "cred_expire=70")
        .set("StateSaveLocation", "/var/spool/slurm.state")
        .set("SlurmdSpoolDir", "/var/spool/slurmd")
        .set("SlurmctldLogFile", "/var/log/slurmctld.log")
        .set("SlurmdLogFile", "/var/log/slurmd.log")
        .set("ReconfigFlags", "KeepPartState")
        .set(
            "SlurmctldParameters",
            "idle_on_node_suspend,power_save_min_interval=30,node_reg_mem_percent=75")
        .set("TreeWidth", ownDns ? 30 : 65_533)
        .set("SlurmctldTimeout", 300)
        .set("SlurmdTimeout", 180)
        .set("MessageTimeout", 60);
  }

  private void scheduling(boolean byMemory) {
    keys.set("SchedulerType", "sched/backfill")
        .set("SchedulerParameters", "nohold_on_prolog_fail")
        .set("SelectType", "select/cons_tres")
        .set("SelectTypeParameters", byMemory ? "CR_CPU_Memory" : "CR_CPU")
        .set("GresTypes", "gpu")
        .set("EnforcePartLimits", "ALL")
        .set("ProctrackType", "proctrack/cgroup")
        .set("TaskPlugin", "task/affinity,task/cgroup")
        .set("Prolog", "/opt/slurm/etc/scripts/prolog.d/*")
        .set("Epilog", "/opt/slurm/etc/scripts/epilog.d/*")
        .set("BatchStartTimeout", 180)
        .set("UnkillableStepTimeout", 180)
        .set("MinJobAge", 300)
        .set("KillWait", 30);
  }

  private void power(long bootstrap) {
    long minutes =
        fields.whole(settings.get("ScaledownIdletime"), "ScaledownIdletime", -1, 10_000_000, 10);
    keys.set("ResumeProgram", SCRIPTS + "slurm_resume")
        .set("SuspendProgram", SCRIPTS + "slurm_suspend")
        .set("ResumeFailProgram", SCRIPTS + "slurm_suspend")
        .set("RebootProgram", "/sbin/reboot")
        .set("SuspendTime", minutes < 0 ? -1 : 60 * minutes)
        .set("ResumeTimeout", bootstrap)
        .set("SuspendTimeout", 120)
        .set("ResumeRate", 0)
        .set("SuspendRate", 0)
        .set("ReturnToService", 1);
  }

  private void accounting() {
    Tree external = settings.get("ExternalSlurmdbd");
    boolean own = settings.get("Database").isPresent();
    if (own || external.isPresent()) {

      keys.set("AccountingStorageType", "accounting_storage/slurmdbd")
          .set(
              "AccountingStorageHost",
              own ? HEAD_NODE : fields.optionalName(external.get("Host"), "slurmdbd"))
          .set(
              "AccountingStoragePort",
              own
                  ? 6819
                  : fields.whole(fields.optional(external.get("Port")), "Port", 1, 65_535, 6819))
          .set("JobAcctGatherType", "jobacct_gather/cgroup");
    }
  }

  private List<ProductConf.Line> slurmdbd(String cluster) {
    Tree database = settings.get("Database");
    if (!database.isPresent()) {
      return List.of();
    }
    String[] server = fields.optional(database.get("Uri")).text().strip().split(":", 2);
    return new ConfKeys()
        .set("AuthType", "auth/munge")
        .set("SlurmUser", "slurm")
        .set("DbdHost", HEAD_NODE)
        .set("LogFile", "/var/log/slurmdbd.log")
        .set("StorageType", "accounting_storage/mysql")
        .set("StorageHost", Names.isSafe(server[0]) ? server[0] : "")
        .set("StoragePort", server.length > 1 && server[1].matches("\\d{1,5}") ? server[1] : "")
        .set("StorageUser", fields.optionalName(database.get("UserName"), ""))
        .set(
            "StorageLoc",
            fields.optionalName(database.get("DatabaseName"), cluster.replace('-', '_')))
        .lines();
  }

  /** Sets the user's global keys, and returns their lines for nodes and partitions of their own. */
  private List<ProductConf.Line> addCustom() {
    List<ProductConf.Line> records = new ArrayList<>();
    for (Tree item : fields.list(settings.get("CustomSlurmSettings"), "CustomSlurmSettings")) {
      Optional<String> opener =
          item.fields().keySet().stream()
              .filter(key -> OPENERS.contains(Ascii.toLowerCase(key)))
              .findFirst();
      if (opener.isEmpty()) {
        keys.setAll(custom(item, DENIED, fields));
      } else {
        records.add(
            new ConfKeys().set(opener.get(), "").setAll(custom(item, Set.of(), fields)).line());
      }
    }
    return records;
  }
}
