package org.slurmtwin.commands.output;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.JobRequest;

/** Turns a job in Slurm's JSON back into the options of sbatch. */
final class JsonJobs {
  private static final ImmutableMap<String, String> PLAIN_OPTIONS =
      ImmutableMap.of(
          "partition",
          "partition",
          "account",
          "account",
          "qos",
          "qos",
          "name",
          "job-name",
          "features",
          "constraint",
          "licenses",
          "licenses",
          "resv_name",
          "reservation",
          "required_nodes",
          "nodelist",
          "excluded_nodes",
          "exclude");

  /** The counts that Slurm keeps in 16 bits are unset from here on. */
  private static final long UNSET_16 = 0xfffe;

  private final JsonNode job;
  private final boolean started;
  private final List<String> options = new ArrayList<>();
  private final List<String> notModelled = new ArrayList<>();

  private JsonJobs(JsonNode job, boolean started) {
    this.job = job;
    this.started = started;
  }

  static String id(JsonNode job) {
    long array = JsonValues.count(job.path("array_job_id"));
    long task = JsonValues.number(job.path("array_task_id"));
    long whole = JsonValues.count(job.path("het_job_id"));
    if (array > 0) {
      return array + (task < 0 ? "" : "_" + task);
    }
    return whole > 0
        ? whole + "+" + JsonValues.count(job.path("het_job_offset"))
        : job.path("job_id").asText();
  }

  static String user(JsonNode job) {
    String name = JsonValues.text(job.path("user_name"));
    return name.isEmpty() ? job.path("user_id").asText() : name;
  }

  /** Returns the word that squeue makes of a state and its flags. */
  static String state(JsonNode job) {
    List<String> words = OutputValues.list(JsonValues.text(job.path("job_state")));
    checkArgument(!words.isEmpty(), "job %s has no state", id(job));
    return Stream.of("COMPLETING", "CONFIGURING")
        .filter(words::contains)
        .findFirst()
        .orElse(words.get(0));
  }

  static Optional<JobDetail> detail(JsonNode job) {
    String state = state(job);
    if (EndedJob.STATES.contains(state) || state.equals("COMPLETING")) {
      return Optional.empty();
    }
    String nodes = JsonValues.text(job.path("nodes"));
    boolean started = !state.equals("PENDING") && !nodes.isEmpty();
    return Optional.of(
        new JobDetail(
            id(job),
            JsonValues.text(job.path("name")),
            user(job),
            state,
            new JsonJobs(job, started).request(),
            JsonValues.text(job.path("dependency")),
            JsonValues.time(job.path("submit_time")),
            started ? JsonValues.time(job.path("start_time")) : 0,
            started ? nodes : ""));
  }

  private JobRequest request() {
    PLAIN_OPTIONS.forEach((field, option) -> text(option, JsonValues.text(job.path(field))));
    long minutes = JsonValues.count(job.path("time_limit"));
    count("time", minutes);
    size();
    memory();
    gres();
    count("segment", shortCount("segment_size"));
    flag("contiguous", job.path("contiguous").asBoolean());
    flag("no-requeue", !job.path("requeue").asBoolean(true));
    flag("exclusive", isExclusive());
    if (job.path("nice").asLong() != 0) {
      text("nice", job.path("nice").asText());
    }
    if (!started) {
      waiting();
    }

    return parsed();
  }

  /** The JSON of 26.05 shows it nowhere but in the command line. */
  private boolean isExclusive() {
    String line = JsonValues.text(job.path("submit_line"));
    return JsonValues.text(job.path("shared")).equals("none")
        || JsonValues.text(job.path("exclusive")).matches("(?i)true|node")
        || (line.contains("--exclusive")
            && Sbatch.recover(line).resources().exclusive()
                == Sbatch.parse("--exclusive").resources().exclusive());
  }

  private void waiting() {
    text("array", OutputValues.uncut(JsonValues.text(job.path("array_task_string"))));
    count("time-min", JsonValues.count(job.path("time_minimum")));
    flag("hold", JsonValues.number(job.path("priority")) == 0);
    if (JsonValues.text(job.path("state_reason")).equals("BeginTime")) {
      Instant begin = Instant.ofEpochSecond(JsonValues.time(job.path("eligible_time")));
      text("begin", begin.toString().replace("Z", ""));
    }
  }

