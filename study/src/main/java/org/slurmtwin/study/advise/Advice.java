package org.slurmtwin.study.advise;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.internal.Words;

/**
 * The changes that are worth making, best first. Their figures are from jobs that the search did
 * not use.
 */
public final class Advice {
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
              + (changes.size() == 2 ? " gains" : " gain")
              + together
                  .map(all -> " too. Making all at once " + all.gain() + ".")
                  .orElse(" when made alone."));
    }
    return answer;
  }

  /** The text of advice.json. */
  public String toJson() {
    return AdviceJson.of(this);
  }

  /** The advice for a terminal. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(answer());
    for (int rank = 0; rank < changes.size(); rank++) {
      Change change = changes.get(rank);
      lines.addAll(List.of("", (rank + 1) + ". " + change.name()));
      Stream.of(
              List.of(change.why()),
              change.sentences(),
              List.of(change.caution()),
              change.diff().lines().toList())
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
