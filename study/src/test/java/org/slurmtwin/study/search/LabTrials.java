package org.slurmtwin.study.search;

import java.util.List;
import org.slurmtwin.model.Job;
import org.slurmtwin.study.random.Choices;
import org.slurmtwin.study.search.random.RandomTrials;

/** Random scenarios for real Slurm. */
final class LabTrials {
  private static final List<String> FAULTS =
      List.of("crash", "fail-boots", "drain", "down", "controller", "power-down");

  private LabTrials() {}

  /**
   * Five minutes on a few nodes, in the words that {@code tools/lab/record-run} plays on real
   * Slurm.
   */
  static Trial of(long seed) {
    Choices choose = Choices.seeded(seed);
    RandomConf conf = RandomTrials.conf(choose, choose.between(2, 6));
    String cloud = conf.cloudNodes() == 0 ? "" : "cloud: {boot: " + choose.between(10, 40) + "s}\n";
    Trial stage = Trial.on(conf.files(), "until: 300s\n" + cloud);
    List<Job> jobs = RandomTrials.jobs(stage, choose, choose.between(5, 14), 120, 45);
    List<ScheduledFault> faults = FaultMenu.of(stage).only(FAULTS).schedule(choose, 120);
    return stage
        .withJobs(jobs.stream().map(job -> job.shifted(10)).toList())
        .withFaults(
            faults.stream()
                .limit(choose.between(0, 3))
                .map(fault -> fault.withTimes(fault.at() + 15, fault.lasts() + 5))
                .toList());
  }
}
