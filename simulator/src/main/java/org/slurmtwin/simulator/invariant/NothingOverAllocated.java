package org.slurmtwin.simulator.invariant;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/** No node gives out more memory or GPUs than it has, nor more CPUs unless jobs may share them. */
final class NothingOverAllocated implements Check {
  private static final List<String> RESOURCES = List.of("CPUs", "MB of memory", "GPUs");

  /** What one job has of the cluster's CPUs, and of each resource on each of its nodes. */
  private record Held(long cpus, List<String> nodes, List<long[]> amounts) {}

  private final Map<String, Held> held = new HashMap<>();
  private final Map<String, long[]> used = new HashMap<>();
  private final Map<String, long[]> sizes = new HashMap<>();
  private long pooled;
  private long poolSize;

  /** Whether the configuration lets several jobs have one CPU. */
  private boolean sharesCpus;

  @Override
  public void on(Event event, RunState state) {
    if (event instanceof Event.JobStarted it) {
      judge(it.name(), rebook(it.name(), state));
    } else if (event instanceof Event.JobConfiguring it) {
      judge(it.name(), rebook(it.name(), state));
    } else if (event instanceof Event.JobEnded it) {
      rebook(it.run().name(), state);
    } else if (event instanceof Event.JobSuspended it) {
      rebook(it.name(), state);
    } else if (event instanceof Event.JobRolledBack it) {
      state.namesOf(it.name()).forEach(name -> rebook(name, state));
    } else if (event instanceof Event.Configured it) {
      poolSize = it.cluster().cpus();
      sharesCpus =
          it.cluster().settings().options("PreemptMode").has("GANG")
              || PartitionRules.oversubscribes(it.cluster());
      for (Node node : it.cluster().nodes()) {
        NodeSpec spec = node.spec();
        sizes.put(node.name(), new long[] {spec.geometry().cpus(), spec.memoryMb(), spec.gpus()});
      }
    }
  }

  /** Brings a job's entry up to date, and returns its nodes. */
  @CanIgnoreReturnValue
  private List<String> rebook(String name, RunState state) {
    Held old = held.remove(name);
    if (old != null) {
      book(old, -1);
    }
    JobStatus job = state.job(name).orElse(null);
    if (job == null || !job.state().holdsNodes()) {
      return List.of();
    }
    Share share = job.share();
    long working = job.state() == JobState.SUSPENDED ? 0 : 1;
    List<long[]> amounts = new ArrayList<>();
    for (int k = 0; k < share.nodeCount(); k++) {
      amounts.add(new long[] {working * share.cpus(k), share.memoryMb(k), share.gpus(k)});
    }
    var now =
        new Held(amounts.isEmpty() ? share.cpus() : 0, List.copyOf(share.nodes().names()), amounts);
    held.put(name, now);
    book(now, 1);
    return now.nodes();
  }

  private void book(Held job, int sign) {
    pooled += sign * job.cpus();
    for (int k = 0; k < job.amounts().size(); k++) {
      long[] sums = used.computeIfAbsent(job.nodes().get(k), node -> new long[RESOURCES.size()]);
      for (int r = 0; r < sums.length; r++) {
        sums[r] += sign * job.amounts().get(k)[r];
      }
    }
  }

  private void judge(String job, List<String> nodes) {
    if (pooled > poolSize) {
      throw new Breach(
          "CPUs", "with job %s, %d of %d CPUs are given out".formatted(job, pooled, poolSize));
    }
    for (String node : nodes) {
      long[] sums = requireNonNull(used.get(node));
      long[] size = sizes.getOrDefault(node, new long[sums.length]);
      for (int r = sharesCpus ? 1 : 0; r < sums.length; r++) {
        if (sums[r] > size[r]) {
          throw new Breach(
              RESOURCES.get(r),
              "with job %s, %s has given out %d of its %d %s"
                  .formatted(job, node, sums[r], size[r], RESOURCES.get(r)));
        }
      }
    }
  }
}
