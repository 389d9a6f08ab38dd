package org.slurmtwin.emulator.submit;

import java.util.List;
import java.util.OptionalInt;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.job.StepNode;
import org.slurmtwin.emulator.job.StepRequest;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Resources;

/** Works out what srun asks of an allocation, from its options and those that it inherits. */
final class StepRequests {
  private StepRequests() {}

  /** {@code ownJob} if this srun made the job, which is then all for its one step. */
  static StepRequest of(Call call, JobOptions options, List<StepNode> job, boolean ownJob) {
    Resources asked =
        JobRequests.resourcesOf(
            options,
            "cpus-per-task",
            "exclude",
            "gpus",
            "gpus-per-node",
            "gpus-per-task",
            "gres",
            "mem",
            "mem-per-cpu",
            "nodelist",
            "nodes",
            "ntasks",
            "ntasks-per-gpu",
            "ntasks-per-node");
    boolean counted = !ownJob && asked.minNodes() > 0;
    int allowed = (int) job.stream().filter(it -> !asked.excluded().contains(it.name())).count();
    int most = counted ? asked.maxNodes() : allowed;
    int least = counted ? asked.minNodes() : asked.tasks() > 0 && !ownJob ? 1 : allowed;
    int tasks = tasksOf(options, asked, job, least);
    if (least > allowed) {
      call.error("Only allocated " + allowed + " nodes asked for " + least);
      throw allowed < job.size()
          ? call.failure(1, "Are required nodes explicitly excluded?")
          : new CommandFailure(1, "");
    }
    int first = options.number("relative");
    if (first + least > job.size()) {
      throw call.failure(
          1,
          "--relative and --nodes option incompatible with count of allocated nodes (%d+%d>%d)"
              .formatted(first, least, job.size()));
    }
    int perNode = asked.tasksPerNode();
    if (perNode > 0 && tasks > (long) perNode * most) {
      if (options.isExplicit("ntasks-per-node")) {
        call.printError(
            ("srun: warning: can't honor --ntasks-per-node set to %d which doesn't match the"
                    + " requested tasks %d with the maximum number of requested nodes %d. Ignoring"
                    + " --ntasks-per-node.")
                .formatted(perNode, tasks, most));
      }
      perNode = 0;
    }
    Resources.Builder filled = asked.toBuilder().tasks(tasks).tasksPerNode(perNode);
    if (ownJob) {
      filled.memory(null).required(Hostlist.EMPTY);
    }
    boolean exact =
        !ownJob
            && !options.has("whole")
            && (options.has("exact") || options.has("exclusive") || asked.cpusPerTask() > 0);
    return new StepRequest(
        filled.nodes(Math.min(least, tasks), Math.min(most, tasks)).build(),
        options.has("relative") ? OptionalInt.of(first) : OptionalInt.empty(),
        exact,
        options.has("overlap"),
        options.has("overcommit"),
        options.text("gres").equalsIgnoreCase("none"),
        planeSize(call, options.text("distribution")));
  }

  private static int tasksOf(JobOptions options, Resources asked, List<StepNode> job, int nodes) {
    boolean byNode =
        asked.tasksPerNode() > 0 && options.isExplicit("nodes") && !options.isExplicit("ntasks");
    int gpus = job.stream().mapToInt(node -> node.gpus().size()).sum();
    if (asked.tasks() > 0 && !byNode) {
      return asked.tasks();
    } else if (asked.tasksPerNode() > 0) {
      return asked.tasksPerNode() * nodes;
    } else if (asked.tasksPerGpu() > 0 && gpus > 0) {
      return asked.tasksPerGpu() * gpus;
    } else if (asked.cpusPerTask() > 0) {
      int fit = job.stream().limit(nodes).mapToInt(it -> it.cpus() / asked.cpusPerTask()).sum();
      return Math.max(nodes, fit);
    }
    return nodes;
  }

  private static int planeSize(Call call, String distribution) {
    if (distribution.startsWith("plane=")) {
      return Integer.parseInt(distribution.substring("plane=".length()));
    }
    return distribution.startsWith("plane")
        ? call.variable("SLURM_DIST_PLANESIZE")
            .filter(size -> size.matches("\\d{1,9}"))
            .map(Integer::parseInt)
            .orElse(1)
        : distribution.startsWith("cyclic") ? 1 : 0;
  }
}
