package org.slurmtwin.simulator.controller.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.ArraySpec;

/** The tasks of one {@code --array}. Each gets a record of its own only when it needs one. */
public final class JobArray {
  final int[] indexes;

  /** The root, which stands for all waiting tasks and ends as the last; then those split off. */
  public final List<JobRecord> tasks = new ArrayList<>();

  /** The tasks that were split off before their turn, as for {@code aftercorr}, and are pending. */
  public final List<JobRecord> waitingAlone = new ArrayList<>();

  /** How many hold nodes or are completing. */
  public int active;

  /** How many may run at once; 0 for any number. */
  private int throttle;

  public JobArray(ArraySpec spec) {
    indexes = spec.indexes();
    throttle = spec.throttle();
  }

  public JobRecord root() {
    return tasks.get(0);
  }

  /** So many of its indexes, from that position on. */
  public int[] indexes(int position, int count) {
    return Arrays.copyOfRange(indexes, position, position + count);
  }

  public int throttle() {
    return throttle;
  }

  public void setThrottle(int most) {
    throttle = most;
  }

  public boolean isThrottled() {
    return throttle > 0;
  }

  /** How many more may start now. */
  public int room() {
    return throttle == 0 ? Integer.MAX_VALUE : throttle - active;
  }

  /** The record that stands for that index; null if the array has no such task. */
  public @Nullable JobRecord task(int index) {
    int position = Arrays.binarySearch(indexes, index);
    if (position < 0) {
      return null;
    }
    return position >= root().status.nextIndex ? root() : tasks.get(position + 1);
  }
}
