package org.slurmtwin.simulator.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tuple;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.workload.Workload;

/** No shortcut of the scheduler may change a start, an end or a node. */
class SameDecisionsTest {
  private static final long UNTIL = 3 * 3600;

  record Arrival(int gap, int runtime, String options) {}

  @Property(seed = "20260105", tries = 250)
  void theTunedSchedulerEqualsThePlainOne(
      @ForAll("confs") String conf,
      @ForAll("arrivals") List<Arrival> arrivals,
      @ForAll("phases") int phase,
      @ForAll boolean older) {
    assertSameDecisions(conf, arrivals, phase, older);
  }

  /** The plan fills up only where many jobs run and many wait. */
  @Property(seed = "20261231", tries = 12, shrinking = ShrinkingMode.OFF)
  void alsoOnACrowdedCluster(@ForAll long seed, @ForAll boolean older) {
    var random = new SplittableRandom(seed);
    String conf =
        """
        ClusterName=c
        SlurmctldHost=ctl
        PriorityType=priority/basic
        SelectTypeParameters=CR_Core
        SchedulerParameters=bf_continue,bf_max_job_test=%d
        NodeName=n[1-70] CPUs=4
        PartitionName=main Nodes=ALL Default=YES
        """
            .formatted(random.nextBoolean() ? 500 : random.nextInt(8, 30));
    List<Arrival> arrivals = new ArrayList<>();
    for (int job = 0; job < 150; job++) {
      int minutes = random.nextInt(1, 25);
      int tasks = 1 + random.nextInt(2 << random.nextInt(8));
      int runtime = minutes * 60 * random.nextInt(125) / 100;
      arrivals.add(
          new Arrival(random.nextInt(50), runtime, "-p main -n" + tasks + " -t" + minutes));
    }
    assertSameDecisions(conf, arrivals, random.nextInt(300), older);
  }

  private static void assertSameDecisions(
      String conf, List<Arrival> arrivals, int phase, boolean older) {
    Cluster cluster =
        SlurmConf.reader()
            .version(older ? SlurmVersion.V24_11 : SlurmVersion.V26_05)
            .parse(Map.of("slurm.conf", conf))
            .cluster();
    List<Job> jobs = new ArrayList<>();
    Map<Resources, Resources> shapes = new HashMap<>();
    long time = 3;
    for (Arrival arrival : arrivals) {
      time += arrival.gap;
      jobs.add(
          new Job(
              "j" + jobs.size(),
              Math.min(time, UNTIL - 1),
              arrival.runtime,
              "u",
              request(arrival.options, shapes),
              0));
    }
    Instant start = Scenario.DEFAULT_START.plusSeconds(phase);
    List<String> tuned = new ArrayList<>();

    Simulation.of(
            Scenario.of(cluster, Workload.of(jobs))
                .withStart(start)
                .withUntil(Duration.ofSeconds(UNTIL)))
        .listen(
            event -> {
              if (event instanceof Event.JobEnded ended) {
                JobRun run = ended.run();
                tuned.add(
                    run.name()
                        + " "
                        + Math.max(-1, run.start())
                        + " "
                        + Math.max(-1, run.end())
                        + " "
                        + run.state()
                        + " "
                        + run.share().nodes());
              }
            })
        .run();

    Collections.sort(tuned);
    assertThat(tuned).isEqualTo(new PlainSlurm(cluster, start.getEpochSecond()).play(jobs, UNTIL));
  }

  /**
   * Equal shapes are one object, as they are when read from a file: some shortcuts depend on it.
   */
  private static JobRequest request(String options, Map<Resources, Resources> shapes) {
    JobRequest parsed = Sbatch.parse(options);
    return new JobRequest(
        shapes.computeIfAbsent(parsed.resources(), same -> same),
        parsed.partitions(),
        parsed.timeLimit(),
        parsed.options(),
        parsed.notModelled());
  }

  @Provide
  Arbitrary<Integer> phases() {
    return Arbitraries.integers().between(0, 299);
  }

  @Provide
  Arbitrary<String> confs() {
    Arbitrary<String> parameters =
        Arbitraries.of(
                "bf_interval=10",
                "bf_resolution=300",
                "bf_window=20",
                "bf_max_job_test=6",
                "bf_max_job_test=20",
                "default_queue_depth=2",
                "sched_interval=25",
                "batch_sched_delay=10")
            .set()
            .ofMaxSize(3)
            .map(set -> String.join(",", new TreeSet<>(set)));
    return Combinators.combine(
            Arbitraries.of(6, 8, 20, 70),
            Arbitraries.of(1, 5),
            Arbitraries.of(1, 2),
            parameters,
            Arbitraries.of("NO", "NO", "FORCE:2"))
        .as(
            (nodes, weight, tier, chosen, sharing) ->
                """
            ClusterName=c
            SlurmctldHost=ctl
            PriorityType=priority/basic
            SelectTypeParameters=CR_Core_Memory
            DefMemPerCPU=1000
            SchedulerParameters=bf_continue,%s
            NodeName=big[1-2] CPUs=8 RealMemory=16000 Weight=%d
            NodeName=n[1-%d] CPUs=4 RealMemory=8000
            PartitionName=main Nodes=ALL Default=YES OverSubscribe=%s
            PartitionName=side Nodes=n[1-6] PriorityTier=%d
            """
                    .formatted(chosen, weight, nodes, sharing, tier));
  }

  @Provide
  Arbitrary<List<Arrival>> arrivals() {
    Arbitrary<String> size =
        Arbitraries.oneOf(
            Arbitraries.integers().between(1, 24).map(tasks -> "-n" + tasks),
            Arbitraries.integers().between(1, 6).map(nodes -> "-N" + nodes + " --exclusive"),
            Arbitraries.of(
                "-n4 --mem-per-cpu=4000",
                "-N1 -n2 --mem=7000",
                "-n1 --mem=12000",
                "-N2 -n6",
                "-n1"));
    Arbitrary<Integer> gap =
        Arbitraries.frequencyOf(
            Tuple.of(5, Arbitraries.integers().between(0, 20)),
            Tuple.of(1, Arbitraries.integers().between(0, 700)));
    return Combinators.combine(
            gap,
            Arbitraries.integers().between(1, 30),
            Arbitraries.integers().between(0, 115),
            size,
            Arbitraries.of("main", "main", "main", "side", "side,main"))
        .as(
            (after, minutes, percent, asked, partitions) ->
                new Arrival(
                    after,
                    minutes * 60 * percent / 100,
                    asked
                        + " -t "
                        + minutes
                        + " -p "
                        + (asked.contains("12000") ? "main" : partitions)))
        .list()
        .ofMinSize(5)
        .ofMaxSize(45);
  }
}
