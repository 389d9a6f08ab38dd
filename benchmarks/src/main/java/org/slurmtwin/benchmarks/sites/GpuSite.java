package org.slurmtwin.benchmarks.sites;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Generates 2,000 users' jobs for gpu.conf. A change to the order of the draws changes the jobs.
 */
final class GpuSite {
  private record NodeType(String gpu, int count, int gpus, int mostCoresPerGpu) {}

  private record Submission(String row, int tasks, long gpuSeconds) {}

  private static final NodeType A100 = new NodeType("a100", 300, 4, 14);
  private static final NodeType H100 = new NodeType("h100", 200, 8, 10);
  private static final int ALL_GPUS = A100.count * A100.gpus + H100.count * H100.gpus;
  private static final int USERS = 2000;
  private static final int USERS_PER_ACCOUNT = 20;
  private static final List<String> QOS =
      List.of("low", "low", "normal", "normal", "normal", "high");
  private static final String GRES =
      """
      NodeName=a[1-300] Name=gpu Type=a100 File=/dev/nvidia[0-3]
      NodeName=h[1-200] Name=gpu Type=h100 File=/dev/nvidia[0-7]
      """;
  private static final String POWER_SAVING =
      """
      ResumeProgram=/r
      SuspendProgram=/s
      ResumeTimeout=900
      SuspendTime=600
      SuspendTimeout=120
      ReturnToService=2
      """;
  private static final String CLOUD =
      """
      cloud:
        autoscaler: resilient
        boot: lognormal(3m, 6m)
        delete: 1m
        arrays:
          a: {nodes: "a[1-300]", price: 13.7}
          h: {nodes: "h[1-200]", price: 55.3}
      """;

  private final PythonRandom random;
  private final boolean cloud;

  GpuSite(int seed, boolean cloud) {
    this.random = new PythonRandom(seed);
    this.cloud = cloud;
  }

  /**
   * Returns at least that many tasks, spread in time so that they ask for that share of the GPUs.
   */
  Map<String, String> files(int tasks, double load) throws IOException {
    String conf = SiteFiles.resource("gpu.conf");
    return Map.of(
        "scenario.yaml",
        "conf: slurm.conf\njobs: jobs.csv\naccounts: accounts.sh\n" + (cloud ? CLOUD : ""),
        "slurm.conf",
        cloud ? conf.replaceAll("(?m)^NodeName=.*", "$0 State=CLOUD") + POWER_SAVING : conf,
        "gres.conf",
        GRES,
        "topology.conf",
        SiteFiles.tree(ImmutableMap.of("a", A100.count, "h", H100.count), 20),
        "accounts.sh",
        accounts(),
        "jobs.csv",
        jobs(tasks, load));
  }

  private String accounts() {
    var script =
        new StringBuilder(
            """
            sacctmgr add cluster site
            sacctmgr add qos low priority=0
            sacctmgr add qos high priority=100 preempt=low
            """);
    for (int first = 0; first < USERS; first += USERS_PER_ACCOUNT) {
      String users =
          IntStream.range(first, first + USERS_PER_ACCOUNT)
              .mapToObj(user -> "u" + user)
              .collect(joining(","));
      script.append(
          "sacctmgr add account p%s fairshare=%s\n".formatted(first, 1 + random.below(9)));
      script.append(
          "sacctmgr add user %s account=p%s qos=low,normal,high\n".formatted(users, first));
    }
    return script.toString();
  }

  private String jobs(int tasks, double load) {
    List<Submission> jobs = new ArrayList<>();
    for (int made = 0; made < tasks; made += jobs.get(jobs.size() - 1).tasks) {
      jobs.add(submission());
    }
    double span = jobs.stream().mapToLong(Submission::gpuSeconds).sum() / (ALL_GPUS * load);
    long[] times =
        LongStream.range(0, jobs.size())
            .map(job -> (long) (random.next() * span))
            .sorted()
            .toArray();
    return IntStream.range(0, times.length)
        .mapToObj(job -> "j" + job + "," + times[job] + "," + jobs.get(job).row + "\n")
        .collect(joining("", SiteFiles.JOBS_HEADER, ""));
  }

  /** Most jobs take part of a node, 6% take several whole nodes, and 5% are arrays. */
  private Submission submission() {
    NodeType type = random.next() < (double) (A100.count * A100.gpus) / ALL_GPUS ? A100 : H100;
    int runtime = (int) Math.min(86_400, Math.max(30, random.logNormal(2400, 1.3)));
    int nodes = 1;
    int gpus = random.oneOf(1, 1, 1, 2, 4);
    int tasks = 1;
    double kind = random.next();
    if (kind < 0.06) {
      nodes = random.oneOf(2, 2, 4, 8, 16);
      gpus = type.gpus;
    } else if (kind < 0.11) {
      gpus = 1;
      tasks = random.oneOf(5, 10, 20, 50);
    }
    String options =
        "-N%s --ntasks-per-node=1 -c%s --gres=gpu:%s:%s --mem=%sG -t %s --qos=%s%s"
            .formatted(
                nodes,
                gpus * random.oneOf(4, 8, type.mostCoresPerGpu),
                type.gpu,
                gpus,
                gpus * random.oneOf(16, 32, 64, 100),
                Math.min(2880, (int) (runtime * random.uniform(1.2, 4) / 60) + 5),
                QOS.get(random.below(QOS.size())),
                tasks > 1 ? " -a 1-" + tasks : "");
    int user = (int) (USERS * Math.pow(random.next(), 2));
    return new Submission(
        runtime + ",u" + user + "," + options, tasks, (long) runtime * nodes * gpus * tasks);
  }
}
