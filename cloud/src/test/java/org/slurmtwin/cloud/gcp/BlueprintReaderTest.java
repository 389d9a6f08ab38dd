package org.slurmtwin.cloud.gcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.cloud.product.Product;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.ProductConf;

class BlueprintReaderTest {
  private final BlueprintReader reader = new BlueprintReader();

  /** The nodeset's settings are on line 7. */
  private static String blueprint(String nodeset, String partition, String controller) {
    return """
        vars: {deployment_name: 1-My-Deployment, project_id: , n: 3, sizes: {small: n2-standard-2}, empty: , loop: $(vars.loop)}
        deployment_groups:
        - modules:
          - {id: net, source: modules/network/vpc}
          - id: my_nodes
            source: community/modules/compute/schedmd-slurm-gcp-v6-nodeset
            settings: {%s}
          - id: part
            source: community/modules/compute/schedmd-slurm-gcp-v6-partition
            use: [my_nodes]
            settings: {partition_name: p, %s}
          - id: ctl
            source: community/modules/scheduler/schedmd-slurm-gcp-v6-controller
            use: [net, part]
            settings: {%s}
        """
        .formatted(nodeset, partition, controller);
  }

  private List<String> cloudConf(String nodeset, String partition) {
    var conf = (ProductConf) reader.read("b.yaml", blueprint(nodeset, partition, "")).slurm();
    return conf.files(SlurmVersion.NEWEST).get("cloud.conf").stream()
        .map(ProductConf.Line::text)
        .toList();
  }

  @Test
  void theDefaultsAreTheToolkits() {
    assertThat(cloudConf("", ""))
        .contains(
            "NodeName=mydeployme-mynodes-[0-9] State=CLOUD RealMemory=238160 Boards=1 SocketsPerBoard=2 CoresPerSocket=15 ThreadsPerCore=1 CPUs=30",
            "PartitionName=p Nodes=mynodes State=UP DefMemPerCPU=7938 SuspendTime=300 OverSubscribe=EXCLUSIVE PowerDownOnIdle=YES ResumeTimeout=300 SuspendTimeout=120");
  }

  @Test
  void aTemplateOfSlurmConfIsFilledIn() {
    String text = blueprint("", "", "slurm_conf_template: 'ClusterName={name} # {{as is}}'");
    var conf = (ProductConf) reader.read("b.yaml", text).slurm();

    assertThat(conf.files(SlurmVersion.NEWEST).get("slurm.conf"))
        .extracting(ProductConf.Line::text)
        .contains("ClusterName=mydeployme # {as is}");
    assertThatThrownBy(() -> reader.read("b.yaml", text.replace("{name}", "{nmae}")))
        .hasMessageContainingAll("no placeholder {nmae}", "did you mean name?");
  }

