package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jobs that hold CPUs, in the order in which their limits end. */
final class RunningJobs {
  private final Nodes nodes;
  private final @Nullable Task[] byFirstNode;
  private final List<Ledger> ledgers = new ArrayList<>();
  private Holding[] byEnd = new Holding[16];
  private int size;
  private long version;

  /** Keeps count of something that running jobs use, such as licences. */
  interface Ledger {
    void count(Holding holding, int sign);
  }

  RunningJobs(Context context, Nodes nodes) {
    this.nodes = nodes;
    byFirstNode = new Task[context.table().size()];
  }

  void countIn(Ledger ledger) {
    ledgers.add(ledger);
  }

  int size() {
    return size;
  }

  /** The first {@link #size} are the jobs. Valid while {@link #version} stays the same. */
  Holding[] byEnd() {
    return byEnd;
  }

  long version() {
    return version;
  }

  /** A copy, safe to walk while jobs end. */
  List<Holding> list() {
    return List.of(Arrays.copyOf(byEnd, size));
  }

  void add(Task task, PartitionState partition) {
    var holding = new Holding(task, partition);
    if (size == byEnd.length) {
      byEnd = Arrays.copyOf(byEnd, 2 * size);
    }
    int at = position(holding);
    System.arraycopy(byEnd, at, byEnd, at + 1, size++ - at);
    byEnd[at] = holding;
    task.holding = holding;
    int first = holding.allocation.node(0);
    task.nextOnFirstNode = byFirstNode[first];
    byFirstNode[first] = task;
    nodes.load.add(holding.allocation);
    count(holding, 1);
  }

  Holding remove(Task task) {
    Holding holding = requireNonNull(task.holding);
    int at = position(holding);
    System.arraycopy(byEnd, at + 1, byEnd, at, --size - at);
    task.holding = null;
    unlink(task, holding.allocation.node(0));
    nodes.load.remove(holding.allocation);
    count(holding, -1);
    return holding;
  }

  /** The jobs whose script is on that node. */
  List<Task> scriptsOn(int node) {
    List<Task> tasks = new ArrayList<>();
    for (Task task = byFirstNode[node]; task != null; task = task.nextOnFirstNode) {
      tasks.add(0, task);
    }
    return tasks;
  }

  private void count(Holding holding, int sign) {
    version++;
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).count(holding, sign);
    }
  }

  private void unlink(Task task, int node) {
    Task before = requireNonNull(byFirstNode[node]);
    if (before == task) {
      byFirstNode[node] = task.nextOnFirstNode;
    } else {
      while (before.nextOnFirstNode != task) {
        before = requireNonNull(before.nextOnFirstNode);
      }
      before.nextOnFirstNode = task.nextOnFirstNode;
    }
    task.nextOnFirstNode = null;
  }

  private int position(Holding holding) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (byEnd[middle].isBefore(holding)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
