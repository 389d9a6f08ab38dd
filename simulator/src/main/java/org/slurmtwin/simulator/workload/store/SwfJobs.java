package org.slurmtwin.simulator.workload.store;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;

/** The jobs of an SWF trace, packed into about 20 bytes each. */
public final class SwfJobs {
  /** SWF's status, plus one. */
  private static final String[] STATES = {"", "FAILED", "COMPLETED", "", "", "", "CANCELLED"};

  private static final int SLOTS = 1 << 16;
  private static final int KEPT_USERS = 1 << 14;

  private final SortedRows rows = new SortedRows(SortedRows.DEFAULT_MEMORY);
  private final ByteRow row = new ByteRow(new byte[128]);
  private final RequestInterner interner = new RequestInterner();
  private final @Nullable String[] users = new String[KEPT_USERS];

  // A hash table of requests by size and limit. Once it is half full, others go into their rows.
  private final long[] keys = new long[SLOTS];
  private final JobRequest[] requests = new JobRequest[SLOTS];
  private int used;

  /** The wait and the user are negative if unknown. */
  public void add(
      long number,
      long submit,
      long wait,
      long runtime,
      int size,
      int limit,
      long status,
      long user) {
    row.position = 0;
    row.put(wait);
    row.put(runtime);
    row.put(status < 0 || status >= STATES.length - 1 ? 0 : status + 1);
    row.put(user);
    int slot = slot(size, limit);
    row.put(slot);
    if (slot < 0) {
      row.put(size);
      row.put(limit);
    }
    if (user >= 0 && user < KEPT_USERS && users[(int) user] == null) {
      users[(int) user] = userName(user);
    }
    rows.add(submit, number, row);
  }

  private int slot(int size, int limit) {
    long key = (long) size << 32 | limit;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 48);
    while (keys[slot] != key && keys[slot] != 0) {
      slot = (slot + 1) % SLOTS;
    }
    if (keys[slot] == 0) {
      if (used == SLOTS / 2) {
        return -1;
      }
      used++;
      keys[slot] = key;
      requests[slot] = interner.ofTasks(size, limit);
    }
    return slot;
  }

  /** Ends the adding and returns the number of jobs. */
  public long finish() {
    rows.finish();
    return rows.size();
  }

  private static String userName(long user) {
    return user < 0 ? Job.DEFAULT_USER : "u".concat(Long.toString(user));
  }

  /** Begins a new pass. */
  public JobCursor open() {
    return new Pass();
  }

  private final class Pass implements JobCursor {
    private final SortedRows.Cursor cursor = rows.new Cursor();
    private final RequestInterner overflow = interner.copy();

    @Override
    public @Nullable Job next() {
      ByteRow packed = cursor.next();
      if (packed == null) {
        return null;
      }
      long submit = cursor.time();
      long wait = packed.number();
      long runtime = packed.number();
      String state = STATES[(int) packed.number()];
      long user = packed.number();
      int slot = (int) packed.number();
      JobRequest request =
          slot >= 0
              ? requests[slot]
              : overflow.share(overflow.ofTasks((int) packed.number(), packed.number()));
      String kept = user >= 0 && user < KEPT_USERS ? users[(int) user] : null;
      return new Job(
          Long.toString(cursor.tie()),
          submit,
          runtime,
          kept != null ? kept : userName(user),
          request,
          0,
          wait < 0
              ? null
              : new Job.History(submit, submit + wait, submit + wait + runtime, state, ""));
    }
  }
}
