package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;

/** Runs examples/autoscaler on a real slurmctld, with slurmd processes for VMs. */
class RealAutoscalerTest {
  private static final Path EXAMPLE = Cli.ROOT.resolve("examples/autoscaler");
  private static final Pattern EVENT = Pattern.compile("at: (\\d+)s, do: (.*)}");

  private record Call(long time, String text) {}

  private record Step(long at, String line) {}

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path labs;

  private static final Map<String, Future<JsonNode>> TRIALS = new HashMap<>();

  @Test
  void aScenarioMakesTheSameCloudCallsInRealAndInSimulatedSlurm() throws Exception {
    JsonNode seen = trial("play");

    assertThat(texts(seen.get("calls"))).isEqualTo(simulate().stream().map(Call::text).toList());
    assertThat(seen.get("jobs").get("pair").asText()).isEqualTo("COMPLETED");
    assertThat(seen.get("jobs").get("unlucky").asText()).isEqualTo("NODE_FAIL");
    // ResumeTimeout is 600 s.
    assertThat(seen.get("seconds to report a failed boot").asDouble()).isLessThan(30);
    assertThat(texts(seen.get("zombies"))).containsExactly("n2", "n4");
    assertThat(seen.get("excluded at the crash").asText()).isEqualTo("n2");
    assertThat(texts(seen.get("kept"))).containsExactly("n2");
    assertThat(seen.get("excluded").asText()).doesNotContain("n2");
    assertThat(seen.get("vms")).isEmpty();
  }

  /** This one needs no lab, so that the example cannot rot where there is none. */
  @Test
  void theScenarioHasAWakeUpAFailedBootAZombieAndAKeptNode() {
    assertThat(simulate())
        .extracting(Call::text)
        .containsExactly(
            "start n1 n2",
            "stop n1",
            "start n3",
            "stop n3",
            "start n4",
            "stop n4",
            "stop n4",
            "stop n4",
            "stop n2");
  }

  @Test
  void fiftyKillsLeaveNoOrphanAndNoDoubleStart() throws Exception {
    JsonNode seen = trial("kill");

    assertThat(seen.get("kills").asInt()).isEqualTo(50);
    assertThat(seen.get("kills within a call").asInt()).isPositive();
    assertThat(texts(seen.get("calls"))).noneMatch(call -> call.startsWith("double-start"));
    assertThat(seen.get("agreed").asBoolean()).as(seen.get("states").toString()).isTrue();
    assertThat(seen.get("vms")).isEmpty();
    assertThat(seen.get("slurmds")).isEmpty();
  }

  @Test
  void slurmTakesTheTopologyTheProbeTheVerbsAndAContainer() throws Exception {
    JsonNode seen = trial("tools");
    Path lab = labs.resolve("tools");

    assertThat(seen.get("topology").asText())
        .containsPattern("SwitchName=rack1 .*Nodes=n2\\s")
        .containsPattern("SwitchName=rack2 .*Nodes=n\\[1,4]")
        .containsPattern("SwitchName=rack3 .*Nodes=n3\\s");
    assertThat(seen.get("excluded").asText()).isEqualTo("n2");
    assertThat(lab.resolve("keep_alive.conf")).content().contains("SuspendExcNodes=n2\n");
    assertThat(Cli.run("topology", "-n", "--input", lab.resolve("data")).out())
        .contains("_1 Nodes=n1", "_2 Nodes=n2", "_3 Nodes=n3");
    assertThat(lab.resolve("data/node-guids.txt"))
        .content()
        .contains("n2: 0x00155dfffd100002")
        .hasLineCount(3);
    assertThat(Cli.run("topology", "-f", "--input", lab.resolve("data")).out())
        .contains("Nodes=n[1-3]");
    assertThat(lab.resolve("reserved/nvlink.txt"))
        .content()
        .contains("n1: ", "n2: ")
        .doesNotContain("n3: ");
    assertThat(seen.get("removed").asText()).startsWith("FUTURE");
    assertThat(texts(seen.get("vms"))).containsExactly("n1", "n2", "n3");
    assertThat(seen.get("returned").asText()).startsWith("IDLE");
    assertThat(texts(seen.get("pod")))
        .containsExactly("IDLE+DYNAMIC_NORM 3072 pods", "IDLE+DYNAMIC_NORM 2048 pods");
    assertThat(seen.get("created").asText()).contains("CLOUD", "DYNAMIC_NORM").endsWith(" 2048");
  }

