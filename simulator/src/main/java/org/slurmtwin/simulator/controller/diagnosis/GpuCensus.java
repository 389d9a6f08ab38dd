package org.slurmtwin.simulator.controller.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Finds the GPUs that are idle while jobs wait for them. Jobs in the queue's order each claim as
 * many idle GPUs as they ask for, so one waiting job does not make a whole idle cluster count.
 */
@SuppressWarnings("EnumOrdinal") // sums by cause
public final class GpuCensus {
  private static final WaitCause[] CAUSES = WaitCause.values();

  /** Bounds the cost of a look. Later kinds of request count as wanted, but claim nothing. */
  private static final int MOST_REQUESTS = 32;

  /** The waiting jobs that make one request. */
  private static final class Demand {
    final JobQueueEntry first;
    long jobs;
    long heldJobs;

    Demand(JobQueueEntry first) {
      this.first = first;
    }
  }

  private final DaemonClock clock;
  private final JobQueue queue;
  private final NodeStates nodes;
  private final IdleGres idle;
  private final Shortage shortage;
  private final int types;

  // Of the present look.
  private final long[] unclaimed;
  private final long[] claimable;
  private final long[] candidates;
  private final long[] wanted;
  private final long[][] stranded;

  public GpuCensus(
      DaemonClock clock, JobQueue queue, NodeStates nodes, IdleGres idle, Shortage shortage) {
    this.clock = clock;
    this.queue = queue;
    this.nodes = nodes;
    this.idle = idle;
    this.shortage = shortage;
    types = nodes.table.kinds().gresTypes().size();
    unclaimed = new long[nodes.table.size() * types];
    claimable = nodes.emptySet();
    candidates = nodes.emptySet();
    wanted = new long[types];
    stranded = new long[types][CAUSES.length];
  }

  public Event.GpusSampled look() {
    Arrays.fill(wanted, 0);
    for (long[] sums : stranded) {
      Arrays.fill(sums, 0);
    }
    List<Demand> demands = demands();
    long[] down = countIdle(!demands.isEmpty());
    long[] waiting = new long[CAUSES.length];
    for (Demand demand : demands) {
      WaitCause cause = shortage.lookAt(demand.first);
      waiting[cause.ordinal()] += demand.jobs;
      waiting[WaitCause.LIMIT.ordinal()] += demand.heldJobs;
      claim(
          demand.first.request,
          demand.jobs,
          cause == WaitCause.TOPOLOGY || cause == WaitCause.RESERVATION
              ? cause
              : WaitCause.PRIORITY);
      claim(demand.first.request, demand.heldJobs, WaitCause.LIMIT);
    }
    List<GpuSample> samples = new ArrayList<>();
    for (int type : idle.gpuTypes()) {
      samples.add(
          new GpuSample(
              GpuSample.nameOf(idle.nameOf(type)),
              idle.installed(type),
              idle.held(type),
              down[type],
              wanted[type],
              byCause(stranded[type])));
    }
    return new Event.GpusSampled(clock.now(), samples, byCause(waiting));
  }

  private List<Demand> demands() {
    var byRequest = new IdentityHashMap<NormalizedRequest, Demand>();
    List<Demand> demands = new ArrayList<>();
    for (int position = 0; position < queue.size(); position++) {
      JobQueueEntry entry = queue.get(position);
      GresNeed gpus = entry.request.details.gpus();
      if (gpus == null || entry != entry.job.entries[0]) {
        continue;
      }
      JobRecord job = entry.job;
      long tasks = job.array == null ? 1 : Math.min(job.count(), Math.max(1, job.array.room()));
      for (int type : gpus.types) {
        wanted[type] += tasks * gpusOf(entry.request);
      }
      NormalizedRequest request = entry.request.avoidingNone();
      Demand demand = byRequest.get(request);
      if (demand == null && demands.size() < MOST_REQUESTS) {
        demand = new Demand(entry);
        byRequest.put(request, demand);
        demands.add(demand);
      }
      if (demand != null && shortage.isHeld(entry)) {
        demand.heldJobs += tasks;
      } else if (demand != null) {
        demand.jobs += tasks;
      }
    }
    return demands;
  }

  private static long gpusOf(NormalizedRequest request) {
    JobDetails job = request.details;
    GresNeed gpus = requireNonNull(job.gpus());
    long tasks = job.tasks() > 0 ? job.tasks() : (long) job.minNodes() * job.leastTasksOnNode();
    return Math.max(job.jobGpus(), Math.max(gpus.perNode * job.minNodes(), gpus.perTask * tasks));
  }

  /** Returns, by type, the idle GPUs of nodes that are out of service. */
  private long[] countIdle(boolean forClaims) {
    long[] down = new long[types];
    for (int word = 0; word < claimable.length; word++) {
      claimable[word] = idle.withGpus[word] & nodes.plannable[word];
      long counted = idle.withGpus[word] & (forClaims ? -1 : ~claimable[word]);
      for (long rest = counted; rest != 0; rest &= rest - 1) {
        int node = Bits.lowest(word, rest);
        for (int type : idle.gpuTypes()) {
          unclaimed[node * types + type] = idle.on(node, type);
          down[type] += Bits.has(claimable, node) ? 0 : idle.on(node, type);
        }
      }
    }
    return down;
  }

  /** Claims first on the nodes that have room, whose GPUs are idle for {@code cause}. */
  private void claim(NormalizedRequest request, long jobs, WaitCause cause) {
    long left = claimAmong(shortage.withRoom(), request, jobs * gpusOf(request), cause);
    // A job that a limit holds would not run on the other nodes without the limit either.
    if (cause != WaitCause.LIMIT) {
      var unused = claimAmong(shortage.inService(), request, left, null);
    }
  }

  /** With no {@code cause}, it is each node's own. Returns how many are still wanted. */
  private long claimAmong(
      long[] among, NormalizedRequest request, long gpus, @Nullable WaitCause cause) {
    Bits.copy(among, candidates);
    Bits.retainAll(candidates, claimable);
    long left = gpus;
    for (int node = Bits.next(candidates, 0);
        node >= 0 && left > 0;
        node = Bits.next(candidates, node + 1)) {
      WaitCause here = cause != null ? cause : shortage.on(node, request);
      for (int type : requireNonNull(request.details.gpus()).types) {
        long taken = Math.min(left, unclaimed[node * types + type]);
        unclaimed[node * types + type] -= taken;
        stranded[type][here.ordinal()] += taken;
        left -= taken;
      }
    }
    return left;
  }

  private static Map<WaitCause, Long> byCause(long[] amounts) {
    Map<WaitCause, Long> map = new EnumMap<>(WaitCause.class);
    for (WaitCause cause : CAUSES) {
      if (amounts[cause.ordinal()] > 0) {
        map.put(cause, amounts[cause.ordinal()]);
      }
    }
    return map;
  }
}
