package org.slurmtwin.emulator.job;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.RunDetails;
import org.slurmtwin.emulator.view.StepView;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.event.JobState;

/** The steps of one run of a job, and their records. */
public final class JobSteps {
  private final EmulatedCluster cluster;
  private final JobView job;
  private final RunDetails records;
  private final List<StepNode> whole;
  private final long memoryPerCpu;
  private final Map<Step, StepView> active = new LinkedHashMap<>();
  private int nextId;
  private int nextIdleNode;

  JobSteps(EmulatedCluster cluster, JobView job, List<StepNode> whole) {
    this.cluster = cluster;
    this.job = job;
    this.whole = whole;
    records = job.details().run(job.id(), job.restarts());
    Resources.Memory memory = job.size().memory();
    memoryPerCpu = memory.per() == Resources.Per.CPU ? memory.megabytes() : 0;
  }

  /** Slurm's words for why the step can never run. */
  public Optional<String> refusal(StepRequest request) {
    long mostOnNode = cluster.scenario().cluster().settings().number("MaxTasksPerNode", 512);
    int nodes = Math.min(request.resources().maxNodes(), whole.size());
    if (request.overcommit() && request.resources().tasks() > nodes * mostOnNode) {
      return Optional.of("Task count specification invalid");
    }
    return new StepPlacement(request, whole, List.of(), memoryPerCpu).refusal();
  }

  /** Empty while other steps have what it needs. */
  public Optional<Step> create(StepRequest request, String name, String submitLine) {
    List<StepNode> taken =
        active.keySet().stream()
            .filter(step -> !request.overlap() && !step.request().overlap())
            .flatMap(step -> step.nodes().stream())
            .toList();
    return new StepPlacement(request, whole, taken, memoryPerCpu)
        .place(request.overlap() && !active.isEmpty() ? 0 : nextIdleNode)
        .map(nodes -> open(request, nodes, name, submitLine));
  }

  public Optional<Step> withId(int id) {
    return all().stream().filter(step -> step.id() == id).findFirst();
  }

  Collection<Step> all() {
    return active.keySet();
  }

  void close(Step step) {
    StepView view = active.remove(step);
    long now = cluster.view().now();
    Exit exit = step.worstExit();
    if (view != null && step.isCancelled()) {
      OptionalInt canceller =
          step.wasCancelledByUser()
              ? OptionalInt.of((int) cluster.user().uid())
              : OptionalInt.empty();
      records.put(view.ended(now, JobState.CANCELLED, exit, canceller));
    } else if (view != null) {
      records.put(view.ended(now, exit));
    }
  }

  private Step open(StepRequest request, List<StepNode> nodes, String name, String submitLine) {
    var step = new Step(job.id(), nextId++, request, nodes, new NodeLog(cluster.view()));
    if (nodes.size() < whole.size() && request.firstNode().isEmpty()) {
      nextIdleNode = (nodes.get(nodes.size() - 1).position() + 1) % whole.size();
    }
    StepView view =
        StepView.running(
            step.id(),
            name,
            Hostlist.of(nodes.stream().map(StepNode::name).toList()),
            step.tasks(),
            job.size()
                .stepTres(
                    nodes.size(),
                    nodes.stream().mapToLong(StepNode::cpus).sum(),
                    nodes.stream().mapToLong(StepNode::memoryMb).sum(),
                    nodes.stream().mapToLong(node -> node.gpus().size()).sum()),
            submitLine,
            cluster.view().now());
    active.put(step, view);
    records.put(view);
    return step;
  }
}
