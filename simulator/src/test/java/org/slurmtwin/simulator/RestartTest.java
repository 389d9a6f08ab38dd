package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.slurmtwin.simulator.Story.FOUR_NODES;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.event.Event;

/** What is under way must survive a new slurmctld, and a listener that calls back. */
class RestartTest {
  @ParameterizedTest
  @ValueSource(strings = {"scontrol reconfigure", "scontrol update PartitionName=low MaxTime=2-0"})
  void aPreemptionInItsGraceTimeGoesOn(String restart) {
    var story =
        new Story(
                """
                PreemptType=preempt/partition_prio
                PreemptMode=CANCEL
                NodeName=n1 CPUs=4 RealMemory=16000
                PartitionName=low Nodes=ALL Default=YES PriorityTier=1 GraceTime=300
                PartitionName=high Nodes=ALL PriorityTier=2
                """)
            .submit("victim", 10, 3000, "-n4 -t 60")
            .submit("urgent", 100, 60, "-n4 -t 5 -p high")
            .at(150, restart)
            .at(200, "scancel {urgent}");
    story.run();

    assertThat(story.runs("victim")).containsExactly("11-420 PREEMPTED n1");
  }

  @ParameterizedTest
  @CsvSource({"DRAIN, true, REJECTED", "INACTIVE, false, REJECTED", "DOWN, false, COMPLETED"})
  void aPartitionsStateBearsOnQueuedAndNewJobs(String state, boolean queuedRuns, String ofNew) {
    var story =
        new Story(FOUR_NODES)
            .submit("running", 10, 300, "-N4 --exclusive")
            .submit("queued", 20, 60, "-N4")
            .submit("new", 200, 60, "-n1")
            .at(100, "scontrol update PartitionName=main State=" + state)
            .at(1000, "scontrol update PartitionName=main State=UP");
    story.run();

    long start = Long.parseLong(story.runs("queued").get(0).split("-", -1)[0]);
    assertThat(start).isBetween(queuedRuns ? 310L : 1000L, queuedRuns ? 320L : 1060L);
    assertThat(story.runs("new").get(0)).contains(ofNew);
  }

  @Test
  void aJobThatAnAdminSuspendedStaysSuspended() {
    var story =
        new Story(FOUR_NODES)
            .submit("a", 10, 300, "-n1")
            .submit("b", 10, 200, "-n1")
            .at(50, "scontrol suspend {a}")
            .at(100, "scontrol reconfigure")
            .at(1000, "scontrol resume {a}");
    story.run();

    assertThat(story.runs("a")).containsExactly("11-1261 COMPLETED n1");
  }

  @Test
  void noJobStartsOnNodesThatArePoweringDownAfterATakeover() {
    var story =
        new Story(
                """
                SlurmctldHost=ctl2
                SlurmctldTimeout=30
                ResumeProgram=/r
                SuspendProgram=/s
                SuspendTime=600
                SuspendTimeout=300
                ResumeTimeout=900
                NodeName=n1 CPUs=4 RealMemory=16000 State=CLOUD
                PartitionName=main Nodes=ALL Default=YES
                """)
            .submit("a", 10, 60, "-n1")
            .at(17, "scontrol update NodeName=n1 State=POWER_DOWN_FORCE Reason=fault")
            .at(23, "crash ctl");
    story.run();

    assertThat(story.all(Event.JobRolledBack.class)).isNotEmpty();
    assertThat(story.start("a")).isGreaterThan(320);
  }

  @Test
  void aListenerCannotAdvanceOrFinish() {
    List<Consumer<Simulation>> calls =
        List.of(run -> run.advanceTo(5000), Simulation::run, Simulation::finish);
    for (Consumer<Simulation> call : calls) {
      var story = new Story(FOUR_NODES).submit("a", 10, 60, "-n1");
      story.simulation.listen(event -> call.accept(story.simulation));

      assertThatIllegalStateException().isThrownBy(story::run).withMessageContaining("listener");
    }
  }

  @Test
  void aListenersEventIsAppliedAfterThePresentStep() {
    var story = new Story(FOUR_NODES).submit("a", 10, 60, "-n1");
    story.simulation.listen(
        event -> {
          if (event instanceof Event.JobStarted) {
            story.simulation.apply("scancel {a}");
          }
        });
    story.run();

    assertThat(story.runs("a")).containsExactly("11-11 CANCELLED n1");
  }
}
