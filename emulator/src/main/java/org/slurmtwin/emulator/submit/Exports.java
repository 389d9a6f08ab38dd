package org.slurmtwin.emulator.submit;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.model.Resources;

/** The environment that sbatch, srun and salloc pass on, with what they add for their options. */
final class Exports {
  /** The options whose value goes to the variable of the same name. */
  private static final List<String> ECHOED =
      List.of(
          "acctg-freq",
          "cpus-per-gpu",
          "cpus-per-task",
          "gpus",
          "gpus-per-node",
          "hint",
          "ntasks",
          "ntasks-per-core",
          "ntasks-per-gpu",
          "ntasks-per-node",
          "ntasks-per-socket",
          "threads-per-core");

  /** What a login would set. They stand in for the login that {@code --export=NONE} makes. */
  private static final Set<String> LOGIN = Set.of("HOME", "LANG", "PATH", "SHELL");

  /** A comma outside quotes. */
  private static final Pattern SEPARATOR =
      Pattern.compile(",(?=(?:[^'\"]++|'[^']*+'|\"[^\"]*+\")*+$)");

  private Exports() {}

  /** Applies {@code --export}. Slurm's own variables are always passed on. */
  static Map<String, String> selected(Call call, JobOptions options) {
    Map<String, String> own = call.environment();
    String given = options.text("export");
    if (given.isEmpty() || given.equalsIgnoreCase("ALL")) {
      return new LinkedHashMap<>(own);
    }
    List<String> items = Splitter.on(SEPARATOR).omitEmptyStrings().splitToList(given);
    boolean all = items.stream().anyMatch("ALL"::equalsIgnoreCase);
    Map<String, String> passed = new LinkedHashMap<>();
    if (call.command().equals("sbatch")) {
      passed.put("SLURM_EXPORT_ENV", given);
      if (!given.equalsIgnoreCase("NIL")) {
        passed.put("SLURM_GET_USER_ENV", "1");
        passed.put("USER", System.getProperty("user.name"));
        passed.put("LOGNAME", System.getProperty("user.name"));
        passed.putAll(Maps.filterKeys(System.getenv(), LOGIN::contains));
      }
    }
    own.forEach(
        (name, value) -> {
          if (all || name.startsWith("SLURM_") || items.contains(name)) {
            passed.merge(name, value, (set, old) -> name.equals("SLURM_EXPORT_ENV") ? set : old);
          }
        });
    items.forEach(item -> assign(passed, item));
    return passed;
  }

  /** Takes {@code NAME=VALUE}, and passes over any other text. */
  static void assign(Map<String, String> variables, String item) {
    int equals = item.indexOf('=');
    if (equals > 0) {
      variables.put(item.substring(0, equals), item.substring(equals + 1));
    }
  }

  /** Adds where a new job was submitted. */
  static void addOrigin(Map<String, String> variables, Call call) {
    variables.put("SLURM_SUBMIT_DIR", HostPaths.text(call.directory()));
    variables.put("SLURM_SUBMIT_HOST", HostPaths.hostName());
  }

  static void addOptions(Map<String, String> variables, JobOptions options) {
    for (String name : ECHOED) {
      options
          .get(name)
          .ifPresent(it -> variables.put("SLURM_" + Ascii.toUpperCase(name).replace('-', '_'), it));
    }
    Resources asked =
        JobRequests.resourcesOf(
            options, "nodes", "ntasks", "ntasks-per-node", "mem", "mem-per-cpu", "mem-per-gpu");
    int tasks =
        asked.tasks() > 0 ? asked.tasks() : asked.tasksPerNode() * Math.max(1, asked.minNodes());
    if (tasks > 0) {
      variables.put("SLURM_NTASKS", Integer.toString(tasks));
      variables.put("SLURM_NPROCS", Integer.toString(tasks));
    }
    Resources.Memory memory = asked.memory();
    if (memory != null && !options.has("jobid")) { // a step's tasks see their job's
      variables.keySet().removeIf(name -> name.startsWith("SLURM_MEM_PER_"));
      if (memory.megabytes() > 0) {
        variables.put("SLURM_MEM_PER_" + memory.per(), Long.toString(memory.megabytes()));
      }
    }
    addPerTask(variables, options);
    if (options.text("hint").equals("nomultithread")) {
      variables.put("SLURM_THREADS_PER_CORE", "1");
    }
    options.get("gpu-bind").ifPresent(it -> variables.put("SLURM_GPU_BIND", it));
    options.get("overcommit").ifPresent(it -> variables.put("SLURM_OVERCOMMIT", "1"));
    options.get("label").ifPresent(it -> variables.put("SLURM_LABELIO", "1"));
    options.get("open-mode").ifPresent(it -> variables.put("SLURM_OPEN_MODE", it.substring(0, 1)));
    List<String> order = Splitter.on('=').splitToList(options.text("distribution"));
    options.get("distribution").ifPresent(it -> variables.put("SLURM_DISTRIBUTION", order.get(0)));
    if (order.size() > 1) {
      variables.put("SLURM_DIST_PLANESIZE", order.get(1));
    }
  }

  private static void addPerTask(Map<String, String> variables, JobOptions options) {
    List<String> amounts = new ArrayList<>();
    options.get("cpus-per-task").ifPresent(count -> amounts.add("cpu=" + count));
    options
        .get("gpus-per-task")
        .ifPresent(
            gpus -> {
              int colon = gpus.lastIndexOf(':');
              String count = gpus.substring(colon + 1);
              amounts.add(
                  "gres/gpu" + (colon < 0 ? "" : ":" + gpus.substring(0, colon)) + "=" + count);
              variables.put("SLURM_TRES_BIND", "gres/gpu:per_task:" + count);
            });
    if (!amounts.isEmpty()) {
      variables.put("SLURM_TRES_PER_TASK", String.join(",", amounts));
    }
  }
}
