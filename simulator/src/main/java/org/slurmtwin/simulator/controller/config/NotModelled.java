package org.slurmtwin.simulator.controller.config;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;

/** The settings of a configuration that could change a run's outcome, and have no effect here. */
final class NotModelled {
  private static final List<String> KEYS =
      List.of(
          "BurstBufferType",
          "CliFilterPlugins",
          "FederationParameters",
          "NodeFeaturesPlugins",
          "PrioritySiteFactorPlugin");

  /** Programs whose run time and verdict are unknown. */
  private static final List<String> PROGRAMS =
      List.of("Prolog", "Epilog", "PrologSlurmctld", "EpilogSlurmctld", "HealthCheckProgram");

  private static final List<String> PARTITION_KEYS =
      List.of("AllowGroups", "Alternate", "RootOnly", "ReqResv");
  private static final Set<String> NEUTRAL_VALUES = Set.of("", "0", "no", "none", "all", "(null)");

  /**
   * Read by placement, ignored by Slurm here, or bearing only on how long a pass takes or on what a
   * replay lacks.
   */
  private static final Settings HARMLESS_SCHEDULER_OPTIONS =
      Settings.ofOptions(
          """
          pack_serial_at_end, bf_continue, build_queue_timeout, enable_user_top, max_array_tasks,
          max_depend_depth, max_script_size, max_submit_line_size, no_env_cache, salloc_wait_nodes,
          sbatch_wait_nodes, nohold_on_prolog_fail, kill_invalid_depend
          """);

  private NotModelled() {}

  static List<String> in(Cluster cluster, List<String> unreadSchedulerOptions) {
    Settings settings = cluster.settings();
    List<String> found = new ArrayList<>();
    KEYS.stream()
        .filter(key -> isSet(settings, key))
        .forEach(key -> found.add(key + "=" + settings.text(key, "")));
    if (isSet(settings, "JobSubmitPlugins")
        && !settings.text("JobSubmitPlugins", "").matches("(job_submit/)?require_timelimit")) {
      found.add("JobSubmitPlugins=" + settings.text("JobSubmitPlugins", ""));
    }
    // Without select, labels keep nodes apart only for --exclusive=mcs, which is named by itself.
    if (isSet(settings, "MCSPlugin")
        && Splitter.onPattern("[,:]")
            .splitToStream(settings.text("MCSParameters", ""))
            .anyMatch("select"::equalsIgnoreCase)) {
      found.add("MCSPlugin=" + settings.text("MCSPlugin", ""));
    }
    PROGRAMS.stream()
        .filter(key -> isSet(settings, key))
        .forEach(key -> found.add(key + ": taken to succeed at once"));
    unreadSchedulerOptions.stream()
        .filter(option -> !HARMLESS_SCHEDULER_OPTIONS.has(option))
        .forEach(option -> found.add("SchedulerParameters=" + option));
    Stream.of("CALCULATE_RUNNING", "INCR_ONLY", "MAX_TRES_GRES")
        .filter(settings.options("PriorityFlags")::has)
        .forEach(flag -> found.add("PriorityFlags=" + flag));
    for (Partition partition : cluster.partitions()) {
      PARTITION_KEYS.stream()
          .filter(key -> isSet(partition.settings(), key))
          .forEach(key -> found.add(key + " of partition " + partition.name()));
    }
    if (settings.options("PreemptMode").has("GANG") && hasPeersOnANode(cluster)) {
      found.add("under GANG, a CPU given to two partitions of which neither preempts the other");
    }
    return found;
  }

  private static boolean hasPeersOnANode(Cluster cluster) {
    boolean byTier = cluster.settings().text("PreemptType", "").endsWith("partition_prio");
    List<Partition> all = cluster.partitions();
    for (int i = 0; i < all.size(); i++) {
      for (Partition other : all.subList(0, i)) {
        if ((!byTier || other.priorityTier() == all.get(i).priorityTier())
            && !other.nodes().intersect(all.get(i).nodes()).isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isSet(Settings settings, String key) {
    String value = settings.text(key, "").toLowerCase(Locale.ROOT);
    return !NEUTRAL_VALUES.contains(value) && !value.endsWith("/none");
  }
}