  @Test
  void staticNodesComeFirstAndStayOn() {
    assertThat(
            cloudConf(
                "node_count_static: 2, machine_type: a2-highgpu-2g, node_conf: {Weight: 5}",
                "exclusive: false, suspend_time: -1"))
        .contains("SuspendExcNodes=mydeployme-mynodes-[0-1]", "GresTypes=gpu")
        .anyMatch(line -> line.matches("NodeName=\\S+\\[0-11] .* CPUs=12 Gres=gpu:2 Weight=5"))
        .anyMatch(line -> line.contains("SuspendTime=INFINITE") && !line.contains("EXCLUSIVE"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          $(vars.n); 3
          $(vars.n * 2 + 1); 7
          1$(vars.n); 13
          $(vars.n > 2 ? max(4, vars.n) : net.unknown); 4
          $(length(concat([1, 2], [3]))); 3
          $(merge({a = 1}, {a = 6}).a); 6
          $(["a"] == ["b"] ? 1 : 2); 2
          $([vars.n, [4]] == [3, [4]] ? 1 : 2); 1
          $(vars.sizes != {small = "e2-small"} ? 1 : 2); 1
          """)
  void expressionsAreEvaluated(String expression, int nodes) {
    String text =
        blueprint(
            "machine_type: $(vars.sizes.small), node_count_dynamic_max: '" + expression + "'",
            "",
            "");

    assertThat(reader.read("b.yaml", text).nodes()).hasSize(nodes);
  }

  @Test
  void aGivenVariableOutranksTheBlueprints() {
    assertThat(
            reader
                .variable("n", "5")
                .read("b.yaml", blueprint("node_count_dynamic_max: $(vars.n)", "", ""))
                .nodes())
        .hasSize(5);
  }

  @Test
  void aGivenVariableMustBeOneThatTheBlueprintCanUse() {
    String text = blueprint("", "", "");

    assertThat(
            reader
                .variable("project_id", "p")
                .variable("node_count_dynamic_max", "2")
                .read("b.yaml", text)
                .nodes())
        .hasSize(2);
    assertThatThrownBy(() -> reader.variable("sizse", "5").read("b.yaml", text))
        .hasMessageContainingAll("no variable sizse", "did you mean sizes?");
  }

  @Test
  void twoControllersAreBothBilledAndHaveTheirZones() {
    CloudCluster cluster =
        reader.read(
            "b.yaml",
            blueprint(
                "",
                "",
                "enable_backup_controller: true, controller_ha_type: regional, zone: a, backup_zone: b, slurm_cluster_name: c"));

    assertThat(((Product) cluster.slurm()).controllerZones())
        .isEqualTo(Map.of("c-controller-0", "a", "c-controller-1", "b"));
    assertThat(cluster.servers()).extracting(CloudCluster.Server::count).containsExactly(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          machine_type: c2-standard-61 | 7 | no size c2-standard-61 | c2-standard-60
          machine_type: c5.large | 7 | a size of AWS, not of Google Cloud | the nearest
          node_count_dynamic_max: $(vars.empty) | 1 | variable empty has no value | -P empty=VALUE
          node_count_dynamic_max: $(vars.other) | 7 | variable other is not defined | set it under vars
          node_count_dynamic_max: $(vars.loop) | 1 | in a circle | write the value out
          node_count_dynamic_max: $(net.size) | 7 | only once it is deployed | write the value out
          node_count_dynamic_max: $(1 / 0) | 7 | divides by zero | write the value out
          node_count_dynamic_mx: 4 | 7 | no key | did you mean node_count_dynamic_max?
          advanced_machine_features: {thread_per_core: 1} | 7 | no key | did you mean threads_per_core?
          exclusive: false | 7 | exclusive has no meaning here | a partition's settings
          node_count_static: 1 | 11 | has static nodes | exclusive: false
          """)
  void aFaultIsGivenWithItsLineAndAFix(String nodeset, int line, String cause, String fix) {
    assertThatThrownBy(() -> reader.read("b.yaml", blueprint(nodeset, "", "")))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("b.yaml:" + line + ":", cause, fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          settings: {} | setings: {} | did you mean settings?
          settings: {} | machine_type: n2-standard-2 | move it under settings
          partition_name: p, | partition_name: p, node_count_static: 2 | a nodeset's settings
          """)
  void aSettingThatWouldBeIgnoredIsRefused(String written, String slip, String fix) {
    String text = blueprint("", "", "zone: a").replace(written, slip);

    assertThatThrownBy(() -> reader.read("b.yaml", text)).hasMessageContaining(fix);
  }

  @Test
  void variablesThatDoubleAtEachStepAreRefused() {
    reader.variable("v0", "x");
    for (int i = 1; i < 28; i++) {
      reader.variable("v" + i, "$(vars.v%1$d)$(vars.v%1$d)".formatted(i - 1));
    }

    assertThatThrownBy(() -> reader.read("b.yaml", blueprint("machine_type: $(vars.v27)", "", "")))
        .hasMessageContaining("beyond 1 MiB");
  }
}
