package org.slurmtwin.study.search;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.ScenarioWriter;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.workload.Workload;

/** Cuts a trial down to the fewest and plainest jobs and faults for which a test still fails. */
final class Shrinker {
  private static final Pattern JOB_NAME = Pattern.compile("\\{([^{}\\s:,]+)}");
  private static final Pattern HOSTLIST =
      Pattern.compile("(?<=NodeName=|^[a-z-]{1,20} )[\\w-]*[\\[,]\\S*");

  private final Predicate<Trial> fails;
  private final List<String> namedByScenario;
  private final BooleanSupplier hasTime;
  private Trial best;

  private Shrinker(Trial trial, Predicate<Trial> fails, BooleanSupplier hasTime) {
    this.fails = fails;
    this.hasTime = hasTime;
    best = trial;
    namedByScenario =
        ScenarioWriter.namedJobs(trial.stage.scenario())
            .filter(name -> trial.jobs().stream().anyMatch(job -> job.name().equals(name)))
            .toList();
  }

  private static Stream<String> jobsIn(String text) {
    return JOB_NAME.matcher(text).results().map(found -> found.group(1));
  }

  static Trial shrink(Trial trial, Predicate<Trial> fails, BooleanSupplier hasTime) {
    var shrinker = new Shrinker(trial, fails, hasTime);
    Trial before;
    do {
      before = shrinker.best;
      shrinker.drop(Trial::faults, Trial::withFaults);
      shrinker.drop(Trial::jobs, Trial::withJobs);
      shrinker.submitAllAtOnce();
      shrinker.simplify(Trial::faults, Trial::withFaults, Shrinker::plainerFaults);
      shrinker.simplify(Trial::jobs, Trial::withJobs, Shrinker::plainerJobs);
    } while (!shrinker.best.equals(before));
    return shrinker.best;
  }

  /** Delta debugging, after Zeller and Hildebrandt (2002): tries to lose ever smaller runs. */
  private <T> void drop(Function<Trial, List<T>> part, BiFunction<Trial, List<T>, Trial> with) {
    for (int run = part.apply(best).size(); run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
      for (int end = part.apply(best).size(); end > 0 && hasTime.getAsBoolean(); end -= run) {
        List<T> rest = new ArrayList<>(part.apply(best));
        rest.subList(Math.max(0, end - run), end).clear();
        attempt(with.apply(best, rest));
      }
    }
  }

  /** Jobs that only set the timing of others can go once all arrive together. */
  private void submitAllAtOnce() {
    List<Job> together = best.jobs().stream().map(job -> job.shifted(-job.submit())).toList();
    if (!together.equals(best.jobs())) {
      attempt(best.withJobs(together));
    }
  }

  private <T> void simplify(
      Function<Trial, List<T>> part,
      BiFunction<Trial, List<T>, Trial> with,
      Function<T, List<T>> plainer) {
    for (int i = 0; i < part.apply(best).size() && hasTime.getAsBoolean(); i++) {
      T old = part.apply(best).get(i);
      for (T candidate : plainer.apply(old)) {
        List<T> changed = new ArrayList<>(part.apply(best));
        changed.set(i, candidate);
        if (!candidate.equals(old) && attempt(with.apply(best, changed))) {
          i--;
          break;
        }
      }
    }
  }

  @CanIgnoreReturnValue
  private boolean attempt(Trial candidate) {
    boolean better = isWhole(candidate) && hasItsHosts(candidate) && fails.test(candidate);
    best = better ? candidate : best;
    return better;
  }

  /** Without the event that creates a node, another that strikes it cannot be played. */
  private boolean hasItsHosts(Trial trial) {
    try {
      if (best.events().stream()
          .anyMatch(event -> event.line().matches(".*(create|slurmd -|reconfigure).*"))) {
        Simulation.of(trial.scenario()).finish();
      }
      return true;
    } catch (IllegalArgumentException unknownHost) {
      return false;
    }
  }

  /** A scenario file must have a job, and every job that its events and dependencies name. */
  private boolean isWhole(Trial trial) {
    Workload jobs = Workload.of(trial.jobs());
    Stream<String> namedByFaults = trial.events().stream().flatMap(event -> jobsIn(event.line()));
    return (jobs.size() > 0 || best.jobs().isEmpty())
        && Stream.of(namedByScenario.stream(), namedByFaults, jobs.referencedNames().stream())
            .flatMap(names -> names)
            .allMatch(jobs::hasName);
  }

  private static List<ScheduledFault> plainerFaults(ScheduledFault fault) {
    List<ScheduledFault> plainer = new ArrayList<>();
    Matcher list = HOSTLIST.matcher(fault.line());
    if (list.find()) {
      for (String host : Iterables.limit(Hostlist.parse(list.group()).names(), 8)) {
        String line = fault.line().replace(list.group(), host);
        plainer.add(
            new ScheduledFault(
                fault.at(), line, fault.lasts(), fault.undo().replace(list.group(), host)));
      }
    }
    plainer.add(fault.withTimes(0, fault.lasts()));
    plainer.add(fault.withTimes(0, fault.undo().isEmpty() ? 0 : fault.at() + fault.lasts()));
    plainer.add(fault.withTimes(fault.at(), (fault.lasts() + 1) / 2));
    return plainer;
  }

  private static List<Job> plainerJobs(Job job) {
    JobRequest request = job.request();
    List<Job> plainer = new ArrayList<>();
    request
        .options()
        .values()
        .keySet()
        .forEach(key -> plainer.add(job.withRequest(request.withoutOption(key))));
    plainer.add(job.withRequest(request.withResources(Resources.DEFAULT)));
    int nodes = request.resources().minNodes();
    if (nodes > 1 && request.resources().tasks() == 0) {
      Resources fewer = request.resources().toBuilder().nodes(nodes - 1, nodes - 1).build();
      plainer.add(job.withRequest(request.withResources(fewer)));
    }
    plainer.add(job.shifted(-job.submit()));
    plainer.add(new Job(job.name(), job.submit(), (job.runtime() + 1) / 2, job.user(), request, 0));
    return plainer;
  }
}
