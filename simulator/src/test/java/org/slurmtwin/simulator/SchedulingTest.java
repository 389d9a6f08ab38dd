package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

/** Rules that no recording exercises, or only in passing. */
class SchedulingTest {
  private static final String WHOLE = "-N4 --exclusive ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      -p nowhere            | Invalid partition name specified
      -n1 --mem=64G         | Requested node configuration is not available
      -L matlab             | Invalid license specification
      --reservation=none    | Requested reservation is invalid
      --array=1-5000        | Invalid job array specification
      -d afterok:{unknown}  | Job dependency problem
      """)
  void refusesInSlurmsWords(String options, String message) {
    var story = new Story(FOUR_NODES).submit("a", 10, 10, options);
    assertThat(story.run().rejected()).isEqualTo(1);
    assertThat(story.runs("a")).containsExactly("REJECTED Batch job submission failed: " + message);
  }

  @ParameterizedTest
  @CsvSource({
    "after:{first}, 21",
    "after:{first}+2, 134",
    "afterany:{first}, 112",
    "afterok:{first}, 112",
    "'afternotok:{first}?after:{first}', 21",
    "singleton, 112"
  })
  void dependenciesHoldAJobUntilTheyAreMet(String dependency, long start) {
    var story =
        new Story(FOUR_NODES)
            .submit("first", 10, 100, "-n1 -J same")
            .submit("next", 20, 10, "-n1 -J same -d " + dependency);
    story.run();
    assertThat(story.start("next")).isEqualTo(start);
  }

  @Test
  void aftercorrPairsTheTasksOfTwoArrays() {
    var story =
        new Story(FOUR_NODES)
            .submit("a", 10, 100, "-n1 --array=1-2%1")
            .submit("b", 20, 10, "-n1 --array=1-2 -d aftercorr:{a}");
    story.run();
    assertThat(List.of(story.start("b_1"), story.start("b_2"))).containsExactly(112L, 212L);
  }

  @Test
  void aRunThatCanNeverFinishStopsAndSaysWhy() {
    var story =
        new Story(FOUR_NODES)
            .submit("first", 10, 10, "-n1")
            .submit("never", 15, 10, "-n1 -d afternotok:{first}");
    Summary summary = story.run();
    assertThat(story.runs("never")).containsExactly("PENDING DependencyNeverSatisfied");
    assertThat(summary.warnings()).singleElement().asString().contains("can never finish");
  }

  @Test
  void aJobHasNotStartedWhileItsNodesBoot() {
    String conf =
        "ResumeProgram=/r\nSuspendProgram=/s\nSuspendTime=300\nPreemptType=preempt/partition_prio\nPreemptMode=CANCEL\n"
            + FOUR_NODES.replace("16000", "16000 State=CLOUD")
            + "PartitionName=top Nodes=n4 PriorityTier=9\n";
    var story =
        new Story(conf)
            .submit("first", 10, 500, "-n1")
            .submit("after", 15, 10, "-n1 -d after:{first}")
            .submit("victim", 16, 500, "-w n4 --exclusive")
            .submit("urgent", 25, 10, "-p top --exclusive");
    story.run();
    assertThat(story.start("after")).isEqualTo(story.start("first")).isEqualTo(60);
    assertThat(story.runs("victim")).containsExactly("19-26 CANCELLED n4");
  }

  @Test
  void aPowerCommandActsInItsOwnSecond() {
    String conf =
        "ResumeProgram=/r\nSuspendProgram=/s\nSuspendTime=300\n"
            + FOUR_NODES.replace("16000", "16000 State=CLOUD");
    for (long second = 20; second < 32; second++) {
      var story = new Story(conf).at(second, "scontrol update NodeName=n2 State=POWER_DOWN_FORCE");
      assertThat(story.all(Event.PowerCalled.class))
          .containsExactly(new Event.PowerCalled(second, PowerCall.SUSPEND, Hostlist.parse("n2")));
    }
  }

  @Test
  void aJobsEndShowsANewControllerThatItsNodeHasBooted() {
    String conf =
        "ResumeProgram=/r\nSuspendProgram=/s\nSuspendTime=300\nResumeTimeout=600\n"
            + FOUR_NODES.replace("16000", "16000 State=CLOUD");
    var story =
        new Story(conf)
            .submit("a", 10, 140, "-w n1 --exclusive")
            .submit("b", 20, 10, "-w n1 --exclusive")
            .at(30, "scontrol update NodeName=n4 State=DRAIN Reason=saves")
            .at(70, "crash ctl")
            .at(100, "restore ctl");
    story.run();
    assertThat(story.start("b")).isBetween(200L, 201L);
  }

  @Test
  void aRunGoesOnUntilTheLastNodeIsOff() {
    String conf =
        "ResumeProgram=/r\nSuspendProgram=/s\nSuspendTime=30\n"
            + FOUR_NODES.replace("16000", "16000 State=CLOUD");
    for (int runtime = 50; runtime < 75; runtime++) {
      var story = new Story(conf).submit("a", 10, runtime, "-n1");
      story.run();
      assertThat(story.states("n1"))
          .endsWith("idle+cloud+powering_down", "idle+cloud+powered_down");
    }
  }

  @Test
  void aJobThatIsRequeuedForEverStopsTheRun() {
    String conf =
        "ResumeProgram=/r\nSuspendProgram=/s\nSuspendTime=30\nResumeTimeout=1800\n"
            + FOUR_NODES.replace("16000", "16000 State=CLOUD");
    Scenario revived =
        Story.scenario(conf)
            .withRandomEvent(4, "scontrol update NodeName=n1 State=RESUME", Optional.empty());
    var story = new Story(revived).at(1, "fail-boots n[1-4]").submit("a", 10, 60, "-n1 -w n1");
    assertThat(story.run().figures().get("states")).asString().doesNotContain("COMPLETED");
    assertThat(story.runs("a")).hasSizeGreaterThan(100);
    assertThat(story.simulation.now()).isLessThan(20 * 86_400);
  }

  @Test
  void aBeginTimeFarAheadIsWaitedFor() {
    var story = new Story(FOUR_NODES).submit("a", 10, 10, "-n1 --begin=now+40days");
    assertThat(story.run().completed()).isEqualTo(1);
    assertThat(story.start("a")).isBetween(40 * 86_400L + 10, 40 * 86_400L + 70);
  }

  @Test
  void aJobThatCanNoLongerMeetItsDeadlineIsDropped() {
    var story =
        new Story(FOUR_NODES)
            .submit("a", 10, 900, WHOLE)
            .submit("b", 20, 10, WHOLE + "-t 5 --deadline=now+600");
    story.run();
    assertThat(story.runs("b")).containsExactly("DEADLINE");
  }

  @Test
  void aJobWhoseLimitReachesPastItsDeadlineIsRefused() {
    var story =
        new Story(FOUR_NODES)
            .submit("long", 10, 10, "-t 5 --deadline=now+60")
            .submit("flexible", 10, 10, "-t 5 --time-min=1 --deadline=now+120");
    story.run();
    assertThat(story.runs("long").get(0)).startsWith("REJECTED").contains("time limit is invalid");
    assertThat(story.runs("flexible").get(0)).contains("COMPLETED");
  }

  @Test
  void timeMinLetsAJobBackfillWithAShorterLimit() {
    var story =
        new Story(FOUR_NODES)
            .submit("a", 10, 590, "-N2 --exclusive -t 10")
            .submit("wide", 20, 10, WHOLE + "-t 5")
            .submit("b", 25, 3000, "-N1 -t 60 --time-min=2");
    story.run();
    assertThat(story.runs("b")).containsExactly("30-570 TIMEOUT n3");
  }

  @Test
  void licencesHoldJobsWithoutBlockingOthers() {
    var story =
        new Story("Licenses=solver:2\n" + FOUR_NODES)
            .submit("a", 10, 100, "-n1 -L solver:2")
            .submit("b", 20, 10, "-n1 -L solver")
            .submit("c", 25, 10, "-n1");
    story.run();
    assertThat(story.reasons("b")).containsExactly("Licenses");
    assertThat(List.of(story.start("c"), story.start("b"))).containsExactly(26L, 112L);
  }

  @Test
  void overTimeLimitPutsOffTheKill() {
    var story =
        new Story("OverTimeLimit=2\n" + FOUR_NODES)
            .submit("a", 10, 999, "-n1 -t 1")
            .submit("b", 10, 150, "-n1 -t 1");
    story.run();
    assertThat(story.runs("a")).containsExactly("11-210 TIMEOUT n1");
    assertThat(story.runs("b")).containsExactly("11-161 COMPLETED n1");
  }

  @ParameterizedTest
  @CsvSource({
    "REQUEUE, PreemptMode=CANCEL, 11-101 PREEMPTED, 102",
    "REQUEUE, PreemptMode=CANCEL GraceTime=60, 11-161 PREEMPTED, 162",
    "'SUSPEND,GANG', PreemptMode=CANCEL GraceTime=60, 11-101 PREEMPTED, 101",
    "'SUSPEND,GANG', PreemptMode=SUSPEND, 11-561 COMPLETED, 101"
  })
  void aHigherTierPreempts(String mode, String settings, String victim, long start) {
    String conf =
        "PreemptType=preempt/partition_prio\nPreemptMode="
            + mode
            + "\n"
            + FOUR_NODES.strip()
            + " "
            + settings
            + "\nPartitionName=top Nodes=ALL PriorityTier=9\n";
    var story =
        new Story(conf)
            .submit("low", 10, 500, WHOLE + "-t 9")
            .submit("high", 100, 50, WHOLE + "-p top");
    story.run();
    assertThat(story.runs("low")).containsExactly(victim + " n[1-4]");
    assertThat(story.start("high")).isEqualTo(start);
  }

  @Test
  void oversubscribedNodesRunTwoJobsAtOnce() {
    var story =
        new Story(FOUR_NODES.strip() + " OverSubscribe=FORCE:2\n")
            .submit("a", 10, 100, "-n32")
            .submit("b", 20, 100, "-n32")
            .submit("c", 25, 10, "-n32");
    story.run();
    assertThat(Stream.of("a", "b", "c").map(story::start)).containsExactly(11L, 21L, 112L);
  }

  @Test
  void aJobWhoseOwnNodesAreAwayBlocksNobody() {
    var story =
        new Story(FOUR_NODES)
            .at(5, "scontrol update NodeName=n[2-4] State=DRAIN Reason=repair")
            .submit("choosy", 10, 10, "-n1 -t 5 --exclude=n1")
            .submit("any", 15, 10, "-n1 -t 5")
            .at(200, "scontrol update NodeName=n[2-4] State=RESUME");
    story.run();
    assertThat(story.reasons("choosy")).startsWith("ReqNodeNotAvail, UnavailableNodes:n[2-4]");
    assertThat(story.start("any")).isEqualTo(16);
  }

  @Test
  void aJobThatHasJustPreemptedKeepsItsPartition() {
    var story =
        new Story(
                """
                PreemptType=preempt/partition_prio
                PreemptMode=REQUEUE
                ResumeProgram=/bin/true
                SuspendProgram=/bin/true
                SuspendTime=600
                ResumeTimeout=600
                NodeName=c[1-4] CPUs=4 RealMemory=8000 State=CLOUD
                PartitionName=main Nodes=ALL Default=YES
                PartitionName=high Nodes=c[1-3] PriorityTier=10
                """)
            .submit("booting", 10, 10, "-n1 -t 5")
            .submit("urgent", 20, 10, "-p high -N2 --exclusive -t 5")
            .submit("other", 20, 10, "-n1 -t 5")
            .at(5, "scontrol update NodeName=c1 State=DRAIN Reason=repair");
    story.run();
    assertThat(story.runs("urgent")).containsExactly("90-100 COMPLETED c[2-3]");
    assertThat(story.runs("other")).containsExactly("90-100 COMPLETED c4");
  }

  /** As recorded on Slurm 26.05. */
  @ParameterizedTest
  @CsvSource({
    "-c4 --mem=8000, COMPLETED small",
    "-c4 --mem=0, COMPLETED small",
    "-c4 --mem-per-cpu=3000, COMPLETED small",
    "-c4 --mem=10000, COMPLETED big",
    "-c4 --mem-per-cpu=10000, COMPLETED big",
    "-c4, COMPLETED big",
    "-c4 --mem=20000, Requested node configuration is not available",
    "-c4 --mem-per-cpu=20000, Requested node configuration is not available"
  })
  void memoryThatIsNotCountedMustStillFitTheNode(String options, String outcome) {
    var story =
        new Story(
                """
                SelectTypeParameters=CR_Core
                NodeName=small CPUs=4 RealMemory=8000
                NodeName=big CPUs=4 RealMemory=16000 Weight=10
                PartitionName=main Nodes=ALL Default=YES DefMemPerCPU=10000
                """)
            .submit("a", 10, 10, options);
    story.run();
    assertThat(story.runs("a")).singleElement().asString().endsWith(outcome);
  }

  @Test
  void aDailyReservationComesAgain() {
    var story =
        new Story(FOUR_NODES)
            .at(
                5,
                "scontrol create reservation ReservationName=m StartTime=now+995 Duration=10 Nodes=ALL Users=root Flags=maint,daily")
            .submit("a", 86_400 + 900, 10, "-n1 -t 5");
    story.run();
    assertThat(story.reasons("a")).containsExactly("ReqNodeNotAvail, Reserved for maintenance");
    assertThat(story.start("a")).isBetween(86_400 + 1600L, 86_400 + 1660L);
  }

  @Test
  void anUpdateMovesAWaitingJob() {
    var story =
        new Story(FOUR_NODES + "PartitionName=short Nodes=ALL MaxTime=5\n")
            .submit("a", 10, 10, "-n1 -p short -t 60")
            .at(100, "scontrol update JobId={a} Partition=main NumNodes=2 NumTasks=2");
    story.run();
    assertThat(story.reasons("a")).containsExactly("PartitionTimeLimit", "None");
    assertThat(story.runs("a")).containsExactly("101-111 COMPLETED n[1-2]");
  }

  @Test
  void aCommandThatSlurmWouldRefuseIsAWarning() {
    Summary summary =
        new Story(FOUR_NODES).at(10, "scontrol update NodeName=n1 State=RESUME").run();
    assertThat(summary.warnings())
        .containsExactly(
            "at 10 s, scontrol update NodeName=n1 State=RESUME: Invalid node state specified (n1 is idle)");
  }

  @Test
  void whatIsNotModelledIsNamed() {
    Summary summary =
        new Story(
                "JobSubmitPlugins=lua\nSchedulerParameters=bf_continue,max_rpc_cnt=50\n"
                    + FOUR_NODES)
            .submit("a", 10, 10, "-n1 --spread-job")
            .run();
    assertThat(summary.notModelled())
        .containsExactlyInAnyOrder(
            "JobSubmitPlugins=job_submit/lua",
            "SchedulerParameters=max_rpc_cnt",
            "sbatch --spread-job");
    assertThat(summary.toString()).contains("Not modelled", "sbatch --spread-job");
  }

  @Test
  void aRecordedJobThatWasCancelledWhileWaitingQueuesUntilThen() {
    var history = new Job.History(20, Job.History.NEVER, 300, "CANCELLED", "");
    Job withdrawn = new Job("withdrawn", 20, 0, "u1", Sbatch.parse(WHOLE), 0, history);
    var story =
        new Story(Story.scenario(FOUR_NODES).withWorkload(Workload.of(List.of(withdrawn))))
            .submit("running", 10, 900, "-N1 -t 20")
            .submit("behind", 30, 10, "-N1 -t 60");
    story.run();
    assertThat(story.runs("withdrawn")).containsExactly("CANCELLED");
    assertThat(story.start("behind")).isEqualTo(300);
  }

  @Test
  void aJobThatWasRunningAtTimeZeroGoesOnOnItsOwnNodes() {
    var history = new Job.History(-900, -500, 100, "COMPLETED", "n[3-4]");
    Job warm = new Job("warm", -900, 600, "u1", Sbatch.parse("-N2 --exclusive -t 20"), 0, history);
    var story =
        new Story(Story.scenario(FOUR_NODES).withWorkload(Workload.of(List.of(warm))))
            .submit("wide", 10, 10, WHOLE);
    story.run();
    assertThat(story.runs("warm")).containsExactly("-500-100 COMPLETED n[3-4]");
    assertThat(story.start("wide")).isEqualTo(101);
  }

  @Test
  void tasksThatWereRunningAtTimeZeroCountAgainstTheirArraysLimit() {
    long never = Job.History.NEVER;
    var waiting = new Job.History(-900, never, never, "PENDING", "");
    var running = new Job.History(-900, -500, never, "RUNNING", "");
    List<Job> queue =
        List.of(
            new Job("17", -900, 1000, "u1", Sbatch.parse("-n1 -t 20 -a 3-4%2"), 0, waiting),
            new Job("17_1", -900, 600, "u1", Sbatch.parse("-n1 -t 20"), 0, running),
            new Job("17_2", -900, 800, "u1", Sbatch.parse("-n1 -t 20"), 0, running));
    var story = new Story(Story.scenario(FOUR_NODES).withWorkload(Workload.of(queue)));
    story.run();
    assertThat(story.start("17_3")).isBetween(100L, 130L);
    assertThat(story.start("17_4")).isBetween(300L, 330L);
  }
}
