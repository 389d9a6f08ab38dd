package org.slurmtwin.cloud.cyclecloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

class TemplateTest {
  private static final String BASE =
      """
      [cluster Lab]
        [[node defaults]]
        MachineType = Standard_F4s_v2
        MaxCount = 3
          [[[configuration]]]
          slurm.hpc = false
      """;

  private final List<Diagnostic> warnings = new ArrayList<>();

  private ClusterReader reader(String rest) {
    return new ClusterReader().template("t.txt", BASE + rest).onWarning(warnings::add);
  }

  private static Bucket first(ClusterReader reader) {
    return reader.read().arrays().get(0).buckets().get(0);
  }

  @Test
  void laterParentsAndOwnKeysWinAndAbstractIsNotInherited() {
    CloudCluster cluster =
        reader(
                """
        [[nodearray a]]
        extends = left, right
          [[[configuration slurm]]]
          partition = own
        [[nodearray left]]
        Abstract = true
        MaxCount = 5
        MaxCoreCount = 4
        Interruptible = TRUE
        [[node right]]
        Abstract = true
        MAXCOUNT=9   # the quota allows no more
        MaxCoreCount := undefined
          [[[configuration]]]
          slurm.partition = inherited
          slurm.node_prefix = ${ClusterName}_
        """)
            .read();

    assertThat(cluster.arrays()).extracting(NodeArray::partition).containsExactly("own");
    assertThat(cluster.nodes()).hasSize(9);
    assertThat(cluster.node("Lab-a-9").orElseThrow().spot()).isTrue();
    assertThat(List.of("Lab-a-10", "Lab-a-0", "Lab-a-01", "Lab-a-"))
        .noneMatch(name -> cluster.node(name).isPresent());
  }

  @Test
  void anArgumentBeatsTheFileWhichBeatsTheDefault() {
    String template =
        "[[nodearray a]]\nMaxCount = ${N * 2}\n[parameters P]\n[[parameter N]]\nDefaultValue = 1\n";

    assertThat(first(reader(template)).nodeCount()).isEqualTo(2);
    assertThat(first(reader(template).parameters("p.json", "{\"N\": null}")).nodeCount())
        .isEqualTo(2);
    assertThat(first(reader(template).parameters("p.json", "{\"n\": 2}")).nodeCount()).isEqualTo(4);
    assertThat(first(reader(template).parameters("p.properties", "N = 3\n")).nodeCount())
        .isEqualTo(6);
    assertThat(
            first(reader(template).parameters("p.json", "{\"N\": 2}").parameter("N", "4"))
                .nodeCount())
        .isEqualTo(8);
  }

  @Test
  void warnsOfAParameterThatLooksMisspeltOnlyIfTheRightOneIsAbsent() {
    String template =
        "[[nodearray a]]\n[parameters P]\n[[parameter HpcCount]]\n[[parameter Region]]\n";

    reader(template).parameters("p.json", "{\"HtcCount\": 1, \"HpcCount\": 2}").read();
    assertThat(warnings).isEmpty();

    reader(template).parameters("p.json", "{\"HtcCount\": 1, \"Region\": null}").read();
    reader(template).parameters("p.json", "{\"parameters\": {}}").read();
    assertThat(warnings)
        .map(String::valueOf)
        .satisfiesExactly(
            slip -> assertThat(slip).contains("did you mean HpcCount?"),
            foreign -> assertThat(foreign).contains("sets none of the parameters"));
  }

  @Test
  void textOfSeveralLinesKeepsItsCommentsAndBrackets() {
    String lines = "SuspendTime=60\n# why\n[not a section]";
    CloudCluster cluster =
        reader("slurm.additional.config = '''" + lines + "'''\n[[nodearray a]]\n").read();

    assertThat(((SlurmOptions) cluster.slurm()).text(SlurmOption.ADDITIONAL_CONFIG))
        .isEqualTo(lines);
  }

