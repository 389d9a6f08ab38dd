package org.slurmtwin.emulator.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;

/** Turns a call's options into the request that the scheduler reads. */
final class JobRequests {
  static final Set<String> SCHEDULED =
      Set.copyOf(
          Splitter.on(' ')
              .splitToList(
                  """
                  account array begin constraint contiguous cpus-per-gpu cpus-per-task deadline \
                  dependency exclude exclusive gpus gpus-per-node gpus-per-task gres gres-flags \
                  hint hold job-name kill-on-invalid-dep licenses mem mem-per-cpu mem-per-gpu nice \
                  no-kill no-requeue nodelist nodes ntasks ntasks-per-core ntasks-per-gpu \
                  ntasks-per-node oversubscribe partition prefer priority qos requeue reservation \
                  segment switches threads-per-core time time-min tres-per-task"""));

  /** Of those, the ones that need no value. */
  static final Set<String> FLAGS =
      Set.of(
          "contiguous",
          "exclusive",
          "hold",
          "nice",
          "no-kill",
          "no-requeue",
          "oversubscribe",
          "requeue");

  private final EmulatedCluster cluster;
  private final Call call;

  JobRequests(EmulatedCluster cluster, Call call) {
    this.cluster = cluster;
    this.call = call;
  }

  /** Checks the options, and rewrites those that Slurm's commands settle for themselves. */
  void prepare(JobOptions options) {
    OptionChecks.run(call, options);
    options.get("tmp").ifPresent(size -> options.set("tmp", megabytes(size)));
    options.get("nodefile").ifPresent(file -> options.set("nodelist", hostsIn(file)));
    for (String name : List.of("nodelist", "exclude")) {
      options
          .get(name)
          .filter(it -> it.contains("/"))
          .ifPresent(it -> options.set(name, hostsIn(it)));
    }
    for (String name : List.of("begin", "deadline")) {
      options.get(name).ifPresent(text -> options.set(name, inUtc(text)));
    }
    if (options.has("deadline") && options.text("begin").compareTo(options.text("deadline")) > 0) {
      throw call.failure(1, "Incompatible begin and deadline time specification");
    }
    if (!Privileges.isAdministrator(cluster)) { // the controller passes over it
      options.remove("priority");
    }
    options
        .get("open-mode")
        .ifPresent(
            mode -> options.set("open-mode", mode.matches("(?i)a.*") ? "append" : "truncate"));
    int tasks = options.number("ntasks");
    int nodes =
        options.has("nodes")
            ? resourcesOf(options, "nodes").minNodes()
            : resourcesOf(options, "nodelist").required().size();
    if (tasks > 0 && tasks < nodes) {
      if (!options.has("quiet") || !call.command().equals("sbatch")) {
        call.printError(
            "%s: warning: can't run %d processes on %d nodes, setting nnodes to %d"
                .formatted(call.command(), tasks, nodes, tasks));
      }
      options.set("nodes", Integer.toString(tasks));
    }
  }

  /** Reads only the named options. */
  static Resources resourcesOf(JobOptions options, String... names) {
    return Sbatch.parse(words(options, Set.of(names))).resources();
  }

  /** The options must have been prepared. */
  JobRequest of(List<JobOptions> components) {
    try {
      JobRequest request =
          Sbatch.parse(components.stream().map(it -> words(it, SCHEDULED)).collect(joining(" : ")));
      List<JobRequest> parts = request.components();
      return JobRequest.ofComponents(
          IntStream.range(0, parts.size())
              .mapToObj(i -> adjusted(parts.get(i), components.get(i)))
              .toList());
    } catch (CommandLineException clash) {
      throw call.failure(1, String.valueOf(clash.getMessage()));
    }
  }

  private JobRequest adjusted(JobRequest request, JobOptions options) {
    if (!request.notModelled().isEmpty()) {
      String name = request.notModelled().get(0).split("=", 2)[0];
      throw CommandFailure.unsupported(call.command(), "--" + name + "=" + options.text(name));
    }
    requireGpuCounts(request.resources(), options);
    return Equivalents.apply(call, options, request, cluster.view().cluster());
  }

  private void requireGpuCounts(Resources asked, JobOptions options) {
    Resources.Memory memory = asked.memory();
    long inAll = gpusPer(Resources.Per.JOB, asked);
    if (options.has("gpus-per-task")
        && asked.tasks() + asked.tasksPerNode() == 0
        && !options.has("gpus")) {
      call.error(
          "Failed to validate job spec. --gpus-per-task or --tres-per-task used without either"
              + " --gpus or -n/--ntasks is not allowed.");
    } else if (memory != null && memory.per() == Resources.Per.GPU && asked.gres().isEmpty()) {
      call.error(
          "Requested mem_per_tres=gres/gpu:"
              + memory.megabytes()
              + " but did not request any GPU.");
    } else if (asked.cpusPerGpu() > 0 && asked.gres().isEmpty()) {
      call.error(
          "Requested cpus_per_tres=gres/gpu:"
              + asked.cpusPerGpu()
              + " but did not request any GPU.");
    } else if (inAll > 0 && inAll < gpusPer(Resources.Per.NODE, asked)) {
      call.error("Failed to ensure --gpus >= --gres=gpu/--gpus-per-node >= --gpus-per-socket");
    } else if (inAll > 0 && inAll < asked.minNodes()) {
      call.error("Failed to validate job spec, --gpus < -N");
    } else if (asked.tasksPerGpu() > 0 && asked.gres().isEmpty() && asked.tasks() == 0) {
      call.error(
          "gres_job_state_validate: --ntasks-per-tres needs either a GRES GPU specification or a"
              + " node/ntask specification");
    } else {
      return;
    }
    throw call.failure(1, Submitter.BAD_GRES);
  }

  private static long gpusPer(Resources.Per per, Resources asked) {
    return asked.gres().stream()
        .filter(it -> it.per() == per && it.gres().isGpu())
        .mapToLong(it -> it.gres().count())
        .sum();
  }

  private static String words(JobOptions options, Set<String> names) {
    return options.all().entrySet().stream()
        .filter(option -> names.contains(option.getKey()))
        .map(option -> OptionChecks.word(option.getKey(), option.getValue()))
        .collect(joining(" "));
  }

  private static String megabytes(String size) {
    Resources.Memory amount = Sbatch.parse("--mem=" + size).resources().memory();
    return Long.toString(Math.min(Integer.MAX_VALUE, requireNonNull(amount).megabytes()));
  }

  private String hostsIn(String file) {
    String path = HostPaths.resolve(HostPaths.text(call.directory()), file);
    byte[] text = cluster.unlocked(() -> call.client().readFile(path)).orElse(null);
    if (text == null) {
      call.error(
          "slurm_allocate_resources error opening file " + file + ", No such file or directory");
      throw call.failure(255, "Invalid --nodefile node file");
    }
    return new String(text, UTF_8).replaceAll("#.*", "").strip().replaceAll("[\\s,]+", ",");
  }

  static ZoneId zoneOf(Call call) {
    return call.variable("TZ")
        .map(TimeZone::getTimeZone)
        .orElseGet(TimeZone::getDefault)
        .toZoneId();
  }

  /** The caller means their own time zone, and the simulated controller's is UTC. */
  private String inUtc(String text) {
    Instant now = Instant.ofEpochSecond(cluster.view().now());
    return LocalDateTime.ofInstant(SlurmTimes.parse(text, now, zoneOf(call)), ZoneOffset.UTC)
        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }
}
