package org.slurmtwin.cloud.gcp;

import com.google.common.collect.ImmutableMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.ProductConf;
import org.slurmtwin.model.internal.Names;

/** The controllers, and the cluster-wide keys of slurm.conf that their module gives. */
final class ControllerSettings {
  private static final List<String> KEYS =
      List.of(
          "cloud_parameters",
          "slurm_cluster_name",
          "slurm_conf_tpl",
          "slurm_conf_template",
          "cgroup_conf_tpl",
          "enable_backup_controller",
          "controller_ha_type",
          "enable_slurm_auth",
          "machine_type");
  private static final List<String> SIMILAR_KEYS =
      List.of(
          "slurmdbd_conf_tpl",
          "controller_startup_script",
          "enable_cleanup_compute",
          "controller_state_disk");
  static final String SCRIPTS = "/slurm/scripts";
  private static final String LOGS = "/var/log/slurm";
  private static final String STATE = "/var/spool/slurm";
  private static final String PORTS = "6820-6830";

  /** The primary first. */
  final List<String> hosts;

  private final BlueprintModule module;
  private final Fields fields;
  private final String cluster;
  private final ConfTemplates templates;
  private final Partitions partitions;
  private final String auth;

  ControllerSettings(
      BlueprintModule module, String cluster, Optional<Path> blueprint, Partitions partitions) {
    module.refuseSlips(KEYS, SIMILAR_KEYS);
    this.module = module;
    this.cluster = cluster;
    templates = new ConfTemplates(module, blueprint);
    this.partitions = partitions;
    fields = module.fields();
    String host = cluster + "-controller";
    hosts =
        module.flag("enable_backup_controller", false)
            ? List.of(host + "-0", host + "-1")
            : List.of(host);
    auth = module.flag("enable_slurm_auth", false) ? "slurm" : "munge";
  }

  ClusterToolkit product() {
    var parameters = new CloudParameters(module, partitions);
    return new ClusterToolkit(
        ownMain().orElseGet(this::usualMain),
        parameters.keys(),
        templates
            .named("cgroup_conf_tpl")
            .map(source -> source.lines().stream().map(ProductConf.Line::of).toList())
            .orElseGet(
                () ->
                    new ConfKeys()
                        .set("ConstrainCores", "yes")
                        .set("ConstrainRAMSpace", "yes")
                        .set("ConstrainSwapSpace", "no")
                        .set("ConstrainDevices", "yes")
                        .lines()),
        slurmdbd(),
        partitions,
        parameters.hasTree(),
        zones(),
        !module.setting("cloudsql").isPresent() && hosts.size() == 1);
  }

  private List<ProductConf.Line> slurmdbd() {
    Tree cloudSql = fields.optional(module.setting("cloudsql"));
    return new ConfKeys()
        .set("AuthType", "auth/" + auth)
        .set("SlurmUser", "slurm")
        .set("DbdHost", hosts.get(0))
        .set("DbdBackupHost", hosts.size() > 1 ? hosts.get(1) : "")
        .set("LogFile", LOGS + "/slurmdbd.log")
        .set("StorageType", "accounting_storage/mysql")
        .set("StorageHost", fields.optionalName(cloudSql.get("server_ip"), "localhost"))
        .set("StorageUser", fields.optionalName(cloudSql.get("user"), "slurm"))
        .set("StorageLoc", fields.optionalName(cloudSql.get("db_name"), "slurm_acct_db"))
        .lines();
  }

  private Map<String, String> zones() {
    if (hosts.size() == 1) {
      return Map.of();
    }
    String zone = module.optionalText("zone");
    String backup = module.optionalText("backup_zone");
    boolean regional =
        fields
            .choice(module.setting("controller_ha_type"), "controller_ha_type", "zonal", "regional")
            .equals("regional");
    Map<String, String> zones = new LinkedHashMap<>();
    zones.put(hosts.get(0), zone);
    zones.put(hosts.get(1), regional && !backup.isEmpty() ? backup : zone);
    zones.values().removeIf(name -> !Names.isSafe(name));
    return zones;
  }

  /** The values of SlurmctldHost. Only static addresses are known before a deployment. */
  private List<String> addressed() {
    List<Tree> addresses = fields.optional(module.setting("static_ips")).items();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < hosts.size(); i++) {
      String address = i < addresses.size() ? fields.optional(addresses.get(i)).text() : "";
      values.add(hosts.get(i) + (Names.isSafe(address) ? "(" + address + ")" : ""));
    }
    return values;
  }

  private List<ProductConf.Line> usualMain() {
    List<ProductConf.Line> lines =
        new ArrayList<>(List.of(ProductConf.Line.of("ClusterName=" + cluster)));
    addressed().forEach(host -> lines.add(ProductConf.Line.of("SlurmctldHost=" + host)));
    lines.addAll(
        new ConfKeys()
            .set("SlurmUser", "slurm")
            .set("SlurmctldPort", PORTS)
            .set("AuthType", "auth/" + auth)
            .set("CredType", "cred/" + auth)
            .set("AuthInfo", "cred_expire=120")
            .set("AuthAltTypes", "auth/jwt")
            .set("AuthAltParameters", "jwt_key=" + STATE + "/jwt_hs256.key")
            .set("StateSaveLocation", STATE)
            .set("SlurmdSpoolDir", "/var/spool/slurmd")
            .set("SlurmctldLogFile", LOGS + "/slurmctld.log")
            .set("SlurmdLogFile", LOGS + "/slurmd-%n.log")
            .set("MessageTimeout", 60)
            .set("MaxNodeCount", 64_000)
            .set("ReturnToService", 2)
            .set("SchedulerType", "sched/backfill")
            .set("SelectType", "select/cons_tres")
            .set("SelectTypeParameters", "CR_Core_Memory")
            .set("ProctrackType", "proctrack/cgroup")
            .set("TaskPlugin", "task/affinity,task/cgroup")
            .set("JobAcctGatherType", "jobacct_gather/cgroup")
            .set("AccountingStorageType", "accounting_storage/slurmdbd")
            .set("AccountingStorageHost", hosts.get(0))
            .set("AccountingStorageBackupHost", hosts.size() > 1 ? hosts.get(1) : "")
            .set("AccountingStoreFlags", "job_comment")
            .lines());
    lines.add(ProductConf.Line.of("Include " + ClusterToolkit.PARTITION_FILE));
    return lines;
  }

  /** Fills in the user's own template of slurm.conf, if there is one. */
  private Optional<List<ProductConf.Line>> ownMain() {
    Tree inline = module.setting("slurm_conf_template");
    Optional<Source> template =
        inline.isPresent()
            ? Optional.of(
                Source.of(
                    inline.place().origin() + ": slurm_conf_template",
                    module.text("slurm_conf_template", "")))
            : templates.named("slurm_conf_tpl");
    Map<String, String> values =
        ImmutableMap.<String, String>builder()
            .put("name", cluster)
            .put("control_host", hosts.get(0))
            .put("control_addr", hosts.get(0))
            .put("control_host_port", PORTS)
            .put("slurmctld_hosts", "SlurmctldHost=" + String.join("\nSlurmctldHost=", addressed()))
            .put("accounting_storage_host", hosts.get(0))
            .put(
                "accounting_storage_backup_host",
                hosts.size() > 1 ? "AccountingStorageBackupHost=" + hosts.get(1) : "")
            .put("scripts", SCRIPTS)
            .put("slurmlog", LOGS)
            .put("state_save", STATE)
            .put("mpi_default", "none")
            .put("auth_key", auth)
            .buildOrThrow();
    return template.map(source -> templates.filledIn(source, values));
  }
}
