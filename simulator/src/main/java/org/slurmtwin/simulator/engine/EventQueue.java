package org.slurmtwin.simulator.engine;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The clock, and a heap of timers ordered by second, phase and the order in which they were set.
 */
@SuppressWarnings("EnumOrdinal") // phases are declared in their order
public final class EventQueue {
  /** Later than any run, yet safe to add to. */
  public static final long NEVER = 1L << 56;

  private static final int PHASE_BITS = 4;
  private static final int END_OF_SECOND = (1 << PHASE_BITS) - 1;

  private Timer[] heap = new Timer[64];

  /** Each timer's moment again, so that most comparisons touch no timer. */
  private long[] moments = new long[64];

  /**
   * Before all in the heap, if there is one. Most timers are set to fire next, and never go there.
   */
  private @Nullable Timer soonest;

  private int size;
  private int keepingAlive;
  private long moment = -1;
  private long serial;

  public long now() {
    return Math.max(0, secondOf(moment));
  }

  /** The first second in which the phase has not yet begun. */
  public long next(Phase phase) {
    return secondOf(moment) + (phase.ordinal() > (moment & END_OF_SECOND) ? 0 : 1);
  }

  /** The first of {@code origin + k * period} that is {@code from} or later. */
  public static long onGrid(long from, long origin, long period) {
    return from >= NEVER ? NEVER : from + floorMod(origin - from, period);
  }

  /** As {@link Math#floorMod}. Times mostly fit an int, which divides several times faster. */
  public static long floorMod(long time, long period) {
    return time == (int) time && period == (int) period
        ? Math.floorMod((int) time, (int) period)
        : Math.floorMod(time, period);
  }

  /** A timer for work: the run is not over while it is set. */
  public Timer timer(Phase phase, Runnable action) {
    return new Timer(this, phase, true, action);
  }

  /** A timer for a routine that would go on for ever, such as pings. */
  public Timer routine(Phase phase, Runnable action) {
    return new Timer(this, phase, false, action);
  }

  public void at(long second, Phase phase, Runnable action) {
    timer(phase, action).at(second);
  }

  /** Whether anything but routines is left. */
  public boolean hasWork() {
    return keepingAlive > 0;
  }

  /** The second of the next timer, or {@link #NEVER}. */
  public long nextSecond() {
    return soonest != null ? secondOf(soonest.moment) : size == 0 ? NEVER : secondOf(moments[0]);
  }

  /** Runs the next timer; there must be one. Between two steps, a run can be stopped safely. */
  public void step() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the simulation was interrupted");
    }
    Timer timer = soonest != null ? soonest : heap[0];
    remove(timer);
    moment = timer.moment;
    timer.action.run();
  }

  /** Runs every timer up to the end of that second. */
  public void advanceTo(long second) {
    while (nextSecond() <= second) {
      step();
    }
    moment = Math.max(moment, second << PHASE_BITS | END_OF_SECOND);
  }

  /** Runs every timer before that second, and stops at the instant at which it begins. */
  public void advanceToStartOf(long second) {
    advanceTo(second - 1);
    moment = Math.max(moment, second << PHASE_BITS);
  }

  static long secondOf(long moment) {
    return moment >> PHASE_BITS;
  }

  void place(Timer timer, long second) {
    if (timer.isSet()) {
      remove(timer);
    }
    timer.moment = Math.max(moment, Math.max(0, second) << PHASE_BITS | timer.phase.ordinal());
    timer.serial = serial++;
    keepingAlive += timer.keepsRunAlive ? 1 : 0;
    Timer later = timer;
    if (soonest != null ? timer.moment < soonest.moment : size == 0 || timer.moment < moments[0]) {
      later = soonest;
      soonest = timer;
      timer.position = 0;
    }
    if (later != null) {
      if (size == heap.length) {
        heap = Arrays.copyOf(heap, 2 * size);
        moments = Arrays.copyOf(moments, 2 * size);
      }
      settle(later, size++);
    }
  }

  void remove(Timer timer) {
    int hole = timer.position;
    timer.position = -1;
    keepingAlive -= timer.keepsRunAlive ? 1 : 0;
    if (timer == soonest) {
      soonest = null;
    } else if (hole < --size) {
      settle(heap[size], hole);
    }
  }

  /**
   * Written out in full: the JVM's quick compiler inlines little, and this runs for every event.
   */
  private void settle(Timer timer, int from) {
    Timer[] timers = heap;
    long[] keys = moments;
    long key = timer.moment;
    int at = from;
    while (at > 0) {
      int parent = (at - 1) >> 1;
      if (keys[parent] < key || (keys[parent] == key && timers[parent].serial < timer.serial)) {
        break;
      }
      keys[at] = keys[parent];
      timers[at] = timers[parent];
      timers[at].position = at;
      at = parent;
    }
    for (int child = 2 * at + 1; at >= from && child < size; child = 2 * at + 1) {
      int right = child + 1;
      if (right < size
          && (keys[right] < keys[child]
              || (keys[right] == keys[child] && timers[right].serial < timers[child].serial))) {
        child = right;
      }
      if (keys[child] > key || (keys[child] == key && timers[child].serial > timer.serial)) {
        break;
      }
      keys[at] = keys[child];
      timers[at] = timers[child];
      timers[at].position = at;
      at = child;
    }
    keys[at] = key;
    timers[at] = timer;
    timer.position = at;
  }
}
