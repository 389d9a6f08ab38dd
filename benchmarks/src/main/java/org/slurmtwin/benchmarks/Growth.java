package org.slurmtwin.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

/** Scenarios in which one thing grows while the rest stays as it is. */
enum Growth {
  /** Jobs that are all submitted at once. */
  QUEUE(1000),
  /** The same, in an order that changes with age and fair share. */
  FAIR_QUEUE(1000),
  /** Jobs that come half again as fast as they can be run. */
  OVERLOAD(1000),
  /** Jobs that are all submitted at once, and wait for a few licences. */
  HELD(1000),
  /** Tasks of one array. */
  ARRAY(1000),
  /** Jobs that each wait for the one before. */
  CHAIN(1000),
  USERS(100),
  PARTITIONS(10),
  /** Hours in which nothing runs, between two jobs on nodes that save power. */
  IDLE_HOURS(1),
  /** Nodes, with jobs of the same sizes at the same load. */
  NODES(640);

  private static final int STEADY_JOBS = 30_000;
  private static final int NODE_COUNT = 640;
  private static final int CORES = 16;
  private static final int[] TASKS = {1, 4, 16, 16, 32, 64, 128, 512};
  private static final int[] MINUTES = {10, 30, 60, 240, 720};

  /** The mean CPU seconds of a job, which runs for half its limit. */
  private static final double WORK =
      IntStream.of(TASKS).average().orElseThrow()
          * IntStream.of(MINUTES).average().orElseThrow()
          * 30;

  private static final String BASIC = "PriorityType=priority/basic\n";
  private static final String FAIR =
      """
      PriorityType=priority/multifactor
      AccountingStorageType=accounting_storage/slurmdbd
      PriorityWeightAge=1000
      PriorityWeightFairshare=10000
      """;
  private static final String POWER =
      "SuspendTime=300\nSuspendProgram=/bin/true\nResumeProgram=/bin/true\n";

  /** The first size to try. */
  final int least;

  Growth(int least) {
    this.least = least;
  }

  Scenario at(int size) {
    double steady = gap(NODE_COUNT, 0.85);
    return switch (this) {
      case QUEUE -> scenario(NODE_COUNT, BASIC, jobs(size, 0, 100, job -> ""));
      case FAIR_QUEUE -> scenario(NODE_COUNT, FAIR, jobs(size, 0, 100, job -> ""));
      case OVERLOAD ->
          scenario(NODE_COUNT, BASIC, jobs(size, gap(NODE_COUNT, 1.5), 100, job -> ""));
      case HELD ->
          scenario(NODE_COUNT, BASIC + "Licenses=tool:20\n", jobs(size, 0, 5, job -> "-L tool"));
      case ARRAY -> scenario(NODE_COUNT, BASIC, jobs(1, 0, 1, job -> "--array=1-" + size));
      case CHAIN ->
          scenario(
              NODE_COUNT,
              BASIC,
              jobs(size, 0, 1, job -> job == 0 ? "" : "-d afterany:{j" + (job - 1) + "}"));
      case USERS -> scenario(NODE_COUNT, FAIR, jobs(STEADY_JOBS, steady, size, job -> ""));
      case PARTITIONS ->
          scenario(
              NODE_COUNT,
              BASIC + partitions(size),
              jobs(STEADY_JOBS, steady, 100, job -> "-p p" + job % size));
      case IDLE_HOURS ->
          scenario(NODE_COUNT, FAIR + POWER, jobs(1000, 3600.0 * size, 100, job -> ""));
      case NODES -> scenario(size, BASIC, jobs(10 * STEADY_JOBS, gap(size, 0.85), 100, job -> ""));
    };
  }

  private static double gap(int nodes, double load) {
    return WORK / (load * nodes * CORES);
  }

  /** Each has three quarters of the nodes, and overlaps the others. */
  private static String partitions(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            at -> {
              int first = 1 + 71 * at % (NODE_COUNT / 4);
              return "PartitionName=p%d Nodes=n[%d-%d]\n"
                  .formatted(at, first, first + 3 * NODE_COUNT / 4);
            })
        .collect(Collectors.joining());
  }

  private static List<Job> jobs(int count, double gap, int users, IntFunction<String> options) {
    var random = new SplittableRandom(1);
    Map<String, JobRequest> requests = new HashMap<>();
    List<Job> jobs = new ArrayList<>();
    for (int job = 0; job < count; job++) {
      int minutes = MINUTES[random.nextInt(MINUTES.length)];
      String line =
          "-n" + TASKS[random.nextInt(TASKS.length)] + " -t" + minutes + " " + options.apply(job);
      jobs.add(
          new Job(
              "j" + job,
              10 + (long) (job * gap),
              1 + random.nextInt(60 * minutes),
              "u" + random.nextInt(users),
              requests.computeIfAbsent(line, Sbatch::parse),
              0));
    }
    return jobs;
  }

  private static Scenario scenario(int nodes, String settings, List<Job> jobs) {
    String conf =
        """
        ClusterName=growth
        SlurmctldHost=ctl
        SelectTypeParameters=CR_Core
        MaxJobCount=4000000
        MaxArraySize=4000001
        NodeName=n[1-%d] CPUs=%d
        PartitionName=main Nodes=ALL Default=YES
        %s"""
            .formatted(nodes, CORES, settings);
    return Scenario.of(
        SlurmConf.reader().parse(Map.of("slurm.conf", conf)).cluster(), Workload.of(jobs));
  }
}
