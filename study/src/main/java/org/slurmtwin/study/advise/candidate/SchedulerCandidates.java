package org.slurmtwin.study.advise.candidate;

import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.advise.candidate.Candidate.Area;
import org.slurmtwin.study.internal.Words;

/**
 * SchedulerParameters. A simulated pass takes no time, so more and deeper passes always look free.
 * Hence no interval is tried below Slurm's default, and no depth above {@link #DEEPEST}.
 */
final class SchedulerCandidates {
  private static final long DEEPEST = 5000;
  private static final long LONGEST_WINDOW = 43_200;
  private static final long DEFAULT_WINDOW = 1440;
  private static final long DEFAULT_DEPTH = 500;

  /** Each of these keeps backfill from starting or planning some jobs. */
  private static final List<String> BACKFILL_CAPS =
      List.of(
          "bf_max_job_user",
          "bf_max_job_user_part",
          "bf_max_job_part",
          "bf_max_job_assoc",
          "bf_max_job_start",
          "bf_job_part_count_reserve",
          "bf_node_space_size",
          "bf_max_job_array_resv",
          "bf_min_age_reserve",
          "bf_min_prio_reserve",
          "bf_window_linear",
          "bf_one_resv_per_job");

  private static final List<String> MAIN_BRAKES =
      List.of(
          "sched_interval",
          "defer",
          "defer_batch",
          "batch_sched_delay",
          "sched_min_interval",
          "sched_max_job_start",
          "partition_job_depth",
          "assoc_limit_stop",
          "max_switch_wait");

  private SchedulerCandidates() {}

  static void add(Candidates all, Cluster cluster, Symptoms symptoms) {
    Settings options = cluster.settings().options("SchedulerParameters");
    long covering = Math.min(LONGEST_WINDOW, (symptoms.longestLimit + 3599) / 3600 * 60);
    if (cluster.settings().text("SchedulerType", "").endsWith("builtin")) {
      String why = "sched/builtin leaves nodes idle behind the first job that does not fit.";
      all.add(Area.BACKFILL, "SchedulerType", "sched/backfill", why);
      if (covering > options.number("bf_window", DEFAULT_WINDOW)) {
        all.add(
            Area.BACKFILL,
            ImmutableMap.of(
                "SchedulerType", "sched/backfill", "bf_window", Long.toString(covering)),
            why);
      }
    } else {
      relaxBackfill(all, options, symptoms, covering);
      tuneBackfill(all, options, symptoms);
    }
    Map<String, String> released = new LinkedHashMap<>();
    MAIN_BRAKES.stream().filter(options::has).forEach(option -> released.put(option, "no"));
    if (options.number("default_queue_depth", 100) < 100) {
      released.put("default_queue_depth", "100");
    }
    released.forEach(
        (option, value) ->
            all.add(
                Area.SCHEDULER,
                option,
                value,
                option + " may hold the main scheduler back; this is Slurm's default."));
    all.add(
        Area.SCHEDULER,
        released,
        "Several options may hold the main scheduler back; these are Slurm's defaults.");
    if (cluster.settings().number("CompleteWait", 0) > 0) {
      all.add(
          Area.SCHEDULER,
          "CompleteWait",
          0,
          "CompleteWait stops all scheduling while any job is completing.");
    }
  }

  private static void relaxBackfill(
      Candidates all, Settings options, Symptoms symptoms, long covering) {
    Map<String, String> together = new LinkedHashMap<>();
    BiConsumer<Map.Entry<String, Object>, String> relax =
        (setting, why) -> {
          all.add(Area.BACKFILL, setting.getKey(), setting.getValue(), why);
          together.putIfAbsent(setting.getKey(), setting.getValue().toString());
        };
    long interval = options.number("bf_interval", 30);
    if (interval > 30 || interval == -1) {
      relax.accept(
          Map.entry("bf_interval", 30),
          interval == -1
              ? "bf_interval=-1 switches backfill off."
              : "Backfill runs only every " + Figures.span((double) interval) + ".");
    }
    long depth = options.number("bf_max_job_test", DEFAULT_DEPTH);
    for (long deeper :
        List.of(DEFAULT_DEPTH, Math.min(DEEPEST, (symptoms.longestQueue + 499) / 500 * 500))) {
      if (depth < deeper && depth < symptoms.longestQueue) {
        relax.accept(
            Map.entry("bf_max_job_test", deeper),
            "Backfill looks at "
                + Words.count(depth, "job")
                + ", and up to "
                + Words.number((double) symptoms.longestQueue)
                + " wait.");
      }
    }
    long window = options.number("bf_window", DEFAULT_WINDOW);
    for (long longer : List.of(covering, DEFAULT_WINDOW, Math.min(LONGEST_WINDOW, 2 * covering))) {
      if (window < longer) {
        relax.accept(
            Map.entry("bf_window", longer),
            "Backfill plans "
                + Figures.span(60.0 * window)
                + " ahead, and time limits reach "
                + Figures.span((double) symptoms.longestLimit)
                + ".");
      }
    }
    long resolution = options.number("bf_resolution", 60);
    if (resolution > 60) {
      relax.accept(
          Map.entry("bf_resolution", 60),
          "Backfill rounds to " + Figures.span((double) resolution) + ", and misses shorter gaps.");
    }
    for (String cap : BACKFILL_CAPS) {
      if (options.has(cap)) {
        relax.accept(Map.entry(cap, "no"), cap + " keeps backfill from some of the waiting jobs.");
      }
    }
    all.add(Area.BACKFILL, together, "Several options hold backfill back at once.");
  }

  private static void tuneBackfill(Candidates all, Settings options, Symptoms symptoms) {
    long depth = options.number("bf_max_job_test", DEFAULT_DEPTH);
    if (symptoms.longestQueue > depth && !options.has("bf_max_job_user")) {
      all.add(
          Area.BACKFILL,
          "bf_max_job_user",
          Math.max(10, depth / 10),
          "One user's jobs can fill all the places that backfill looks at.");
    }
    if (!options.has("bf_job_part_count_reserve")) {
      all.add(
          Area.BACKFILL,
          "bf_job_part_count_reserve",
          10,
          "Backfill holds nodes for jobs far down the queue, which keeps others out of the gaps.");
    }
    if (!options.has("bf_min_age_reserve")) {
      all.add(
          Area.BACKFILL,
          "bf_min_age_reserve",
          3600,
          "Nodes are held idle even for jobs that have only just come.");
    }
    if (symptoms.hasArrays) {
      all.add(
          Area.BACKFILL,
          "bf_max_job_array_resv",
          Math.max(100, options.number("bf_max_job_array_resv", 0)),
          "Backfill plans only the first tasks of an array.");
    }
    if (symptoms.hasLicenses) {
      all.add(
          Area.BACKFILL,
          "bf_licenses",
          options.has("bf_licenses") ? "no" : "yes",
          "Jobs ask for licences, and bf_licenses decides whether they are held for a waiting job.");
    }
  }
}
