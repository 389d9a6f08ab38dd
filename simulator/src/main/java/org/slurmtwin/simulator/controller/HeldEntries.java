package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;

/**
 * Lets a pass step over the entries that a limit or licence still holds for the reason that they
 * have. One user can queue thousands, and one look settles all that are alike.
 */
final class HeldEntries {
  /** All that decides whether an entry is held, and whether the main scheduler gets to it. */
  private record Likeness(
      PartitionState partition,
      String reservation,
      @Nullable Licenses licenses,
      @Nullable Standing standing,
      @Nullable Map<String, Long> expected,
      long limit,
      String reason) {}

  /** Stands for the entries of one likeness. */
  static final class Kind {
    private long heldInWalk;
  }

  private final Daemon daemon;
  private final Map<Likeness, Kind> kinds = new HashMap<>();

  /** Beside the queue, since a walk of the entries themselves would be ten times as slow. */
  private @Nullable Kind[] kindAt = {};

  /** No entry from here on has a kind. */
  private int end;

  private long walk;

  HeldEntries(Daemon daemon) {
    this.daemon = daemon;
  }

  void inserted(int position) {
    if (position < end) {
      makeRoom(end + 1);
      System.arraycopy(kindAt, position, kindAt, position + 1, end++ - position);
      kindAt[position] = null;
    }
  }

  void removed(int position, Entry entry) {
    entry.heldAs = null;
    if (position < end) {
      System.arraycopy(kindAt, position + 1, kindAt, position, --end - position);
      kindAt[end] = null;
    }
  }

  void reordered() {
    for (int position = 0, size = end > 0 ? daemon.queue.size() : 0; position < size; position++) {
      file(position, daemon.queue.get(position).heldAs);
    }
  }

  /**
   * Returns the first position before {@code to} that a pass has to visit, or {@code to}. A pass
   * must ask this before each visit, since that may change the entry's reason.
   *
   * @param skipped is given at least one entry of each kind that is stepped over
   */
  int skip(int from, int to, Consumer<Entry> skipped) {
    walk++;
    int position = from;
    for (; position < to; position++) {
      Kind kind = position < end ? kindAt[position] : null;
      if (kind == null || kind.heldInWalk != walk) {
        Entry entry = daemon.queue.get(position);
        String reason = daemon.starter.holds(entry);
        if (reason == null || !reason.equals(entry.task.reason) || !standsAlone(entry)) {
          break;
        }
        kind = kind != null ? kind : kindOf(entry);
        kind.heldInWalk = walk;
        file(position, kind);
        skipped.accept(entry);
      }
    }
    if (position < end) {
      file(position, null);
    }
    return position;
  }

  private static boolean standsAlone(Entry entry) {
    return entry.task.array == null && entry.task.entries.length == 1;
  }

  private Kind kindOf(Entry entry) {
    if (kinds.size() > 2 * daemon.queue.size()) {
      kinds.clear();
    }
    Terms terms = entry.task.terms;
    boolean limited = entry.standing != null && entry.standing.hasLimits();
    var likeness =
        new Likeness(
            entry.partition,
            terms.reservation(),
            terms.licenses(),
            limited ? entry.standing : null,
            limited ? daemon.accounting.tres.expected(entry) : null,
            limited ? entry.shortestLimit() : 0,
            entry.task.reason);
    return kinds.computeIfAbsent(likeness, unused -> new Kind());
  }

  private void file(int position, @Nullable Kind kind) {
    makeRoom(position + 1);
    end = Math.max(end, position + 1);
    kindAt[position] = kind;
    daemon.queue.get(position).heldAs = kind;
  }

  private void makeRoom(int size) {
    if (size > kindAt.length) {
      kindAt = Arrays.copyOf(kindAt, 2 * size);
    }
  }
}
