package org.slurmtwin.study.vary;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;

/** Sets what jobs asked for against what they used, and cuts requests down. */
public final class RightSizing {
  /** Users ask for round amounts, and jobs with equal requests are scheduled faster. */
  private static final long MEMORY_STEP_MB = 128;

  /** What the jobs of some partitions can count on. */
  private record Defaults(TimeLimit limit, long leastMemoryMb, int mostThreadsPerCore) {}

  /** What a job asked for and used: seconds of limit, megabytes on all its nodes, or CPUs. */
  public record Fit(double asked, double used) {
    /** The factor by which the request can be cut so that it is that many times the use. */
    double cut(double margin) {
      return margin * used / asked;
    }
  }

  private final Cluster cluster;
  private final Map<List<String>, Defaults> defaults = new ConcurrentHashMap<>();

  public RightSizing(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Empty if the records do not tell, or the request is not the job's own to cut. */
  public Optional<Fit> fit(Job job, RequestPart request) {
    Job.History past = job.history();
    if (past != null && !past.started()) {
      return Optional.empty();
    }
    Job.Usage usage =
        past == null || job.request().isHeterogeneous() ? Job.Usage.UNKNOWN : past.usage();
    return switch (request) {
      case TIME_LIMITS -> limitFit(job);
      case MEMORY -> memoryFit(job, usage.memoryMb());
      case CPUS -> cpuFit(job, usage.cpuSeconds());
    };
  }

  /** With --time-min, the limit is Slurm's to choose. */
  private Optional<Fit> limitFit(Job job) {
    TimeLimit limit = requireNonNullElse(job.request().timeLimit(), defaultsOf(job).limit);
    return job.request().options().has("time-min")
        ? Optional.empty()
        : Optional.of(
            new Fit(
                limit.isUnlimited() ? Double.POSITIVE_INFINITY : (double) limit.seconds(),
                (double) job.runtime()));
  }

  private Optional<Fit> memoryFit(Job job, long usedOnNode) {
    Resources asked = job.request().resources();
    Resources.Memory memory = asked.memory();
    if (usedOnNode == 0 || memory == null || memory.per() == Resources.Per.GPU) {
      return Optional.empty();
    }
    double nodes = nodesOf(job);
    double megabytes =
        memory.megabytes() == 0
            ? nodes * defaultsOf(job).leastMemoryMb
            : memory.megabytes()
                * (memory.per() == Resources.Per.CPU ? (double) asked.cpusAsked() : nodes);
    return megabytes == 0 ? Optional.empty() : Optional.of(new Fit(megabytes, nodes * usedOnNode));
  }

  /** A busy thread counts as its whole core, since it would run slower on a shared one. */
  private Optional<Fit> cpuFit(Job job, long cpuSeconds) {
    Resources asked = job.request().resources();
    if (cpuSeconds == 0
        || job.runtime() == 0
        || asked.cpusPerGpu() > 0
        || asked.tasksPerGpu() > 0) {
      return Optional.empty();
    }
    int threads =
        asked.threadsPerCore() > 0 ? asked.threadsPerCore() : defaultsOf(job).mostThreadsPerCore;
    return Optional.of(
        new Fit((double) asked.cpusAsked(), (double) threads * cpuSeconds / job.runtime()));
  }

  /** Returns the job with that request cut to its use times the margin, if that is less. */
  Job cut(Job job, RequestPart request, double margin) {
    Fit fit = fit(job, request).orElse(null);
    if (fit == null || fit.cut(margin) >= 1) {
      return job;
    }
    Resources asked = job.request().resources();
    return job.withRequest(
        switch (request) {
          case TIME_LIMITS -> withLimit(job.request(), fit, margin);
          case MEMORY -> job.request().withResources(withMemory(job, fit.cut(margin)));
          case CPUS ->
              job.request().withResources(withCpus(asked, (int) Math.ceil(margin * fit.used)));
        });
  }

  private static JobRequest withLimit(JobRequest request, Fit fit, double margin) {
    // A job that ends in the very second of its limit may be taken for a time-out.
    TimeLimit limit = new TimeLimit((long) Math.ceil(fit.used * margin) + 1).roundedUpToMinutes();
    return (double) limit.seconds() >= fit.asked
        ? request
        : request.mapComponents(
            part ->
                new JobRequest(
                    part.resources(),
                    part.partitions(),
                    limit,
                    part.options(),
                    part.notModelled()));
  }

  private Resources withMemory(Job job, double factor) {
    Resources asked = job.request().resources();
    Resources.Memory memory = requireNonNull(asked.memory());
    long today = memory.megabytes() == 0 ? defaultsOf(job).leastMemoryMb : memory.megabytes();
    long megabytes = MEMORY_STEP_MB * (long) Math.ceil(factor * today / MEMORY_STEP_MB);
    return megabytes >= today
        ? asked
        : asked.toBuilder().memory(new Resources.Memory(megabytes, memory.per())).build();
  }

  /** Takes threads before tasks. The job keeps its nodes, its GPUs and its memory. */
  private static Resources withCpus(Resources asked, int cpus) {
    int tasks = (int) (asked.cpusAsked() / Math.max(1, asked.cpusPerTask()));
    Resources.Builder cut = asked.toBuilder();
    if (asked.cpusPerTask() > 0) {
      cut.cpusPerTask(IntMath.divide(cpus, tasks, RoundingMode.UP));
    }
    if (cpus < tasks && asked.gres().stream().noneMatch(gres -> gres.per() == Resources.Per.TASK)) {
      int nodes = Math.max(1, asked.minNodes());
      int onNode = IntMath.divide(cpus, nodes, RoundingMode.UP);
      cut.tasks(Math.min(tasks, onNode * nodes))
          .tasksPerNode(Math.min(asked.tasksPerNode(), onNode));
    }
    Resources.Memory memory = asked.memory();
    if (memory != null && memory.per() == Resources.Per.CPU) {
      cut.memory(
          new Resources.Memory(
              memory.megabytes() * asked.cpusAsked() / cut.build().cpusAsked(), memory.per()));
    }
    return cut.build();
  }

  private static int nodesOf(Job job) {
    int asked = job.request().resources().minNodes();
    String held = requireNonNull(job.history()).nodeList();
    return asked > 0 ? asked : Math.max(1, Hostlist.parse(held).size());
  }

  private Defaults defaultsOf(Job job) {
    return defaults.computeIfAbsent(
        job.request().partitions(),
        names -> defaultsOf(JobParameters.partitionsOf(job, cluster).toList()));
  }

  private Defaults defaultsOf(List<Partition> partitions) {
    Set<String> names =
        partitions.stream()
            .flatMap(one -> one.nodes().names().stream())
            .collect(Collectors.toSet());
    List<NodeSpec> specs =
        cluster.nodes().stream()
            .filter(node -> names.contains(node.name()))
            .map(Node::spec)
            .toList();
    return new Defaults(
        partitions.stream()
            .map(one -> one.defaultTime().orElse(one.maxTime()))
            .min(Comparator.naturalOrder())
            .orElse(TimeLimit.UNLIMITED),
        specs.stream().mapToLong(NodeSpec::memoryMb).min().orElse(0),
        specs.stream().mapToInt(spec -> spec.geometry().threadsPerCore()).max().orElse(1));
  }
}
