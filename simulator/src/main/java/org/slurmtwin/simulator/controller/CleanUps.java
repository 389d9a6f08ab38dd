package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** COMPLETING: a job's nodes are closed from its end until each confirms that it is gone. */
final class CleanUps {
  private static final int RESEND_PERIOD = 60;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Open(long[] nodes, long since) {}

  private final Context context;
  private final Daemon daemon;
  private final Map<Task, Open> open = new LinkedHashMap<>();
  private final int[] jobsOn;
  private final Timer resend;
  private final long patience;
  private final long completeWait;
  private final boolean epilog;

  CleanUps(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    jobsOn = new int[context.table().size()];
    resend = context.timers().routine(Phase.PING, this::resend);
    patience = context.seconds("KillWait", 30) + 2 * context.seconds("MessageTimeout", 10);
    completeWait = context.seconds("CompleteWait", 0);
    epilog = context.settings().has("Epilog");
  }

  void begin(Task task) {
    JobResources allocation = task.allocation();
    long[] reachable = daemon.nodes.reachable;
    if (context.outside().cleanUp(requireNonNull(task.status.launch), reachable)) {
      daemon.health.answered(allocation, context.now());
      finish(task, epilog);
      return;
    }
    long[] nodes = context.noNodes();
    for (int k = 0; k < allocation.size(); k++) {
      int node = allocation.node(k);
      if (Bits.has(reachable, node)) {
        Bits.add(nodes, node);
        jobsOn[node]++;
        daemon.nodes.change(node, NodeFlag.COMPLETING, 0);
      }
    }
    open.put(task, new Open(nodes, context.now()));
    resend.noLaterThan(context.cadence().onGrid(context.now() + patience, RESEND_PERIOD));
  }

  /** {@code killed} if the node had processes to end, and so sent a report of its own. */
  void confirmed(Launch launch, int node, boolean killed) {
    if (launch.task.status.launch == launch) {
      release(launch.task, node, killed || epilog);
    }
  }

  /** Stops waiting for a node that is down or off. */
  void abandon(int node) {
    if (jobsOn[node] > 0) {
      List.copyOf(open.keySet()).forEach(task -> release(task, node, false));
    }
  }

  /** Whether CompleteWait holds both schedulers. */
  boolean stallsScheduling() {
    return completeWait > 0
        && open.values().stream().anyMatch(job -> job.since + completeWait > context.now());
  }

  private void release(Task task, int node, boolean reported) {
    Open job = open.get(task);
    if (job == null || !Bits.has(job.nodes, node)) {
      return;
    }
    Bits.remove(job.nodes, node);
    if (--jobsOn[node] == 0) {
      daemon.nodes.change(node, 0, NodeFlag.COMPLETING);
      if (!daemon.nodes.is(node, NodeFlag.POWERED_DOWN)) {
        daemon.nodes.setIdleSince(node, context.now());
      }
    }
    if (Bits.isEmpty(job.nodes)) {
      open.remove(task);
      finish(task, reported);
    }
  }

  private void finish(Task task, boolean reported) {
    daemon.lifecycle.cleanedUp(task);
    if (reported) {
      context.changes().passAtOnce();
    } else {
      context.changes().requestPass();
    }
  }

  private void resend() {
    for (Task task : List.copyOf(open.keySet())) {
      Open job = requireNonNull(open.get(task));
      long[] nodes = job.nodes.clone();
      if (job.since + patience <= context.now()
          && context.outside().cleanUp(requireNonNull(task.status.launch), nodes)) {
        for (int node = Bits.next(nodes, 0); node >= 0; node = Bits.next(nodes, node + 1)) {
          daemon.health.answered(node, context.now());
          release(task, node, epilog);
        }
      }
    }
    if (!open.isEmpty()) {
      resend.at(context.now() + RESEND_PERIOD);
    }
  }
}
