package org.slurmtwin.study.search.random;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.study.random.Choices;
import org.slurmtwin.study.random.JobGenerator;
import org.slurmtwin.study.search.FaultMenu;
import org.slurmtwin.study.search.RandomConf;
import org.slurmtwin.study.search.Trial;

/** Whole scenarios from a seed: a cluster, a cloud, jobs that fit them, and faults that end. */
public final class RandomTrials {
  private static final int MOST_NODES = 20;
  private static final int MOST_JOBS = 50;

  private RandomTrials() {}

  /**
   * Up to 20 nodes and 50 jobs. A cloud, if there is one, is run by {@code resilient} or by no one.
   */
  public static Trial small(long seed) {
    Choices choose = Choices.seeded(seed);
    return filled(
            stage(choose, choose.between(1, MOST_NODES)), choose, choose.between(1, MOST_JOBS))
        .withSeed(seed);
  }

  /** A cluster of that many nodes and its cloud, without jobs or faults. */
  public static Trial stage(Choices choose, int nodes) {
    RandomConf conf = conf(choose, nodes);
    return conf.cloudNodes() == 0
        ? Trial.on(conf.files(), "")
        : Trial.on(withExclusions(conf, choose), cloud(choose, conf.cloudNodes()));
  }

  /** Now and then, some cloud nodes are kept on. */
  private static Map<String, String> withExclusions(RandomConf conf, Choices choose) {
    if (!choose.onceIn(4)) {
      return conf.files();
    }
    String fixed = conf.fixedNodes() == 0 ? "" : ",n[1-" + conf.fixedNodes() + "]";
    String lines =
        choose.among(
            "SuspendExcStates=" + choose.among("drain", "down,drain"),
            "PartitionName=kept Nodes=c1\nSuspendExcParts=kept",
            "NodeSet=first Nodes=c1\nSuspendExcNodes=first" + fixed,
            "SuspendExcNodes=c[1-" + conf.cloudNodes() + "]:1" + fixed);
    Map<String, String> files = new LinkedHashMap<>(conf.files());
    files.compute(
        "slurm.conf",
        (name, text) -> {
          String old = requireNonNull(text);
          return (lines.contains("SuspendExcNodes")
                  ? old.replaceAll("SuspendExcNodes=.*\n", "")
                  : old)
              + lines
              + "\n";
        });
    return files;
  }

  /** Gives a stage that many jobs, and some faults. */
  public static Trial filled(Trial stage, Choices choose, int jobs) {
    int window = choose.between(60, 1800);
    return stage
        .withJobs(jobs(stage, choose, jobs, window, 600))
        .withFaults(FaultMenu.of(stage).schedule(choose, window + 600));
  }

  /** A configuration of that many nodes, of which none, half or all are in the cloud. */
  public static RandomConf conf(Choices choose, int nodes) {
    int cloud = List.of(0, nodes, nodes / 2).get(choose.below(3));
    return RandomConf.draw(choose, nodes - cloud, cloud);
  }

  private static String cloud(Choices choose, int nodes) {
    var keys = new StringJoiner("\n  ", "cloud:\n  ", "\n");
    keys.add("boot: " + choose.among("45s", "20s", "uniform(10s, 80s)"));
    keys.add("price: 0." + choose.between(11, 99));
    if (choose.onceIn(2)) {
      keys.add("delete: " + choose.among("10s", "uniform(5s, 100s)"));
    }
    if (choose.onceIn(3)) {
      keys.add("spot: true").add("spot_price: 0.07").add("eviction_rate: 0");
    }
    if (choose.onceIn(4)) {
      keys.add(choose.among("zones: [a, b]", "racks: {count: 2, size: " + nodes + "}"));
    }
    if (!choose.onceIn(4)) {
      keys.add("autoscaler: resilient").add("provider: " + choose.among("cyclecloud", "command"));
      if (choose.onceIn(3)) {
        keys.add("max_count: " + choose.between((nodes + 1) / 2, nodes));
      }
    }
    return keys.toString();
  }

  /** Jobs that fit the stage, come within {@code window} seconds and run up to {@code longest}. */
  public static List<Job> jobs(Trial stage, Choices choose, int count, int window, int longest) {
    JobGenerator generator = JobGenerator.of(stage.withJobs(List.of()).scenario(), stage.jobs());
    List<Job> drawn =
        Stream.generate(() -> generator.draw(choose, "", window, longest))
            .limit(count)
            .sorted(Comparator.comparingLong(Job::submit))
            .toList();
    List<Job> jobs = new ArrayList<>();
    for (Job job : drawn) {
      jobs.add(withQuirk(job.withName("j" + (jobs.size() + 1)), choose, jobs.size()));
    }
    return jobs;
  }

  /** Now and then an array, a dependency, a script that fails or one that outruns its limit. */
  private static Job withQuirk(Job job, Choices choose, int earlier) {
    if (!choose.onceIn(4)) {
      return job;
    }
    String options =
        choose.among(
            "--no-requeue",
            "--array=1-3" + choose.among("", "%1"),
            earlier == 0
                ? "--requeue"
                : "-d "
                    + choose.among("afterany", "afterok", "after")
                    + ":{j"
                    + choose.between(1, earlier)
                    + "}",
            "--begin=now+" + choose.between(1, 60),
            "--nice=100",
            "-t 1");
    long runtime = job.runtime() + (options.equals("-t 1") ? 60 : 0);
    JobRequest request = Sbatch.amend(job.request(), options);
    return new Job(
        job.name(), job.submit(), runtime, job.user(), request, choose.onceIn(4) ? 1 : 0);
  }
}
