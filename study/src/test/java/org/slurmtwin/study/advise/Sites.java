package org.slurmtwin.study.advise;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.slurmtwin.study.Baseline;

/** Small made-up sites, each of which is sound until a test plants a setting in it. */
final class Sites {
  private static final String CONF =
      """
      ClusterName=c
      SlurmctldHost=ctl
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core_Memory
      DefMemPerCPU=1900
      SchedulerParameters=bf_window=1440
      AccountingStorageType=accounting_storage/slurmdbd
      AccountingStorageEnforce=associations,limits,qos
      PriorityType=priority/multifactor
      PriorityWeightAge=1000
      NodeName=n[1-12] CPUs=16 RealMemory=32000
      PartitionName=p Nodes=n[1-12] Default=YES MaxTime=2-0 DefaultTime=60
      """;
  private static final String POWER =
      "ResumeProgram=/r\nSuspendProgram=/s\nSuspendTime=600\nResumeTimeout=900\n";
  private static final int CPUS = 12 * 16;

  private Sites() {}

  /**
   * Writes the site with {@code planted}, a setting such as {@code bf_interval=900}, in its files.
   */
  static Baseline write(
      Path folder, int jobs, double load, long seed, boolean cloud, Map<String, String> planted)
      throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        cloud ? CONF.replace("32000", "32000 State=CLOUD") + POWER : CONF);
    Files.writeString(folder.resolve("jobs.csv"), jobs(jobs, load, seed));
    Files.writeString(
        folder.resolve("accounts.sh"),
        "sacctmgr add account lab\nsacctmgr add user u0,u1,u2,u3,u4,u5 Account=lab\n");
    String keys =
        "conf: slurm.conf\njobs: jobs.csv\naccounts: accounts.sh\n"
            + (cloud ? "cloud: {arrays: {p: {price: 1, boot: 3m}}}\n" : "");
    return Baseline.read(Files.writeString(folder.resolve("scenario.yaml"), keys))
        .overriding(planted);
  }

  /** Mostly small jobs, of which the short ones give no limit, and some of several whole nodes. */
  private static String jobs(int count, double load, long seed) {
    var random = new Random(seed);
    List<String> rows = new ArrayList<>();
    double work = 0;
    for (int k = 0; k < count; k++) {
      boolean wide = random.nextInt(12) == 0;
      int cpus = wide ? 16 * (3 + random.nextInt(6)) : 1 << random.nextInt(4);
      int runtime =
          wide
              ? 1800 + random.nextInt(7200)
              : 60 + (int) (Math.pow(random.nextDouble(), 3) * 14_000);
      String limit =
          runtime < 2400 && !wide ? "" : " -t " + (runtime * (12 + random.nextInt(10)) / 600 + 1);
      rows.add(
          runtime
              + ",u"
              + random.nextInt(6)
              + ","
              + (wide ? "--mem=30000 -N" + cpus / 16 + " -n" : "-c")
              + cpus
              + limit);
      work += (double) cpus * runtime;
    }
    long[] times = random.longs(count, 0, (long) (work / CPUS / load)).sorted().toArray();
    return IntStream.range(0, count)
        .mapToObj(k -> "j" + k + "," + times[k] + "," + rows.get(k) + "\n")
        .collect(joining("", "name,submit,runtime,user,options\n", ""));
  }
}
