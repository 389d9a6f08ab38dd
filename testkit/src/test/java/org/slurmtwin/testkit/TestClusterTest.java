package org.slurmtwin.testkit;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.testkit.SlurmAssertions.assertThat;
import static org.slurmtwin.testkit.SlurmAssertions.assertThatConf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.study.search.Trial;

class TestClusterTest {
  private static final Path CONF = Path.of("src/test/resources/three-nodes.conf");

  @SlurmTest("three-nodes.conf")
  void jobIsRequeuedWhenItsNodeDies(TestCluster cluster) {
    String job = cluster.submit("-J train --nodes=2 --time=4:00:00", ofHours(3));
    cluster.advance(ofHours(1));
    assertThat(cluster.job("train")).is(JobState.RUNNING).hasNodes("n[1-2]");

    cluster.inject("crash n1");
    cluster.advanceUntil(() -> cluster.node("n1").startsWith("down"));
    cluster.runToEnd();

    assertThat(cluster.job(job)).is(JobState.COMPLETED).wasRequeued(1).hasNodes("n[2-3]");
  }

  @SlurmTest("three-nodes.conf")
  void aWaitingJobHasItsReason(TestCluster cluster) {
    String job = cluster.submit("--hold", ofHours(1));
    cluster.advance(ofHours(1));

    assertThat(cluster.job(job)).waitsFor("JobHeld");
    assertThatThrownBy(() -> assertThat(cluster.job(job)).waitsFor("Resources"))
        .hasMessageContaining("wait for Resources");
  }

  @SlurmTest(value = "three-nodes.conf", seeds = 5, faults = true)
  void eachSeedBringsItsFaults(Trial trial, TestCluster cluster) {
    String job = cluster.submit("-n2", ofMinutes(5));
    cluster.runToEnd();

    assertThat(trial.faults()).isNotEmpty();
    assertThat(cluster.job(job).state().hasEnded()).isTrue();
  }

  @Test
  void aFailedStorySavesAScenarioThatReplaysIt() throws IOException {
    TestCluster cluster = TestCluster.of(Files.readString(CONF));
    Consumer<TestCluster> story =
        it -> {
          it.submit("-N3 --no-requeue", ofHours(1));
          it.advance(ofMinutes(1));
          it.inject("crash n2");
          it.advance(ofMinutes(20));
          assertThat(it.job("job1")).is(JobState.RUNNING);
        };

    String message = SlurmAssertions.catchThrowable(() -> cluster.play(story)).getMessage();

    assertThat(message).contains("to be RUNNING, but it is: job1 NODE_FAIL", "seed 1", "crash n2");
    TestCluster replay =
        TestCluster.of(Trial.read(Path.of(message.replaceFirst("(?s).*Replay: ", ""))));
    replay.runToEnd();
    assertThat(replay.run("sacct -P -o state,start,end"))
        .isEqualTo(cluster.run("sacct -P -o state,start,end"));
  }

  @Test
  void anOwnInvariantStopsTheStoryWhenItBreaks() throws IOException {
    var oneAtATime = Invariant.always("one job", state -> state.jobs().size() < 2);
    TestCluster cluster = TestCluster.of(Files.readString(CONF), oneAtATime);
    cluster.submit("", ofMinutes(1));

    assertThatThrownBy(() -> cluster.submit("", ofMinutes(1)))
        .hasMessageContaining("one job broke at 0 s");
    assertThatThrownBy(
            () -> TestCluster.of(Files.readString(CONF)).advanceUntil(() -> false, ofMinutes(1)))
        .hasMessageContaining("did not hold within 60 s");
  }

  @Test
  void assertsOnAConfiguration() {
    assertThatConf(CONF).starts().hasPartition("main", "n[1-3]").canRun("-N3 --mem=8000");

    assertThatThrownBy(() -> assertThatConf(CONF).canRun("--mem=9000"))
        .hasMessageContaining("REJECTED");
    assertThatThrownBy(() -> assertThatConf(CONF).hasPartition("main", "n1"))
        .hasMessageContaining("n[1-3]");
    assertThatThrownBy(() -> assertThatConf("Typo=1\n").starts()).hasMessageContaining("Typo");
    assertThatThrownBy(() -> assertThatConf("Typo=1\n").isClean())
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> assertThatConf(CONF).hasFinding("none-such"))
        .isInstanceOf(AssertionError.class);
  }
}
