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
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;

/**
 * What happened to a job or a node, and where its time went.
 *
 * @param findings why a job waited, the answer first; none for a node, a short wait, or without a
 *     replay
 * @param seconds spent in each state or for each reason, in order of first appearance
 * @param notes what the folder cannot tell
 */
public record Explanation(
    String title,
    List<Finding> findings,
    List<Step> steps,
    Map<String, Long> seconds,
    List<String> notes) {
  /** One part of the cause of a wait, such as the jobs that went ahead. */
  public record Finding(String heading, List<String> lines) {
    public Finding {
      lines = List.copyOf(lines);
    }
  }

  /** {@code time} is seconds since time 0. */
  public record Step(long time, String text) {}

  public Explanation {
    findings = List.copyOf(findings);
    steps = steps.stream().sorted(Comparator.comparingLong(Step::time)).toList();
    seconds = ImmutableMap.copyOf(seconds);
    notes = List.copyOf(notes);
  }

  /**
   * Explains a job, or an array task such as {@code sweep_3}, from the folder alone.
   *
   * @throws InputException if the folder is no result, or has no such job
   */
  public static Explanation ofJob(Path resultFolder, String name) {
    return ofJob(resultFolder, name, Optional::empty);
  }

  /**
   * Also finds the cause of its wait, by playing the folder's scenario again until the job ends. If
   * the job fares otherwise in that replay, a note says so and there are no findings.
   */
  public static Explanation ofJob(Path resultFolder, String name, Scenario scenario) {
    return ofJob(resultFolder, name, () -> Optional.of(scenario));
  }

  /** Reads the scenario only if it is needed. */
  @Internal
  public static Explanation ofJob(
      Path resultFolder, String name, Supplier<Optional<Scenario>> scenario) {
    return new JobStory(new ResultFiles(resultFolder), name).tell(scenario);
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
    for (Finding finding : findings) {
      lines.addAll(List.of("", finding.heading()));
      finding.lines().forEach(line -> lines.add("  " + line));
    }
    if (!findings.isEmpty()) {
      lines.addAll(List.of("", "What happened"));
    }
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
