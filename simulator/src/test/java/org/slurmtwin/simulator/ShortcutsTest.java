package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;

/**
 * With its shortcuts on, the controller emits the very events that it does with them off: starts,
 * ends, nodes, pending reasons, node states and power calls, in the same order.
 */
class ShortcutsTest {
  private static final long FIRST_SEED = Long.getLong("slurmtwin.seed", 0);
  private static final int SCENARIOS = Integer.getInteger("slurmtwin.scenarios", 400);

  @TempDir Path folder;

  @Test
  void onEqualsOffInRandomScenarios() throws IOException {
    List<String> differences = new ArrayList<>();
    long events = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SCENARIOS && differences.size() < 5; seed++) {
      Scenario scenario = Scenario.read(RandomSite.write(seed, folder));
      List<String> plain = play(scenario, Set.of());
      events += plain.size();
      // One shortcut can hide another's fault, so some scenarios get only a few.
      Set<Shortcut> on = seed % 4 == 3 ? someShortcuts(seed) : Shortcut.ALL;
      String difference = firstDifference(plain, play(scenario, on));
      if (!difference.isEmpty()) {
        differences.add("seed " + seed + " needs " + culprits(scenario, plain, on) + difference);
      }
    }
    assertThat(differences).isEmpty();
    assertThat(events).isGreaterThan(50L * SCENARIOS);
  }

  /** For a scenario of your own: {@code -Dslurmtwin.scenario=FILE}. */
  @Test
  void onEqualsOffInAGivenScenario() {
    String file = System.getProperty("slurmtwin.scenario", "../examples/cloud-burst/scenario.yaml");
    Scenario scenario = Scenario.read(Path.of(file));
    List<String> plain = play(scenario, Set.of());

    assertThat(plain).hasSizeGreaterThan(100);
    assertThat(firstDifference(plain, play(scenario, Shortcut.ALL))).isEmpty();
  }

  /**
   * The first fit counts the GPU of n1, which it passes over, and then takes n2, which has too few.
   * The longer job cannot have n1, which is reserved by its end, and so gets as far as n3. Slurm
   * plans such jobs otherwise, which the run says.
   */
  @Test
  void aJobWithGpusMayFitOnFewerNodesThanOneThatFailed() throws IOException {
    String jobs =
        """
        short,100,60,-N1 --gpus=a:2 -t 20
        long,100,60,-N1 --gpus=a:2 -t 35
        """;

    assertThat(playBehindTakenGpus(jobs))
        .anyMatch(event -> event.contains("started long"))
        .anyMatch(event -> event.contains("which node backfill reserves"));
  }

  /** Nothing happens but that its time limit comes to reach the reservation of n1. */
  @Test
  void aJobThatHasRoomMayFitLaterInTheSamePlan() throws IOException {
    String jobs =
        """
        wide,100,60,-N3 --exclusive -t 10
        short,100,60,-N1 --gpus=a:2 -t 20
        """;

    assertThat(playBehindTakenGpus(jobs))
        .anyMatch(event -> event.matches("6\\d\\d started short.*"));
  }

  private List<String> playBehindTakenGpus(String waiting) throws IOException {
    String conf =
        """
        SelectTypeParameters=CR_Core
        NodeName=n1 CPUs=4 Gres=gpu:a:2 Features=first
        NodeName=n[2-3] CPUs=4 Gres=gpu:a:2
        PartitionName=main Nodes=ALL Default=YES
        """;
    String jobs =
        """
        one,0,30000,-w n1 --gres=gpu:1 -t 600
        two,0,30000,-w n2 --gres=gpu:1 -t 600
        cpus,0,1700,-w n1 -c2 -t 30
        head,100,60,-C first -c3 -t 10
        """;
    return playBothWays(conf, jobs + waiting, "");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 5, 6})
  void theTaskAfterOneThatStartedCountsAsATest(int tests) throws IOException {
    String conf =
        """
        SelectTypeParameters=CR_Core
        SchedulerParameters=bf_max_job_test=%d,bf_node_space_size=50
        NodeName=n[1,3] CPUs=4
        NodeName=n2 CPUs=4 Features=second
        PartitionName=main Nodes=ALL Default=YES
        """
            .formatted(tests);
    String jobs =
        """
        hour,0,3000,-w n2 -c4 -t 60
        days,0,9000,-w n3 -c4 -t 3-0
        head,100,60,-C second -c4 -t 10
        wide,100,60,-N3 --exclusive -t 10 -a 1-2
        pair,100,600,-c3 -t 20 -a 1-2
        small,100,60,-c1 -t 5
        """;

    assertThat(playBothWays(conf, jobs, "")).anyMatch(event -> event.contains("started small"));
  }

  @Test
  void aJobThatSharesCoresFindsTheGpuOfAFullNode() throws IOException {
    String conf =
        """
        SelectTypeParameters=CR_Core_Memory
        DefMemPerCPU=100
        NodeName=n1 CPUs=4 RealMemory=8000 Gres=gpu:1
        NodeName=n2 CPUs=4 RealMemory=8000 Gres=gpu:1 Features=second
        NodeName=n3 CPUs=32 RealMemory=8000
        PartitionName=main Nodes=ALL Default=YES OverSubscribe=FORCE:2
        """;
    String jobs =
        """
        cpus,0,30000,-w n1 -c4 --mem=6000 -t 600
        many,0,5000,-w n3 -t 100 -a 1-30
        memory,0,30000,-w n2 --mem=6000 -t 600
        gpu,0,550,-w n2 --gres=gpu:1 -t 10
        head,100,60,-C second --gres=gpu:1 -t 30
        large,100,60,--gres=gpu:1 --mem=4000 -t 20
        small,100,60,--gres=gpu:1 --mem=100 -t 20
        """;

    assertThat(playBothWays(conf, jobs, ""))
        .anyMatch(event -> event.matches("1\\d\\d started small.*"));
  }

  /**
   * Memory cuts a node's offer by cores, and then by tasks: 10 free CPUs offer 3, and 6 offer 6.
   */
  @Test
  void aJobMayFitOnlyBesideReservedCores() throws IOException {
    String conf =
        """
        SelectTypeParameters=CR_Core_Memory
        DefMemPerCPU=100
        NodeName=n[1-2] CoresPerSocket=5 ThreadsPerCore=2 RealMemory=6000
        NodeName=n[3-4] CoresPerSocket=5 ThreadsPerCore=2 RealMemory=6000 Features=far
        PartitionName=main Nodes=ALL Default=YES
        """;
    String jobs =
        """
        both,5,3000,-C far -N2 --exclusive -t 60
        head,100,60,-C far -t 10
        tasks,100,60,-n4 -c3 --mem-per-cpu=1000 -t 20
        """;
    String events =
        """
        events:
          - {at: 1s, do: "scontrol create reservation=a Users=root StartTime=now Duration=600 Nodes=n1 CoreCnt=2"}
          - {at: 1s, do: "scontrol create reservation=b Users=root StartTime=now Duration=600 Nodes=n2 CoreCnt=2"}
        """;

    assertThat(playBothWays(conf, jobs, events))
        .anyMatch(event -> event.matches("1\\d\\d started tasks.*"));
  }

  /** Returns the events, which must be the same with the shortcuts on and off. */
  private List<String> playBothWays(String conf, String jobs, String more) throws IOException {
    Files.writeString(
        folder.resolve("slurm.conf"),
        "ClusterName=c\nSlurmctldHost=ctl\nSelectType=select/cons_tres\nGresTypes=gpu\n" + conf);
    Files.writeString(folder.resolve("jobs.csv"), "name,submit,runtime,options\n" + jobs);
    Scenario scenario =
        Scenario.read(
            Files.writeString(
                folder.resolve("s.yaml"), "conf: slurm.conf\njobs: jobs.csv\n" + more));
    List<String> plain = play(scenario, Set.of());
    assertThat(firstDifference(plain, play(scenario, Shortcut.ALL))).isEmpty();
    return plain;
  }

  private static Set<Shortcut> someShortcuts(long seed) {
    var random = new SplittableRandom(seed);
    Set<Shortcut> some = EnumSet.allOf(Shortcut.class);
    some.removeIf(shortcut -> random.nextBoolean());
    return some;
  }

  /** Switches off each shortcut that the difference does not depend on. */
  private static Set<Shortcut> culprits(Scenario scenario, List<String> plain, Set<Shortcut> on) {
    Set<Shortcut> needed = EnumSet.copyOf(on);
    for (Shortcut shortcut : EnumSet.copyOf(on)) {
      needed.remove(shortcut);
      if (play(scenario, needed).equals(plain)) {
        needed.add(shortcut);
      }
    }
    return needed;
  }

  private static String firstDifference(List<String> plain, List<String> fast) {
    for (int i = 0; i < Math.min(plain.size(), fast.size()); i++) {
      if (!plain.get(i).equals(fast.get(i))) {
        return "\n  off: " + plain.get(i) + "\n  on:  " + fast.get(i) + "\n";
      }
    }
    return plain.size() == fast.size() ? "" : "\n  one has more events\n";
  }

  static List<String> play(Scenario scenario, Set<Shortcut> shortcuts) {
    List<String> events = new ArrayList<>();
    var simulation = new Simulation(scenario, shortcuts);
    simulation.listen(
        new SimulationListener() {
          @Override
          public void on(Event event) {
            events.add(describe(event));
          }

          @Override
          public boolean wantsNodeStates() {
            return true;
          }
        });
    simulation.run();
    return events;
  }

  /** Leaves out the jobs' requests and the configuration, which are slow to print. */
  static String describe(Event event) {
    if (event instanceof Event.JobStarted started) {
      return event.time() + " started " + started.name() + " " + started.share();
    } else if (event instanceof Event.JobConfiguring job) {
      return event.time() + " configuring " + job.name() + " " + job.share();
    } else if (event instanceof Event.JobEnded ended) {
      JobRun run = ended.run();
      return event.time()
          + " ended "
          + List.of(run.name(), run.state(), run.limit(), run.waited(), run.reason());
    }
    boolean bulky = event instanceof Event.JobSubmitted || event instanceof Event.Configured;
    return bulky ? event.time() + " " + event.getClass().getSimpleName() : event.toString();
  }
}
