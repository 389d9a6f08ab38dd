package org.slurmtwin.conf.show;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;

/** The fields of {@code scontrol show partition}. */
final class PartitionRows {
  private static final String MOST_32_BITS = "4294967295";
  private static final String UNLIMITED = "UNLIMITED";

  private final Config config;
  private final Globals globals;

  PartitionRows(Config config) {
    this.config = config;
    this.globals = config.globals();
  }

  Map<String, String> of(PartitionLine line) {
    Partition partition = line.partition();
    Settings settings = line.settings();
    var row = new Row(settings).put("PartitionName", partition.name());
    putAccess(settings, row);
    row.copyIfSet("Alternate").copy("Default", "NO").copyIfSet("CpuBind");
    row.put("QoS", settings.text("QOS", "N/A")).copy("DefaultTime", "NONE");
    row.copy("DisableRootJobs", globals.fields().text("DisableRootJobs", "NO"));
    String sharing = putExclusive(settings, row);
    row.number("GraceTime", "0", MOST_32_BITS).copy("Hidden", "NO");
    row.number("MaxNodes", UNLIMITED, UNLIMITED).copy("MaxTime", UNLIMITED);
    row.number("MinNodes", "0", MOST_32_BITS).copy("LLN", "NO");
    row.number("MaxCPUsPerNode", UNLIMITED, UNLIMITED);
    if (has("MaxCPUsPerSocket")) {
      row.number("MaxCPUsPerSocket", UNLIMITED, UNLIMITED);
    }
    row.putIf(!line.nodeSets().isEmpty(), "NodeSets", String.join(",", line.nodeSets()));
    row.put("Nodes", partition.nodes().isEmpty() ? Row.NULL : partition.nodes());
    row.number("PriorityJobFactor", "1", "65535").number("PriorityTier", "1", "65535");
    row.copy("RootOnly", "NO").copy("ReqResv", "NO").put("OverSubscribe", sharing);
    row.number("OverTimeLimit", "NONE", UNLIMITED)
        .copy("PreemptMode", globals.effective("PreemptMode"));
    row.copy("State", "UP");
    putResources(partition, row);
    row.copyIfSet("TRESBillingWeights");
    if (showsPowerSaving()) {
      row.copy("ResumeTimeout", "GLOBAL")
          .copy("SuspendTimeout", "GLOBAL")
          .copy("SuspendTime", "GLOBAL");
      row.putIf(has("PowerDownOnIdle"), "PowerDownOnIdle", settings.text("PowerDownOnIdle", "NO"));
    }
    return row.copyIfSet("Topology").fields();
  }

  private static void putAccess(Settings settings, Row row) {
    String groups = settings.text("AllowGroups", "");
    row.put("AllowGroups", groups.isEmpty() || groups.equalsIgnoreCase("ALL") ? "ALL" : groups);
    for (String what : List.of("Accounts", "Qos")) {
      row.copy((settings.has("Deny" + what) ? "Deny" : "Allow") + what, "ALL");
    }
    row.copy("AllocNodes", "ALL");
  }

  /** Returns what OverSubscribe shows. */
  private String putExclusive(Settings settings, Row row) {
    String sharing = settings.text("OverSubscribe", "NO");
    if (!config.version().has(Behavior.ONE_EXCLUSIVE_KEY)) {
      row.copy("ExclusiveUser", "NO");
      row.putIf(has("ExclusiveTopo"), "ExclusiveTopo", settings.text("ExclusiveTopo", "NO"));
      return sharing;
    }
    boolean wholeNodes = sharing.equals("EXCLUSIVE");
    String user = settings.isYes("ExclusiveUser") ? "USER" : "NO";
    row.put("Exclusive", settings.isYes("ExclusiveTopo") ? "TOPO" : wholeNodes ? "NODE" : user);
    return wholeNodes ? "NO" : sharing;
  }

  private void putResources(Partition partition, Row row) {
    Settings settings = partition.settings();
    var tres =
        new Tres(globals.trackedResources()).addLicenses(globals.fields().text("Licenses", ""));
    long cpus = 0;
    for (String name : partition.nodes().names()) {
      NodeSpec spec = config.nodes().lineOf(name).orElseThrow().spec();
      tres.add(spec);
      cpus += spec.geometry().cpus();
    }
    row.put("TotalCPUs", cpus).put("TotalNodes", partition.nodes().size());
    row.copy("SelectTypeParameters", "NONE").put("JobDefaults", Row.jobDefaults(settings));
    for (String limit : List.of("DefMemPer", "MaxMemPer")) {
      String key = limit + (settings.has(limit + "CPU") ? "CPU" : "Node");
      long megabytes = settings.number(key, 0);
      row.put(key, megabytes == 0 || megabytes == Settings.INFINITE ? UNLIMITED : megabytes);
    }
    row.put("TRES", cpus == 0 ? Row.NULL : tres.format(tres.billing(settings), true));
  }

  private boolean showsPowerSaving() {
    if (config.version().has(Behavior.SCONTROL_FORMAT_OF_24_11)) {
      return globals.fields().has("ResumeProgram") && globals.fields().has("SuspendProgram");
    }
    return config.partitions().stream()
        .anyMatch(
            line ->
                Stream.of("SuspendTime", "SuspendTimeout", "ResumeTimeout")
                    .anyMatch(line.settings()::has));
  }

  private boolean has(String key) {
    return Section.PARTITION.key(key).worksIn(config.version());
  }
}
