package org.slurmtwin.simulator.reference;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * Slurm's scheduling rules with no shortcut: a loop over every second that runs every pass in full.
 * It covers fixed nodes and priority/basic, and shares only the choice of nodes with the product.
 */
final class PlainSlurm {
  /** One job, from submission to its end. */
  static final class Run {
    final Job job;
    final long limit;
    final int id;
    final Map<Partition, NormalizedRequest> demands = new LinkedHashMap<>();
    JobResources allocation;
    boolean onTheTick;
    long start = -1;
    long end = -1;
    String state = "PENDING";

    Run(Job job, int id) {
      this.job = job;
      this.id = id;
      limit = job.request().timeLimit().roundedUpToMinutes().seconds();
    }

    long limitEnd() {
      return start + limit;
    }

    BitSet nodes() {
      var nodes = new BitSet();
      IntStream.range(0, allocation.size()).forEach(k -> nodes.set(allocation.node(k)));
      return nodes;
    }
  }

  record Entry(Run run, Partition partition) {
    NormalizedRequest demand() {
      return run.demands.get(partition);
    }
  }

  final Cluster cluster;
  final NodeTable table;
  final Selector selector;
  final Choice choice;
  final NodeLoad load;
  final Settings options;
  final long epoch;
  final List<Run> running = new ArrayList<>();
  long now;

  private final List<Run> all = new ArrayList<>();
  private final List<Run> unpurged = new ArrayList<>();
  private final long[] lastAnswer;
  private final long[] lastPinged;
  private final BitSet cleaning = new BitSet();
  private boolean requested;
  private long lastPass;
  private long lastChange;
  private long lastBackfill;
  private boolean markedNodes;
  private int turn;

  PlainSlurm(Cluster cluster, long epoch) {
    this.cluster = cluster;
    this.epoch = epoch;
    table = NodeTable.of(cluster);
    selector = new Selector(table);
    choice = new Choice(table);
    load = new NodeLoad(table);
    options = cluster.settings().options("SchedulerParameters");
    lastAnswer = new long[table.size()];
    lastPinged = new long[table.size()];
  }

  /** Returns a line for each accepted job: name, start, end, state and nodes. */
  List<String> play(List<Job> jobs, long until) {
    var arrivals = new ArrayDeque<>(jobs);
    for (now = 0; now < until; now++) {
      boolean killed = now > 0 && now % 30 == 0 && killOverdue();
      tick();
      ping();
      purge();
      endJobs(true);
      if (killed) {
        cleaning.clear();
        mainPass(options.number("default_queue_depth", 100) + 1, false);
      }
      backfill();
      while (!arrivals.isEmpty() && arrivals.peek().submit() == now) {
        submit(arrivals.poll());
      }
      if (now == 2) {
        Arrays.fill(lastAnswer, 3);
        Arrays.fill(lastPinged, 2);
        request();
      }
      endJobs(false);
    }
    return all.stream()
        .map(
            run ->
                run.job.name()
                    + " "
                    + run.start
                    + " "
                    + run.end
                    + " "
                    + run.state
                    + " "
                    + (run.start < 0 ? "" : table.hostlist(run.allocation)))
        .sorted()
        .toList();
  }

  List<Entry> queue() {
    return all.stream()
        .filter(run -> run.start < 0)
        .flatMap(run -> run.demands.keySet().stream().map(partition -> new Entry(run, partition)))
        .sorted(Comparator.comparingInt(entry -> -entry.partition.priorityTier()))
        .toList();
  }

  boolean choose(NormalizedRequest demand, BitSet candidates, NodeLoad on) {
    return selector.choose(
        demand,
        Arrays.copyOf(candidates.toLongArray(), table.words()),
        on,
        NodeRanking.NONE,
        choice);
  }

  boolean tryStart(Entry entry, BitSet candidates, boolean onTheTick) {
    if (!choose(entry.demand(), candidates, load)) {
      return false;
    }
    Run run = entry.run;
    run.allocation = choice.allocation();
    run.start = now;
    run.state = "RUNNING";
    run.onTheTick = onTheTick;
    running.add(run);
    load.add(run.allocation);
    if (cluster.version().has(Behavior.LAUNCH_IS_AN_ANSWER)) {
      lastAnswer[run.allocation.node(0)] = now + 1;
    }
    lastChange = now;
    return true;
  }

