package org.slurmtwin.emulator.control;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.slurmtwin.emulator.command.Call;

/** The calls of Slurm's commands, in the order in which they began. */
public final class CallLog {
  /** The oldest are dropped beyond this many. */
  private static final int MOST_CALLS = 100_000;

  /** One call. */
  public static final class Entry {
    private final long time;
    private final List<String> words;
    private OptionalInt status = OptionalInt.empty();

    private Entry(long time, List<String> words) {
      this.time = time;
      this.words = words;
    }

    /** In Unix time, by the cluster's clock. */
    public long time() {
      return time;
    }

    public List<String> words() {
      return words;
    }

    /** Empty while it has not returned. */
    public OptionalInt status() {
      return status;
    }

    public void returned(int exitStatus) {
      status = OptionalInt.of(exitStatus);
    }
  }

  private final Deque<Entry> entries = new ArrayDeque<>();

  public Entry add(long time, Call call) {
    var entry =
        new Entry(
            time, Stream.concat(Stream.of(call.command()), call.arguments().stream()).toList());
    if (!call.command().equals(ControlCommand.NAME)) {
      entries.add(entry);
    }
    if (entries.size() > MOST_CALLS) {
      entries.remove();
    }
    return entry;
  }

  public List<Entry> entries() {
    return List.copyOf(entries);
  }
}
