package org.slurmtwin.study.report;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.slurmtwin.simulator.tally.WaitCounter;

/** Adds up the time that jobs spend under each pending reason. It holds only jobs that wait. */
final class WaitReasons {
  static final String BOOTING = "Nodes booting";

  private static final String NONE = "None";
  private static final String SUSPENDED = "Suspended";

  private static final class Waiting {
    long[] account = new long[1];
    long since;
    int tasks = 1;
    boolean requeued;
  }

  private final Map<String, long[]> accounts = new HashMap<>();
  private final Map<String, Waiting> jobs = new HashMap<>();

  /** The waiting tasks of an array have one reason, under the array's name. */
  private final Map<String, Waiting> arrays = new HashMap<>();

  void arraySubmitted(String name, int tasks, long now) {
    var array = new Waiting();
    array.tasks = tasks;
    array.since = now;
    arrays.put(name, array);
  }

  void waits(String name, String reason, long now) {
    Waiting waiting = arrays.isEmpty() ? null : arrays.get(name);
    waiting = waiting != null ? waiting : jobs.get(name);
    if (waiting == null) {
      leaveArray(name, now);
      waiting = new Waiting();
      jobs.put(name, waiting);
    }
    settle(waiting, now);
    boolean delayed = waiting.requeued && reason.equals("BeginTime");
    waiting.account = account(delayed ? "Requeue delay" : reason);
  }

  void suspended(String name, long now) {
    var waiting = new Waiting();
    waiting.since = now;
    waiting.account = account(SUSPENDED);
    jobs.put(name, waiting);
  }

  /** For a run that ends, which is among the waiting jobs only if it is suspended. */
  void endsWhileSuspended(String name, long now) {
    Waiting waiting = accounts.containsKey(SUSPENDED) ? jobs.remove(name) : null;
    if (waiting != null) {
      settle(waiting, now);
    }
  }

  void stopsWaiting(String name, long now) {
    Waiting waiting = jobs.isEmpty() ? null : jobs.remove(name);
    if (waiting != null) {
      settle(waiting, now);
    } else {
      leaveArray(name, now);
    }
  }

  /** A task that is requeued is not among its array's waiting ones. */
  void requeued(String name, long now) {
    var waiting = new Waiting();
    waiting.requeued = true;
    waiting.since = now;
    jobs.put(name, waiting);
  }

  private void leaveArray(String task, long now) {
    if (!arrays.isEmpty()) {
      String name = task.substring(0, Math.max(0, task.lastIndexOf('_')));
      Waiting array = arrays.get(name);
      if (array != null) {
        settle(array, now);
        if (--array.tasks == 0) {
          arrays.remove(name);
        }
      }
    }
  }

  private static void settle(Waiting waiting, long now) {
    waiting.account[0] += (Math.max(0, now) - Math.max(0, waiting.since)) * waiting.tasks;
    waiting.since = now;
  }

  private long[] account(String reason) {
    long[] account = accounts.get(reason);
    if (account == null) {
      // What follows the comma names nodes, which would make reasons without number.
      int comma = reason.indexOf(',');
      if (comma > 0) {
        return account(reason.substring(0, comma));
      }
      account = new long[1];
      accounts.put(reason, account);
    }
    return account;
  }

  /** Returns the seconds under each reason; what is left of {@code total} had none. */
  Map<String, Double> seconds(double total) {
    Map<String, Double> seconds = new TreeMap<>();
    double left = total;
    for (Map.Entry<String, long[]> account : accounts.entrySet()) {
      String reason = account.getKey();
      if (!reason.equals(NONE)
          && !WaitCounter.NOT_ELIGIBLE.contains(reason)
          && account.getValue()[0] > 0) {
        seconds.put(reason, (double) account.getValue()[0]);
        left -= (double) account.getValue()[0];
      }
    }
    if (left > 0) {
      seconds.put("None given", left);
    }
    return seconds;
  }
}
