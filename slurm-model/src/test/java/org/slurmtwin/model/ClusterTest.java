package org.slurmtwin.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cluster and the values that it is made of. */
class ClusterTest {
  private static final Cluster CLUSTER = Cluster.uniform("n10,n9", NodeSpec.of(4, 8000));

  @Test
  void uniformClusterHasOneDefaultPartition() {
    Partition main = CLUSTER.defaultPartition().orElseThrow();

    assertThat(CLUSTER.nodes()).extracting(Node::name).containsExactly("n9", "n10");
    assertThat(CLUSTER.cpus()).isEqualTo(8);
    assertThat(CLUSTER.partition("main")).contains(main);
    assertThat(List.of(main.state(), main.maxTime(), main.defaultTime(), main.priorityTier()))
        .containsExactly(Partition.State.UP, TimeLimit.UNLIMITED, Optional.empty(), 1);
  }

  @Test
  void partitionReadsItsSettings() {
    var partition =
        new Partition(
            "p",
            Hostlist.EMPTY,
            Settings.of(
                Map.of("State", "DRAIN", "MaxTime", "01:00:00", "PriorityTier", "INFINITE")));

    assertThat(List.of(partition.state(), partition.maxTime(), partition.priorityTier()))
        .containsExactly(Partition.State.DRAIN, TimeLimit.ofMinutes(60), 65_535);
  }

  @Test
  void settingsIgnoreCaseAndAreCopiedOnChange() {
    Settings changed =
        CLUSTER
            .settings()
            .with("SchedulerParameters", "defer,bf_window=60,bf_window=90,bf_interval=x");
    Settings options = changed.options("schedulerparameters");

    assertThat(options.has("DEFER")).isTrue();
    assertThat(options.number("bf_window", 0)).isEqualTo(60);
    assertThat(options.number("bf_interval", 30)).isEqualTo(30);
    assertThat(CLUSTER.settings().has("SchedulerParameters")).isFalse();
  }

  @Test
  void specCountsGpusOfEveryType() {
    List<Gres> gres =
        List.of(Gres.of("gpu", "a100", 2), Gres.of("gpu", "t4", 1), new Gres("bw", "", 9, false));
    var spec =
        new NodeSpec(
            Geometry.ofCpus(1),
            1,
            1,
            List.of(),
            gres,
            NodeSpec.InitialState.CLOUD,
            0,
            Settings.NONE,
            List.of());

    assertThat(spec.gpus()).isEqualTo(3);
    assertThat(gres).hasToString("[gpu:a100:2, gpu:t4:1, bw:no_consume:9]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"0-1; {0}", "0,3; {0, 1}", "7; {3}", "8; {}", "2-1; {}", "x; {}"})
  void geometryFindsTheCoresOfCpus(String cpus, String cores) {
    assertThat(new Geometry(8, 1, 2, 2, 2).coresOfCpus(cpus)).hasToString(cores);
  }

  @Test
  void impossibleValuesAreRefused() {
    assertThatThrownBy(() -> Geometry.ofCpus(0)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Gres.of("gpu", "", -1)).isInstanceOf(IllegalArgumentException.class);
  }
}