  /** A running job asks for what it has; a waiting one names nodes only if it set a maximum. */
  private void size() {
    long nodes = Math.max(1, JsonValues.count(job.path("node_count")));
    long most = started ? nodes : JsonValues.count(job.path("max_nodes"));
    long cpus = JsonValues.count(job.path("cpus"));
    long perTask = Math.max(1, shortCount("cpus_per_task"));
    long perNode = shortCount("tasks_per_node");
    long tasks = JsonValues.count(job.path("tasks"));
    if (started && cpus > 0 && cpus != tasks * perTask) {
      tasks = tasks >= nodes && cpus % tasks == 0 ? tasks : cpus;
      perTask = cpus / tasks;
      perNode = 0;
    }
    if (most > 0) {
      text("nodes", nodes + "-" + Math.max(nodes, most));
    }
    count("ntasks", tasks);
    count("cpus-per-task", perTask > 1 ? perTask : 0);
    count("ntasks-per-node", perNode);
  }

  private void memory() {
    long perNode = JsonValues.number(job.path("memory_per_node"));
    long perCpu = JsonValues.count(job.path("memory_per_cpu"));
    // Zero is all of the node's memory, if the user asked for it.
    boolean asked =
        JsonValues.text(job.path("flags")).matches(".*(JOB_MEM_SET|EXACT_MEMORY_REQUESTED).*");
    String perGpu = JsonValues.text(job.path("memory_per_tres"));
    if (!perGpu.isEmpty()) {
      text("mem-per-gpu", lastPart(perGpu));
    } else if (perCpu > 0) {
      count("mem-per-cpu", perCpu);
    } else if (perNode > 0 || asked) {
      text("mem", Long.toString(Math.max(0, perNode)));
    }
  }

  private void gres() {
    text("gres", String.join(",", resources("tres_per_node")));
    for (Map.Entry<String, String> kind :
        List.of(Map.entry("tres_per_job", "gpus"), Map.entry("tres_per_task", "gpus-per-task"))) {
      resources(kind.getKey()).stream()
          .filter(item -> item.startsWith("gpu:"))
          .forEach(item -> text(kind.getValue(), item.substring("gpu:".length())));
    }
    if (!started && shortCount("cpus_per_task") <= 1) {
      text("cpus-per-gpu", lastPart(JsonValues.text(job.path("cpus_per_tres"))));
    }
  }

  /** Makes {@code gpu:a100:3} of {@code gres/gpu:a100=3} and {@code gres:gpu:a100:3}. */
  private List<String> resources(String field) {
    return OutputValues.list(JsonValues.text(job.path(field))).stream()
        .filter(item -> item.startsWith("gres"))
        .map(item -> item.substring("gres/".length()).replace('=', ':'))
        .toList();
  }

  private static String lastPart(String text) {
    return text.substring(Math.max(text.lastIndexOf(':'), text.lastIndexOf('=')) + 1);
  }

  /** One option that cannot be read must not cost the whole queue: it is named and left out. */
  private JobRequest parsed() {
    JobRequest request;
    try {
      request = Sbatch.parse(options.stream().map(Shell::quote).collect(joining(" ")));
    } catch (IllegalArgumentException e) {
      request = Sbatch.parse("");
      for (String option : options) {
        try {
          request = Sbatch.amend(request, Shell.quote(option));
        } catch (IllegalArgumentException refused) {
          notModelled.add(option.substring(2).replaceFirst("(?s)=.*", ""));
        }
      }
    }
    return request.withNotModelled(
        Stream.concat(request.notModelled().stream(), notModelled.stream()).toList());
  }

  private long shortCount(String field) {
    long count = JsonValues.count(job.path(field));
    return count >= UNSET_16 ? 0 : count;
  }

  private void text(String option, String value) {
    if (!value.isEmpty()) {
      options.add("--" + option + "=" + value);
    }
  }

  private void count(String option, long value) {
    text(option, value > 0 ? Long.toString(value) : "");
  }

  private void flag(String option, boolean given) {
    if (given) {
      options.add("--" + option);
    }
  }
}
