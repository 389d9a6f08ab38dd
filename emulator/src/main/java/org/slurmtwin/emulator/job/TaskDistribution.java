package org.slurmtwin.emulator.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How many tasks each node gets, and which ranks. */
final class TaskDistribution {
  private TaskDistribution() {}

  /** Deals tasks to the nodes in turn while they have room, and then to all again. */
  static int[] counts(int tasks, int[] room, int atATime) {
    int[] counts = new int[room.length];
    int left = tasks;
    int free = Arrays.stream(room).sum();
    while (left > 0) {
      for (int k = 0; k < room.length && left > 0; k++) {
        int more = Math.min(left, free > 0 ? Math.min(atATime, room[k] - counts[k]) : 1);
        counts[k] += more;
        left -= more;
        free -= more;
      }
    }
    return counts;
  }

  /** Each node in turn gets so many consecutive ranks: all that it can for block, 1 for cyclic. */
  static List<List<Integer>> ranks(int[] counts, int atATime) {
    List<List<Integer>> ranks =
        IntStream.range(0, counts.length).<List<Integer>>mapToObj(k -> new ArrayList<>()).toList();
    int tasks = Arrays.stream(counts).sum();
    for (int rank = 0, k = 0; rank < tasks; k = (k + 1) % counts.length) {
      for (int i = 0; i < atATime && ranks.get(k).size() < counts[k]; i++) {
        ranks.get(k).add(rank++);
      }
    }
    return ranks;
  }

  /** Such as {@code 4(x2),1}. */
  static String folded(int[] counts) {
    List<String> runs = new ArrayList<>();
    for (int from = 0, to = 0; from < counts.length; from = to) {
      while (to < counts.length && counts[to] == counts[from]) {
        to++;
      }
      runs.add(counts[from] + (to - from > 1 ? "(x" + (to - from) + ")" : ""));
    }
    return String.join(",", runs);
  }
}
