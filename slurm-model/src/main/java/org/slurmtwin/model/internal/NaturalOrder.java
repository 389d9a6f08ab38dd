package org.slurmtwin.model.internal;

import java.util.Comparator;

/** Slurm's order of names: n9 before n10, and digits with a leading zero compared as text. */
public enum NaturalOrder implements Comparator<String> {
  INSTANCE;

  @Override
  public int compare(String a, String b) {
    for (int i = startOfDifference(a, b); i < a.length() && i < b.length(); i++) {
      char x = a.charAt(i);
      char y = b.charAt(i);
      if (isDigit(x) && isDigit(y)) {
        int endA = endOfDigits(a, i);
        int endB = endOfDigits(b, i);
        boolean asText = x == '0' || y == '0';
        if (!asText && endA != endB) {
          return endA - endB;
        }
        for (; i < endA && i < endB; i++) {
          if (a.charAt(i) != b.charAt(i)) {
            return a.charAt(i) - b.charAt(i);
          }
        }
        if (endA != endB) {
          return endA - endB;
        }
        i--;
      } else if (x != y) {
        return x - y;
      }
    }
    return a.length() - b.length();
  }

  /** Skips what both names begin with, except the digits that lead up to their difference. */
  private static int startOfDifference(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int start = 0;
    while (start < shorter && a.charAt(start) == b.charAt(start)) {
      start++;
    }
    while (start > 0 && isDigit(a.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  private static int endOfDigits(String text, int from) {
    int end = from;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
