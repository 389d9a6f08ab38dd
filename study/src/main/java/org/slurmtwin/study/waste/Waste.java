package org.slurmtwin.study.waste;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.vary.RequestPart;
import org.slurmtwin.study.verdict.GroupVerdict;
import org.slurmtwin.study.verdict.Samples;

/** What overstated requests cost in waiting, and who could help most. */
public final class Waste {
  static final String TODAY = "today";
  static final String ALL = "all requests";
  private static final String WAIT = "mean_wait_s";

  private final String cluster;
  private final List<Unused> kinds;
  private final List<String> users;
  private final double margin;
  private final ImmutableMap<String, Sample> samples;

  Waste(
      String cluster, List<Unused> kinds, List<String> users, double margin, List<Sample> samples) {
    this.cluster = cluster;
    this.kinds = kinds;
    this.margin = margin;
    this.samples = Maps.uniqueIndex(samples, Sample::name);
    this.users =
        users.stream().sorted(Comparator.comparingDouble(user -> -saved(of(user)).mean())).toList();
  }

  static String nameOf(String user) {
    return Words.group(GroupKind.USER, user);
  }

  public String cluster() {
    return cluster;
  }

  /** Today's runs; then those of each kind of request, of all together, and of each user. */
  public List<Sample> samples() {
    return samples.values().asList();
  }

  public Sample today() {
    return sample(TODAY);
  }

  /** The runs with every request cut down. */
  public Sample accurate() {
    return sample(kinds.size() > 1 ? ALL : kinds.get(0).request.label);
  }

  /** The seconds by which that variant lowers the mean wait of all jobs. */
  public Estimate saved(Sample variant) {
    return today().minus(variant, WAIT);
  }

  /** The users who were tried, those who would save most first. */
  public List<String> users() {
    return users;
  }

  /** The runs with only that user's requests cut down. */
  public Sample of(String user) {
    checkArgument(samples.containsKey(nameOf(user)), "user %s was not tried", user);
    return sample(nameOf(user));
  }

  private Sample sample(String name) {
    return requireNonNull(samples.get(name));
  }

  /** The result in words, a sentence an item. */
  public List<String> answer() {
    if (Double.isNaN(saved(accurate()).mean())) {
      return List.of("Runs failed, so nothing can be compared.");
    }
    List<String> answer = new ArrayList<>();
    answer.add(
        "Accurate "
            + (kinds.size() > 1 ? "requests" : accurate().name())
            + " "
            + effect(accurate()));
    answer.add(
        "Jobs used "
            + Words.and(
                kinds.stream()
                    .map(kind -> percent(kind.usedShare()) + " of their " + kind.request.label)
                    .toList())
            + ".");
    if (!users.isEmpty()) {
      answer.add(
          users.stream()
              .filter(user -> helps(of(user)))
              .findFirst()
              .map(
                  user ->
                      Words.capital(nameOf(user))
                          + " could help most: their accurate requests alone "
                          + effect(of(user)))
              .orElse("None of the users who leave most unused would clearly help alone."));
    }
    Samples.leftOut(List.of(today(), accurate())).ifPresent(answer::add);
    GroupVerdict.worseOff(today(), accurate()).ifPresent(answer::add);
    if (kinds.size() < RequestPart.values().length) {
      answer.add(
          "To see what "
              + unknownKinds()
              + " cost, export the history without -X, with TotalCPU, MaxRSS and NTasks.");
    }
    answer.add(
        "A request is cut to "
            + Words.exact(margin)
            + " times the job's use, and its run time stays. "
            + Samples.onSeeds(today().runs().size()));
    return answer;
  }

  private String unknownKinds() {
    return Words.and(
        Stream.of(RequestPart.values())
            .filter(request -> kinds.stream().noneMatch(kind -> kind.request == request))
            .map(request -> request.label)
            .toList());
  }

  private boolean helps(Sample variant) {
    return saved(variant).mean() > 0 && !isNoise(saved(variant));
  }

  private static boolean isNoise(Estimate change) {
    return change.mean() == 0 || (change.isTested() && change.includesZero());
  }

  private String effect(Sample variant) {
    return isNoise(saved(variant))
        ? "would not clearly change the mean wait of " + today().text(WAIT) + "."
        : "would "
            + (helps(variant) ? "cut" : "raise")
            + " the mean wait from "
            + today().text(WAIT)
            + " to "
            + variant.text(WAIT)
            + ".";
  }

  /** A row for each kind of request, and one for all together. */
  @Internal
  @SuppressWarnings("exports")
  public Grid requestTable() {
    var grid = new Grid("Cut down", "Jobs", "Used", "Mean wait", "Saves");
    for (Unused kind : kinds) {
      addRow(
          sample(kind.request.label),
          List.of(Words.number((double) kind.jobs()), percent(kind.usedShare())),
          grid);
    }
    if (kinds.size() > 1) {
      addRow(accurate(), List.of("", ""), grid);
    }
    return grid;
  }

  /** A row for each of {@link #users}, with their part of all that was left unused. */
  @Internal
  @SuppressWarnings("exports")
  public Grid userTable() {
    List<String> headings = new ArrayList<>(List.of("Cut down for"));
    kinds.forEach(kind -> headings.add("Of unused " + kind.request.resource));
    headings.addAll(List.of("Mean wait", "Saves"));
    var grid = new Grid(headings);
    users.forEach(
        user ->
            addRow(
                of(user), kinds.stream().map(kind -> percent(kind.shareOf(user))).toList(), grid));
    return grid;
  }

  private void addRow(Sample variant, List<String> amounts, Grid grid) {
    List<String> cells = new ArrayList<>(List.of(Words.capital(variant.name())));
    cells.addAll(amounts);
    cells.addAll(List.of(variant.text(WAIT), saved(variant).toString(WAIT)));
    grid.add(cells);
  }

  private static String percent(double share) {
    return Words.value("used_share", share);
  }

  /** The answer, the two tables and the caveats. */
  @Override
  public String toString() {
    return Samples.text(
        answer(), requestTable() + (users.isEmpty() ? "" : "\n" + userTable()), samples());
  }
}