  @Test
  void anHpcArrayFitsOneScaleSetOfFortyByDefault() {
    Bucket bucket =
        first(reader("[[nodearray a]]\nMaxCount = 50\n[[[configuration]]]\nslurm.hpc = true\n"));

    assertThat(bucket.nodeCount()).isEqualTo(40);
    assertThat(bucket.placementGroup()).isEqualTo("Standard_F4s_v2_pg0");
    assertThat(warnings).extracting(Diagnostic::rule).containsExactly("group-too-small");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      MachineType = Standard_F4s_v22 => t.txt:8 => Standard_F4s_v2,
      MachineType = $Size => has no VM size => parameter Size
      MaxCount = many => t.txt:8 => MaxCount of a cannot be 'many'
      MaxCount = 70000 => at most 65536 => MaxCount
      MaxCount := undefined => no limit => set MaxCount
      MaxCount = ${1 +} => t.txt:8 => ends too soon
      MaxCount = $X|[parameters P]|[[parameter X]]|DefaultValue = $X => t.txt:8 => refers to itself
      Extends = a => t.txt:8 => extends itself
      Extends = default => not defined => did you mean defaults?
      MaxCount 4 => t.txt:8 => neither a [section]
      [[[configuration]] => t.txt:8 => no section header
      [[nodearay b]] => t.txt:8 => [[nodearray NAME]]
      [[nodearray A]] => t.txt:8 => defined twice
      Note = '''open => t.txt:8 => never ends
      [[[configuration]]]|slurm.partition = "p\\nProlog=/x" => t.txt:9 => slurm.partition of a
      [[[configuration]]]|slurm.partition = Default => t.txt:9 => another partition name
      [[[configuration]]]|slurm.dynamic_feature = x;reboot => t.txt:9 => for each feature
      [[[configuration]]]|slurm.launch_parameters = a b => t.txt:9 => no blanks
      [[[configuration]]]|slurm.dampen_memory = 101 => t.txt:9 => from 0 to 100
      [[[configuration]]]|slurm.user.uid = 900|[[nodearray b]] => 11100 for b but 900 for a => [[node defaults]]
      """)
  void aFaultNamesItsPlaceAndItsFix(String lines, String place, String cause) {
    assertThatThrownBy(() -> reader("[[nodearray a]]\n" + lines.replace('|', '\n')).read())
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(place, cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"007", "a, b", "TRUE", "1.50", "x#y"})
  void aPasswordIsTakenAsWrittenAndNeverPrinted(String password) {
    CloudCluster cluster =
        reader("slurm.accounting.password = " + password + "\n[[nodearray a]]\n").read();

    assertThat(((SlurmOptions) cluster.slurm()).text(SlurmOption.ACCOUNTING_PASSWORD))
        .isEqualTo(password);
    assertThat(cluster.slurm()).hasToString("{slurm.accounting.password=(hidden)}");
  }

  @Test
  void noMessageQuotesAPassword() {
    for (ClusterReader reader :
        List.of(
            reader("slurm.accounting.password = a \"hunter2\n[[nodearray a]]\n"),
            reader("slurm.accounting.password = ${hunter2(1)}\n[[nodearray a]]\n"),
            reader("slurm.accounting.password hunter2\n"),
            reader("slurm.accounting.password =\nhunter2\n"),
            new ClusterReader().arrays("a.yaml", "slurm:\n  accounting.password:\n    @hunter2\n"),
            reader("[[nodearray a]]\n").parameters("p.json", "{\"db\": hunter2}"),
            reader("[[nodearray a]]\n")
                .config("a.json", "{\"password\": \"hunter2\", \"default_resources\": 1}"),
            reader("[[nodearray a]]\n").option("slurm.accounting.password", "hunter2\nX=1"))) {
      assertThatThrownBy(reader::read)
          .isInstanceOf(InputException.class)
          .hasMessageNotContaining("hunter2");
    }
  }
}
