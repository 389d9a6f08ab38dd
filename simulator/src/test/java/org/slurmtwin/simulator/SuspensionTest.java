package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;

class SuspensionTest {
  private static final String ONE_NODE =
      "GresTypes=gpu\nLicenses=x:1\nNodeName=n1 CPUs=8 RealMemory=16000 Gres=gpu:1\nPartitionName=main Nodes=ALL Default=YES";

  @ParameterizedTest
  @CsvSource({"--mem=10G, 211", "--gres=gpu:1, 211", "-L x, 211", "--mem=4G, 51"})
  void aSuspendedJobGivesUpOnlyItsCpus(String wanted, long start) {
    var story =
        new Story(ONE_NODE + "\n")
            .submit("stopped", 10, 100, "-n8 -t 9 " + wanted)
            .submit("next", 30, 20, "-n8 -t 1 " + wanted)
            .at(50, "scontrol suspend {stopped}")
            .at(150, "scontrol resume {stopped}");
    story.run();
    assertThat(story.runs("stopped")).containsExactly("11-211 COMPLETED n1");
    assertThat(story.start("next")).isBetween(start, start + 1);
  }

  @Test
  void twoJobsTakeTurnsAndTheirLimitsStandStillMeanwhile() {
    var story =
        new Story("PreemptMode=GANG\n" + ONE_NODE + " OverSubscribe=FORCE:2\n")
            .submit("a", 10, 110, "-n8 -t 2")
            .submit("b", 10, 110, "-n8 -t 2");
    story.run();
    assertThat(story.all(Event.JobSuspended.class))
        .map(event -> event.name() + " " + event.time())
        .containsExactly("b 11", "a 60", "b 90", "a 120", "b 150", "a 180", "b 210");
    assertThat(story.runs("a")).containsExactly("11-211 COMPLETED n1");
    assertThat(story.runs("b")).containsExactly("11-231 COMPLETED n1");
  }

  @Test
  void aJobIsNotSuspendedForOneThatLacksTheMemory() {
    var story =
        new Story(
                "PreemptType=preempt/partition_prio\nPreemptMode=SUSPEND,GANG\n"
                    + ONE_NODE
                    + "\nPartitionName=top Nodes=ALL PriorityTier=9\n")
            .submit("low", 10, 100, "-n8 -t 9 --mem=10G")
            .submit("high", 30, 20, "-n8 -t 1 --mem=10G -p top");
    story.run();
    assertThat(story.runs("low")).containsExactly("11-111 COMPLETED n1");
    assertThat(story.start("high")).isEqualTo(112);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "9, 0"})
  void partitionsThatShareNodesAsPeersAreNamedAsNotModelled(int tier, int notes) {
    var story =
        new Story(
            "PreemptType=preempt/partition_prio\nPreemptMode=SUSPEND,GANG\n"
                + ONE_NODE
                + "\nPartitionName=other Nodes=ALL PriorityTier="
                + tier
                + "\n");
    story.submit("a", 10, 10, "-n1").run();
    assertThat(story.all(Event.NotModelled.class)).hasSize(notes);
  }

  @Test
  void turnsGoOnAfterAReconfiguration() {
    var story =
        new Story("PreemptMode=GANG\n" + ONE_NODE + " OverSubscribe=FORCE:2\n")
            .submit("a", 10, 110, "-n8 -t 2")
            .submit("b", 10, 110, "-n8 -t 2")
            .at(70, "scontrol reconfigure");
    story.run();
    assertThat(story.all(Event.JobEnded.class))
        .map(ended -> ended.run().state())
        .containsOnly(JobState.COMPLETED);
    assertThat(story.all(Event.JobEnded.class).get(1).time()).isEqualTo(11 + 220);
  }
}
