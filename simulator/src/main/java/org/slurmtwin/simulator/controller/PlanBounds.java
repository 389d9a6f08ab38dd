package org.slurmtwin.simulator.controller;

/** What entries that are yet to be planned could at most find in the plan, or add to it. */
final class PlanBounds {
  private final Daemon daemon;
  private final Plan plan;
  private final PlanWindow window;
  private final BackfillCaps caps;
  private final Outlook outlook;
  private final long[] unbooked;
  private long endEdgesOn = -1;
  private int endEdges;

  /** The slice in which the last search found enough begins here. */
  private long enoughAt;

  PlanBounds(Daemon daemon, Plan plan, PlanWindow window, BackfillCaps caps, Outlook outlook) {
    this.daemon = daemon;
    this.plan = plan;
    this.window = window;
    this.caps = caps;
    this.outlook = outlook;
    unbooked = new long[daemon.nodes.plannable.length];
  }

  /** Whether so many more bookings are sure to find room in the plan. */
  boolean hasRoomFor(int bookings) {
    // Each adds an edge at its end. It begins at an edge, or at the end of a running job.
    return caps.hasRoomFor(plan, 2 * (bookings - 1))
        || caps.hasRoomFor(plan, bookings - 1 + endEdges());
  }

  /**
   * No job of that length that starts by {@code latest} finds more CPUs than this. The search stops
   * at {@code enough}.
   */
  long mostCpus(long enough, long length, long latest) {
    if (latest >= window.end()) {
      return enough;
    }
    // Most searches succeed, and where the last one did.
    int likely = plan.indexAt(Math.min(enoughAt, latest), 0);
    long most = cpusFrom(likely, length, latest);
    for (int index = 0; most < enough && plan.begin(index) <= latest; index++) {
      most = index == likely ? most : Math.max(most, cpusFrom(index, length, latest));
      enoughAt = most >= enough ? plan.begin(index) : enoughAt;
    }
    return most;
  }

  private long cpusFrom(int index, long length, long latest) {
    plan.unbooked(daemon.nodes.plannable, index, plan.begin(index) + length, unbooked);
    return outlook.cpusAt(Math.min(latest, plan.begin(index + 1) - 1), unbooked);
  }

  /** How many different edges the ends of running jobs can make. */
  private int endEdges() {
    RunningJobs running = daemon.running;
    if (endEdgesOn != running.version()) {
      endEdgesOn = running.version();
      endEdges = 0;
      long nextEdge = Long.MIN_VALUE;
      for (int i = 0; i < running.size(); i++) {
        if (running.byEnd()[i].end >= nextEdge) {
          nextEdge = window.roundDown(running.byEnd()[i].end) + window.resolution;
          endEdges++;
        }
      }
    }
    return endEdges;
  }
}
