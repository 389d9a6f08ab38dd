package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.Workloads;

class HetJobsTest {
  private static final String PAIR = "-N1 --exclusive -t 5 : -N2 --exclusive";

  private static final String ONE_IN_THE_CLOUD =
      "ResumeProgram=/r\nSuspendProgram=/s\nSuspendTime=600\nResumeTimeout=300\nNodeName=n1 CPUs=8 RealMemory=16000\nNodeName=c1 CPUs=8 RealMemory=16000 State=CLOUD\nPartitionName=main Nodes=ALL Default=YES\n";

  @TempDir Path folder;

  @Test
  void componentsWaitForEachOtherAndStartInOneBackfillCycle() {
    var story =
        new Story(FOUR_NODES)
            .submit("first", 5, 100, "-N2 --exclusive -t 2")
            .submit("het", 10, 50, PAIR);
    story.run();
    assertThat(story.runs("het")).containsExactly("120-170 COMPLETED n1");
    assertThat(story.runs("het+1")).containsExactly("120-170 COMPLETED n[2-3]");
  }

  @Test
  void componentsShareNoNodeAndLeaveEachOtherTheOnesThatTheyName() {
    var story = new Story(FOUR_NODES).submit("het", 10, 50, "-n1 -t 5 : -n1 -w n1");
    story.run();
    assertThat(story.runs("het")).containsExactly("30-80 COMPLETED n2");
    assertThat(story.runs("het+1")).containsExactly("30-80 COMPLETED n1");
  }

  @Test
  void aRequeueTakesAllComponentsBack() {
    var story =
        new Story(FOUR_NODES)
            .submit("het", 10, 50, PAIR)
            .at(40, "scontrol update NodeName=n3 State=DOWN Reason=test");
    story.run();
    assertThat(story.runs("het")).containsExactly("30-40 NODE_FAIL n1", "180-230 COMPLETED n1");
    assertThat(story.runs("het+1"))
        .containsExactly("30-40 NODE_FAIL n[2-3]", "180-230 COMPLETED n[2,4]");
  }

  @ParameterizedTest
  @CsvSource({"scancel, CANCELLED", "scontrol requeuehold, REQUEUED"})
  void aCommandActsOnceOnEachComponent(String command, String state) {
    var story =
        new Story(ONE_IN_THE_CLOUD)
            .submit("het", 10, 50, "-n1 -t 5 : -n1")
            .at(37, command + " {het}");
    story.run();
    assertThat(story.runs("het+1"))
        .filteredOn(run -> !run.startsWith("PENDING"))
        .containsExactly("30-37 " + state + " c1");
    assertThat(story.all(Event.Warning.class)).noneMatch(warning -> warning.time() == 37);
  }

  @Test
  void noComponentRunsUntilTheNodesOfAllHaveBooted() {
    var story = new Story(ONE_IN_THE_CLOUD).submit("het", 10, 50, "-n1 -t 5 : -n1");
    story.run();
    assertThat(story.start("het")).isEqualTo(story.start("het+1")).isGreaterThan(30 + 45);
  }

  @ParameterizedTest
  @CsvSource({
    "'', -n1 : -N1 --mem=99G, Requested node configuration is not available",
    "'', -n1 -a 1-2 : -n1, Invalid job array specification",
    "Licenses=x:1, -n1 : -n1 -L x, Invalid license specification",
    "SchedulerType=sched/builtin, -n1 : -n1, Requested operation not supported on this system"
  })
  void oneFaultRefusesTheWholeJob(String setting, String options, String message) {
    var story = new Story(setting + "\n" + FOUR_NODES).submit("het", 10, 50, options);
    story.run();
    assertThat(story.all(Event.JobSubmitted.class)).isEmpty();
    assertThat(story.runs("het")).singleElement().asString().endsWith(message);
  }

  @Test
  void theComponentsInAnExportStartTogether() throws IOException {
    Path export =
        Files.writeString(
            folder.resolve("sacct.txt"),
"""
JobID|User|Submit|Start|End|Timelimit|NNodes|ReqCPUS|State
6|u|1800000000|1800000001|1800000101|00:02:00|2|16|COMPLETED
7+0|u|1800000005|1800000110|1800000160|00:05:00|1|8|COMPLETED
7+1|u|1800000005|1800000110|1800000150|00:05:00|2|16|COMPLETED
""");
    var story = new Story(Scenario.of(Story.cluster(FOUR_NODES), Workload.read(export)));
    story.run();
    assertThat(story.start("7+0"))
        .isEqualTo(story.start("7+1"))
        .isGreaterThan(story.start("6") + 100);
    assertThat(story.all(Event.JobEnded.class))
        .map(ended -> ended.run().end() - ended.run().start())
        .containsExactly(100L, 40L, 50L);
  }

  @Test
  void anonymizingReachesEveryComponent() {
    var job = new Job("het", 0, 1, "u", Sbatch.parse("-A secret -J hidden : -A other"), 0);
    List<String> lines = new ArrayList<>();
    Workloads.anonymize(Workload.of(List.of(job)))
        .forEach(each -> lines.add(Sbatch.format(each.request())));
    assertThat(lines)
        .containsExactly(
            "--account=account1 --job-name=name1 : --account=account2 --job-name=name1");
  }
}
