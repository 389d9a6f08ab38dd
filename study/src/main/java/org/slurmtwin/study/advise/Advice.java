package org.slurmtwin.study.advise;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.internal.Words;

/**
 * The changes that are worth making, best first. Their figures are from jobs that the search did
 * not use.
 */
public final class Advice {
  private static final int GROUPS_NAMED = 3;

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

  /** The mean wait, in seconds, of the jobs of one partition, account, QOS, user or size. */
  public record Group(String name, long jobs, double before, double after) {
    @Override
    public String toString() {
      return name + " (" + Figures.span(before) + " to " + Figures.span(after) + ")";
    }
  }

  /**
   * One recommendation.
   *
   * @param settings each {@code NAME=VALUE}, as {@code --set} takes it
   * @param caution what the simulation cannot see of it
   * @param figures the one that it is recommended for, and then the others
   * @param gainers by how much waiting they save in all, most first; {@code losers} likewise
   */
  public record Change(
      List<String> settings,
      String why,
      String caution,
      List<Figure> figures,
      List<Group> gainers,
      List<Group> losers,
      String diff) {
    public Figure gain() {
      return figures.get(0);
    }

    public String name() {
      return String.join(" ", settings);
    }

    /** The gain, what clearly gets worse, and who loses. */
    public List<String> sentences() {
      List<String> sentences = new ArrayList<>(List.of("It " + gain() + "."));
      figures.stream()
          .filter(figure -> figure.gain.mean() < 0 && !figure.gain.includesZero())
          .forEach(figure -> sentences.add("It " + figure + "."));
      int more = losers.size() - GROUPS_NAMED;
      sentences.add(
          losers.isEmpty()
              ? "No group waits clearly longer."
              : "Longer waits: "
                  + Words.and(
                      Stream.concat(
                              losers.stream().limit(GROUPS_NAMED).map(Group::toString),
                              more > 0 ? Stream.of(more + " more") : Stream.<String>empty())
                          .toList())
                  + ".");
      return sentences;
    }
  }

  /** A change that was tried, and why it is not recommended. */
  public record PassedOver(List<String> settings, String why) {}

  private final String cluster;
  private final String none;
  private final Outcome today;
  private final List<Change> changes;
  private final Optional<Change> together;
  private final List<Change> hardware;
  private final List<PassedOver> passedOver;
  private final List<String> method;

  Advice(
      String cluster,
      String none,
      Outcome today,
      List<Change> changes,
      Optional<Change> together,
      List<Change> hardware,
      List<PassedOver> passedOver,
      List<String> method) {
    this.cluster = cluster;
    this.none = none;
    this.today = today;
    this.changes = List.copyOf(changes);
    this.together = together;
    this.hardware = List.copyOf(hardware);
    this.passedOver = List.copyOf(passedOver);
    this.method = List.copyOf(method);
  }

  public String cluster() {
    return cluster;
  }

  /** The run of the cluster as it is, with what it assumed and did not model. */
  public Outcome today() {
    return today;
  }

  /** Each was played alone. The list is empty if nothing is worth changing. */
  public List<Change> changes() {
    return changes;
  }

  /** All the changes at once, if there are several and they are good together. */
  public Optional<Change> together() {
    return together;
  }

  public List<Change> hardware() {
    return hardware;
  }

  public List<PassedOver> passedOver() {
    return passedOver;
  }

  /** How the advice was found, and where it falls short. */
  public List<String> method() {
    return method;
  }

  /** The answer in a few sentences, the first of which can stand alone. */
  public List<String> answer() {
    List<String> answer = new ArrayList<>();
    answer.add(
        changes.isEmpty() ? none : changes.get(0).name() + " " + changes.get(0).gain() + ".");
    if (changes.size() > 1) {
      answer.add(
          Words.count(changes.size() - 1L, "more change")
              + (changes.size() == 2 ? " is" : " are")
              + " worth making."
              + together.map(all -> " Making all at once " + all.gain() + ".").orElse(""));
    }
    return answer;
  }

  /** The text of advice.json. */
  public String toJson() {
    return JsonWriter.indented(
        JsonWriter.object(
            "version",
            1,
            "answer",
            answer(),
            "cluster",
            cluster,
            "changes",
            changes.stream().map(Advice::toMap),
            "together",
            together.map(Advice::toMap),
            "hardware",
            hardware.stream().map(Advice::toMap),
            "passed_over",
            passedOver.stream()
                .map(one -> JsonWriter.object("settings", one.settings, "why", one.why)),
            "method",
            method,
            "assumptions",
            today.assumptions(),
            "not_modelled",
            today.notModelled(),
            "warnings",
            today.warnings()));
  }

  private static Map<String, Object> toMap(Change change) {
    return JsonWriter.object(
        "settings",
        change.settings,
        "why",
        change.why,
        "caution",
        change.caution,
        "gain",
        toMap(change.gain()),
        "figures",
        change.figures.stream().map(Advice::toMap),
        "gainers",
        change.gainers.stream().map(Advice::toMap),
        "losers",
        change.losers.stream().map(Advice::toMap),
        "diff",
        change.diff);
  }

  private static Map<String, Object> toMap(Figure figure) {
    return JsonWriter.object(
        "figure",
        figure.name,
        "before",
        Figures.rounded(figure.before, 3),
        "after",
        Figures.rounded(figure.after(), 3),
        "gain",
        Figures.rounded(figure.gain.mean(), 3),
        "margin",
        Figures.rounded(figure.gain.margin(), 3));
  }

  private static Map<String, Object> toMap(Group group) {
    return JsonWriter.object(
        "group",
        group.name,
        "jobs",
        group.jobs,
        "wait_before_s",
        Figures.rounded(group.before, 3),
        "wait_after_s",
        Figures.rounded(group.after, 3));
  }

  /** The advice for a terminal. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(answer());
    for (int rank = 0; rank < changes.size(); rank++) {
      Change change = changes.get(rank);
      lines.addAll(List.of("", (rank + 1) + ". " + change.name()));
      Stream.of(
              List.of(change.why),
              change.sentences(),
              List.of(change.caution),
              change.diff.lines().toList())
          .flatMap(List::stream)
          .forEach(line -> lines.add("   " + line));
    }
    if (!hardware.isEmpty()) {
      lines.addAll(List.of("", "Hardware, with today's settings:"));
      hardware.forEach(change -> lines.add("   " + change.name() + " " + change.gain() + "."));
    }
    lines.add("");
    lines.addAll(method);
    today.notModelled().forEach(what -> lines.add("Not modelled: " + what));
    return lines.stream()
        .map(line -> line.replaceAll("\\p{Cc}", " "))
        .collect(joining("\n"))
        .stripTrailing();
  }
}
