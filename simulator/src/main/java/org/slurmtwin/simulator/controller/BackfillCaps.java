package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.engine.Agenda;

/** The SchedulerParameters that bound how much of the queue one backfill pass looks at. */
final class BackfillCaps {
  private record Cap(long most, Function<Entry, Object> key, Map<Object, Integer> seen) {}

  private final List<Cap> caps = new ArrayList<>();
  private final long maxTested;
  private final long maxStarts;
  private final long maxSlices;
  private final long bookingsPerPartition;
  private final long minAge;
  private final long minPriority;
  private final boolean onePerJob;
  private final int[] bookings;
  private final Set<Task> bookedJobs = new HashSet<>();

  /** The user last found at bf_max_job_user: one user's jobs tend to stand together. */
  private @Nullable String spentUser;

  private int tested;
  private int starts;

  BackfillCaps(Settings options, int partitions) {
    addCap(
        options.number("bf_max_job_user_part", 0),
        entry -> List.of(entry.task.job.user(), entry.partition.index));
    addCap(options.number("bf_max_job_part", 0), entry -> entry.partition.index);
    addCap(
        options.number("bf_max_job_assoc", 0),
        entry ->
            List.of(
                entry.task.job.user(), entry.task.status.request.options().text("account", "")));
    addCap(
        options.has("bf_max_job_assoc") ? 0 : options.number("bf_max_job_user", 0),
        entry -> entry.task.job.user());
    maxTested = Math.max(1, options.number("bf_max_job_test", 500));
    maxStarts = options.number("bf_max_job_start", 0);
    maxSlices = Math.max(2, options.number("bf_node_space_size", maxTested));
    bookingsPerPartition = options.number("bf_job_part_count_reserve", 0);
    minAge = options.number("bf_min_age_reserve", 0);
    minPriority = options.number("bf_min_prio_reserve", 0);
    onePerJob = options.has("bf_one_resv_per_job");
    bookings = new int[partitions];
  }

  private void addCap(long most, Function<Entry, Object> key) {
    if (most > 0) {
      caps.add(new Cap(most, key, new HashMap<>()));
    }
  }

  void reset() {
    caps.forEach(cap -> cap.seen.clear());
    Arrays.fill(bookings, 0);
    bookedJobs.clear();
    spentUser = null;
    tested = 0;
    starts = 0;
  }

  /** Whether a cap on its user or partition has been reached. */
  boolean shutOut(Entry entry) {
    if (spentUser != null && spentUser.equals(entry.task.job.user())) {
      return true;
    }
    for (int i = 0; i < caps.size(); i++) {
      Cap cap = caps.get(i);
      Object key = cap.key.apply(entry);
      if (cap.seen.getOrDefault(key, 0) >= cap.most) {
        spentUser = key instanceof String user ? user : spentUser;
        return true;
      }
    }
    return false;
  }

  void lookedAt(Entry entry) {
    for (int i = 0; i < caps.size(); i++) {
      caps.get(i).seen.merge(caps.get(i).key.apply(entry), 1, Integer::sum);
    }
  }

  /** The second from which the entry may book nodes, and not only start at once. */
  long mayBookFrom(Entry entry) {
    boolean barred =
        entry.priority < minPriority
            || (entry.standing != null && entry.standing.qos.flags().contains(Qos.Flag.NO_RESERVE))
            || (bookingsPerPartition > 0 && bookings[entry.partition.index] >= bookingsPerPartition)
            || (onePerJob && bookedJobs.contains(entry.task));
    return barred ? Agenda.NEVER : minAge == 0 ? 0 : entry.task.status.eligible + minAge;
  }

  boolean hasRoomFor(Plan plan) {
    return plan.size() < maxSlices;
  }

  /** Whether it would still have room with so many more edges. */
  boolean hasRoomFor(Plan plan, int edges) {
    return (long) plan.size() + edges < maxSlices;
  }

  long testsLeft() {
    return maxTested - tested;
  }

  void tested() {
    tested++;
  }

  void started() {
    starts++;
  }

  void booked(Entry entry) {
    bookings[entry.partition.index]++;
    if (onePerJob) {
      bookedJobs.add(entry.task);
    }
  }

  boolean passIsOver() {
    return tested >= maxTested || (maxStarts > 0 && starts >= maxStarts);
  }
}
