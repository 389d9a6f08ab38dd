package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** One walk of the queue by the main scheduler. A job that must wait closes its partition. */
final class MainPass {
  enum Result {
    /** The next pass would do the same, unless something changes first. */
    SETTLED,
    /** The same, and it met an entry behind a blocked one. */
    MET_BLOCKED,
    /** It was cut short, or what it found depends on the time. */
    UNFINISHED
  }

  private final Context context;
  private final Daemon daemon;
  private final long[] open;
  private final long[] candidates;
  private final long[] closedIn;
  private final long[] seenIn;
  private final int[] seen;
  private final Set<String> closedReservations = new HashSet<>();
  private final long partitionDepth;
  private final long maxStarts;
  private final long minAgeToBlock;
  private final long minPriorityToBlock;
  private final boolean limitsBlock;
  private long number;
  private boolean timeMatters;
  private boolean metBlocked;
  private final Consumer<Entry> passHeld = this::noteIfBlocked;

  /** The entries of closed partitions; negative once a start may have taken one away. */
  private int closedEntries;

  private long stranded;
  private long reportedStranded;

  // Many jobs get the same reason, which is dear to spell out.
  private long[] lastAbsent = {};
  private String lastUnavailable = "";

  MainPass(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    Settings options = context.schedulerParameters();
    open = context.noNodes();
    candidates = context.noNodes();
    closedIn = new long[daemon.partitions.size()];
    seenIn = new long[closedIn.length];
    seen = new int[closedIn.length];
    partitionDepth = options.number("partition_job_depth", 0);
    maxStarts = options.number("sched_max_job_start", 0);
    minAgeToBlock = options.number("bf_min_age_reserve", 0);
    minPriorityToBlock = options.number("bf_min_prio_reserve", 0);
    limitsBlock = options.has("assoc_limit_stop");
  }

  Result run(long depth) {
    PendingQueue queue = daemon.queue;
    queue.refresh();
    stranded = 0;
    if (queue.size() == 0) {
      reportStranded();
      return Result.SETTLED;
    }
    number++;
    Bits.copy(daemon.nodes.startable, open);
    closedReservations.clear();
    timeMatters = !daemon.reservations.isEmpty() || daemon.accounting.timeMatters();

    metBlocked = false;
    int starts = 0;
    int position = 0;
    long left = depth;
    closedEntries = 0;
    for (; position < queue.size() && left > 0 && (maxStarts <= 0 || starts < maxStarts); left--) {
      int end = (int) Math.min(queue.size(), position + Math.min(left, Integer.MAX_VALUE));
      if (closedEntries == queue.size() && partitionDepth <= 0 && daemon.reservations.isEmpty()) {
        // Every entry is in a closed partition, so the rest of a long queue needs no walk.
        metBlocked = true;
        explainBetween(position, end);
        position = end;
        break;
      }
      boolean heldOnesCount = partitionDepth > 0 || limitsBlock;
      int visit = daemon.held.skip(position, heldOnesCount ? position : end, passHeld);
      left -= visit - position;
      position = visit;
      if (position == end) {
        break;
      }
      Entry entry = queue.get(position++);
      if (partitionDepth > 0 && !isWithinDepth(entry.partition.index)) {
        continue;
      }
      if (isClosed(entry)) {
        metBlocked = true;
        if (Reasons.yieldsToPriority(entry.task)) {
          explain(entry, Reasons.PRIORITY);
        }
      } else if (attempt(entry)) {
        starts++;
        position = queue.positionOf(entry);
        closedEntries = entry.task.entries.length > 1 ? Integer.MIN_VALUE : closedEntries;
      }
    }
    reportStranded();
    if (metBlocked) {
      context.changes().stamped();
    }
    if (starts > 0) {
      context.store().requestSave(true, true);
    }
    if (timeMatters
        || position < queue.size()
        || (starts > 0 && (partitionDepth > 0 || closedIn.length > 1))) {
      return Result.UNFINISHED;
    }
    return metBlocked ? Result.MET_BLOCKED : Result.SETTLED;
  }

  private void noteIfBlocked(Entry entry) {
    metBlocked |= isClosed(entry);
  }

  private void explainBetween(int from, int to) {
    List<Task> tasks = daemon.queue.withoutLastingReason();
    for (int i = 0; i < tasks.size(); i++) {
      for (Entry entry : tasks.get(i).entries) {
        int position = entry.task.explainedIn == number ? -1 : daemon.queue.positionOf(entry);
        if (position >= from && position < to) {
          explain(entry, Reasons.PRIORITY);
        }
      }
    }
  }

  private boolean isWithinDepth(int partition) {
    seen[partition] = seenIn[partition] == number ? seen[partition] + 1 : 1;
    seenIn[partition] = number;
    return seen[partition] <= partitionDepth;
  }

