package org.slurmtwin.simulator.controller.state;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Consumer;
import org.slurmtwin.simulator.controller.daemon.StateChanges;

/**
 * The entries of all eligible jobs, in the order in which the schedulers try them. Slurm builds and
 * sorts this list for each pass; here it is kept sorted.
 */
public final class JobQueue {
  /** Hears of each change, after it is made. */
  public interface Listener {
    void inserted(int position, JobQueueEntry entry);

    void removed(int position, JobQueueEntry entry);

    /** Any entry may now be anywhere. */
    void reordered();
  }

  private static final Comparator<JobQueueEntry> ORDER = JobQueueEntry::compare;

  private final StateChanges changes;
  private JobQueueEntry[] entries = new JobQueueEntry[16];
  private int size;
  private final int[] sizeByPartition;
  private Listener[] listeners = {};
  private int components;

  public JobQueue(int partitions, StateChanges changes) {
    this.changes = changes;
    sizeByPartition = new int[partitions];
  }

  public void listen(Listener listener) {
    listeners = Arrays.copyOf(listeners, listeners.length + 1);
    listeners[listeners.length - 1] = listener;
  }

  public int size() {
    return size;
  }

  public int sizeIn(PartitionRecord partition) {
    return sizeByPartition[partition.index];
  }

  /** Whether a component of a heterogeneous job is among the entries. */
  public boolean hasComponents() {
    return components > 0;
  }

  public JobQueueEntry get(int position) {
    return entries[position];
  }

  /** Where the entry is, or would be. */
  public int positionOf(JobQueueEntry entry) {
    int found = Arrays.binarySearch(entries, 0, size, entry, ORDER);
    return found >= 0 ? found : -found - 1;
  }

  /** Adds the job's entries, whose priorities must be set. */
  public void add(JobRecord job) {
    job.queued = true;
    components += job.isComponent() ? 1 : 0;
    for (JobQueueEntry entry : job.entries) {
      entry.joinQueue();
      int position = positionOf(entry);
      if (size == entries.length) {
        entries = Arrays.copyOf(entries, 2 * size);
      }
      System.arraycopy(entries, position, entries, position + 1, size++ - position);
      entries[position] = entry;
      sizeByPartition[entry.partition.index]++;
      for (Listener listener : listeners) {
        listener.inserted(position, entry);
      }
    }
    changes.queueChanged();
  }

  public void remove(JobRecord job) {
    if (!job.queued) {
      return;
    }
    job.queued = false;
    components -= job.isComponent() ? 1 : 0;
    for (JobQueueEntry entry : job.entries) {
      int position = positionOf(entry);
      System.arraycopy(entries, position + 1, entries, position, --size - position);
      sizeByPartition[entry.partition.index]--;
      for (Listener listener : listeners) {
        listener.removed(position, entry);
      }
    }
    changes.queueChanged();
  }

  /** Has {@code update} set each entry's priority, and restores the order. */
  public void reprioritize(Consumer<JobQueueEntry> update) {
    boolean sorted = true;
    for (int i = 0; i < size; i++) {
      update.accept(entries[i]);
      sorted &= i == 0 || JobQueueEntry.compare(entries[i - 1], entries[i]) < 0;
    }
    if (!sorted) {
      Arrays.sort(entries, 0, size, ORDER);
      for (Listener listener : listeners) {
        listener.reordered();
      }
      changes.queueChanged();
    }
  }
}
