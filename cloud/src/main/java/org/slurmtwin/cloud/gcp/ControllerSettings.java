package org.slurmtwin.cloud.gcp;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.TextFiles;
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
  private static final List<String> PARAMETERS =
      List.of(
          "no_comma_params",
          "private_data",
          "scheduler_parameters",
          "resume_rate",
          "resume_timeout",
          "suspend_rate",
          "suspend_timeout",
          "slurmd_timeout",
          "unkillable_step_timeout",
          "topology_plugin",
          "topology_param",
          "tree_width",
          "prolog_flags",
          "switch_type");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|}}|\\{(\\w++)}");
  private static final int LARGEST_TEMPLATE = 1 << 20;
  private static final String SCRIPTS = "/slurm/scripts";
  private static final String LOGS = "/var/log/slurm";
  private static final String STATE = "/var/spool/slurm";
  private static final String PORTS = "6820-6830";

  /** The primary first. */
  final List<String> hosts;

  private final BlueprintModule module;
  private final Fields fields;
  private final String cluster;
  private final Optional<Path> blueprint;
  private final Partitions partitions;
  private final String auth;

  ControllerSettings(
      BlueprintModule module, String cluster, Optional<Path> blueprint, Partitions partitions) {
    module.refuseSlips(KEYS, SIMILAR_KEYS);
    this.module = module;
    this.cluster = cluster;
    this.blueprint = blueprint;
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
    Tree parameters = module.record("cloud_parameters");
    fields.refuseSlips(parameters, PARAMETERS, List.of());
    String topology =
        fields.text(parameters.get("topology_plugin"), "topology_plugin", ClusterToolkit.TREE);
    return new ClusterToolkit(
        ownMain().orElseGet(this::usualMain),
        cloudKeys(parameters),
        template("cgroup_conf_tpl")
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
        topology.equals(ClusterToolkit.TREE),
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
            : template("slurm_conf_tpl");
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
    return template.map(
        source ->
            IntStream.range(0, source.lines().size())
                .mapToObj(index -> fillIn(source, index, values))
                .toList());
  }

  private ProductConf.Line fillIn(Source source, int index, Map<String, String> values) {
    return ProductConf.Line.of(
        PLACEHOLDER
            .matcher(source.lines().get(index))
            .replaceAll(
                found -> {
                  String name = found.group(1);
                  if (name != null && !values.containsKey(name)) {
                    fields.findings.fatal(
                        "unknown-key",
                        source.at(index + 1, found.start() + 1, found.group().length()),
                        "the Toolkit has no placeholder " + found.group(),
                        Findings.choose(name, values.keySet()));
                  }
                  return Matcher.quoteReplacement(
                      name == null ? found.group().substring(1) : values.getOrDefault(name, ""));
                }),
        source.at(index + 1, 1, source.lines().get(index).length()).origin());
  }

  private Optional<Source> template(String setting) {
    String name = module.text(setting, "");
    if (name.isEmpty()) {
      return Optional.empty();
    }
    try {
      Path file =
          blueprint
              .map(path -> path.resolveSibling(name).normalize())
              .filter(Files::isRegularFile)
              .orElse(null);
      if (file != null) {
        return Optional.of(Source.of(file.toString(), TextFiles.read(file, LARGEST_TEMPLATE)));
      }
    } catch (IOException e) {
      throw TextFiles.unreadable(name, e);
    } catch (InvalidPathException e) {
      // reported below, as a file that does not exist
    }
    fields.findings.fatal(
        "missing-file",
        module.setting(setting).place(),
        setting + " names " + Ascii.truncate(name, 200, "...") + ", which does not exist",
        "copy it there, from the blueprint's folder; or remove this line to get the Toolkit's defaults");
    return Optional.empty();
  }

  /** The keys that the Toolkit writes to cloud.conf, where they outrank those of a template. */
  private ConfKeys cloudKeys(Tree parameters) {
    boolean joining = !partitions.dynamicPartitions.isEmpty();
    boolean gpus =
        partitions.nodesets.values().stream()
            .anyMatch(nodeset -> nodeset.bucket().shape().gpus() > 0);
    var keys = new ConfKeys();
    if (!fields.flag(parameters.get("no_comma_params"), "no_comma_params", false)) {
      keys.set("LaunchParameters", "enable_nss_slurm,use_interactive_step")
          .set(
              "SlurmctldParameters",
              (joining || !partitions.tpuNodes.isEmpty() ? "" : "cloud_dns,")
                  + "enable_configless,idle_on_node_suspend")
          .set("GresTypes", gpus ? "gpu" : "");
    }
    keys.set("Prolog", hasScripts("prolog") ? "/slurm/custom_scripts/prolog.d/*" : "")
        .set("Epilog", hasScripts("epilog") ? "/slurm/custom_scripts/epilog.d/*" : "")
        .set("ResumeProgram", SCRIPTS + "/resume_wrapper.sh")
        .set("ResumeFailProgram", SCRIPTS + "/suspend_wrapper.sh")
        .set("SuspendProgram", SCRIPTS + "/suspend_wrapper.sh");
    parameter(
        keys,
        "SchedulerParameters",
        parameters,
        "scheduler_parameters",
        "bf_continue,salloc_wait_nodes,ignore_prefer_validation");
    parameter(keys, "ResumeRate", parameters, "resume_rate", "0");
    parameter(keys, "ResumeTimeout", parameters, "resume_timeout", "300");
    parameter(keys, "SuspendRate", parameters, "suspend_rate", "0");
    parameter(keys, "SuspendTimeout", parameters, "suspend_timeout", "300");
    parameter(keys, "SlurmdTimeout", parameters, "slurmd_timeout", "300");
    parameter(keys, "UnkillableStepTimeout", parameters, "unkillable_step_timeout", "300");
    parameter(keys, "TreeWidth", parameters, "tree_width", joining ? "65533" : "128");
    parameter(
        keys,
        "TopologyPlugin",
        parameters,
        "topology_plugin",
        partitions.nodesets.isEmpty() ? "" : ClusterToolkit.TREE);
    parameter(keys, "TopologyParam", parameters, "topology_param", "SwitchAsNodeRank");
    parameter(keys, "PrologFlags", parameters, "prolog_flags", "");
    parameter(keys, "SwitchType", parameters, "switch_type", "");
    parameter(keys, "PrivateData", parameters, "private_data", "");
    return keys;
  }

  private void parameter(ConfKeys keys, String key, Tree parameters, String name, String fallback) {
    Tree value = fields.value(parameters.get(name), name);
    if (value.isPresent()) {
      String text =
          value.oneOrMany().stream().map(item -> fields.text(item, name, "")).collect(joining(","));
      keys.setOwn(key, Fields.scalar(text, parameters.get(name).place()), fields);
    } else {
      keys.set(key, fallback);
    }
  }

  private boolean hasScripts(String stage) {
    return module.setting(stage + "_scripts").isPresent()
        || module.flag("enable_external_prolog_epilog", false)
        || module.flag("enable_chs_gpu_health_check_" + stage, false);
  }
}
