package org.slurmtwin.testkit;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.edit.ConfWriter;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.Topology;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.study.search.Trial;

/** What is written as JSON, as Slurm's files or as a saved trial reads back the same. */
class RoundTripsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static <T> void assertRoundTrips(T value, Class<T> type) throws IOException {
    assertThat(JSON.readValue(JSON.writeValueAsString(value), type)).isEqualTo(value);
  }

  @Property(seed = "1", tries = 100)
  void aClusterSurvivesJson(@ForAll Cluster cluster) throws IOException {
    assertRoundTrips(cluster, Cluster.class);
  }

  @Property(seed = "1", tries = 100)
  void hostlistsAndTopologiesSurviveJson(@ForAll Hostlist hosts, @ForAll Topology topology)
      throws IOException {
    assertRoundTrips(hosts, Hostlist.class);
    assertRoundTrips(topology, Topology.class);
  }

  @Property(seed = "1", tries = 50)
  void jobsSurviveJson(@ForAll Trial trial) throws IOException {
    for (Job job : trial.jobs()) {
      assertRoundTrips(job, Job.class);
    }
  }

  @Property(seed = "1", tries = 100)
  void everyTimeLimitSurvivesJson(@ForAll @LongRange(max = 400 * 86_400) long seconds)
      throws IOException {
    assertRoundTrips(new TimeLimit(seconds), TimeLimit.class);
    assertRoundTrips(TimeLimit.UNLIMITED, TimeLimit.class);
  }

  @Example
  void jsonHasSlurmsSpelling() throws IOException {
    Job job =
        Job.of(
                "a",
                Sbatch.parse("-w n[1-2] -t 1-2 --gres=gpu:2 --mem=1G --qos=high : -n1"),
                ofHours(1))
            .withHistory(new Job.History(0, 5, Job.History.NEVER, "RUNNING", "n[1-2]"));
    assertRoundTrips(job, Job.class);
    assertThat(JSON.writeValueAsString(job))
        .contains("\"required\":\"n[1-2]\"", "\"timeLimit\":\"1-02:00:00\"", "\"qos\":\"high\"");
    assertThat(JSON.writeValueAsString(Cluster.uniform("n[1-9]", NodeSpec.of(4, 1))))
        .contains("\"names\":\"n[1-9]\"", "\"version\":\"26.05\"");
  }

  @Property(seed = "1", tries = 200)
  void aClusterSurvivesItsText(@ForAll Cluster cluster) {
    Map<String, String> files = ConfWriter.write(cluster);
    assertThat(SlurmConf.reader().version(cluster.version()).parse(files).cluster())
        .isEqualTo(cluster);
  }

  @Property(seed = "1", tries = 60)
  void aTrialBuiltInCodeIsSavedWhole(@ForAll Trial read) throws IOException {
    Trial trial = Trial.of(read.scenario());
    try (var temporary = new AtomicFiles()) {
      Path file = trial.save(temporary.scratch());
      assertThat(trial.replayAdvice(file)).isEmpty();
      assertThat(Simulation.of(Scenario.read(file)).run().toJson())
          .isEqualTo(Simulation.of(trial.scenario()).run().toJson());
    }
  }
}
