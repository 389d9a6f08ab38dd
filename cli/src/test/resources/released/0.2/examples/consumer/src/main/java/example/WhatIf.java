package example;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.JobHandle;
import org.slurmtwin.simulator.Results;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.action.Fault;

/** Steps through a simulation, and asks what another choice would have led to. */
final class WhatIf {
  private WhatIf() {}

  static List<JobHandle> submitTwice(Scenario scenario) {
    Simulation simulation = Simulation.of(scenario);
    Job job = Job.of("test", Sbatch.parse("-n1"), ofMinutes(5));
    JobHandle first = simulation.submit(job);
    JobHandle second = simulation.submit(job.withRequest(Sbatch.parse("-p nowhere")));
    simulation.advance(ofMinutes(10));
    System.out.println(first.state() + ", " + second.name() + ": " + second.refusal().orElse(""));
    return List.of(first, second);
  }

  static Duration delayOfACrash(Scenario scenario) {
    Simulation today = Simulation.of(scenario);
    today.advance(ofHours(1));

    Simulation unlucky = today.fork();
    unlucky.apply(Fault.crash("gpu-1"));
    Instant ended = Results.of(today).job("train").ended().orElseThrow();
    Instant endedLate = Results.of(unlucky).job("train").ended().orElseThrow();
    return Duration.between(ended, endedLate);
  }
}
