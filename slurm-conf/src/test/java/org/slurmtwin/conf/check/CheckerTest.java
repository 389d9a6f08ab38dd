package org.slurmtwin.conf.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.conf.Recordings;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.SlurmVersion;

class CheckerTest {
  private static final Checker CHECKER = Checker.of(SlurmVersion.NEWEST);

  private static List<String> rules(String sample) {
    return Lists.transform(
        CHECKER.check(RuleSamplesTest.files(sample)).diagnostics(), Diagnostic::rule);
  }

  @ParameterizedTest
  @EnumSource(names = {"V22_05", "V24_11", "V26_05"})
  void fatalMeansThatRealSlurmDidNotStart(SlurmVersion version) throws IOException {
    for (String recording : List.of("conf.jsonl", "conf-values.jsonl")) {
      for (Recordings.Case recorded : Recordings.read(recording, version)) {
        assertThat(Checker.of(version).check(recorded.files()).hasFatal())
            .as(recorded.name())
            .isEqualTo(!recorded.starts());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("org.slurmtwin.conf.Recordings#publicSets")
  void sitesThatStartHaveNoFatalFinding(Path set) throws IOException {
    JsonNode real = Recordings.expected(set);
    // The sets were started without their cgroup.conf.
    boolean fatal =
        CHECKER.check(set).diagnostics().stream()
            .anyMatch(one -> one.isFatal() && !one.origin().file().endsWith("cgroup.conf"));

    assertThat(fatal).isEqualTo(real.has("fault") || !real.get("26.05").get("starts").asBoolean());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "KillWait=030 # slurmtwin: ignore number-misread",
        "# slurmtwin: ignore duplicate-key, number-misread\n\nKillWait=030",
        "KillWait=030\nMinJobAge=030\n# slurmtwin: ignore-file number-misread"
      })
  void commentsSilence(String sample) {
    assertThat(rules(sample)).isEmpty();
  }

  @Test
  void commentSilencesOneLineOnly() {
    assertThat(rules("KillWait=030 # slurmtwin: ignore number-misread\nMinJobAge=030"))
        .containsExactly("number-misread");
  }

  @Test
  void faultDrawsNoFalseOthers() {
    assertThat(rules("Include absent.conf\nPartitionName=p Nodes=n1"))
        .containsExactly("missing-file");
    assertThat(rules("NodeName=n1 RealMemory=62G\nPartitionName=p Nodes=n1 Default=YES"))
        .containsExactly("bad-value");
    assertThat(rules("PreemptType=preempt/qso\nPreemptMode=REQUEUE"))
        .containsExactly("unknown-plugin");
  }

  /** slurmd may see another gres.conf, or another layout of cores, than these files show. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "NodeName=a Gres=gpu:2,shard:8",
        "NodeName=a Gres=gpu:x:1;NodeName=b Gres=gpu:y:2,shard:8;--- gres.conf;Name=gpu Type=x File=/dev/a",
        "NodeName=a CPUs=8 Gres=gpu:1;--- gres.conf;Name=gpu File=/dev/a Cores=0-3"
      })
  void whatOnlyTheNodeKnowsDrawsNoGresFinding(String sample) {
    assertThat(rules("GresTypes=gpu,shard\n" + sample.replace(';', '\n')))
        .noneMatch(rule -> rule.contains("gres") || rule.contains("gpu"));
  }

  @Test
  void slurmdbdFaultsAreWarnings() {
    Report report = CHECKER.check(RuleSamplesTest.files("--- slurmdbd.conf\nDbdHots=db"));

    assertThat(report.hasFatal()).isFalse();
    assertThat(report.text()).contains("warning[unknown-key]", "slurmdbd stops on this");
  }

  @Test
  void textCapsOneRulesWarnings() {
    String nodes = IntStream.range(0, 30).mapToObj(i -> "NodeName=n" + i + "\n").collect(joining());
    Report report =
        CHECKER.check(RuleSamplesTest.files(nodes + "PartitionName=p Nodes=ALL Default=YES"));

    assertThat(report.diagnostics()).hasSize(30);
    assertThat(report.text()).contains("10 more of no-real-memory");
  }

  @Test
  void simulationHearsOnlyWhatBearsOnIt() {
    var files =
        RuleSamplesTest.files(
            "AuthType=auth/none\nSelectType=select/cons_res\nNodeName=n1\nPartitionName=p Nodes=n1 Default=YES");

    assertThat(SlurmConf.reader().lenient().parse(files).simulationWarnings())
        .extracting(Diagnostic::rule)
        .containsExactly("no-real-memory");
  }
}
