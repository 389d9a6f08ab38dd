package org.slurmtwin.testkit;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.slurmtwin.cloud.cyclecloud.CloudClusterBuilder;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.conf.edit.ConfWriter;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.topology.discover.Domains;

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

  @Property(seed = "1", tries = 40)
  void aSummarySurvivesJson(@ForAll Trial trial) throws IOException {
    assertRoundTrips(Simulation.of(trial.scenario()).run(), Summary.class);
  }

  @Example
  void sharesAndCostSurviveJson() throws IOException {
    CloudCluster lab = new CloudClusterBuilder("lab").array("cpu", "Standard_F2s_v2", 2).build();
    Job job = Job.of("a", Sbatch.parse("-n1"), ofHours(1));
    Summary summary = Simulation.of(Scenario.of(lab, Workload.of(List.of(job)))).run();
    Summary read = JSON.readValue(JSON.writeValueAsString(summary), Summary.class);
    assertThat(read)
        .isEqualTo(summary)
        .isNotEqualTo(Simulation.of(Scenario.of(lab, Workload.of(List.of(job, job)))).run());
    assertThat(read.cost()).isPresent().isEqualTo(summary.cost());
    ObjectNode owing = JSON.<ObjectNode>valueToTree(summary.total()).put("owedShare", 0.25);
    assertThat(JSON.treeToValue(owing, Group.class).owedShare()).hasValue(0.25);
    assertThat(JSON.<ObjectNode>valueToTree(JSON.treeToValue(owing, Group.class))).isEqualTo(owing);
  }

  @Property(seed = "1", tries = 30)
  void aBuiltCloudsFilesAreClean(@ForAll VmSize size, @ForAll SlurmVersion version) {
    CloudCluster lab =
        new CloudClusterBuilder("lab")
            .array("a", size, 4)
            .asDefault()
            .inPlacementGroup()
            .array("b", size, 2)
            .dampen(7)
            .build();
    Topology tree = Domains.fromScaleSets(lab).toTree("default").topology();
    Map<String, String> files = Generator.of(lab).version(version).all().withTopology(tree).texts();
    assertThat(Checker.of(version).check(files).diagnostics()).isEmpty();
    Cluster cluster = SlurmConf.reader().version(version).parse(files).cluster();
    assertThat(cluster.topologies()).containsExactly(tree);
    assertThat(Checker.of(version).check(ConfWriter.write(cluster)).diagnostics()).isEmpty();
  }

  /** The examples have spot prices, quotas, fallbacks, scripts, backup controllers and faults. */
  @Example
  void theExamplesPlayTheSameWhenSavedFromCode() throws IOException {
    List<Path> scenarios;
    try (Stream<Path> files =
        Files.walk(Path.of(System.getProperty("slurmtwin.root"), "examples"))) {
      scenarios =
          files
              .filter(
                  file -> file.toString().matches(".*/(incidents/\\d.*|stress|cloud-burst)/.*yaml"))
              .sorted()
              .toList();
    }
    assertThat(scenarios).hasSizeGreaterThan(10);
    for (Path example : scenarios) {
      Trial trial = Trial.of(Scenario.read(example));
      try (var temporary = new AtomicFiles()) {
        Path file = trial.save(temporary.scratch());
        assertThat(trial.replayAdvice(file)).as("%s", example).isEmpty();
        assertThat(Simulation.of(Scenario.read(file)).run().numbers())
            .as("%s", example)
            .isEqualTo(Simulation.of(trial.scenario()).run().numbers());
      }
    }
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
