package org.slurmtwin.simulator.controller.shortcut;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.backfill.WillRunQuery;
import org.slurmtwin.simulator.controller.backfill.WillRunTest;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.request.NodeMinimum;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Skips a will-run test that an earlier one of the same cycle shows must fail.
 *
 * <p>Within a cycle, reservations are only added and jobs only start. So a test on the same usable
 * nodes, from the same edge, for a job that is no shorter and with a next try that is no later,
 * finds no more CPUs, and no more nodes with free GRES, than the earlier one did. It fails if those
 * are too few. It also fails if it is for the same request, and too few nodes had room for that. A
 * failure for any other cause says nothing: some jobs fit on fewer nodes where they did not on
 * more.
 */
public final class FailedTestCache implements NodeSpace.Listener, RunningJobs.Listener {
  private static final int NODE_SETS_KEPT = 64;
  private static final int FAILURES_KEPT = 4;

  /** An entry whose usable nodes change with each try would push out the sets that recur. */
  private static final int NODE_SETS_AN_ENTRY = 4;

  /** The tests that began at one edge and failed. */
  private static final class Failures {
    long generation = -1;
    int size;
    int oldest;
    final long[] limit = new long[FAILURES_KEPT];
    final long[] nextTry = new long[FAILURES_KEPT];
    final long[] mostCpus = new long[FAILURES_KEPT];

    /** Set where too few nodes had the GRES of this minimum, namely so many. */
    final @Nullable NodeMinimum[] gres = new NodeMinimum[FAILURES_KEPT];

    final int[] mostWithGres = new int[FAILURES_KEPT];

    /** Set where a job found CPUs enough, but too few nodes with room. */
    final @Nullable NormalizedRequest[] request = new NormalizedRequest[FAILURES_KEPT];
  }

  /** One set of usable nodes, and its failures by {@code TimeSlot.id}. */
  private static final class UsableNodes {
    long[] nodes = {};
    int hash;
    @Nullable Failures[] bySlot = {};
  }

  private final DaemonClock clock;
  private final SchedulingRules rules;
  private final NodeSpace space;
  private final List<UsableNodes> known = new ArrayList<>();
  private UsableNodes current = new UsableNodes();
  private long currentVersion = -1;
  private int nextToReplace;

  /** Failures of an earlier generation no longer count. */
  private long generation;

  private @Nullable JobQueueEntry lastEntry;
  private boolean lastEntryIsOrdinary;
  private int nodeSetsLeft;

  public FailedTestCache(DaemonClock clock, SchedulingRules rules, NodeSpace space) {
    this.clock = clock;
    this.rules = rules;
    this.space = space;
  }

  public WillRunTest guarding(WillRunTest test) {
    return query -> {
      Failures failures = failuresFor(query);
      if (failures != null && mustFail(failures, query)) {
        return EventQueue.NEVER;
      }
      long start = test.test(query);
      if (failures != null && start == EventQueue.NEVER) {
        note(failures, query);
      }
      return start;
    };
  }

  @Override
  public void cleared() {
    generation++;
    lastEntry = null;
  }

  @Override
  public void reserved(SparseNodeSet nodes, long from) {}

  /** A preemption frees nodes in the middle of a cycle. */
  @Override
  public void count(RunningJob job, int sign) {
    generation += sign < 0 ? 1 : 0;
    lastEntry = null;
  }

  /** Null if the test does not begin at an edge, or the entry may find more than others do. */
  private @Nullable Failures failuresFor(WillRunQuery query) {
    if (query.entry() != lastEntry) {
      lastEntry = query.entry();
      nodeSetsLeft = NODE_SETS_AN_ENTRY;
      lastEntryIsOrdinary = rules.onlyRestricts(lastEntry) && lastEntry.unshared == null;
    }
    int slot = query.slot();
    if (!lastEntryIsOrdinary
        || slot >= space.size()
        || query.from() != Math.max(clock.now(), space.begin(slot))) {
      return null;
    }
    if (query.usableVersion() != currentVersion) {
      if (--nodeSetsLeft < 0) {
        return null;
      }
      current = find(query.usable());
    }
    currentVersion = query.usableVersion();
    int id = space.slot(slot).id();
    if (id >= current.bySlot.length) {
      current.bySlot = Arrays.copyOf(current.bySlot, 2 * id + 2);
    }
    Failures failures = current.bySlot[id];
    if (failures == null) {
      failures = new Failures();
      current.bySlot[id] = failures;
    }
    if (failures.generation != generation) {
      failures.generation = generation;
      failures.size = 0;
    }
    return failures;
  }

  private UsableNodes find(long[] nodes) {
    int hash = Arrays.hashCode(nodes);
    for (UsableNodes one : known) {
      if (one.hash == hash && Arrays.equals(nodes, one.nodes)) {
        return one;
      }
    }
    var added = new UsableNodes();
    added.nodes = nodes.clone();
    added.hash = hash;
    if (known.size() < NODE_SETS_KEPT) {
      known.add(added);
    } else {
      known.set(nextToReplace, added);
      nextToReplace = (nextToReplace + 1) % NODE_SETS_KEPT;
    }
    return added;
  }

  private static boolean mustFail(Failures failures, WillRunQuery query) {
    JobQueueEntry entry = query.entry();
    for (int at = 0; at < failures.size; at++) {
      if (entry.shortestLimit >= failures.limit[at]
          && query.nextTry() <= failures.nextTry[at]
          && (entry.request.minCpus() > failures.mostCpus[at]
              || entry.request == failures.request[at]
              || lacksGres(entry.request, failures, at))) {
        return true;
      }
    }
    return false;
  }

  private static boolean lacksGres(NormalizedRequest request, Failures failures, int at) {
    NodeMinimum gres = failures.gres[at];
    return gres != null
        && request.minNodes() > failures.mostWithGres[at]
        && request.minimum.hasGresOf(gres);
  }

  private static void note(Failures failures, WillRunQuery query) {
    JobQueueEntry entry = query.entry();
    boolean hadCpus = query.mostCpus() >= entry.request.minCpus();
    NormalizedRequest request = hadCpus && query.lackedRoom() ? entry.request : null;
    int at = 0;
    while (at < failures.size
        && (failures.limit[at] != entry.shortestLimit || failures.request[at] != request)) {
      at++;
    }
    if (at == FAILURES_KEPT) {
      at = failures.oldest;
      failures.oldest = (at + 1) % FAILURES_KEPT;
    }
    failures.size = Math.max(failures.size, at + 1);
    failures.limit[at] = entry.shortestLimit;
    failures.nextTry[at] = query.nextTry();
    failures.mostCpus[at] = query.mostCpus();
    failures.request[at] = request;
    failures.gres[at] = query.mostWithGres() < Integer.MAX_VALUE ? entry.request.minimum : null;
    failures.mostWithGres[at] = query.mostWithGres();
  }
}
