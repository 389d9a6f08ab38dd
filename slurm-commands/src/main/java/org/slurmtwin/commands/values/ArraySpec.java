package org.slurmtwin.commands.values;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.BitSet;
import java.util.List;
import org.slurmtwin.commands.text.Quantities;

/** The value of {@code --array}, such as {@code 0-15:4,20%2}. */
public final class ArraySpec {
  /** Slurm's MaxArraySize cannot be set to allow more. */
  public static final int LARGEST_INDEX = 4_000_000;

  private final BitSet indexes;
  private final int throttle;

  private ArraySpec(BitSet indexes, int throttle) {
    this.indexes = indexes;
    this.throttle = throttle;
  }

  /** Throws {@link IllegalArgumentException} if the text is malformed. */
  public static ArraySpec parse(String text) {
    List<String> parts =
        Splitter.on('%').limit(2).splitToList(text.replace("[", "").replace("]", ""));
    var indexes = new BitSet();
    long listed = 0;
    for (String item : Splitter.on(',').split(parts.get(0))) {
      List<String> stepped = Splitter.on(':').limit(2).splitToList(item);
      List<String> bounds = Splitter.on('-').limit(2).splitToList(stepped.get(0));
      int first = (int) Quantities.whole(bounds.get(0), 0, LARGEST_INDEX);
      int last = (int) Quantities.whole(bounds.get(bounds.size() - 1), 0, LARGEST_INDEX);
      int step = stepped.size() == 1 ? 1 : (int) Quantities.whole(stepped.get(1), 1, LARGEST_INDEX);
      checkArgument(
          first <= last, "the range %s runs backwards; write the smaller index first", item);
      listed += (last - first) / step + 1;
      checkArgument(
          listed <= 2L * LARGEST_INDEX, "too many tasks are listed; list each index once");
      for (int index = first; index <= last; index += step) {
        indexes.set(index);
      }
    }
    return new ArraySpec(
        indexes,
        parts.size() == 1 ? 0 : (int) Quantities.whole(parts.get(1), 0, Integer.MAX_VALUE));
  }

  /** Returns each index once, in rising order. */
  public int[] indexes() {
    return indexes.stream().toArray();
  }

  public int size() {
    return indexes.cardinality();
  }

  public int largestIndex() {
    return indexes.length() - 1;
  }

  /** Returns how many tasks may run at once, or 0 for any number. */
  public int throttle() {
    return throttle;
  }
}
