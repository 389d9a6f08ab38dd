package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.explain.Explanation;
import org.slurmtwin.simulator.workload.Workload;

class WaitCausesTest {
  private static final String ACCOUNTING =
      "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageEnforce=limits\n";
  private static final long HOUR = 3600;

  @TempDir Path folder;

  private final List<Job> jobs = new ArrayList<>();

  private void submit(String name, String user, long at, long runtime, String options) {
    jobs.add(new Job(name, at, runtime, user, Sbatch.parse(options), 0));
  }

  private String explain(Scenario empty, String job) throws IOException {
    Scenario scenario = empty.withWorkload(Workload.of(jobs));
    ResultFolder.at(folder.resolve("out")).write(scenario);
    return Explanation.ofJob(folder.resolve("out"), job, scenario).toString();
  }

  private Scenario withAccounts(String conf, String lines) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("accounts.sh"), lines.replaceAll("(?m)^(?=.)", "sacctmgr -i "));
    return Story.scenario(ACCOUNTING + conf + Story.FOUR_NODES)
        .withAccounts(AccountsReader.read(List.of(file)));
  }

  @Test
  void itNamesTheNodesWhatTheyLackedAndWhoHeldThem() throws IOException {
    submit("hog", "ann", 5, 2 * HOUR, "-N2 -w n[1-2] --mem=15000 -t 180");
    submit("lean", "cy", 5, 2 * HOUR, "-w n1 -c2 --mem=1 -t 180");
    submit("mine", "bob", 10, 60, "-x n[3-4] --mem=4000 -t 5");

    assertThat(
            explain(
                Story.scenario("SelectTypeParameters=CR_Core_Memory\n" + Story.FOUR_NODES), "mine"))
        .contains(
            "For 100% of its",
            "it waited for free memory.",
            "No job went ahead of it",
            "2 nodes: n[1-2]",
            "1 node with 1 CPU, 4000 MB free",
            "100%  had too little memory free",
            "Users who held their memory: ann 100%, cy <1%",
            "hog 100%",
            "100%  it had nodes reserved");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      bf_window=60 | backfill found no start within bf_window=60 (60.0 min)
      bf_max_job_test=2,bf_node_space_size=9 | backfill stopped before it, at bf_max_job_test=2
      bf_max_job_user=2 | backfill skipped it, at bf_max_job_user=2
      bf_node_space_size=2 | backfill stopped before it, at bf_node_space_size=2
      bf_interval=-1 | backfill is switched off
      """)
  void itNamesTheSettingThatKeptBackfillFromPlanningIt(String setting, String words)
      throws IOException {
    submit("first", "ann", 5, 10 * HOUR, "-N4 --exclusive -t 601");
    for (int i = 0; i < 4; i++) {
      submit("j" + i, "bob", 10, 60, "-N4 --exclusive -t 2");
    }

    assertThat(
            explain(
                Story.scenario("SchedulerParameters=" + setting + "\n" + Story.FOUR_NODES), "j3"))
        .contains("of the time no nodes were reserved for it: " + words + ".");
  }

  @Test
  void itCountsTheJobsThatWentAheadByWhatPutThemFirst() throws IOException {
    submit("first", "ann", 5, HOUR, "-N3 --exclusive -t 61");
    submit("mine", "ann", 10, 60, "-N4 --exclusive -t 5");
    submit("filler", "ann", 20, 60, "-n1 -t 2");
    submit("urgent1", "ann", 600, 600, "-N4 --exclusive -t 11 -q high");
    submit("urgent2", "ann", 600, 600, "-N4 --exclusive -t 11 -q high");
    Scenario scenario =
        withAccounts(
            "PriorityType=priority/multifactor\nPriorityWeightQOS=5000\nPriorityWeightAge=10\n",
            "add qos high Priority=10\nadd account lab\nadd user ann account=lab qos=normal,high defaultqos=normal\n");

    assertThat(explain(scenario, "mine"))
        .contains(
            "3 jobs started on its nodes meanwhile, 67% of them through higher priority, mostly by QOS.",
            "2  higher priority, mostly by QOS (first urgent1 of ann: priority 5000 against 1, 5000 more for QOS)",
            "1  backfill, from behind it in the queue (first filler of ann)");
  }

  @Test
  void itNamesTheLimitAndWhoseItIs() throws IOException {
    submit("first", "ann", 5, HOUR, "-n6");
    submit("mine", "bob", 10, 60, "-n4");
    Scenario scenario =
        withAccounts(
            "",
            "add account science GrpTRES=cpu=8\nadd account lab parent=science GrpTRES=cpu=20\nadd user ann,bob account=lab\n");

    assertThat(explain(scenario, "mine"))
        .contains("That was AssocGrpCpuLimit: GrpTRES=cpu=8 of account science.", "100%  had room");
  }

  @Test
  void aReservationAheadKeepsALongJobOffIdleNodes() throws IOException {
    submit("mine", "bob", 100, 60, "-n1 -t 600");
    Scenario scenario =
        Story.scenario(Story.FOUR_NODES)
            .withEvent(
                Duration.ofSeconds(10),
                "scontrol create reservation=work StartTime=now+2hours Duration=60 Nodes=ALL Users=root Flags=maint");

    assertThat(explain(scenario, "mine"))
        .contains("it waited for a reservation to end.", "100%  had room, but were reserved");
  }

  @Test
  void anArraysTaskIsOvertakenOnlyUntilItStarts() throws IOException {
    submit("sweep", "ann", 5, 600, "-N4 --exclusive -t 11 --array=1-5");

    assertThat(explain(Story.scenario(Story.FOUR_NODES), "sweep_3"))
        .contains("Started on its nodes while it waited: 2,", "earlier submission (first sweep_1");
  }

  @Test
  void aReplayThatGoesOtherwiseGivesNoCause() throws IOException {
    submit("first", "ann", 5, HOUR, "-N4 --exclusive");
    submit("mine", "bob", 10, 60, "-n1");
    assertThat(explain(Story.scenario(Story.FOUR_NODES), "mine")).contains("Why it waited");
    Scenario larger =
        Story.scenario(Story.FOUR_NODES.replace("1-4", "1-5")).withWorkload(Workload.of(jobs));

    Explanation explanation = Explanation.ofJob(folder.resolve("out"), "mine", larger);

    assertThat(explanation.findings()).isEmpty();
    assertThat(explanation.notes()).anyMatch(note -> note.contains("differed from"));
  }

  /** The replay checks the job's rows, so a look that changed the run would leave a note. */
  @Test
  void lookingChangesNothingInRandomScenarios() throws IOException {
    int explained = 0;
    for (long seed = 0; seed < 80; seed++) {
      Scenario scenario = Scenario.read(RandomSite.write(seed, folder));
      List<JobRun> runs = new ArrayList<>();
      ResultFolder.at(folder.resolve("out"))
          .listen(
              event -> {
                if (event instanceof Event.JobEnded ended) {
                  runs.add(ended.run());
                }
              })
          .write(scenario);
      JobRun longest = Collections.max(runs, Comparator.comparingLong(JobRun::waited));

      Explanation explanation =
          Explanation.ofJob(
              folder.resolve("out"), longest.job().componentOf().orElse(longest.name()), scenario);

      assertThat(explanation.notes())
          .as("seed %s", seed)
          .noneMatch(note -> note.contains("replay"));
      explained += explanation.findings().isEmpty() ? 0 : 1;
    }
    assertThat(explained).isGreaterThan(40);
  }
}
