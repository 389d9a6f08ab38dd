package org.slurmtwin.study.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.Space;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.verdict.GroupVerdict;
import org.slurmtwin.study.verdict.Samples;

/** What a search found, and all that it played. */
public final class PlanResult {
  private static final int RUNNERS_UP = 3;
  private static final int FRONTIER_PRINTED = 12;

  private final String cluster;
  private final Space space;
  private final Ranking ranking;
  private final List<Sample> tried;
  private final Ranking fresh;
  private final List<Sample> retried;
  private final String diff;

  PlanResult(
      Baseline baseline,
      Space space,
      Ranking ranking,
      List<Sample> tried,
      Ranking fresh,
      List<Sample> retried) {
    this.cluster = baseline.name();
    this.space = space;
    this.ranking = ranking;
    this.tried = tried;
    this.fresh = fresh;
    this.retried = List.copyOf(retried);
    diff = best().map(best -> baseline.diff(best.settings())).orElse("");
  }

  public String cluster() {
    return cluster;
  }

  /** The answer, with its figures on the fresh seeds; empty if nothing met the goals there. */
  public Optional<Sample> best() {
    return retried.stream().filter(fresh::accepts).findFirst();
  }

  /** The variants of the search: those that met the goals, the best first, then the nearest. */
  public List<Sample> tried() {
    return tried;
  }

  /** The baseline, then the candidates, on the fresh seeds. */
  public List<Sample> confirmations() {
    return Stream.concat(Stream.of(fresh.baseline()), retried.stream()).toList();
  }

  /** Every sample that was played, the baseline's among them. */
  public List<Sample> samples() {
    return Stream.of(List.of(ranking.baseline()), tried, confirmations())
        .flatMap(List::stream)
        .toList();
  }

  public long runs() {
    return samples().stream().mapToLong(sample -> sample.runs().size()).sum();
  }

  /** Whether a variant of the search met the goals, and finished as many jobs as the baseline. */
  public boolean meetsGoals(Sample sample) {
    return ranking.accepts(sample);
  }

  /**
   * The next best that met the goals in the search; or, with no answer, those that came nearest.
   */
  public List<Sample> runnersUp() {
    return best().isPresent()
        ? tried.stream()
            .filter(ranking::accepts)
            .filter(one -> ranking.order().compare(one, chosen()) >= 0 && !one.equals(chosen()))
            .limit(RUNNERS_UP)
            .toList()
        : tried.stream().limit(RUNNERS_UP).toList();
  }

  /**
   * The two figures of the frontier: the one minimized, and the wait or cost that it trades with.
   */
  public List<String> tradeOff() {
    boolean waiting = ranking.objective().contains("wait");
    String other =
        ranking.goals().stream()
            .map(Goal::figure)
            .filter(figure -> !waiting && figure.contains("wait"))
            .findFirst()
            .orElse(waiting ? Samples.price(tried) : "p95_wait_s");
    return List.of(ranking.objective(), other);
  }

  /** Of the variants tried that did all jobs, those that no other beats on both figures. */
  public List<Sample> frontier() {
    return Samples.frontier(
        tried.stream().filter(ranking::doesAllJobs).toList(), tradeOff().get(0), tradeOff().get(1));
  }

  /** The figures that the goals name, and the usual ones. */
  public List<String> figures() {
    return Stream.of(
            Stream.of("completed", ranking.objective()),
            ranking.goals().stream().map(Goal::figure),
            Samples.headlines(tried).stream())
        .flatMap(names -> names)
        .distinct()
        .toList();
  }

  /** The answer, with its figures in the search. */
  private Sample chosen() {
    String name = best().orElseThrow().name();
    return tried.stream().filter(one -> one.name().equals(name)).findFirst().orElseThrow();
  }

  /** The answer as changes to the configuration and the scenario; empty without one. */
  public String diff() {
    return diff;
  }

  /** The result in words, a sentence an item. */
  public List<String> answer() {
    List<String> answer = new ArrayList<>(best().map(this::found).orElseGet(this::notFound));
    int seeds = ranking.baseline().runs().size();
    answer.add(
        "The search tried "
            + tried.size()
            + " of "
            + Words.count((long) space.size(), "variant")
            + " on "
            + Words.count(seeds, "seed")
            + " each: "
            + Words.count(runs(), "run")
            + " with the baseline and the confirmation.");
    return answer;
  }

