package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.Workload;

class SubmissionTest {
  private static final String SMALL_TABLE = FOUR_NODES + "MaxJobCount=3\nMinJobAge=10\n";

  /** The tries come 0, 1, 3, 6 and so on seconds after the first, and the last after 120. */
  @ParameterizedTest
  @CsvSource({"20, 41", "110, 140", "130, -1"})
  void sbatchTriesAgainWhileAnArrayFillsTheJobTable(long runtime, long accepted) {
    Story story =
        new Story(SMALL_TABLE).submit("array", 5, runtime, "-a 1-3").submit("b", 20, 10, "-n1");
    story.run();
    if (accepted < 0) {
      assertThat(story.runs("b")).singleElement().asString().endsWith("MaxJobCount limit reached");
    } else {
      assertThat(story.start("b")).isEqualTo(accepted + 1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-n1, 'required, but not provided'",
    "-t UNLIMITED, time limit is invalid",
    "-t 5, COMPLETED"
  })
  void theRequireTimelimitPluginRefusesAJobWithoutALimit(String options, String outcome) {
    Story story =
        new Story(FOUR_NODES + "JobSubmitPlugins=require_timelimit").submit("a", 10, 20, options);
    assertThat(story.run().notModelled()).isEmpty();
    assertThat(story.runs("a")).singleElement().asString().contains(outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "InactiveLimit=30, 0",
    "SchedulerParameters=bf_busy_nodes, 0",
    "MCSPlugin=mcs/user, 0",
    "'MCSPlugin=mcs/user MCSParameters=enforced,select', 1",
    "'JobSubmitPlugins=require_timelimit,lua', 1"
  })
  void onlySettingsThatCouldChangeARunAreNamed(String keys, int notes) {
    assertThat(new Story(FOUR_NODES + keys.replace(' ', '\n')).run().notModelled()).hasSize(notes);
  }

  @Test
  void aRecordedJobIsAcceptedAsItReallyWas() {
    Story story = new Story(SMALL_TABLE).submit("array", 5, 500, "-a 1-3");
    story.simulation.submit(
        new Job("b", 20, 10, "u1", Sbatch.parse("-n1"), 0)
            .withHistory(new Job.History(20, 21, 31, "COMPLETED", "")));
    story.run();
    assertThat(story.start("b")).isEqualTo(21);
  }

  @Test
  void aJobThatWasRunningAtTimeZeroStaysOnItsDrainedNode() {
    Job job =
        new Job("a", -100, 200, "u1", Sbatch.parse("-n1 -t 10"), 0)
            .withHistory(new Job.History(-100, -50, 150, "COMPLETED", "n3"));
    Cluster cluster =
        Story.cluster(
            "NodeName=n3 CPUs=8 RealMemory=16000 State=DRAIN\n" + FOUR_NODES.replace("1-4", "1-2"));
    Story story = new Story(Scenario.of(cluster, Workload.of(List.of(job))));
    story.run();
    assertThat(story.runs("a")).singleElement().asString().endsWith("150 COMPLETED n3");
  }
}
