package org.slurmtwin.simulator.controller.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
  private final ArrayList<JobQueueEntry> entries = new ArrayList<>();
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
    return entries.size();
  }

  public int sizeIn(PartitionRecord partition) {
    return sizeByPartition[partition.index];
  }

  /** Whether a component of a heterogeneous job is among the entries. */
  public boolean hasComponents() {
    return components > 0;
  }

  public JobQueueEntry get(int position) {
    return entries.get(position);
  }

  /** Where the entry is, or would be. */
  public int positionOf(JobQueueEntry entry) {
    int found = Collections.binarySearch(entries, entry, ORDER);
    return found >= 0 ? found : -found - 1;
  }

  /** Adds the job's entries, whose priorities must be set. */
  public void add(JobRecord job) {
    job.queued = true;
    components += job.isComponent() ? 1 : 0;
    for (JobQueueEntry entry : job.entries) {
      entry.joinQueue();
      int position = positionOf(entry);
      entries.add(position, entry);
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
      entries.remove(position);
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
    for (int i = 0; i < entries.size(); i++) {
      update.accept(entries.get(i));
      sorted &= i == 0 || JobQueueEntry.compare(entries.get(i - 1), entries.get(i)) < 0;
    }
    if (!sorted) {
      entries.sort(ORDER);
      for (Listener listener : listeners) {
        listener.reordered();
      }
      changes.queueChanged();
    }
  }
}