  private List<String> found(Sample best) {
    String objective = ranking.objective();
    Sample baseline = fresh.baseline();
    List<String> answer = new ArrayList<>();
    List<String> goals = ranking.goals().stream().map(goal -> goal.describe(baseline)).toList();
    answer.add(
        best.name()
            + " has the least "
            + Words.label(objective)
            + " found"
            + (goals.isEmpty() ? "" : " with " + Words.and(goals))
            + ": "
            + best.text(objective)
            + ", against "
            + baseline.text(objective)
            + " today.");
    boolean oneSeed = best.runs().size() == 1;
    if (oneSeed) {
      answer.add(Samples.onSeeds(1));
    } else if (best.minus(baseline, objective).includesZero()) {
      answer.add("That difference is within the noise.");
    }
    answer.add(
        (oneSeed ? "Repeated on " : "Confirmed on ")
            + Words.count(best.runs().size(), "fresh seed")
            + ": it completes "
            + Words.number(best.mean("completed"))
            + " jobs, against "
            + Words.number(baseline.mean("completed"))
            + " today.");
    Samples.leftOut(List.of(baseline, best)).ifPresent(answer::add);

    List<String> alike =
        runnersUp().stream()
            .filter(other -> !oneSeed && other.minus(chosen(), objective).includesZero())
            .map(Sample::name)
            .toList();
    if (!alike.isEmpty()) {
      answer.add(
          "In the search, the seeds did not tell its "
              + Words.label(objective)
              + " from that of "
              + Words.and(alike)
              + ".");
    }
    for (Goal goal : ranking.goals()) {
      Estimate figure = best.estimate(goal.figure());
      boolean near =
          new Estimate(figure.mean() - goal.limit(baseline), figure.margin()).includesZero()
              && figure.margin() > 0
              && !oneSeed;
      answer.add(
          "Its "
              + Words.label(goal.figure())
              + " is "
              + figure.toString(goal.figure())
              + (near ? ", which is within the noise of the limit." : "."));
    }
    if (retried.size() > 1) {
      answer.add(
          "Better in the search, but not on the fresh seeds: "
              + Words.and(retried.stream().limit(retried.size() - 1).map(Sample::name).toList())
              + ".");
    }
    GroupVerdict.worseOff(baseline, best).ifPresent(answer::add);
    return answer;
  }

  private List<String> notFound() {
    Ranking by = retried.isEmpty() ? ranking : fresh;
    Sample closest = Collections.min(retried.isEmpty() ? tried : retried, by.order());
    if (closest.error().isPresent()) {
      return List.of("Every variant had a run that failed.");
    }
    List<String> answer = new ArrayList<>();
    answer.add(
        (retried.isEmpty()
                ? "No variant tried meets the goals"
                : "The best variants miss the goals on fresh seeds")
            + "; "
            + closest.name()
            + " comes closest.");
    for (Goal goal : by.missed(closest)) {
      answer.add(
          "What binds: "
              + goal.describe(by.baseline())
              + ", where it has "
              + closest.text(goal.figure())
              + ".");
    }
    Samples.leftOut(List.of(by.baseline(), closest)).ifPresent(answer::add);
    for (Axis axis : space.axes()) {
      int at = axis.values().indexOf(closest.settings().get(axis.name()));
      if (retried.isEmpty()
          && axis.values().size() > 2
          && (at == 0 || at == axis.values().size() - 1)) {
        answer.add(axis.name() + " is at an end of its range, which may be too narrow.");
      }
    }
    return answer;
  }

  /** The answer, its diff, the runners-up, the frontier and the caveats. */
  @Override
  public String toString() {
    List<Sample> frontier = frontier();
    int every = (frontier.size() + FRONTIER_PRINTED - 1) / FRONTIER_PRINTED;
    List<Sample> shown =
        IntStream.range(0, frontier.size())
            .filter(i -> i % every == 0)
            .mapToObj(frontier::get)
            .toList();
    String details =
        (diff.isEmpty() ? "" : diff + "\n")
            + section("On fresh seeds", confirmations())
            + section(best().isPresent() ? "Runners-up" : "Closest", runnersUp())
            + section(every > 1 ? "Part of the frontier" : "Frontier", shown);
    return Samples.text(answer(), details.stripTrailing() + "\n", samples());
  }

  private String section(String heading, List<Sample> samples) {
    return samples.isEmpty() ? "" : heading + "\n" + Samples.table(samples, figures()) + "\n";
  }
}