  @Test
  void protectedVmsOutliveTheirFaultsAndAllOutliveALostState() throws Exception {
    JsonNode seen = trial("guards");

    assertThat(texts(seen.get("after the faults"))).containsExactly("n1", "n2", "n3", "n5");
    assertThat(seen.get("forgotten").asText()).contains("drain", "powered_down");
    assertThat(seen.get("after the loss")).isEqualTo(seen.get("after the faults"));
    assertThat(texts(seen.get("calls")))
        .filteredOn(call -> call.startsWith("stop"))
        .containsExactly("stop n4");
  }

  /** The trials take minutes, so they run side by side, and on the last named release only. */
  private static JsonNode trial(String name) throws Exception {
    RealSlurm slurm = Iterables.getLast(RealSlurm.releases());
    assumeTrue(slurm.version() != SlurmVersion.V22_05, "needs auth/slurm, which came with 23.11");
    if (TRIALS.isEmpty()) {
      ExecutorService threads = Executors.newCachedThreadPool();
      Stream.of("play", "kill", "tools", "guards")
          .forEach(each -> TRIALS.put(each, threads.submit(() -> run(slurm, each))));
      threads.shutdown();
      assertThat(threads.awaitTermination(20, TimeUnit.MINUTES)).isTrue();
    }
    return TRIALS.get(name).get();
  }

  private static JsonNode run(RealSlurm slurm, String name)
      throws IOException, InterruptedException {
    Path lab = Files.createDirectory(labs.resolve(name));
    List<Call> simulated = simulate();
    Files.writeString(
        lab.resolve("steps.json"),
        new ObjectMapper()
            .writeValueAsString(
                steps().stream()
                    .map(
                        step ->
                            Map.of(
                                "at",
                                step.at,
                                "do",
                                step.line,
                                "calls",
                                simulated.stream().filter(call -> call.time < step.at).count()))
                    .toList()));
    for (String file : List.of("autoscale.json", "local-cloud", "slurm.conf")) {
      Files.copy(EXAMPLE.resolve(file), lab.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    slurm.runScript(lab, "scale-cluster.py", name);
    JsonNode seen = new ObjectMapper().readTree(lab.resolve("seen.json").toFile());
    System.out.println(name + " on " + slurm + ": " + seen);
    return seen;
  }

  private static List<Call> simulate() {
    Scenario scenario = Scenario.read(EXAMPLE.resolve("scenario.yaml"));
    Autoscaler policy = scenario.cloud().autoscaler().orElseThrow();
    List<Call> calls = new ArrayList<>();
    Autoscaler noting =
        (observed, now) -> {
          Decision decision = policy.decide(observed, now);
          for (ScalingAction action : decision.actions()) {
            if (action instanceof ScalingAction.Start start) {
              calls.add(new Call(now, "start " + String.join(" ", start.nodes())));
            } else if (action instanceof ScalingAction.Stop stop) {
              calls.add(new Call(now, "stop " + String.join(" ", stop.nodes())));
            }
          }
          return decision;
        };
    Simulation.of(scenario.withCloud(scenario.cloud().withAutoscaler(noting))).run();
    return calls;
  }

  /** Returns the scenario's events and submissions, in order. */
  private static List<Step> steps() throws IOException {
    List<Step> steps = new ArrayList<>();
    EVENT
        .matcher(Files.readString(EXAMPLE.resolve("scenario.yaml")))
        .results()
        .forEach(event -> steps.add(new Step(Long.parseLong(event.group(1)), event.group(2))));
    for (String row : Iterables.skip(Files.readAllLines(EXAMPLE.resolve("jobs.csv")), 1)) {
      List<String> cells = Splitter.on(',').splitToList(row);
      steps.add(
          new Step(
              Long.parseLong(cells.get(1)),
              "sbatch -o /dev/null -J %s %s --wrap 'sleep %s'"
                  .formatted(cells.get(0), cells.get(3), cells.get(2))));
    }
    steps.add(
        new Step(
            Scenario.read(EXAMPLE.resolve("scenario.yaml")).until().orElseThrow().toSeconds(),
            "end"));
    steps.sort(Comparator.comparingLong(Step::at));
    return steps;
  }

  private static List<String> texts(JsonNode array) {
    return Lists.transform(ImmutableList.copyOf(array), JsonNode::asText);
  }
}
