package example;

import static java.time.Duration.ofHours;
import static org.slurmtwin.simulator.event.JobState.COMPLETED;
import static org.slurmtwin.testkit.SlurmAssertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.testkit.SlurmArbitraries;
import org.slurmtwin.testkit.SlurmTest;
import org.slurmtwin.testkit.TestCluster;

class OurClusterTest {
  @SlurmTest("slurm.conf")
  void jobIsRequeuedWhenItsNodeDies(TestCluster cluster) {
    String job = cluster.submit("--nodes=2 --time=4:00:00", ofHours(3));
    cluster.advance(ofHours(1));

    cluster.inject("crash n1");
    cluster.advanceUntil(() -> cluster.node("n1").startsWith("down"));
    assertThat(cluster.run("sinfo -h -t down -o '%N: %E'").out()).isEqualTo("n1: Not responding\n");

    cluster.runToEnd();
    assertThat(cluster.job(job)).is(COMPLETED).wasRequeued(1).hasNodes("n[2-3]");
  }

  @Property(seed = "1", tries = 100)
  void noJobWaitsADayWhateverFails(@ForAll("days") Trial trial) {
    assertThat(trial).meets("max_wait_s < 1d");
  }

  @Provide
  Arbitrary<Trial> days() throws IOException {
    String conf = Files.readString(Path.of("src/test/resources/slurm.conf"));
    return SlurmArbitraries.trials(Trial.on(conf));
  }
}
