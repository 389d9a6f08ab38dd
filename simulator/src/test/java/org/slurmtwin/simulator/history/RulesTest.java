package org.slurmtwin.simulator.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.slurmtwin.simulator.workload.Samples.job;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.NameKind;
import org.slurmtwin.simulator.workload.Samples;
import org.slurmtwin.simulator.workload.Workload;

class RulesTest {
  @TempDir Path folder;

  private Rules read(String yaml) {
    return Rules.read(Samples.write(folder, yaml));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          - {match: {partition: [a, b]}, set: -p c -q x}       ; -p b -n2          ; -p c -n2 --qos=x
          - {match: {partition: a, min-cpus: 3}, set: -p c}    ; -p a -n2          ; -p a -n2
          - {match: {partition: ""}, set: --exclusive}         ; -s                ; --exclusive
          - set: --mem=1G -G2                                  ; --mem-per-cpu=5 --gres=gpu:1 ; --mem=1024 --gpus=2
          - unset: [gres, mem, time, qos]                      ; -G2 --mem-per-gpu=5 -t1 -q a -n2 ; -n2
          - rename: {feature: {a: new, "2": x}}                ; -C [a*2&aa*1]     ; -C '[new*2&aa*1]'
          - rename: {gres: {"gpu:k80": gpu}, qos: {a: b}}      ; --gres=gpu:k80:2 -q a ; --gres=gpu:2 --qos=b
          - rename: {node: {"o[1-3]": "n[7-9]"}}               ; -w o[1-2] -x o3,p ; -w 'n[7-8]' -x n9,p
          rules: [{set: -p a}, {match: {partition: a}, set: -n4}] ; -n1            ; -p a -n4
          """)
  void rewritesJobs(String yaml, String before, String after) {
    Workload changed = read(yaml).applyTo(Workload.of(List.of(job("j", 0, 1, before))));

    assertThat(Sbatch.format(jobs(changed).get(0).request())).isEqualTo(after);
  }

  @Test
  void countsTheJobsThatARuleDrops() {
    Workload all = Workload.of(List.of(job("a", 0, 1, "-p old"), job("b", 0, 1, "--tmp=1")));

    Workload rest =
        Rules.of(
                Rule.forAllJobs().having(NameKind.PARTITION, "old").drop(),
                Rule.forAllJobs().set("-n2"))
            .applyTo(all);

    assertThat(jobs(rest)).containsExactly(job("b", 0, 1, "-n2 --tmp=1"));
    assertThat(rest.skipped()).containsExactly(entry("dropped by a rule", 1L));
  }

  @Test
  void reportsEveryFaultWithItsPlace() {
    assertThatThrownBy(
            () ->
                read(
                    """
                    - match: {partiton: a}
                      set: --nodse=2
                    - sett: -n1
                    - match: {user: a}
                    - rename: {node: {"a[1-2]": b1}}
                    - unset: colour
                    """))
        .hasMessageContainingAll(
            "jobs:1:21",
            "mean partition?",
            "jobs:2:8",
            "mean --nodes?",
            "no key 'sett'",
            "changes nothing",
            "as many new as old",
            "no option --colour");
    assertThatThrownBy(() -> read("- set: [")).hasMessageContaining("not valid YAML");
    assertThatThrownBy(() -> read("[".repeat(500))).hasMessageContaining("deeper than 64 levels");
  }

  @Test
  void theSuggestedRulesMendEveryMissingName() {
    Cluster cluster =
        SlurmConf.read(Path.of(System.getProperty("slurmtwin.root", ".."), "examples/history"))
            .cluster();
    Workload workload =
        Workload.of(
            List.of(
                job("a", -9, 1, "-p old").withHistory(new Job.History(-9, -5, 5, "", "c1,x3")),
                job("b", 0, 1, "-p old -C 'a|b' --gres=gpu:k80:1 -w x[1-2]"),
                job("c", 0, 1, "-p gpu -A lab -q fast -L tool --gres=fpga")));

    List<MissingName> missing = MissingName.find(workload, cluster, Accounts.INITIAL);

    assertThat(missing)
        .extracting(each -> each.jobs() + " " + each.kind().key() + " " + each.name())
        .containsExactly(
            "2 partition old",
            "2 node x[1-3]",
            "1 account lab",
            "1 qos fast",
            "1 feature a",
            "1 feature b",
            "1 gres fpga",
            "1 gres gpu:k80",
            "1 license tool");
    Rules rules =
        read(missing.stream().map(MissingName::suggestedRule).collect(Collectors.joining("\n")));
    assertThat(MissingName.find(rules.applyTo(workload), cluster, Accounts.INITIAL)).isEmpty();
  }
}