  private boolean isClosed(Entry entry) {
    String reservation = entry.task.terms.reservation();
    return reservation.isEmpty()
        ? closedIn[entry.partition.index] == number
        : closedReservations.contains(reservation);
  }

  private boolean attempt(Entry entry) {
    if (daemon.starter.isHeld(entry)) {
      if (limitsBlock && entry.task.reason.startsWith("Assoc")) {
        block(entry);
      }
      return false;
    }
    Reservations reservations = daemon.reservations;
    long[] usable = open;
    if (!reservations.isEmpty()) {
      if (reservations.afterMaintenance(entry, context.now()) > context.now()) {
        explain(entry, Reasons.MAINTENANCE);
        return false;
      }
      usable = candidates;
      Bits.copy(open, usable);
      reservations.narrow(entry, context.now(), usable);
    }
    Starter.Outcome outcome =
        daemon.starter.tryStart(entry, usable, reservations.limitBeforeNext(entry));
    if (outcome == Starter.Outcome.BUSY) {
      timeMatters |= daemon.preemption.timeMatters(entry);
      boolean onlyReserved = usable == candidates && reservations.aloneKeepOut(entry);
      if (onlyReserved || lacksOnlyAbsentNodes(entry)) {
        explain(entry, onlyReserved ? Reasons.RESERVED : unavailable(entry.partition));
        return false;
      }
      explain(entry, Reasons.RESOURCES);
      if (mayBlock(entry)) {
        countStranded(entry.demand, usable);
        block(entry);
      }
    }
    return outcome == Starter.Outcome.STARTED;
  }

  /**
   * A job whose partition has nodes enough, though not of its kind, blocks nobody: unless one that
   * it could use is busy.
   */
  private boolean lacksOnlyAbsentNodes(Entry entry) {
    long[] eligible = entry.demand.eligible();
    Nodes nodes = daemon.nodes;
    long absent = 0;
    int present = 0;
    for (int w = 0; w < open.length; w++) {
      long cleaning = nodes.plannable[w] & ~nodes.startable[w];
      if ((eligible[w] & (cleaning | (open[w] & ~nodes.load.idle()[w]))) != 0) {
        return false;
      }
      absent |= eligible[w] & ~open[w];
      present += Long.bitCount(entry.partition.members[w] & (open[w] | cleaning));
    }
    // It may have just preempted a job, whose nodes will do.
    return absent != 0
        && present >= entry.demand.minNodes()
        && !context.selector().fits(entry.demand, open, nodes.load, daemon.starter.ranking());
  }

  private String unavailable(PartitionState partition) {
    long[] absent = partition.members.clone();
    Bits.removeAll(absent, daemon.nodes.plannable);
    if (!Arrays.equals(absent, lastAbsent)) {
      lastAbsent = absent;
      List<String> names =
          Arrays.stream(Bits.toArray(absent)).mapToObj(context.table()::name).toList();
      lastUnavailable = Reasons.UNAVAILABLE + Hostlist.of(names);
    }
    return lastUnavailable;
  }

  /**
   * Counts the CPUs of a job that there are idle nodes enough for, were it not for the topology.
   */
  private void countStranded(NormalizedRequest demand, long[] usable) {
    if (!context.cluster().topologies().isEmpty() && demand.required() == null) {
      long[] idle = usable.clone();
      Bits.retainAll(idle, demand.eligible());
      Bits.retainAll(idle, daemon.nodes.load.idle());
      boolean enough =
          Bits.count(idle) >= demand.minNodes()
              && daemon.nodes.load.freeCpus(idle) >= demand.minCpus();
      stranded += enough ? demand.minCpus() : 0;
    }
  }

  private void reportStranded() {
    if (stranded != reportedStranded) {
      reportedStranded = stranded;
      context.feed().emit(new Event.Fragmented(context.now(), stranded));
    }
  }

  private boolean mayBlock(Entry entry) {
    boolean young = context.now() - entry.task.status.eligible < minAgeToBlock;
    timeMatters |= young;
    return !young && entry.priority >= minPriorityToBlock;
  }

  private void block(Entry entry) {
    long[] required = entry.demand.required();
    String reservation = entry.task.terms.reservation();
    if (required != null && Bits.count(required) >= entry.demand.minNodes()) {
      Bits.removeAll(open, required);
    } else if (!reservation.isEmpty()) {
      closedReservations.add(reservation);
    } else {
      closedIn[entry.partition.index] = number;
      closedEntries += daemon.queue.sizeIn(entry.partition);
      Bits.removeAll(open, entry.partition.members);
    }
  }

  /** A job in several partitions has the reason of its first entry. */
  private void explain(Entry entry, String reason) {
    if (entry.task.explainedIn != number) {
      entry.task.explainedIn = number;
      Reasons.give(context, entry.task, reason);
      daemon.queue.expectReason(entry.task);
    }
  }
}
