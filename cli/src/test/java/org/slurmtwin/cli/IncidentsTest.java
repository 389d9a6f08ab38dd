package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.cloud.SiteScripts;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.result.Summary;

/** Each of examples/incidents shows its trouble, and its cured twin does not. */
class IncidentsTest {
  private static final Path INCIDENTS = Cli.ROOT.resolve("examples/incidents");

  /** A run's summary, and the last run of each job. */
  private record Outcome(Summary summary, Map<String, JobRun> jobs, Map<String, Long> waits) {
    static Outcome of(Scenario scenario) {
      Map<String, JobRun> jobs = new TreeMap<>();
      Map<String, Long> waits = new TreeMap<>();
      SimulationListener keep =
          event -> {
            if (event instanceof Event.JobEnded ended) {
              JobRun run = ended.run();
              jobs.put(run.name(), run);
              waits.put(
                  run.name(),
                  run.state() == JobState.COMPLETED ? run.start() - run.job().submit() : -1);
            }
          };
      return new Outcome(Simulation.of(scenario).listen(keep).run(), jobs, waits);
    }

    double figure(String name) {
      return ((Number) summary.figures().get(name)).doubleValue();
    }

    JobState state(String job) {
      return jobs.get(job).state();
    }
  }

  private static Outcome play(String incident, String file) {
    return Outcome.of(Scenario.read(INCIDENTS.resolve(incident).resolve(file + ".yaml")));
  }

  private static Arguments incident(String name, Predicate<Outcome> trouble) {
    return Arguments.of(name, trouble);
  }

  static Stream<Arguments> incidents() {
    return Stream.of(
        incident(
            "01-too-little-memory",
            run ->
                run.summary.warnings().toString().contains("Low RealMemory")
                    && run.figure("vms") > 20),
        incident(
            "02-quota-loop",
            run ->
                run.summary.completed() == 0
                    && run.figure("requeues") > 20
                    && run.figure("cost") > 1),
        incident("03-shared-quota", run -> run.waits.get("urgent") > 3000),
        incident(
            "04-stock-out", run -> run.state("job") == JobState.PENDING && run.figure("vms") == 0),
        incident(
            "05-slow-boot",
            run -> run.state("job") == JobState.PENDING && run.figure("failed_boots") == 2),
        incident(
            "06-orphan-vm",
            run -> run.summary.completed() == 1 && run.figure("vms_unaccounted") == 1),
        incident(
            "07-keep-alive-zombie",
            run -> run.state("second") == JobState.PENDING && run.figure("cost_zombie") > 1),
        incident("08-spot-eviction", run -> run.jobs.get("job").submit() > 900),
        incident(
            "09-graceful-eviction",
            run -> run.state("job") == JobState.FAILED && run.figure("requeues") == 0),
        incident("10-stop-during-boot", run -> run.waits.get("job") > 3600),
        incident("11-reused-address", run -> run.state("healthy") == JobState.NODE_FAIL),
        incident("12-ready-too-early", run -> run.state("job") == JobState.FAILED),
        incident("13-needless-vms", run -> run.figure("vms") == 2),
        incident("14-takeover", run -> run.figure("jobs_lost") == 2),
        incident(
            "15-no-takeover",
            run -> run.figure("availability") < 0.1 && run.summary.rejected() == 1));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("incidents")
  void troubleShowsAndTheCureEndsIt(String name, Predicate<Outcome> trouble) {
    Outcome cured = play(name, "cured");
    assertThat(play(name, "scenario")).matches(trouble);
    assertThat(cured).matches(trouble.negate());
    assertThat(cured.figure("vms_unaccounted")).isZero();
    // The node of one job of the eleventh is lost either way.
    assertThat(cured.summary.completed())
        .isEqualTo(cured.summary.jobs() - (name.startsWith("11") ? 1 : 0));
  }

  @Test
  void docsCompareThePoliciesAsTheyAre() throws IOException {
    List<String> rows = new ArrayList<>();
    for (Arguments incident : incidents().toList()) {
      String name = (String) incident.get()[0];
      Scenario scenario = Scenario.read(INCIDENTS.resolve(name).resolve("scenario.yaml"));
      Outcome azslurm = under(scenario, Autoscaler.azslurm());
      Outcome resilient = under(scenario, Autoscaler.resilient());
      // In the fourteenth, the controller forgets two nodes, whose VMs are reported and left.
      assertThat(resilient.figure("vms_unaccounted"))
          .as(name)
          .isEqualTo(name.startsWith("14") ? 2 : 0);
      rows.add("| `" + name + "` | " + cells(azslurm) + " | " + cells(resilient) + " |");
    }
    assertThat(Files.readString(Cli.ROOT.resolve("docs/failures.md")))
        .as(String.join("\n", rows))
        .contains(String.join("\n", rows));
  }

  /**
   * The autoscaler takes the place of the site's resume program, and so of its handling of
   * failures.
   */
  private static Outcome under(Scenario scenario, Autoscaler autoscaler) {
    SiteScripts own = scenario.cloud().scripts();
    var kept =
        new SiteScripts(
            SiteScripts.OnFailure.NOTHING, own.onNotice(), own.slurmdBeforeSetup(), false);
    return Outcome.of(
        scenario.withCloud(scenario.cloud().withScripts(kept).withAutoscaler(autoscaler)));
  }

  private static String cells(Outcome run) {
    OptionalDouble wait =
        run.waits.values().stream().mapToLong(one -> one).filter(one -> one >= 0).average();
    return String.format(
        Locale.ROOT,
        "%d | %s | %.2f",
        run.summary.completed(),
        wait.isPresent() ? String.format(Locale.ROOT, "%.0f", wait.getAsDouble() / 60) : "-",
        run.figure("cost"));
  }
}
