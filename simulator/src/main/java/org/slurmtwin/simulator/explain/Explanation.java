package org.slurmtwin.simulator.explain;

import static org.slurmtwin.simulator.timeline.Timeline.span;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slurmtwin.model.InputException;

/**
 * What happened to a job or a node, and where its time went.
 *
 * @param seconds spent in each state or for each reason, in order of first appearance
 * @param notes what the folder cannot tell
 */
public record Explanation(
    String title, List<Step> steps, Map<String, Long> seconds, List<String> notes) {
  static final String NO_TIMELINE =
      "This run was too large for a timeline; simulate it with --node-states for more.";

  /** {@code time} is seconds since time 0. */
  public record Step(long time, String text) {}

  public Explanation {
    steps = steps.stream().sorted(Comparator.comparingLong(Step::time)).toList();
    seconds = ImmutableMap.copyOf(seconds);
    notes = List.copyOf(notes);
  }

  /**
   * Explains a job, or an array task such as {@code sweep_3}.
   *
   * @throws InputException if the folder is no result, or has no such job
   */
  public static Explanation ofJob(Path resultFolder, String name) {
    return new JobStory(new ResultFiles(resultFolder), name).tell();
  }

  /**
   * Explains a node.
   *
   * @throws InputException if the folder is no result, or has nothing on this node
   */
  public static Explanation ofNode(Path resultFolder, String name) {
    return new NodeStory(new ResultFiles(resultFolder), name).tell();
  }

  /** Such as {@code 1:02:03}. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(List.of(title));
    steps.forEach(step -> lines.add(line(step.time, step.text)));
    if (!seconds.isEmpty()) {
      lines.addAll(List.of("", "Where the time went"));
      seconds.forEach((state, spent) -> lines.add(line(spent, state)));
    }
    notes.forEach(note -> lines.addAll(List.of("", note)));
    return lines.stream()
        .map(line -> CharMatcher.javaIsoControl().replaceFrom(line, ' '))
        .collect(Collectors.joining("\n"));
  }

  private static String line(long seconds, String text) {
    return Strings.padStart(span(seconds), 10, ' ') + "  " + text;
  }
}
