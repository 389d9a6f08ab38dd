package org.slurmtwin.study.compare;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.GroupChange;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Digests;
import org.slurmtwin.study.internal.UserDelays;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.verdict.BestVariant;
import org.slurmtwin.study.verdict.GroupVerdict;
import org.slurmtwin.study.verdict.Samples;

/**
 * Variants played on the same seeds. The first is the one that the others are measured against.
 *
 * <pre>{@code
 * var both = ImmutableMap.of("today", today, "lazy", lazy);
 * Comparison result = Comparison.run(both, 10, Runner.onAllCores());
 * Estimate saved = result.difference("lazy", "cost");
 * }</pre>
 */
public final class Comparison {
  private static final List<String> TOLD =
      List.of(
          "cost",
          "powered_node_hours",
          "mean_wait_s",
          "p95_wait_s",
          "lost_cpu_hours",
          "lost_gpu_hours",
          "availability");

  private final List<Sample> samples;
  private final List<String> notices;

  private Comparison(List<Sample> samples, List<String> notices) {
    this.samples = List.copyOf(samples);
    this.notices = List.copyOf(notices);
  }

  /**
   * Plays each scenario, in the map's order, with the first one's seeds and time 0. The answer says
   * so if one has other jobs. Recorded jobs are taken to have run on the first one's cluster.
   *
   * @throws IllegalArgumentException for a map that has no order, such as {@code Map.of}'s
   */
  public static Comparison run(Map<String, Scenario> scenarios, int seeds, Runner runner) {
    checkArgument(scenarios.size() > 1, "a comparison needs two scenarios");
    checkArgument(
        scenarios.entrySet().spliterator().hasCharacteristics(Spliterator.ORDERED),
        "this map has no first entry to be the baseline; name the baseline, or use ImmutableMap.of"
            + " or a LinkedHashMap");
    checkArgument(seeds > 0, "a comparison needs a seed");
    String baseline = scenarios.keySet().iterator().next();
    Scenario first = scenarios.values().iterator().next();
    UserDelays delays = UserDelays.of(scenarios.values());
    List<Runner.Run> runs = new ArrayList<>();
    List<String> notices = new ArrayList<>();
    scenarios.forEach(
        (name, given) -> {
          boolean sameJobs = Digests.sameJobs(given.workload(), first.workload());
          Scenario scenario =
              (sameJobs ? given.asVariantOf(first) : given).withStart(first.start());
          for (int replicate = 0; replicate < seeds; replicate++) {
            Scenario played = delays.apply(scenario, replicate);
            runs.add(new Runner.Run(() -> played, first.seed(), replicate));
          }
          if (!sameJobs && Digests.sameButForRequests(given.workload(), first.workload())) {
            notices.add(name + " changes what the jobs ask for.");
          } else if (!sameJobs) {
            notices.add(
                name
                    + " has other jobs than "
                    + baseline
                    + ", so their figures are not like for like.");
          } else if (!scenario.until().equals(first.until())) {
            notices.add(name + " stops at another time than " + baseline + ".");
          }
        });
    Iterator<List<Outcome>> outcomes =
        Lists.partition(runner.begin(runs.size()).play(runs), seeds).iterator();
    List<Sample> samples = new ArrayList<>();
    scenarios.keySet().forEach(name -> samples.add(new Sample(name, Map.of(), outcomes.next())));
    return new Comparison(samples, notices);
  }

  /** The same for any map: the named scenario comes first, and the others in order of name. */
  public static Comparison run(
      String baseline, Map<String, Scenario> scenarios, int seeds, Runner runner) {
    checkArgument(scenarios.containsKey(baseline), "there is no scenario %s", baseline);
    Map<String, Scenario> ordered = new LinkedHashMap<>();
    ordered.put(baseline, requireNonNull(scenarios.get(baseline)));
    ordered.putAll(new TreeMap<>(scenarios));
    return run(ordered, seeds, runner);
  }

  public List<Sample> samples() {
    return samples;
  }

  /**
   * Returns the named variant's figure less the first one's.
   *
   * @throws IllegalArgumentException if there is no such variant or figure
   */
  public Estimate difference(String variant, String figure) {
    Optional<Diagnostic> unknown = Samples.whyUnknown(figure, samples);
    if (unknown.isPresent()) {
      throw new IllegalArgumentException(unknown.get().message() + "; " + unknown.get().fix());
    }
    return samples.stream()
        .filter(sample -> sample.name().equals(variant))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no variant " + variant))
        .minus(samples.get(0), figure);
  }

