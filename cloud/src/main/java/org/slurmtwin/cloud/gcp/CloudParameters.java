package org.slurmtwin.cloud.gcp;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.io.Tree;

/** The cluster-wide keys of cloud.conf, which outrank those of a template of slurm.conf. */
final class CloudParameters {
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

  private final BlueprintModule module;
  private final Fields fields;
  private final Partitions partitions;
  private final Tree parameters;

  CloudParameters(BlueprintModule controller, Partitions partitions) {
    module = controller;
    fields = controller.fields();
    this.partitions = partitions;
    parameters = controller.record("cloud_parameters");
    fields.refuseSlips(parameters, PARAMETERS, List.of());
  }

  boolean hasTree() {
    return fields
        .text(parameters.get("topology_plugin"), "topology_plugin", ClusterToolkit.TREE)
        .equals(ClusterToolkit.TREE);
  }

  ConfKeys keys() {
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
        .set("ResumeProgram", ControllerSettings.SCRIPTS + "/resume_wrapper.sh")
        .set("ResumeFailProgram", ControllerSettings.SCRIPTS + "/suspend_wrapper.sh")
        .set("SuspendProgram", ControllerSettings.SCRIPTS + "/suspend_wrapper.sh");
    parameter(
        keys,
        "SchedulerParameters",
        "scheduler_parameters",
        "bf_continue,salloc_wait_nodes,ignore_prefer_validation");
    parameter(keys, "ResumeRate", "resume_rate", "0");
    parameter(keys, "ResumeTimeout", "resume_timeout", "300");
    parameter(keys, "SuspendRate", "suspend_rate", "0");
    parameter(keys, "SuspendTimeout", "suspend_timeout", "300");
    parameter(keys, "SlurmdTimeout", "slurmd_timeout", "300");
    parameter(keys, "UnkillableStepTimeout", "unkillable_step_timeout", "300");
    parameter(keys, "TreeWidth", "tree_width", joining ? "65533" : "128");
    parameter(
        keys,
        "TopologyPlugin",
        "topology_plugin",
        partitions.nodesets.isEmpty() ? "" : ClusterToolkit.TREE);
    parameter(keys, "TopologyParam", "topology_param", "SwitchAsNodeRank");
    parameter(keys, "PrologFlags", "prolog_flags", "");
    parameter(keys, "SwitchType", "switch_type", "");
    parameter(keys, "PrivateData", "private_data", "");
    return keys;
  }

  private void parameter(ConfKeys keys, String key, String name, String fallback) {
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