  private void submit(Job job) {
    var run = new Run(job, all.size());
    for (String name : job.request().partitions()) {
      Partition partition = cluster.partition(name).orElseThrow();
      if (selector.admit(job.request().resources(), partition, false)
          instanceof Admission.Runnable runnable) {
        run.demands.put(partition, runnable.request());
      }
    }
    all.add(run);
    request();
  }

  private void request() {
    requested = true;
    lastChange = now;
  }

  private void tick() {
    boolean full = now > 0 && now % options.number("sched_interval", 60) == 0;
    if (full || (requested && now >= lastPass + options.number("batch_sched_delay", 3))) {
      requested = false;
      lastPass = now;
      mainPass(full ? Long.MAX_VALUE : options.number("default_queue_depth", 100) + 1, true);
    }
  }

  private void mainPass(long depth, boolean onTheTick) {
    var open = new BitSet();
    open.set(0, table.size());
    open.andNot(cleaning);
    Set<Partition> closed = new HashSet<>();
    long looked = 0;
    for (Entry entry : queue()) {
      if (entry.run.start >= 0 || looked++ >= depth) {
        continue;
      }
      if (closed.contains(entry.partition)) {
        lastChange = now;
      } else if (!tryStart(entry, open, onTheTick) && blocks(entry, closed)) {
        closed.add(entry.partition);
        open.andNot(BitSet.valueOf(table.members(entry.partition)));
      }
    }
  }

  /** It does not if it needs withheld nodes, while none that are left is closed to it by a job. */
  private boolean blocks(Entry entry, Set<Partition> closed) {
    var left = new BitSet();
    left.set(0, table.size());
    closed.forEach(partition -> left.andNot(BitSet.valueOf(table.members(partition))));
    BitSet busy = (BitSet) cleaning.clone();
    for (Run run : running) {
      if (entry.demand().wholeNodes()
          || run.job.request().resources().exclusive() == Resources.Exclusive.NODE) {
        Arrays.stream(run.allocation.nodes()).forEach(busy::set);
      }
    }
    busy.and(left);
    BitSet eligible = BitSet.valueOf(entry.demand().eligible());
    BitSet present = BitSet.valueOf(table.members(entry.partition));
    present.and(left);
    return eligible.intersects(busy)
        || present.cardinality() < entry.demand().minNodes()
        || selector.fits(
            entry.demand(),
            Arrays.copyOf(left.toLongArray(), table.words()),
            new NodeLoad(table),
            NodeRanking.NONE);
  }

  private void backfill() {
    if (now >= lastBackfill + options.number("bf_interval", 30) && lastChange >= lastBackfill) {
      lastBackfill = now;
      boolean booked = new PlainBackfill(this).run();
      lastChange = booked || markedNodes ? now : lastChange;
      markedNodes =
          booked && load.freeCpus() > 0 && cluster.version().has(Behavior.UNPLANNING_IS_A_CHANGE);
    }
  }

  private boolean killOverdue() {
    List<Run> overdue = running.stream().filter(run -> run.limitEnd() <= now).toList();
    for (Run run : overdue) {
      cleaning.or(run.nodes());
      end(run, "TIMEOUT");
    }
    return !overdue.isEmpty();
  }

  private void endJobs(boolean onTheTick) {
    for (Run run : List.copyOf(running)) {
      if (run.onTheTick == onTheTick && run.start + run.job.runtime() == now) {
        end(run, run.limitEnd() < now ? "TIMEOUT" : "COMPLETED");
        answer(run.nodes());
        request();
      }
    }
    if (onTheTick) {
      answer(cleaning);
    }
  }

  private void answer(BitSet nodes) {
    nodes.stream().forEach(node -> lastAnswer[node] = now + 1);
  }

  private void end(Run run, String state) {
    run.end = now;
    run.state = state;
    running.remove(run);
    load.remove(run.allocation);
    unpurged.add(run);
    lastChange = now;
  }

  private void purge() {
    if (now % 60 == 0 && unpurged.removeIf(run -> run.end + 300 <= now)) {
      lastChange = now;
    }
  }

  private void ping() {
    if (now % 100 != 4) {
      return;
    }
    turn = turn + 16 > table.size() && turn + 16 >= 20 * 16 ? 0 : turn + 16;
    for (int node = 0; node < table.size(); node++) {
      if ((node >= turn && node < turn + 16)
          || now - lastAnswer[node] > 100
          || now - lastPinged[node] > 300) {
        lastAnswer[node] = now + 1;
        lastPinged[node] = now;
        lastChange = now;
      }
    }
  }
}