  /** The result in words, a sentence an item. */
  public List<String> answer() {
    List<String> answer = new ArrayList<>();
    winner().ifPresent(answer::add);
    samples.stream().skip(1).forEach(sample -> describe(sample, answer));
    answer.addAll(notices);
    answer.add(Samples.onSeeds(samples.get(0).runs().size()));
    return answer;
  }

  /** Sets three or more against each other, if they all did the same work. */
  private Optional<String> winner() {
    if (samples.size() < 3
        || !notices.isEmpty()
        || samples.get(0).runs().size() == 1
        || BestVariant.candidates(samples).size() < samples.size()) {
      return Optional.empty();
    }
    List<String> beside =
        samples.stream().allMatch(one -> one.has("cost")) ? List.of("cost") : List.of();
    return Optional.of(
        "Of "
            + Words.count(samples.size(), "variant")
            + ", "
            + BestVariant.verdict(samples, "mean_wait_s", beside));
  }

  private void describe(Sample sample, List<String> answer) {
    Sample first = samples.get(0);
    Estimate completed = sample.minus(first, "completed");
    if (Double.isNaN(completed.mean())) {
      answer.add(sample.name() + " cannot be compared with " + first.name() + ": runs failed.");
      return;
    }
    List<String> real = new ArrayList<>();
    List<String> noise = new ArrayList<>();
    for (String figure : Samples.headlines(samples)) {
      Estimate change = sample.minus(first, figure);
      if (TOLD.contains(figure) && Math.abs(change.mean()) > 0) {
        if (change.isTested() && change.includesZero()) {
          noise.add(Words.label(figure));
        } else if (figure.startsWith("lost_")) {
          real.add(
              "loses "
                  + Words.number(Math.abs(change.mean()))
                  + (change.mean() < 0 ? " fewer " : " more ")
                  + Words.label(figure.substring("lost_".length()))
                  + " of work");
        } else if (!size(change, figure).equals("0%")) {
          real.add(
              (change.mean() < 0 ? "lowers " : "raises ")
                  + Words.label(figure)
                  + " by "
                  + size(change, figure));
        }
      }
    }
    List<String> verdict = new ArrayList<>(real);
    boolean fewer =
        completed.mean() < 0
            && (sample.minus(first, "finished").mean() < 0
                || sample.mean("completed") < Samples.LEAST_COMPLETED * first.mean("completed"));
    if (fewer) {
      verdict.add(0, "completes fewer jobs (" + Words.number(-completed.mean()) + " fewer)");
    }
    answer.add(
        "Against "
            + first.name()
            + ", "
            + sample.name()
            + " "
            + (verdict.isEmpty()
                ? "shows no difference"
                    + (!noise.isEmpty()
                        ? " beyond the noise"
                        : first.has("cost") && sample.has("cost")
                            ? " in cost or waits"
                            : " in waits")
                : Words.and(verdict))
            + (completed.isTested() ? "." : " on this one seed, which is untested."));
    if (!noise.isEmpty()) {
      answer.add("Its change in " + Words.and(noise) + " is within the noise.");
    }
    answer.add(
        "It completes "
            + Words.number(sample.mean("completed"))
            + " jobs, against "
            + Words.number(first.mean("completed"))
            + (fewer ? ": jobs that are not done are no saving." : "."));
    if (first.has("cost") != sample.has("cost")) {
      String unpriced = (first.has("cost") ? sample : first).name();
      answer.add("Costs are not compared, since " + unpriced + " has nodes without a price.");
    }
    Samples.leftOut(List.of(first, sample)).ifPresent(answer::add);
    GroupVerdict.worseOff(first, sample).ifPresent(answer::add);
    GroupVerdict.betterOff(first, sample).ifPresent(answer::add);
  }

  /** Shares are told in points, and other figures as a percentage where there is a base. */
  private String size(Estimate change, String figure) {
    double base = samples.get(0).mean(figure);
    double percent = Math.abs(100 * change.mean() / base);
    return base == 0 || Words.isShare(figure)
        ? Words.value(figure, Math.abs(change.mean()))
        : Words.decimals(percent, percent < 1 ? 2 : percent < 10 ? 1 : 0) + "%";
  }

  private String groupTable(Sample sample) {
    List<GroupChange> changes = GroupVerdict.largest(samples.get(0), sample);
    return changes.isEmpty() ? "" : "\n" + GroupVerdict.table(changes);
  }

  /** The answer, a table for each variant and the caveats. */
  @Override
  public String toString() {
    String tables =
        samples.stream()
            .skip(1)
            .map(sample -> Samples.differences(samples, sample) + groupTable(sample))
            .collect(Collectors.joining("\n"));
    return Samples.text(answer(), tables, samples);
  }
}
