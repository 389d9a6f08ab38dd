package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;

/** A wait is the time for which a job was eligible and not running. */
class WaitTest {
  private static final String TIERS =
      """
      PreemptType=preempt/partition_prio
      NodeName=n1 CPUs=4 RealMemory=16000
      PartitionName=low Nodes=ALL Default=YES
      PartitionName=high Nodes=ALL PriorityTier=2
      """;

  private static List<JobRun> runs(Story story, String name) {
    return story.all(Event.JobEnded.class).stream()
        .map(Event.JobEnded::run)
        .filter(run -> run.name().equals(name))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--begin=now+5000", "--dependency=afterok:{a}", "--hold"})
  void whatTheUserChoseIsNoWait(String option) {
    var story =
        new Story(FOUR_NODES)
            .submit("a", 10, 5000, "-n1")
            .submit("b", 20, 60, "-n1 " + option)
            .at(5015, "scontrol release {b}");
    story.run();

    JobRun b = runs(story, "b").get(0);
    assertThat(b.eligible()).isBetween(5010L, 5020L);
    assertThat(b.waited()).isEqualTo(b.start() - b.eligible());
  }

  @Test
  void aHoldStopsTheClockAndKeepsWhatItCounted() {
    var story =
        new Story(FOUR_NODES)
            .submit("a", 10, 1000, "-N4 --exclusive")
            .submit("b", 20, 60, "-n1")
            .at(120, "scontrol hold {b}")
            .at(2000, "scontrol release {b}");
    story.run();

    JobRun b = runs(story, "b").get(0);
    assertThat(b.eligible()).isEqualTo(20);
    assertThat(b.waited()).isEqualTo(100 + b.start() - 2000);
  }

  @Test
  void anArraysOwnThrottleIsNoWait() {
    var story = new Story(FOUR_NODES).submit("a", 10, 1000, "-n1 --array=1-3%1");
    story.run();

    assertThat(runs(story, "a_3").get(0).start()).isGreaterThan(2000);
    assertThat(runs(story, "a_3").get(0).waited()).isLessThan(10);
  }

  @Test
  void aRequeuedJobWaitsFromTheEndOfItsRun() {
    var story =
        new Story("PreemptMode=REQUEUE\n" + TIERS)
            .submit("victim", 10, 500, "-n4")
            .submit("urgent", 100, 60, "-n4 -p high");
    story.run();

    List<JobRun> runs = runs(story, "victim");
    assertThat(runs.get(1).waited())
        .isEqualTo(runs.get(1).start() - runs.get(0).end())
        .isGreaterThan(120);
  }

  @Test
  void aSuspendedJobWaits() {
    var story =
        new Story("PreemptMode=SUSPEND,GANG\n" + TIERS)
            .submit("victim", 10, 500, "-n4")
            .submit("urgent", 100, 60, "-n4 -p high");
    story.run();

    JobRun victim = runs(story, "victim").get(0);
    assertThat(victim.waited()).isEqualTo(victim.start() - 10 + 60);
  }

  @Test
  void aBootIsAWait() {
    var story =
        new Story(
                """
                ResumeProgram=/r
                SuspendProgram=/s
                SuspendTime=300
                ResumeTimeout=900
                NodeName=n1 CPUs=4 RealMemory=16000 State=CLOUD
                PartitionName=main Nodes=ALL Default=YES
                """)
            .submit("a", 10, 60, "-n1");
    story.run();

    JobRun a = runs(story, "a").get(0);
    assertThat(a.waited()).isEqualTo(story.start("a") - 10).isGreaterThan(30);
  }
}
