package org.slurmtwin.cloud.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudNode;
import org.slurmtwin.model.cloud.ProductConf;
import org.slurmtwin.model.cloud.VmSize;

class ParallelClusterReaderTest {
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final ParallelClusterReader reader = new ParallelClusterReader().onWarning(warnings::add);

  /** The resource is on line 6. */
  private static String file(String resource) {
    return """
        Scheduling:
          Scheduler: slurm
          SlurmQueues:
            - Name: q
              ComputeResources:
                - {%s}
        """
        .formatted(resource);
  }

  private List<String> lines(String text, String file) {
    var conf = (ProductConf) reader.read("cluster.yaml", text).slurm();
    return conf.files(SlurmVersion.NEWEST).get(file).stream().map(ProductConf.Line::text).toList();
  }

  @Test
  void staticAndDynamicNodesGetTheProductsNamesMemoryAndWeights() {
    assertThat(
            lines(
                file(
                    "Name: g, InstanceType: g5.12xlarge, MinCount: 2, MaxCount: 5, Efa: {Enabled: true}"),
                "slurm_parallelcluster.conf"))
        .containsSubsequence(
            "NodeName=q-st-g-[1-2] CPUs=48 RealMemory=186777 State=CLOUD Feature=static,g5.12xlarge,g,efa,gpu Weight=1 Gres=gpu:a10g:4",
            "NodeName=q-dy-g-[1-3] CPUs=48 RealMemory=186777 State=CLOUD Feature=dynamic,g5.12xlarge,g,efa,gpu Weight=1000 Gres=gpu:a10g:4",
            "PartitionName=q Nodes=q_nodes MaxTime=INFINITE State=UP Default=YES",
            "SuspendExcNodes=q-st-g-[1-2]");
  }

  @Test
  void severalTypesDeclareTheLeastAndLaunchTheCheapestFirst() {
    Bucket bucket =
        reader
            .read(
                "f",
                file("Name: r, Instances: [{InstanceType: r5.xlarge}, {InstanceType: c5.xlarge}]"))
            .arrays()
            .get(0)
            .buckets()
            .get(0);

    assertThat(bucket.shape().realMemoryMb()).isEqualTo(7782);
    assertThat(bucket.size().name()).isEqualTo("c5.xlarge");
    assertThat(bucket.alternatives()).extracting(VmSize::name).containsExactly("r5.xlarge");
  }

  @Test
  void ec2sOwnDescriptionSuppliesRetiredTypesAndCores() {
    String text = file("Name: r, InstanceType: zz1.large, DisableSimultaneousMultithreading: true");
    reader.catalog(
        VmCatalog.builtIn()
            .with(
                "types.json",
                """
        {"InstanceTypes": [{"InstanceType": "zz1.large", "MemoryInfo": {"SizeInMiB": 1000},
          "VCpuInfo": {"DefaultVCpus": 8, "DefaultThreadsPerCore": 4}}]}
        """));

    CloudNode node = reader.read("f", text).node("q-dy-r-10").orElseThrow();

    assertThat(node.bucket().shape().cpus()).isEqualTo(2);
    assertThat(node.hourlyPrice()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void onlyPlaceholdersThatBearOnSlurmNeedValues() {
    reader.variable("N", "3");
    String text =
        "Region: ${REGION}\nHeadNode: {InstanceType: t3.micro, Networking: {SubnetId: $SUBNET}}\n"
            + file("Name: r, InstanceType: c5.large, MaxCount: $N");

    assertThat(reader.read("f", text).nodes()).hasSize(3);
    assertThatThrownBy(() -> reader.variable("REGOIN", "x").read("f", text))
        .hasMessageContaining("no variable REGOIN");
  }

  @Test
  void anchorsMergesAndEmptySectionsAreRead() {
    String text =
        file("<<: *usual, Name: r").replace("  SlurmQueues", "  SlurmSettings:\n  SlurmQueues");

    assertThat(lines("x: &usual {Name: other, InstanceType: c5.large}\n" + text, "slurm.conf"))
        .contains("SuspendTime=600", "ResumeTimeout=2100", "SelectTypeParameters=CR_CPU");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Name: r, InstanceType: c5.9xlarg | no size c5.9xlarg | the nearest are c5.9xlarge
          Name: r, InstanceType: Standard_F2s_v2 | is a size of Azure, not of AWS | the nearest are
          Name: r, InstanceType: $TYPE | placeholder TYPE has no value | -P TYPE=VALUE
          Name: r | InstanceType is not set | give it a value
          Name: r, InstanceType: c5.large, MaxCont: 4 | no key 'MaxCont' | did you mean MaxCount?
          Name: r, InstanceType: c5.large, CapacityType: SPOT | no meaning here | an item of SlurmQueues
          Name: r, InstanceType: c5.large, MinCount: 11 | above MaxCount | raise MaxCount
          Name: r, InstanceType: c5.large, MaxCount: 70000 | MaxCount | 65536
          Name: a b, InstanceType: c5.large | cannot be 'a b' | letters
          Name: r, InstanceType: c5.large, CustomSlurmSettings: {Comment: "a\\nb"} | cannot be written | one line
          Name: r, InstanceType: c5.large, CustomSlurmSettings: {Comment: '"rack #4"'} | begin a comment | remove it
          Name: r, InstanceType: c5.large, CustomSlurmSettings: {Comment: 'a\\\\#'} | begin a comment | remove it
          """)
  void aFaultIsGivenWithItsLineAndAFix(String resource, String cause, String fix) {
    assertThatThrownBy(() -> reader.read("cluster.yaml", file(resource)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("cluster.yaml:6", cause, fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | ScalingStrategy: best-effort | move it under Scheduling
          2 | ScaledownIdletime: 60 | move it under SlurmSettings
          6 | MaxCount: 24 | move it under an item of ComputeResources
          6 | AllocationStrategy: lowest-prize | lowest-price
          """)
  void aSettingThatWouldBeIgnoredIsRefused(int indent, String line, String fix) {
    String text = file("Name: r, InstanceType: c5.large") + line.indent(indent);

    assertThatThrownBy(() -> reader.read("f", text)).hasMessageContainingAll("f:7", fix);
  }

  @Test
  void aQueuesSettingCannotCommentOutTheNext() {
    String text =
        file("Name: r, InstanceType: c5.large")
            + "      CustomSlurmSettings: {AllowGroups: '%s', PriorityTier: 7}\n";

    assertThatThrownBy(() -> reader.read("f", text.formatted("a#b")))
        .hasMessageContainingAll("f:7", "begin a comment");
    assertThat(lines(text.formatted("a\\#b"), "slurm_parallelcluster.conf"))
        .anyMatch(line -> line.endsWith("AllowGroups=a\\#b PriorityTier=7"));
  }

  @Test
  void otherFilesAreNamedAsSuch() {
    assertThatThrownBy(() -> reader.read("f", "[cluster default]\nkey_name = k\n"))
        .hasMessageContaining("ParallelCluster 2");
    assertThatThrownBy(() -> reader.read("f", "blueprint_name: b\n"))
        .hasMessageContaining("no Scheduling section");
  }
}
