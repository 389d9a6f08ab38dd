package org.slurmtwin.model;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.model.internal.NaturalOrder;

/** Reads Slurm's notation for hosts into runs. */
final class HostlistParser {
  private static final int MAX_RANGE = 65_536;
  private static final int MAX_SPELLED_RUNS = 1_000_000;
  private static final int MAX_SPELLED_CHARS = 64_000_000;
  private static final int SHOWN = 60;

  private final SlurmVersion version;
  private final HostRuns runs = new HostRuns();
  private String item = "";
  private long names;
  private long spelledRuns;
  private long spelledChars;

  HostlistParser(SlurmVersion version) {
    this.version = version;
  }

  Hostlist parse(String text) {
    boolean splitsLines = version.has(Behavior.HOSTLIST_SPLITS_AT_NEWLINE);
    int lastClose = text.lastIndexOf(']');
    int start = 0;
    boolean strayClose = false; // after one, an item's brackets no longer shield their commas
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ',';
      if (c == ']') {
        strayClose = true;
      } else if (c == '[' && i < lastClose && !strayClose) {
        i = text.indexOf(']', i);
      } else if (c == ',' || c == ' ' || c == '\t' || (c == '\n' && splitsLines)) {
        if (i > start) {
          item = text.substring(start, i);
          readItem();
        }
        start = i + 1;
        strayClose = false;
      }
    }
    return runs.build();
  }

  private void readItem() {
    int open = item.lastIndexOf('[');
    int close = open < 0 ? -1 : item.indexOf(']', open);
    if (close < 0) {
      if (open >= 0 && version.has(Behavior.HOSTLIST_REFUSES_OPEN_BRACKET)) {
        throw refusal("its '[' is never closed; add ']'");
      }
      count(1);
      // (odd) Older releases drop the range and leave a ']' in its place.
      runs.add(HostRun.of(open < 0 ? item : open == 0 ? "" : item.substring(0, open) + "]"));
      return;
    }
    String suffix = item.substring(close + 1);
    if (!suffix.isEmpty() && !version.has(Behavior.HOSTLIST_TAKES_SUFFIX)) {
      throw refusal("Slurm " + version + " allows no text after the last ']'; list the names");
    }
    List<HostRun> ranges = ranges(open, close);
    for (String prefix : prefixes(open, ranges, !suffix.isEmpty())) {
      for (HostRun range : ranges) {
        var run = new HostRun(prefix, range.low(), range.high(), range.width());
        if (suffix.isEmpty()) {
          runs.add(run);
        } else {
          for (long n = run.low(); n <= run.high(); n++) {
            runs.add(new HostRun(run.name(n) + suffix, 0, 0, 0)); // Slurm never folds these
          }
        }
      }
    }
  }

  /** Multiplies out the groups before the last, once the whole item is known to be in bounds. */
  private List<String> prefixes(int end, List<HostRun> last, boolean hasSuffix) {
    record Group(List<HostRun> ranges, String after) {}
    var groups = new ArrayList<Group>();
    long count = 1;
    while (true) {
      int open = item.lastIndexOf('[', end - 1);
      int close = open < 0 ? end : item.indexOf(']', open);
      if (close >= end) {
        break;
      }
      List<HostRun> ranges = ranges(open, close);
      if (size(ranges) > MAX_RANGE) {
        throw refusal("a bracket before the last may hold " + MAX_RANGE + " numbers at most");
      }
      count = Math.min(count * size(ranges), Hostlist.MAX_SIZE + 1L);
      groups.add(new Group(ranges, item.substring(close + 1, end)));
      end = open;
    }
    count(count * Math.min(size(last), Hostlist.MAX_SIZE + 1L));
    if (hasSuffix || !groups.isEmpty()) {
      spelledRuns += count * (hasSuffix ? size(last) : last.size());
      spelledChars += count * (hasSuffix ? size(last) : 1) * item.length();
      if (spelledRuns > MAX_SPELLED_RUNS || spelledChars > MAX_SPELLED_CHARS) {
        throw refusal(
            "it multiplies out to more than 1000000 ranges or 64 MB of names;"
                + " end the names in one large range");
      }
    }
    // The first group runs fastest, so each later one repeats all that came before it.
    List<StringBuilder> prefixes = List.of(new StringBuilder(item.substring(0, end)));
    for (int g = groups.size() - 1; g >= 0; g--) {
      Group group = groups.get(g);
      boolean single = size(group.ranges) == 1;
      var longer = new ArrayList<StringBuilder>();
      for (HostRun range : group.ranges) {
        for (long n = range.low(); n <= range.high(); n++) {
          for (StringBuilder prefix : prefixes) {
            StringBuilder text = single ? prefix : new StringBuilder(prefix);
            longer.add(text.append(range.name(n)).append(group.after));
          }
        }
      }
      prefixes = longer;
    }
    var texts = new ArrayList<String>(prefixes.size());
    for (StringBuilder prefix : prefixes) {
      texts.add(prefix.toString());
    }
    return texts;
  }

  private List<HostRun> ranges(int open, int close) {
    var ranges = new ArrayList<HostRun>();
    for (int from = open + 1, to; from <= close; from = to + 1) {
      int dash = -1;
      for (to = from; to < close && item.charAt(to) != ','; to++) {
        dash = dash < 0 && item.charAt(to) == '-' ? to : dash;
      }
      int lowEnd = dash < 0 ? to : dash;
      int digitsEnd = lowEnd;
      while (dash >= 0 && digitsEnd > from && isBlank(item.charAt(digitsEnd - 1))) {
        digitsEnd--;
      }
      long low = number(from, digitsEnd);
      long high = dash < 0 || dash + 1 == to ? low : number(dash + 1, to);
      if (high < low) {
        throw refusal("the range " + low + "-" + high + " runs backwards; put the lower end first");
      }
      if (high - low >= MAX_RANGE) {
        throw refusal("a range may hold " + MAX_RANGE + " numbers at most; split it with commas");
      }
      ranges.add(new HostRun("", low, high, lowEnd - from));
    }
    return ranges;
  }

  private long number(int from, int to) {
    int i = from;
    while (i < to && isBlank(item.charAt(i))) {
      i++;
    }
    i += i < to && item.charAt(i) == '+' ? 1 : 0;
    if (i == to) {
      throw refusal("a number is missing between its brackets; write them as in [1-3,7]");
    }
    long number = 0;
    for (; i < to; i++) {
      if (!NaturalOrder.isDigit(item.charAt(i))) {
        String bound = shown(item.substring(from, to));
        throw refusal("'" + bound + "' is no number; write brackets as in [1-3,7]");
      }
      if (HostRun.digits(number) == HostRun.MAX_DIGITS) {
        throw refusal("a number may have " + HostRun.MAX_DIGITS + " digits at most");
      }
      number = number * 10 + (item.charAt(i) - '0');
    }
    return number;
  }

  private void count(long more) {
    names += more;
    if (names > Hostlist.MAX_SIZE) {
      throw refusal("a list may hold " + Hostlist.MAX_SIZE + " names at most");
    }
  }

  private static long size(List<HostRun> ranges) {
    long size = 0;
    for (HostRun range : ranges) {
      size += range.size();
    }
    return size;
  }

  private static boolean isBlank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  private static String shown(String text) {
    return text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text;
  }

  private IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException("'" + shown(item) + "' is no hostlist: " + cause);
  }
}
