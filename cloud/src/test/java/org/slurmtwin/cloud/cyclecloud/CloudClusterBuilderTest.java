package org.slurmtwin.cloud.cyclecloud;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;

class CloudClusterBuilderTest {
  @Test
  void itGivesWhatTheYamlGives() {
    String yaml =
        """
        name: lab
        region: eastus
        arrays:
          cpu: {size: Standard_F2s_v2, count: 16, default: true, spot: true}
          gpu: {size: Standard_ND96asr_v4, count: 4, hpc: true, dampen_memory: 7, partition: big}
          pods: {size: Standard_F2s_v2, count: 2, dynamic_feature: dyn}
        servers: {login: {size: Standard_F2s_v2, count: 2}}
        quotas: {region: 300}
        slurm: {suspend_time: 60}
        """;
    CloudCluster built =
        new CloudClusterBuilder("lab")
            .region("eastus")
            .array("cpu", "Standard_F2s_v2", 16)
            .asDefault()
            .spot()
            .array("gpu", "Standard_ND96asr_v4", 4)
            .inPlacementGroup()
            .dampen(7)
            .partition("big")
            .array("pods", "Standard_F2s_v2", 2)
            .dynamic("dyn")
            .server("login", "Standard_F2s_v2", 2)
            .regionQuota(300)
            .suspendTime(ofMinutes(1))
            .build();
    assertThat(built).isEqualTo(new ClusterReader().arrays("lab.yaml", yaml).read());
    assertThat(built.arrays().get(1).buckets().get(0).nodeCount()).isEqualTo(3);
  }

  @Test
  void aSizeOfYourOwnIsKept() {
    var size =
        new VmSize(
            "own",
            "mine",
            8,
            4,
            8,
            30_000,
            1,
            true,
            new Price(OptionalDouble.of(2.5), OptionalDouble.of(0.0001), "EUR", "our contract"));
    CloudCluster built = new CloudClusterBuilder("lab").array("a", size, 2).build();
    assertThat(built.node("a-2").orElseThrow().bucket().size()).isEqualTo(size);
  }

  @Test
  void aFaultNamesItsCauseAndNoFile() {
    assertThatThrownBy(
            () ->
                new CloudClusterBuilder("lab")
                    .array("a", "Standard_F2s_v22", 1)
                    .dampen(120)
                    .build())
        .hasMessageContaining("Standard_F2s_v2,")
        .hasMessageNotContaining("-->");
  }
}
