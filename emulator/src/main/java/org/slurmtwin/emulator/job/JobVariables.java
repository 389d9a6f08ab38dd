package org.slurmtwin.emulator.job;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.ProcessSpec;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Resources;

/** The environment of a job's processes. Each method adds to a copy of what is passed on. */
public final class JobVariables {
  private static final List<String> GPU_LISTS =
      List.of(
          "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK");

  private final ClusterView view;
  private final JobProcesses run;
  private final JobView job;
  private final Host host;

  JobVariables(ClusterView view, JobProcesses run, Host host) {
    this.view = view;
    this.run = run;
    this.host = host;
    job = run.job();
  }

  /** For salloc's command. */
  public Map<String, String> ofAllocation(Map<String, String> passed) {
    Map<String, String> all = new LinkedHashMap<>(passed);
    all.putAll(ofComponent(job));
    all.put("SLURM_JOBID", Long.toString(job.id()));
    all.put("SLURM_NODELIST", job.size().nodes().toString());
    all.put("SLURM_NNODES", Integer.toString(job.size().nodeCount()));
    all.put("SLURM_CLUSTER_NAME", view.cluster().name());
    if (job.hetJobId() != 0) {
      addComponents(all);
    }
    all.put("PATH", host.withCommands(all.getOrDefault("PATH", Host.TOOLS)));
    all.putAll(host.location());
    return all;
  }

  Map<String, String> ofScript(Map<String, String> passed) {
    Map<String, String> all = ofAllocation(passed);
    all.keySet().removeIf(name -> name.matches("SLURM_MEM_PER_(CPU|GPU|NODE)"));
    all.putAll(memoryOf(job));
    all.put("ENVIRONMENT", "BATCH");
    Resources.Exclusive exclusive = job.request().resources().exclusive();
    all.put("SLURM_JOB_EXCLUSIVE", exclusive.name());
    boolean shares = job.request().options().has("oversubscribe");
    all.put("SLURM_JOB_OVERSUBSCRIBE", shares ? "YES" : "NO");
    job.request().option("dependency").ifPresent(text -> all.put("SLURM_JOB_DEPENDENCY", text));
    if (job.restarts() > 0) {
      all.put("SLURM_RESTART_COUNT", Integer.toString(job.restarts()));
    }
    if (job.isArray()) {
      addArray(all);
    }
    StepNode first = run.nodes().get(0);
    addTask(all, -5, first, 0, List.of(0), 0);
    addGpus(all, "SLURM_JOB_GPUS", first.gpus(), first.gpus());
    return all;
  }

  /** For one task, on the step's node with that index. */
  public Map<String, String> ofTask(Map<String, String> passed, Step step, int index, int rank) {
    Map<String, String> all = new LinkedHashMap<>(passed);
    StepNode node = step.nodes().get(index);
    addTask(all, step.id(), node, index, node.ranks(), rank);
    int perTask = step.request().gpusPer(Resources.Per.TASK);
    String binding =
        passed.getOrDefault("SLURM_GPU_BIND", perTask > 0 ? "per_task:" + perTask : "");
    List<Integer> visible = GpuBinding.visible(binding, node.gpus(), node.ranks().indexOf(rank));
    addGpus(all, "SLURM_STEP_GPUS", node.gpus(), visible);
    return all;
  }

  /** What all of a step's tasks share. */
  public Map<String, String> ofStep(Map<String, String> passed, Step step, boolean keepsCounts) {
    Map<String, String> all = ofAllocation(passed);
    String tasks = Integer.toString(step.tasks());
    String nodes = Integer.toString(step.nodes().size());
    String perNode =
        TaskDistribution.folded(step.nodes().stream().mapToInt(it -> it.ranks().size()).toArray());
    if (!keepsCounts) {
      all.put("SLURM_NTASKS", tasks);
      all.put("SLURM_NPROCS", tasks);
      all.put("SLURM_NNODES", nodes);
      all.put("SLURM_TASKS_PER_NODE", perNode);
    }
    List<String> names = step.nodes().stream().map(StepNode::name).toList();
    all.put("SLURM_STEP_NODELIST", Hostlist.of(names).toString());
    all.put("SLURM_STEP_NUM_NODES", nodes);
    all.put("SLURM_STEP_NUM_TASKS", tasks);
    all.put("SLURM_STEP_TASKS_PER_NODE", perNode);
    if (step.tasks() > step.nodes().size()) {
      all.putIfAbsent("SLURM_DISTRIBUTION", "block");
    } else if (passed.containsKey("SLURM_NTASKS")) {
      all.putIfAbsent("SLURM_DISTRIBUTION", "cyclic");
    }
    all.put("SLURM_JOB_GROUP", job.user().group());
    all.put("SLURMD_DEBUG", "2");
    all.put("SLURM_LAUNCH_NODE_IPADDR", "127.0.0.1");
    all.put("SLURM_SRUN_COMM_HOST", "127.0.0.1");
    // Nothing listens for tasks.
    all.put("SLURM_SRUN_COMM_PORT", "0");
    all.put("SLURM_STEP_LAUNCHER_PORT", "0");
    return all;
  }

