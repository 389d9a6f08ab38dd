package org.slurmtwin.cloud.cyclecloud;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.CloudNode;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

class DescriptionTest {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("slurmtwin.root", ".."), "examples/cyclecloud");
  private static final String ONE_ARRAY = "arrays: {a: {size: Standard_NC24rs_v3, count: 2}}";

  private static NodeShape shapeWith(String resource) {
    return new ClusterReader()
        .arrays("a.yaml", ONE_ARRAY)
        .config(
            "autoscale.json", "{\"default_resources\": [{" + resource.replace('\'', '"') + "}]}")
        .read()
        .nodes()
        .get(0)
        .bucket()
        .shape();
  }

  @Test
  void aStatusGivesEachNodeItsMachineGroupAndQuotas() throws IOException {
    CloudCluster cluster = new ClusterReader().status(EXAMPLES.resolve("status.json")).read();
    CloudNode mpi = cluster.node("demo-hpc-16").orElseThrow();
    CloudNode spot = cluster.node("demo-htc-1").orElseThrow();

    assertThat(mpi.placementGroup()).isEqualTo("Standard_HB120rs_v3_pg0");
    assertThat(mpi.hourlyPrice()).hasValue(3.6);
    assertThat(mpi.bucket().availableCount()).isEqualTo(10);
    assertThat(mpi.bucket().limit(Limit.Scope.FAMILY))
        .hasValue(
            new Limit(
                Limit.Scope.FAMILY, "standardHBv3Family eastus", Limit.Unit.CORES, 2400, 1200));
    assertThat(spot.bucket().limit(Limit.Scope.FAMILY)).isEmpty();
    assertThat(spot.bucket().limit(Limit.Scope.REGION))
        .isEqualTo(mpi.bucket().limit(Limit.Scope.REGION));
    assertThat(((SlurmOptions) cluster.slurm()).text(SlurmOption.CONTROLLERS))
        .isEqualTo("demo-scheduler(10.0.0.4)");
    assertThat(cluster.servers())
        .extracting(CloudCluster.Server::name)
        .containsExactly("scheduler");
  }

  @Test
  void theYamlHasItsOwnSizesAndQuotas() throws IOException {
    CloudCluster cluster = new ClusterReader().arrays(EXAMPLES.resolve("arrays.yaml")).read();

    assertThat(cluster.arrays())
        .flatMap(NodeArray::buckets)
        .extracting(Bucket::hostlist)
        .containsExactly("batch-[1-40]", "cheap-[1-20]", "gpu-[1-4]", "pods-[1-10]");
    assertThat(cluster.node("cheap-1").orElseThrow().hourlyPrice()).hasValue(0.5);
    assertThat(((SlurmOptions) cluster.slurm()).text(SlurmOption.CONTROLLERS))
        .isEqualTo("ctl1,ctl2");
  }

  @Test
  void aFileSavedOnWindowsReadsTheSame(@TempDir Path dir) throws IOException {
    Path clean = EXAMPLES.resolve("template.txt");
    Path saved =
        Files.writeString(
            dir.resolve("t.txt"),
            "\uFEFF" + Files.readString(clean).replace("\n", "\r\n"),
            UTF_16LE);

    assertThat(new ClusterReader().template(saved).read())
        .isEqualTo(new ClusterReader().template(clean).read());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      arrays: {a: {size: Standard_A1, cuont: 2}} => a.yaml:1:33 => did you mean count?
      arrays: {a: {size: Standard_A1, count: 2, count: 3}} => a.yaml:1:43 => given twice
      arrays: {a: {size: Standard_A1, count: 2, spot: maybe}} => spot of a => true or false
      arrays: {"a b": {size: Standard_A1, count: 2}} => a.yaml:1 => cannot name a node array
      arrays: {a: {size: Standard_A1, count: 1, prefix: x}, xa: {size: Standard_A1, count: 1}} => xa-N => taken by a
      arrays: {a: {size: Standard_NC12, count: 1, gpu_devices: /dev/x}} => gpu_devices of a => each of the 2 GPUs
      arrays: {a: &x {size: Standard_A1, count: 2}, b: *x} => a.yaml:1 => aliases
      arrays: {a: [ => a.yaml:1 => not valid YAML
      slurm: {resume_timout: 60} => a.yaml:1:9 => did you mean slurm.resume_timeout?
      sizes: {big: {vcpus: 4}} => a.yaml:1:9 => memory_gib
      quotas: {families: {nope: 4}} => a.yaml:1:21 => nope
      version: 2 => a.yaml:1:1 => only version 1
      """)
  void aFaultInTheYamlNamesItsPlaceAndItsFix(String yaml, String place, String cause) {
    assertThatThrownBy(() -> new ClusterReader().arrays("a.yaml", yaml).read())
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(place, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
      'value': 'memory::100g' => 102400
      'value': 'memory::100G' => 95367
      'value': 'memory::1t' => 458752
      'value': 12000 => 12000
      'value': 'memory::100g', 'add': '512m' => 102912
      'value': 'node.memory', 'divide': 3 => 152917
      'value': 'node.memory', 'divide_floor': 3 => 152576
      'value': 'memory::2g', 'select': {'node.vm_size': 'Standard_N[CD]??rs*', 'node.spot': false} => 2048
      'value': 'memory::2g', 'select': {'node.gpu_count': [1, 2]} => 435814
      """)
  void aDefaultResourceSetsMemory(String fields, long memoryMb) {
    assertThat(shapeWith("'name': 'slurm_memory', " + fields).realMemoryMb()).isEqualTo(memoryMb);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
      'name': 'slurm_gpus', 'value': '`node.gpu_count * 2`' => never run
      'name': 'slurm_gpus', 'value': -1 => from 0 to 1024
      'name': 'slurm_gpus', 'value': 4, 'divide': 0 => no number
      'name': 'slurm_gpus', 'value': 4, 'select': {'node.vmsize': 'x'} => did you mean node.vm_size?
      'name': 'slurm_memory', 'value': 'node.memory', 'subtract': 2 => give memory a unit
      """)
  void aFaultyResourceIsRefused(String fields, String cause) {
    assertThatThrownBy(() -> shapeWith(fields)).hasMessageContainingAll("autoscale.json:1", cause);
  }

  @Test
  void aStatusThatIsCutOffOrNestedWithoutEndIsRefused() throws IOException {
    String status = Files.readString(EXAMPLES.resolve("status.json"));
    for (String text :
        List.of(status.substring(0, 900), "[".repeat(100_000), "", "{}", "{\"nodearrays\": [1]}")) {
      assertThatThrownBy(() -> new ClusterReader().status("s.json", text).read())
          .isInstanceOf(InputException.class)
          .hasMessageContaining("s.json");
    }
  }
}
