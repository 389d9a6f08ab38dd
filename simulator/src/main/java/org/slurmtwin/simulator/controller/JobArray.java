package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.ArraySpec;

/** The tasks of one {@code --array}. Each gets a record of its own only when it starts. */
final class JobArray {
  final int[] indexes;

  /** How many may run at once; 0 for any number. */
  final int throttle;

  /** The root, which stands for all waiting tasks and ends as the last; then those split off. */
  final List<Task> tasks = new ArrayList<>();

  int active;

  JobArray(ArraySpec spec) {
    indexes = spec.indexes();
    throttle = spec.throttle();
  }

  Task root() {
    return tasks.get(0);
  }

  /** How many more may start now. */
  int room() {
    return throttle == 0 ? Integer.MAX_VALUE : throttle - active;
  }

  /** The record that stands for that index; null if the array has no such task. */
  @Nullable Task task(int index) {
    int position = Arrays.binarySearch(indexes, index);
    if (position < 0) {
      return null;
    }
    return position >= root().status.nextIndex ? root() : tasks.get(position + 1);
  }
}