  private void addTask(
      Map<String, String> all, int step, StepNode node, int index, List<Integer> ranks, int rank) {
    all.put("SLURM_STEP_ID", Integer.toString(step));
    all.put("SLURM_STEPID", Integer.toString(step));
    all.put("SLURMD_NODENAME", node.name());
    all.put("SLURM_TOPOLOGY_ADDR", node.name());
    all.put("SLURM_TOPOLOGY_ADDR_PATTERN", "node");
    all.put("SLURM_CPUS_ON_NODE", Integer.toString(node.cpus()));
    all.put("SLURM_NODEID", Integer.toString(index));
    all.put("SLURM_PROCID", Integer.toString(rank));
    all.put("SLURM_LOCALID", Integer.toString(ranks.indexOf(rank)));
    all.put("SLURM_GTIDS", listed(ranks));
    all.put("SLURM_TASK_PID", ProcessSpec.OWN_PID);
    all.put("SLURM_JOB_USER", job.user().name());
    all.put("SLURM_JOB_UID", Integer.toString(job.user().uid()));
    all.put("SLURM_JOB_GID", Integer.toString(job.user().gid()));
    all.put("SLURM_JOB_SLUID", job.sluid());
    all.put("SLURM_JOB_START_TIME", Long.toString(job.startTime()));
    long end = job.expectedEndTime() != 0 ? job.expectedEndTime() : job.startTime() + 365 * 86_400;
    all.put("SLURM_JOB_END_TIME", Long.toString(end));
    all.put("SLURM_PRIO_PROCESS", "0");
    all.putIfAbsent("SLURM_OOM_KILL_STEP", "0");
    all.putIfAbsent("TMPDIR", "/tmp");
  }

  private void addGpus(
      Map<String, String> all, String listName, List<Integer> onNode, List<Integer> visible) {
    if (!onNode.isEmpty()) {
      all.put(listName, listed(onNode));
      all.put("SLURM_GPUS_ON_NODE", Integer.toString(onNode.size()));
      GPU_LISTS.forEach(name -> all.put(name, listed(visible)));
    } else if (view.cluster().settings().text("GresTypes", "").contains("gpu")) {
      all.keySet().removeAll(GPU_LISTS);
      all.keySet().removeAll(List.of(listName, "SLURM_GPUS_ON_NODE"));
    }
  }

  private void addArray(Map<String, String> all) {
    int[] indexes = ArraySpec.parse(job.option("array")).indexes();
    int gap = indexes.length < 2 ? 1 : indexes[1] - indexes[0];
    boolean even =
        IntStream.range(1, indexes.length).allMatch(i -> indexes[i] - indexes[i - 1] == gap);
    all.put("SLURM_ARRAY_JOB_ID", Long.toString(job.arrayJobId()));
    all.put("SLURM_ARRAY_TASK_ID", Integer.toString(job.tasks()[0]));
    all.put("SLURM_ARRAY_TASK_COUNT", Integer.toString(indexes.length));
    all.put("SLURM_ARRAY_TASK_MIN", Integer.toString(indexes[0]));
    all.put("SLURM_ARRAY_TASK_MAX", Integer.toString(indexes[indexes.length - 1]));
    all.put("SLURM_ARRAY_TASK_STEP", Integer.toString(even ? gap : 1));
  }

  private void addComponents(Map<String, String> all) {
    List<JobView> parts = view.jobs(job.hetJobId());
    all.put("SLURM_HET_SIZE", Integer.toString(parts.size()));
    all.put("SLURM_PACK_SIZE", Integer.toString(parts.size()));
    for (JobView part : parts.stream().filter(JobView::hasNodes).toList()) {
      Map<String, String> own = ofComponent(part);
      own.putAll(memoryOf(part));
      own.put("SLURM_NTASKS", Long.toString(part.size().tasks()));
      own.put("SLURM_NPROCS", Long.toString(part.size().tasks()));
      for (String infix : List.of("_HET_GROUP_", "_PACK_GROUP_")) {
        own.forEach((name, value) -> all.put(name + infix + part.hetJobOffset(), value));
      }
    }
  }

  private static Map<String, String> ofComponent(JobView part) {
    int[] cpus = IntStream.range(0, part.size().nodeCount()).map(part.size()::cpus).toArray();
    Map<String, String> own = new LinkedHashMap<>();
    own.put("SLURM_JOB_ID", Long.toString(part.id()));
    own.put("SLURM_JOB_NAME", part.name());
    own.put("SLURM_JOB_PARTITION", part.partition());
    own.put("SLURM_JOB_ACCOUNT", part.account());
    own.put("SLURM_JOB_QOS", part.qos());
    own.put("SLURM_JOB_RESERVATION", part.reservation());
    own.put("SLURM_JOB_LICENSES", part.option("licenses"));
    own.put("SLURM_JOB_NODELIST", part.size().nodes().toString());
    own.put("SLURM_JOB_NUM_NODES", Integer.toString(cpus.length));
    own.put("SLURM_JOB_CPUS_PER_NODE", TaskDistribution.folded(cpus));
    own.put("SLURM_TASKS_PER_NODE", TaskDistribution.folded(tasksPerNode(part, cpus)));
    own.values().removeIf(String::isEmpty);
    return own;
  }

  private static int[] tasksPerNode(JobView part, int[] cpus) {
    Resources asked = part.request().resources();
    int most = asked.tasksPerNode() > 0 ? asked.tasksPerNode() : Integer.MAX_VALUE;
    int[] room =
        Arrays.stream(cpus)
            .map(count -> Math.max(1, Math.min(most, count / Math.max(1, asked.cpusPerTask()))))
            .toArray();
    String overcommitted = part.details().options().text("overcommit", "");
    int tasks = overcommitted.isEmpty() ? asked.tasks() : Integer.parseInt(overcommitted);
    return tasks == 0 ? room : TaskDistribution.counts(tasks, room, 1);
  }

  private static Map<String, String> memoryOf(JobView part) {
    Resources.Memory memory = part.size().memory();
    return memory.megabytes() == 0
        ? Map.of()
        : Map.of("SLURM_MEM_PER_" + memory.per(), Long.toString(memory.megabytes()));
  }

  private static String listed(List<Integer> numbers) {
    return numbers.stream().map(String::valueOf).collect(joining(","));
  }
}
