package org.slurmtwin.live.snapshot;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Makes up for the {@code #SBATCH --exclusive} that Slurm 26.05's JSON does not show. A job that
 * Slurm has left waiting, though it would start at once as it is shown, must ask for more than is
 * shown. It is taken to ask for whole nodes.
 */
final class UnseenExclusive {
  static final String NOTE =
      "Slurm did not show which waiting jobs have #SBATCH --exclusive, so some may start later than is said";

  /** Slurm has tried to start a job within this many seconds of its submission. */
  private static final long TRIED = 3;

  /** Long enough for a backfill pass. */
  private static final long AT_ONCE = 60;

  /** Each round plays the snapshot's first minute, and settles one job. */
  private static final int MOST_ROUNDS = 20;

  private UnseenExclusive() {}

  /** Returns the snapshot's scenario with those jobs made exclusive. */
  static Scenario infer(Scenario snapshot, Consumer<String> notes) {
    Scenario scenario = snapshot;
    List<String> inferred = new ArrayList<>();
    for (int round = 1; round <= MOST_ROUNDS; round++) {
      List<String> early = startingAtOnce(scenario);
      if (early.isEmpty()) {
        break;
      }
      // The jobs behind the first may only have been waiting their turn.
      List<String> now = round < MOST_ROUNDS ? early.subList(0, 1) : early;
      inferred.addAll(now);
      scenario = withExclusive(scenario, Set.copyOf(now));
    }
    notes.accept(NOTE);
    if (!inferred.isEmpty()) {
      notes.accept(
          "these jobs are taken to be --exclusive, as Slurm left them waiting beside free CPUs: "
              + String.join(", ", inferred));
    }
    return scenario;
  }

  /** Returns the jobs that start on shared nodes before any job has ended, in order of start. */
  private static List<String> startingAtOnce(Scenario scenario) {
    Set<String> early = new LinkedHashSet<>();
    boolean[] freed = {false};
    Simulation simulation =
        Simulation.of(scenario)
            .listen(
                event -> {
                  if (event instanceof Event.JobEnded ended) {
                    freed[0] |= ended.run().started();
                  } else if (event instanceof Event.JobStarted started
                      && !freed[0]
                      && wasTried(started.job())) {
                    early.add(started.job().name());
                  }
                });
    simulation.advanceTo(AT_ONCE);
    simulation.finish();
    return List.copyOf(early);
  }

  private static boolean wasTried(Job job) {
    JobRequest request = job.request();
    return job.history() != null
        && !job.history().started()
        && job.submit() <= -TRIED
        && request.resources().exclusive() == Exclusive.NO
        && !request.options().has("begin")
        && !request.options().text("array", "").contains("%");
  }

  private static Scenario withExclusive(Scenario scenario, Set<String> names) {
    List<Job> jobs = new ArrayList<>();
    scenario.workload().forEach(job -> jobs.add(names.contains(job.name()) ? exclusive(job) : job));
    return scenario.withWorkload(Workload.of(jobs));
  }

  static Job exclusive(Job job) {
    JobRequest request = job.request();
    return job.withRequest(
        request
            .withoutOption("oversubscribe")
            .withResources(request.resources().toBuilder().exclusive(Exclusive.NODE).build()));
  }
}
