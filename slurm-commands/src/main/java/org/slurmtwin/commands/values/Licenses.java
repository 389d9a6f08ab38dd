package org.slurmtwin.commands.values;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.commands.text.Quantities;

/**
 * A list of licences such as {@code matlab:2,ansys@db}, in {@code --licenses} or slurm.conf.
 *
 * @param anyOf whether one of them is enough ({@code |}), or all are needed
 * @param counts by name, in the order written
 */
public record Licenses(boolean anyOf, Map<String, Integer> counts) {
  public Licenses {
    counts = ImmutableMap.copyOf(counts);
  }

  /** Throws {@link IllegalArgumentException} if the text is malformed. */
  public static Licenses parse(String text) {
    boolean anyOf = text.contains("|");
    checkArgument(
        !anyOf || CharMatcher.anyOf(",;").matchesNoneOf(text),
        "'%s' mixes , and |; use only one of them",
        text);
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (String item : Splitter.on(CharMatcher.anyOf(",;|")).omitEmptyStrings().split(text)) {
      List<String> parts = Splitter.on(CharMatcher.anyOf(":=")).limit(2).splitToList(item);
      String name = parts.get(0);
      checkArgument(
          !name.isEmpty() && !name.contains(" "),
          "'%s' is not a licence; write name[:count]",
          item);
      int room = Integer.MAX_VALUE - counts.getOrDefault(name, 0);
      counts.merge(
          name,
          (int) Quantities.whole(parts.size() == 1 ? "1" : parts.get(1), 0, room),
          Integer::sum);
    }
    return new Licenses(anyOf, counts);
  }
}
