package org.slurmtwin.model.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a user probably meant. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 100;

  private Spelling() {}

  /** Returns the nearest known word, if it is near enough to be a slip. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    return nearest(word, known, 1).stream()
        .filter(best -> distance(word, best) <= Math.max(2, word.length() / 3))
        .findFirst();
  }

  /** Returns the {@code count} nearest known words, nearest first. */
  public static List<String> nearest(String word, Collection<String> known, int count) {
    record Scored(int distance, String word) {}
    return known.stream()
        .map(other -> new Scored(distance(word, other), other))
        .sorted(Comparator.comparingInt(Scored::distance).thenComparing(Scored::word))
        .limit(count)
        .map(Scored::word)
        .toList();
  }

  private static int distance(String first, String second) {
    String a = comparable(first);
    String b = comparable(second);
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }

  private static String comparable(String word) {
    return word.substring(0, Math.min(word.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
  }
}
