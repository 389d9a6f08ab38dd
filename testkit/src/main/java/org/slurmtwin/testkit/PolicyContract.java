package org.slurmtwin.testkit;

import static org.slurmtwin.testkit.SlurmAssertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.study.random.Choices;
import org.slurmtwin.study.search.Trial;

/** What is asked of any scheduling policy. Extend it in a JUnit test, and give it yours. */
public abstract class PolicyContract {
  private static final int PROCESSORS = 16;
  private static final Trial POOL =
      Trial.on(
          """
          ClusterName=contract
          SlurmctldHost=ctl
          SelectType=select/cons_tres
          NodeName=n[1-4] CPUs=4
          PartitionName=main Nodes=ALL Default=YES
          """);
  private static final Invariant ALL_COMPLETE =
      Invariant.atEnd("every job completes", summary -> summary.completed() == summary.jobs());

  protected PolicyContract() {}

  /** Called anew for each run, so a policy may keep state. */
  protected abstract SchedulingPolicy policy();

  /** How many random workloads are tried. */
  protected int trials() {
    return 100;
  }

  @Test
  public void runsAJobThatNeedsTheWholeCluster() {
    assertThat(trial(List.of(job("wide", 0, PROCESSORS, 60)))).keepsInvariants(ALL_COMPLETE);
  }

  @Test
  public void runsEveryJobAndNeverMoreThanFits() {
    for (int seed = 1; seed <= trials(); seed++) {
      Predicate<Trial> fails =
          it -> !trial(it.jobs()).check(Invariants.all(ALL_COMPLETE)).isEmpty();
      Trial trial = trial(jobs(seed));
      Trial smallest = fails.test(trial) ? trial.shrink(fails) : trial;
      assertThat(trial(smallest.jobs()).withSeed(seed)).keepsInvariants(ALL_COMPLETE);
    }
  }

  @Test
  public void decidesTheSameEachTime() {
    assertThat(starts(jobs(1))).as("the starts of a second run").isEqualTo(starts(jobs(1)));
  }

  private List<String> starts(List<Job> jobs) {
    List<String> starts = new ArrayList<>();
    SimulationListener listener =
        event -> {
          if (event instanceof Event.JobStarted started) {
            starts.add(started.name() + " at " + started.time());
          }
        };
    Simulation.of(trial(jobs).scenario()).listen(listener).run();
    return starts;
  }

  private Trial trial(List<Job> jobs) {
    return POOL.withPolicy(policy()).withJobs(jobs);
  }

  private static List<Job> jobs(long seed) {
    Choices choose = Choices.seeded(seed);
    return IntStream.rangeClosed(1, 30)
        .mapToObj(
            i ->
                job(
                    "j" + i,
                    choose.below(1800),
                    choose.between(1, PROCESSORS),
                    choose.between(1, 600)))
        .toList();
  }

  private static Job job(String name, long submit, int processors, int runtime) {
    JobRequest request = JobRequest.ofTasks(processors, TimeLimit.ofMinutes(runtime / 30 + 1));
    return new Job(name, submit, runtime, Job.DEFAULT_USER, request, 0);
  }
}
