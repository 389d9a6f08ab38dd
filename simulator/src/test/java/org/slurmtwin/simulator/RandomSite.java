package org.slurmtwin.simulator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a small, crowded scenario with a random mix of the controller's features. */
final class RandomSite {
  private static final List<String> SCHEDULER_OPTIONS =
      List.of(
          "bf_interval=10",
          "bf_interval=45",
          "bf_resolution=300",
          "bf_resolution=7",
          "bf_window=12",
          "bf_window=30",
          "bf_window_linear=60",
          "bf_max_job_test=5",
          "bf_max_job_test=9",
          "bf_max_job_test=14",
          "bf_node_space_size=6",
          "bf_node_space_size=16",
          "bf_max_job_user=3",
          "bf_max_job_part=6",
          "bf_max_job_assoc=4",
          "bf_max_job_user_part=2",
          "bf_max_job_start=2",
          "bf_max_job_array_resv=2",
          "bf_job_part_count_reserve=2",
          "bf_min_age_reserve=200",
          "bf_min_prio_reserve=700",
          "bf_one_resv_per_job",
          "bf_busy_nodes",
          "bf_licenses",
          "bf_running_job_reserve",
          "default_queue_depth=3",
          "partition_job_depth=4",
          "sched_interval=25",
          "sched_max_job_start=2",
          "sched_min_interval=4000000",
          "batch_sched_delay=10",
          "defer",
          "assoc_limit_stop",
          "requeue_delay=10",
          "max_switch_wait=200",
          "pack_serial_at_end",
          "preempt_youngest_first");
  private static final List<String> LIMITS =
      List.of(
          "qos normal set MaxJobsPerUser=2",
          "qos normal set MaxTRESPerUser=cpu=10",
          "qos low set GrpTRES=cpu=12",
          "qos low set Flags=NoReserve",
          "qos high set MaxWall=12",
          "qos normal set MaxTRESPerAccount=node=4",
          "qos normal set MaxSubmitJobsPerUser=9",
          "qos high set MaxTRESPerUser=gres/gpu=2",
          "qos low set PreemptExemptTime=3",
          "qos low set GraceTime=70",
          "account a set GrpJobs=4",
          "qos normal set MaxJobsAccruePerUser=1",
          "account a set GrpJobsAccrue=2",
          "qos normal set MinPrioThreshold=400",
          "qos normal set MaxTRESPerUser=gres/gpu:a=3",
          "account b set GrpTRES=cpu=14",
          "account a set GrpTRESRunMins=cpu=150",
          "account b set GrpTRESMins=cpu=900");

  private final SplittableRandom random;
  private final StringBuilder conf = new StringBuilder();
  private final List<String> events = new ArrayList<>();

  /** How likely each feature is. Sparse mixes reach the shortcuts that rich ones switch off. */
  private final double richness;

  private final int nodes;
  private final int jobs;
  private final int until;
  private final boolean accounting;
  private final boolean gpus;
  private final boolean gpusEverywhere;
  private final boolean manyArrays;
  private final boolean licenses;
  private final boolean power;
  private final boolean tree;
  private final boolean reservation;
  private final boolean twoPartitions;
  private final boolean fancyJobs;

  private RandomSite(long seed) {
    random = new SplittableRandom(seed);
    richness = pick(0.1, 0.25, 0.5);
    nodes = pick(4, 6, 6, 10, 10, 16, 66);
    jobs = random.nextInt(12, nodes > 10 ? 70 : 45);
    until = 60 * random.nextInt(40, 80);
    accounting = chance(2 * richness);
    gpus = chance(1.5 * richness);
    gpusEverywhere = gpus && chance(0.6);
    manyArrays = feature();
    licenses = feature();
    power = feature();
    tree = feature();
    reservation = feature();
    twoPartitions = chance(2 * richness);
    fancyJobs = chance(2 * richness);
  }

  /** Returns the scenario's file. */
  static Path write(long seed, Path folder) throws IOException {
    return new RandomSite(seed).writeTo(folder);
  }

