package org.slurmtwin.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Host names in Slurm's notation, such as {@code n[1-3],gpu01}. Order and repeats are kept.
 *
 * <p>A list is immutable and held as ranges, so its cost follows the length of its folded text and
 * not the number of names. Two lists are equal if they give the same names in the same order.
 */
public final class Hostlist {
  /** The most names that {@link #parse} accepts. */
  public static final int MAX_SIZE = 10_000_000;

  public static final Hostlist EMPTY = new Hostlist(new HostRun[0]);

  private final HostRun[] runs;
  private final int[] starts; // the index of each run's first name, then the size
  private volatile @Nullable HostSet set; // built on first use

  Hostlist(HostRun[] runs) {
    this.runs = runs;
    this.starts = new int[runs.length + 1];
    for (int i = 0; i < runs.length; i++) {
      starts[i + 1] = Math.toIntExact(starts[i] + runs[i].size());
    }
  }

  /** Reads a list as the newest Slurm does; see {@link #parse(String, SlurmVersion)}. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Hostlist parse(String text) {
    return parse(text, SlurmVersion.NEWEST);
  }

  /**
   * Reads a list as that release does.
   *
   * @throws IllegalArgumentException naming the cause, if the text is malformed, has a range of
   *     over 65,536 numbers or more than {@link #MAX_SIZE} names, or multiplies out to over a
   *     million ranges or 64 MB of names
   */
  public static Hostlist parse(String text, SlurmVersion version) {
    return new HostlistParser(version).parse(text);
  }

  /** Takes plain names, in order. To fold many subsets of one list, use {@link HostlistFolder}. */
  public static Hostlist of(List<String> names) {
    if (names instanceof Names view) {
      var canonical = new HostRuns();
      view.list().forEachCanonical(canonical::add);
      return canonical.build();
    }
    var runs = new HostRuns();
    HostRun.ofEach(names).forEach(runs::add);
    return runs.build();
  }

  /** Takes plain names, and orders them by prefix, number of digits and number. Repeats stay. */
  public static Hostlist sortedOf(Collection<String> names) {
    var runs = new HostRuns();
    runs.addSorted(HostRun.ofEach(names));
    return runs.build();
  }

  /** Returns the names of all the lists, one list after another. */
  public static Hostlist concat(Iterable<Hostlist> lists) {
    var runs = new HostRuns();
    lists.forEach(list -> Arrays.stream(list.runs).forEach(runs::add));
    return runs.build();
  }

  /** Returns an unmodifiable view that spells each name when it is asked for. */
  public List<String> names() {
    return new Names();
  }

  public int size() {
    return starts[runs.length];
  }

  public boolean isEmpty() {
    return runs.length == 0;
  }

  public boolean contains(String name) {
    return asSet().contains(HostRun.of(name));
  }

  /** Orders the names as {@code scontrol show hostlistsorted} does. Repeats stay. */
  public Hostlist sorted() {
    var sorted = new HostRuns();
    sorted.addSorted(Arrays.asList(runs));
    return sorted.build();
  }

  /** Keeps the first of each name. */
  public Hostlist distinct() {
    return union(EMPTY);
  }

  /** Returns these names and then the other's, each once. */
  public Hostlist union(Hostlist other) {
    var seen = new HostSet();
    var union = new HostRuns();
    Consumer<HostRun> addNew =
        run -> {
          seen.split(run, known -> {}, union::add);
          seen.add(run);
        };
    forEachCanonical(addNew);
    other.forEachCanonical(addNew);
    return union.build();
  }

  /** Keeps the names that the other has too, in this list's order and with its repeats. */
  public Hostlist intersect(Hostlist other) {
    var kept = new HostRuns();
    HostSet wanted = other.asSet();
    forEachCanonical(run -> wanted.split(run, kept::add, dropped -> {}));
    return kept.build();
  }

  /** Keeps the names that the other lacks, in this list's order and with its repeats. */
  public Hostlist minus(Hostlist other) {
    var kept = new HostRuns();
    HostSet unwanted = other.asSet();
    forEachCanonical(run -> unwanted.split(run, dropped -> {}, kept::add));
    return kept.build();
  }

  private HostSet asSet() {
    HostSet built = set;
    if (built == null) {
      built = new HostSet();
      forEachCanonical(built::add);
      set = built;
    }
    return built;
  }

  private void forEachCanonical(Consumer<HostRun> action) {
    for (HostRun run : runs) {
      run.forEachCanonical(action);
    }
  }

  private HostRun[] canonicalRuns() {
    var canonical = new HostRuns();
    forEachCanonical(canonical::add);
    return canonical.toArray();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hostlist list
        && size() == list.size()
        && (Arrays.equals(runs, list.runs) || Arrays.equals(canonicalRuns(), list.canonicalRuns()));
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(canonicalRuns());
  }

  /** Returns the folded text, as {@code scontrol show hostlist} prints it. */
  @Override
  @JsonValue
  public String toString() {
    var text = new StringBuilder();
    boolean inBracket = false;
    for (int i = 0; i < runs.length; i++) {
      HostRun run = runs[i];
      boolean goesOn = i + 1 < runs.length && run.sharesBracketWith(runs[i + 1]);
      if (i > 0) {
        text.append(',');
      }
      if (!inBracket) {
        text.append(run.prefix());
        inBracket = goesOn || run.size() > 1;
        if (inBracket) {
          text.append('[');
        }
      }
      if (run.isNumbered()) {
        HostRun.appendPadded(text, run.low(), run.width());
      }
      if (run.size() > 1) {
        HostRun.appendPadded(text.append('-'), run.high(), run.width());
      }
      if (inBracket && !goesOn) {
        text.append(']');
        inBracket = false;
      }
    }
    return text.toString();
  }

  private final class Names extends AbstractList<String> implements RandomAccess {
    Hostlist list() {
      return Hostlist.this;
    }

    @Override
    public String get(int index) {
      int found = Arrays.binarySearch(starts, Objects.checkIndex(index, size()));
      int at = found >= 0 ? found : -found - 2;
      return runs[at].name(runs[at].low() + index - starts[at]);
    }

    @Override
    public int size() {
      return Hostlist.this.size();
    }

    @Override
    public boolean contains(@Nullable Object name) {
      return name instanceof String text && Hostlist.this.contains(text);
    }
  }
}
