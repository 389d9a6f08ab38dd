package org.slurmtwin.study.advise;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.GroupChange;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.verdict.GroupVerdict;

/** One recommendation, with what it did to the jobs that the search did not use. */
public final class Change {
  /**
   * One figure before a change, and by how much the change lowers it.
   *
   * @param name such as {@code mean_wait_s} or {@code cost}
   */
  public record Figure(String name, String label, double before, Estimate gain) {
    public double after() {
      return before - gain.mean();
    }

    /** Returns text such as {@code lowers the mean wait from 2 h to 90 min, by 30 min ± 4 min}. */
    @Override
    public String toString() {
      return "%s the %s from %s to %s, by %s"
          .formatted(
              gain.mean() < 0 ? "raises" : "lowers",
              label,
              Words.value(name, before),
              Words.value(name, after()),
              new Estimate(Math.abs(gain.mean()), gain.margin()).toString(name));
    }
  }

  private final Effect effect;
  private final String diff;

  Change(Effect effect, Baseline baseline) {
    this.effect = effect;
    diff = baseline.diff(effect.candidate().settings());
  }

  /** Each is {@code NAME=VALUE}, as {@code --set} takes it. */
  public List<String> settings() {
    return effect.candidate().words();
  }

  public String name() {
    return String.join(" ", settings());
  }

  /** What in the configuration or the history suggested it. */
  public String why() {
    return effect.candidate().why();
  }

  /** What the simulation cannot see of it. */
  public String caution() {
    return effect.candidate().area().caution();
  }

  /** The change to the cluster's files. */
  public String diff() {
    return diff;
  }

  /** The figure that it is recommended for. */
  public Figure gain() {
    return figure(effect.clearGain().orElseThrow());
  }

  /** The {@link #gain}, and then the other figures that are not 0 on both sides. */
  public List<Figure> figures() {
    return Stream.concat(effect.clearGain().stream(), Stream.of(Measure.values()))
        .distinct()
        .filter(measure -> effect.before().has(measure.figure))
        .map(this::figure)
        .filter(figure -> figure.before + figure.after() > 0)
        .toList();
  }

  private Figure figure(Measure measure) {
    String currency = effect.before().runs().get(0).currency();
    return new Figure(
        measure.figure,
        measure == Measure.COST && !currency.isEmpty() ? "cost in " + currency : measure.label,
        effect.before().mean(measure.figure),
        effect.gain(measure.figure));
  }

  /** The largest gain, over all the group's jobs, is first. */
  public List<GroupChange> gainers() {
    return dividing(GroupChange.betterOff(effect.before(), effect.after()));
  }

  public List<GroupChange> losers() {
    return dividing(GroupChange.worseOff(effect.before(), effect.after()));
  }

  /** A group that holds every job tells no more than the totals. */
  private List<GroupChange> dividing(List<GroupChange> groups) {
    return groups.stream()
        .filter(group -> group.jobs() < effect.before().mean(Ledger.JOBS))
        .toList();
  }

  /** The gain, what clearly gets worse, and who loses. */
  public List<String> sentences() {
    List<String> sentences = new ArrayList<>(List.of("It " + gain() + "."));
    figures().stream()
        .filter(figure -> figure.gain.mean() < 0 && !figure.gain.includesZero())
        .forEach(figure -> sentences.add("It " + figure + "."));
    GroupVerdict.worseOff(effect.before(), effect.after()).ifPresent(sentences::add);
    return sentences;
  }
}