  private Path writeTo(Path folder) throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), slurmConf());
    Files.writeString(folder.resolve("topology.conf"), topologyConf());
    Files.writeString(folder.resolve("accounts.sh"), accounts());
    Files.writeString(
        folder.resolve("jobs.csv"), "name,submit,runtime,user,exit,options\n" + jobList());
    addEvents();
    return Files.writeString(
        folder.resolve("scenario.yaml"),
        "conf: slurm.conf\njobs: jobs.csv\nslurm: \"%s\"\nuntil: %ds\nstart: 2026-01-05T00:0%d:%02dZ\n"
                .formatted(
                    pick("26.05", "26.05", "24.11", "23.02"),
                    until,
                    random.nextInt(5),
                    random.nextInt(60))
            + (accounting ? "accounts: accounts.sh\n" : "")
            + (power ? "cloud: {boot: " + pick(20, 70, 200) + "s}\n" : "")
            + (events.isEmpty() ? "" : "events:\n" + String.join("", events)));
  }

  private String slurmConf() {
    conf.append("ClusterName=c\nSlurmctldHost=ctl\nSlurmctldHost=ctl2\nSlurmctldTimeout=30\n");
    line("SelectType=select/cons_tres\nDefMemPerCPU=1000\nGresTypes=gpu\nReturnToService=2");
    line("SelectTypeParameters=" + pick("CR_Core", "CR_Core_Memory", "CR_CPU_Memory"));
    line("SchedulerParameters=bf_continue" + some(SCHEDULER_OPTIONS, ",", richness / 4));
    addPriorities();
    boolean preempts = feature();
    boolean slices = !preempts && chance(richness / 2);
    String preemption = preempts ? addPreemption() : "";
    maybe("PreemptMode=GANG\nSchedulerTimeSlice=" + pick(20, 90), slices);
    maybe("Licenses=lic:3,other:2", licenses);
    maybe("TopologyPlugin=topology/tree", tree);
    maybe("SlurmdTimeout=60", feature());
    line("RebootProgram=/b");
    maybe("ResvOverRun=3", feature());
    maybe("MaxJobCount=12\nMinJobAge=20", chance(richness / 3));
    maybe("Epilog=/e\nCompleteWait=" + pick(0, 20), chance(richness / 2));
    maybe(pick("RequeueExit=3", "RequeueExitHold=1-5"), feature());
    maybe("OverTimeLimit=2", chance(richness / 2));
    maybe("SchedulerType=sched/builtin", chance(richness / 8));
    if (power) {
      line("ResumeProgram=/r\nSuspendProgram=/s\nResumeFailProgram=/f\nSuspendTimeout=25");
      line("SuspendTime=" + pick(30, 200) + "\nResumeTimeout=" + pick(150, 400));
      maybe("ResumeRate=3\nSuspendRate=2", feature());
      maybe("SuspendExcNodes=" + pick("n[1-2]", "n[1-4]:2"), feature());
      line(
          "SlurmctldParameters=idle_on_node_suspend"
              + some(
                  List.of("power_save_min_interval=6", "max_powered_nodes=5"), ",", richness / 2));
    }
    String state = power && chance(0.7) ? " State=CLOUD" : "";
    String shape = chance(richness / 2) ? "CoresPerSocket=2 ThreadsPerCore=2" : "CPUs=4";
    line(
        "NodeName=n[1-"
            + nodes
            + "] "
            + shape
            + " RealMemory=8000"
            + (gpusEverywhere ? " Gres=gpu:a:3" : "")
            + state);
    line(
        "NodeName=big[1-2] Sockets=2 CoresPerSocket=4 RealMemory=16000 Features=big Weight="
            + pick(1, 5)
            + (gpus ? " Gres=gpu:a:4" : "")
            + state);
    line(
        "PartitionName=main Nodes=ALL Default=YES MaxTime=40"
            + (slices || chance(richness / 3)
                ? pick(" OverSubscribe=FORCE:2", " OverSubscribe=YES")
                : "")
            + (chance(richness / 3) ? " LLN=YES" : "")
            + (chance(richness / 3) ? " MaxCPUsPerNode=" + pick(3, 4, 6) : "")
            + (chance(richness / 3) ? " ExclusiveUser=YES" : "")
            + preemption);
    line("PartitionName=side Nodes=n[1-4],big1 PriorityJobFactor=3 PriorityTier=" + pick(1, 2, 2));
    return conf.toString();
  }

  private void addPriorities() {
    if (accounting) {
      line(
          "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageTRES=gres/gpu,gres/gpu:a");
      line("AccountingStorageEnforce=associations,qos," + pick("limits", "safe"));
    }
    if (!chance(2 * richness)) {
      line("PriorityType=priority/basic");
      return;
    }
    line("PriorityType=priority/multifactor\nPriorityMaxAge=20\nPriorityCalcPeriod=" + pick(1, 5));
    maybe("PriorityFlags=" + pick("DEPTH_OBLIVIOUS", "NO_FAIR_TREE"), feature());
    for (String factor : List.of("Age", "Fairshare", "JobSize", "Partition", "QOS")) {
      maybe("PriorityWeight" + factor + "=" + pick(300, 1000), chance(0.5));
    }
  }

  /** Returns the keys for the lower partition. */
  private String addPreemption() {
    String mode =
        pick("REQUEUE", "REQUEUE", "CANCEL", "SUSPEND,GANG", "SUSPEND,GANG", "REQUEUE,GANG");
    line("PreemptType=preempt/" + (accounting && chance(0.6) ? "qos" : "partition_prio"));
    line("PreemptMode=" + mode);
    maybe("PreemptExemptTime=2", feature());
    return feature() ? " GraceTime=45" : "";
  }

  private String topologyConf() {
    return "SwitchName=a Nodes=n[1-2],big1\nSwitchName=b Nodes=n[3-%d],big2\nSwitchName=top Switches=a,b\n"
        .formatted(nodes);
  }

  private String accounts() {
    return """
        sacctmgr add qos low priority=1
        sacctmgr add qos high priority=100 preempt=low,normal
        sacctmgr add account a fairshare=3
        sacctmgr add account b fairshare=1
        sacctmgr add user u0,u1 account=a qos=low,normal,high
        sacctmgr add user u2,u3 account=b qos=low,normal,high
        """
        + some(LIMITS, "\nsacctmgr modify ", richness / 2)
        + "\n";
  }

  private String jobList() {
    var rows = new StringBuilder();
    int time = 3;
    int pace = pick(10, 30, 60);
    for (int job = 0; job < jobs; job++) {
      time += random.nextInt(chance(0.1) ? 10 * pace : pace);
      int minutes = random.nextInt(1, 20);
      rows.append(
          "j%d,%d,%d,u%d,%d,\"%s -t %d%s\"\n"
              .formatted(
                  job,
                  time,
                  minutes * 60 * random.nextInt(115) / 100,
                  random.nextInt(4),
                  chance(0.05) ? 3 : 0,
                  size(),
                  minutes,
                  options(job, minutes)
                      + (fancyJobs && chance(0.06)
                          ? " : " + pick("-n2", "-N1 --exclusive", "-p side -n1 -t 2")
                          : "")));
    }
    return rows.toString();
  }

  private String size() {
    int most = Math.max(4, nodes * 2 / 3);
    if (gpusEverywhere && chance(0.7)) {
      return pick(
          "-N1 --gres=gpu:1",
          "-N1 --gres=gpu:a:2 --mem=3000",
          "-N1 --gpus=a:1",
          "-N1 --gpus=a:2",
          "-N1 --gpus=a:3",
          "-N2 --gres=gpu:3",
          "-N3 -c2 --gres=gpu:3",
          "-N3 --gres=gpu:2");
    } else if (gpus && chance(0.4)) {
      return pick("-n1 --gres=gpu:1", "-N1 -c3 --gres=gpu:a:2", "-N2 --gres=gpu:3", "-n1 --gpus=4");
    }
    return switch (random.nextInt(5)) {
      case 0, 1 -> "-n" + (1 + random.nextInt(random.nextInt(1, 4 * most)));
      case 2 -> "--exclusive -N" + random.nextInt(1, most + 1);
      default ->
          pick(
              "-n1",
              "-n1 -c3",
              "-N1 -n2 --mem=7000",
              "-n4 --mem-per-cpu=4000",
              "-N2 -n6",
              "-n2 -c3 --mem-per-cpu=2500",
              "-N2-4 --exclusive",
              "-n1 -C big",
              "-n2 -w n1",
              fancyJobs ? "-n2 --exclusive=user" : "-n2",
              "-n3 --oversubscribe");
    };
  }

  private String options(int job, int minutes) {
    List<String> options = new ArrayList<>();
    if (twoPartitions && chance(0.4)) {
      options.add("-p " + pick("side", "side", "side,main", "main,side"));
    }
    if (accounting && chance(0.5)) {
      options.add("--qos=" + pick("low", "high"));
    }
    if (licenses && chance(0.4)) {
      options.add("-L " + pick("lic", "lic:2", "lic,other:2"));
    }
    if (reservation && chance(0.08)) {
      options.add("--reservation=r");
    }
    if (tree && chance(0.1)) {
      options.add("--switches=1@5");
    }
    if (fancyJobs && chance(0.35)) {
      String earlier = "{j" + random.nextInt(Math.max(1, job)) + "}";
      options.add(
          job == 0
              ? "--nice=5"
              : pick(
                  "-a 1-4",
                  "-a 1-6%2",
                  "--time-min=" + Math.max(1, minutes / 3),
                  "--begin=now+200",
                  "--deadline=now+1500",
                  "--nice=200",
                  "--no-requeue",
                  "--no-kill",
                  "--prefer=big",
                  "-J same -d singleton",
                  "-d afterany:" + earlier,
                  "-d after:" + earlier + "+2",
                  "-d afterok:" + earlier,
                  "-a 1-" + pick("3", "4%2", "14") + " -d aftercorr:" + earlier));
    }
    if (manyArrays && !fancyJobs && chance(0.25)) {
      options.add("-a 1-" + pick("3", "6", "8%3"));
    }
    return options.stream().map(option -> " " + option).collect(Collectors.joining());
  }

  private void addEvents() {
    if (reservation) {
      event(
          random.nextInt(100),
          "scontrol create reservation ReservationName=r Users=u0,u1,u2 StartTime=now+%d Duration=%d %s"
              .formatted(
                  random.nextInt(1500),
                  random.nextInt(2, 20),
                  pick(
                      "Nodes=ALL Flags=maint",
                      "Nodes=n[1-3] Flags=maint",
                      "NodeCnt=2 Flags=ignore_jobs",
                      "Nodes=n[2-4] Flags=flex,ignore_jobs",
                      "Nodes=n1 Flags=hourly,ignore_jobs",
                      "Nodes=n[1-3] Flags=magnetic,ignore_jobs",
                      "Nodes=n[2-4] Flags=magnetic,flex,ignore_jobs",
                      "TRES=cpu=5",
                      "Nodes=n[1-3] CoreCnt=4",
                      "Nodes=n[1-2] CoreCnt=3 Flags=magnetic",
                      "Licenses=lic:2 Flags=any_nodes")));
    }
    IntStream.range(0, feature() ? random.nextInt(1, 6) : 0).forEach(unused -> addFault());
  }

  private void addFault() {
    int at = random.nextInt(until / 2);
    int later = at + random.nextInt(5, 500);
    String node = "n" + random.nextInt(1, 5);
    String job = "{j" + random.nextInt(jobs) + "}";
    String update = "scontrol update NodeName=" + node + " Reason=test State=";
    List<String> pair =
        pick(
            List.of("crash " + node, "restore " + node),
            List.of("crash ctl", "restore ctl"),
            List.of(update + "DRAIN", update + "RESUME"),
            List.of(update + "DOWN", update + "RESUME"),
            List.of("scontrol reboot ASAP nextstate=RESUME " + node, "scontrol reboot n[1-4]"),
            List.of(update + "POWER_DOWN", update + "POWER_UP"),
            List.of("scontrol hold " + job, "scontrol release " + job),
            List.of("scontrol suspend " + job, "scontrol resume " + job),
            List.of("scontrol requeue " + job, "scancel " + job),
            List.of("scontrol update JobId=" + job + " TimeLimit=25", "scontrol reconfigure"),
            List.of(
                "scontrol update PartitionName=side State=DOWN",
                "scontrol update PartitionName=side State=UP"));
    event(at, pair.get(0));
    event(later, pair.get(1));
  }

  private void event(int at, String line) {
    events.add("  - {at: " + at + "s, do: \"" + line + "\"}\n");
  }

  private void line(String text) {
    conf.append(text).append('\n');
  }

  private void maybe(String text, boolean wanted) {
    if (wanted) {
      line(text);
    }
  }

  private String some(List<String> items, String before, double likelihood) {
    return items.stream()
        .filter(item -> chance(likelihood))
        .map(item -> before + item)
        .collect(Collectors.joining());
  }

  private boolean feature() {
    return chance(richness);
  }

  private boolean chance(double likelihood) {
    return random.nextDouble() < likelihood;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
