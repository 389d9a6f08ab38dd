package org.slurmtwin.simulator.controller.power;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.slurmtwin.simulator.engine.EventQueue;

/** Finds the nodes that are due by the {@link PowerSchedule}. */
public interface DueNodes {
  /** No node is due before this second. */
  long nextDue();

  /**
   * Calls {@code act} with each node that is due, in order; it returns false if the node has to
   * wait for a token of ResumeRate or SuspendRate.
   *
   * @param paidFor nodes that have their token already
   */
  void forEachDue(long now, long[] paidFor, IntPredicate act);

  /** When the node is due may have changed. */
  default void changed(int node) {}

  /** Whether the scans at which no node is due may be left out. */
  default boolean skipsQuietScans() {
    return false;
  }

  /** Looks at every node in every scan, as Slurm does. */
  static DueNodes byLookingAtAll(PowerSchedule schedule, int nodes) {
    return new DueNodes() {
      @Override
      public long nextDue() {
        return IntStream.range(0, nodes).mapToLong(schedule::dueAt).min().orElse(EventQueue.NEVER);
      }

      @Override
      public void forEachDue(long now, long[] paidFor, IntPredicate act) {
        for (int node = 0; node < nodes; node++) {
          if (schedule.dueAt(node) <= now) {
            var unused = act.test(node);
          }
        }
      }
    };
  }
}
