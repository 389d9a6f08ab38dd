package org.slurmtwin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.CloudNode;
import org.slurmtwin.model.cloud.NodeShape;

class GenerateRoundTripTest {
  @Provide
  Arbitrary<String> descriptions() {
    Arbitrary<String> sizes =
        Arbitraries.of(VmCatalog.builtIn().names())
            .list()
            .uniqueElements()
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(List::toString);
    Arbitrary<String> prefix = Arbitraries.strings().withChars("aZ09-_.#[] $;").ofMaxLength(6);
    Arbitrary<String> array =
        Combinators.combine(
                sizes,
                Arbitraries.integers().between(1, 150),
                prefix,
                Arbitraries.of("p", "q", "null"),
                Arbitraries.of("null", "null", "dyn", "[x, y]"),
                Arbitraries.of("null", "0", "7.5", "100"),
                Arbitraries.of(
                    "hpc: true",
                    "use_pcpu: false",
                    "gpus: 3",
                    "kubernetes: true",
                    "default: true",
                    "slurm_memory: 6g"))
            .as(
                "{size: %s, count: %s, prefix: '%s', partition: %s, dynamic_feature: %s, dampen_memory: %s, %s}"
                    ::formatted);
    return array
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .map(
            arrays ->
                IntStream.range(0, arrays.size())
                    .mapToObj(i -> "  a" + i + ": " + arrays.get(i))
                    .collect(joining("\n", "arrays:\n", "\n")));
  }

  @Property(seed = "1", tries = 150, edgeCases = EdgeCasesMode.NONE)
  void theOutputReadsBackAsTheSameCluster(
      @ForAll("descriptions") String yaml, @ForAll SlurmVersion version) {
    CloudCluster described = new ClusterReader().arrays("arrays.yaml", yaml).read();
    Generator generator = Generator.of(described).version(version);

    Cluster filled =
        SlurmConf.reader().version(version).parse(generator.forSimulation().texts()).cluster();
    SlurmConf plain = SlurmConf.reader().version(version).parse(generator.all().texts());

    assertThat(filled.nodes()).hasSameSizeAs(described.nodes());
    for (Node node : filled.nodes()) {
      CloudNode vm = described.node(node.name()).orElseThrow();
      NodeShape shape = vm.bucket().shape();
      Partition partition = filled.partition(vm.array().partition()).orElseThrow();
      assertThat(node.spec().geometry().cpus()).isEqualTo(vm.size().vcpus());
      assertThat(node.spec().geometry().threadsPerCore()).isEqualTo(shape.threadsPerCore());
      assertThat(node.spec().gpus()).isEqualTo(shape.gpus());
      assertThat(node.spec().memoryMb())
          .isEqualTo(shape.realMemoryMb())
          .isBetween(
              partition.settings().number("DefMemPerCPU", -1) * shape.cpus(),
              (long) vm.size().memoryMb());
      assertThat(partition.nodes().contains(node.name())).isTrue();
    }
    boolean overlap =
        filled.partitions().stream().mapToInt(partition -> partition.nodes().size()).sum()
            > filled.nodes().size();
    assertThat(
            generator.forSimulation().warnings().stream()
                .anyMatch(warning -> warning.rule().equals("feature-shared")))
        .isEqualTo(overlap);
    assertThat(plain.cluster().nodes())
        .hasSize((int) described.nodes().stream().filter(vm -> vm.array().isListed()).count());
    assertThat(plain.warnings())
        .extracting(Diagnostic::rule)
        .isSubsetOf("no-default-partition", "several-default-partitions");
  }
}
