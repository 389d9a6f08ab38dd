package released;

import static java.time.Duration.ofHours;
import static org.slurmtwin.simulator.event.JobState.COMPLETED;
import static org.slurmtwin.testkit.SlurmAssertions.assertThat;
import static org.slurmtwin.testkit.SlurmAssertions.assertThatConf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.testkit.AutoscalerContract;
import org.slurmtwin.testkit.PolicyContract;
import org.slurmtwin.testkit.SlurmArbitraries;
import org.slurmtwin.testkit.SlurmTest;
import org.slurmtwin.testkit.TestCluster;

/**
 * The tests in release 0.1's docs, as a user would have copied them. If this stops compiling, so do
 * users' tests: change the library, not this file.
 */
class Release01Test {
  private static final String CONF = "src/test/resources/released/0.1/slurm.conf";

  @SlurmTest(CONF)
  void jobIsRequeuedWhenItsNodeDies(TestCluster cluster) {
    String job = cluster.submit("--nodes=2 --time=4:00:00", ofHours(3));
    cluster.advance(ofHours(1));

    cluster.inject("crash n1");
    cluster.advanceUntil(() -> cluster.node("n1").startsWith("down"));
    assertThat(cluster.run("sinfo -h -t down -o '%N: %E'").out()).isEqualTo("n1: Not responding\n");

    cluster.runToEnd();
    assertThat(cluster.job(job)).is(COMPLETED).wasRequeued(1).hasNodes("n[2-3]");
  }

  @SlurmTest(value = CONF, seeds = 2, faults = true)
  void eachSeedHasItsOwnFaults(TestCluster cluster) {
    assertThat(cluster.trial().faults()).isNotEmpty();
  }

  @Property(seed = "1", tries = 5)
  void noJobWaitsADayWhateverFails(@ForAll("days") Trial trial) {
    assertThat(trial).meets("max_wait_s < 1d");
  }

  @Provide
  Arbitrary<Trial> days() throws IOException {
    return SlurmArbitraries.trials(Trial.on(Files.readString(Path.of(CONF))));
  }

  @Test
  void withoutTheAnnotation() throws IOException {
    TestCluster.of(Files.readString(Path.of(CONF)))
        .play(cluster -> assertThat(cluster.now()).isZero());
    assertThatConf(Path.of(CONF)).starts().hasPartition("main", "n[1-3]").canRun("-N2");
  }

  @Property(seed = "1", tries = 1)
  void everyArbitraryGivesValues(@ForAll Trial trial, @ForAll Cluster cluster) {
    List<Arbitrary<?>> arbitraries =
        List.of(
            SlurmArbitraries.hostlists(),
            SlurmArbitraries.vmSizes(),
            SlurmArbitraries.topologies(),
            SlurmArbitraries.configs(),
            SlurmArbitraries.clusters(),
            SlurmArbitraries.nearlyValidConfigs(),
            SlurmArbitraries.jobs(cluster),
            SlurmArbitraries.workloads(cluster),
            SlurmArbitraries.faultSchedules(trial),
            SlurmArbitraries.trials());

    arbitraries.forEach(arbitrary -> assertThat((Object) arbitrary.sample()).isNotNull());
  }

  /** Only compiled: the testkit's own tests run the contracts. */
  abstract static class OwnAutoscaler extends AutoscalerContract {
    @Override
    protected Autoscaler autoscaler() {
      return Autoscaler.resilient();
    }
  }

  abstract static class OwnPolicy extends PolicyContract {
    @Override
    protected SchedulingPolicy policy() {
      return SchedulingPolicy.easy();
    }
  }
}
