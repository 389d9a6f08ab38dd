package org.slurmtwin.study.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.search.random.RandomTrials;

class FaultSearchTest {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("slurmtwin.root"), "examples/stress");

  @Test
  void findsTheWeakSpotsOfAzslurmAndShrinksThem(@TempDir Path folder) throws IOException {
    List<Finding> findings =
        FaultSearch.of(Trial.read(EXAMPLES.resolve("azslurm.yaml"))).trials(300).run().findings();

    assertThat(findings)
        .extracting(finding -> finding.violation().signature())
        .contains(
            "idle-vms-go (zombie)",
            "failures-reported (refusal)",
            "failures-reported (failed boot)",
            "jobs-end (requeued for ever)");
    for (Finding finding : findings) {
      assertThat(finding.trial().jobs()).hasSizeLessThanOrEqualTo(3);
      assertThat(finding.trial().faults()).hasSizeLessThanOrEqualTo(2);
      Trial replay = Trial.read(finding.trial().save(folder.resolve(finding.name())));
      assertThat(replay.check(Invariants.all())).contains(finding.violation());
    }
  }

  @Test
  void threadsChangeNoFinding() {
    FaultSearch search = FaultSearch.of(Trial.read(EXAMPLES.resolve("azslurm.yaml"))).trials(25);
    List<Long> reports = new ArrayList<>();
    FaultSearch.Result shared =
        search.run(Runner.on(3).reporting((done, total, left) -> reports.add(done)));

    assertThat(shared.findings()).isNotEmpty();
    assertThat(shared).hasToString(search.run().toString());
    assertThat(reports).isSorted().startsWith(1L).endsWith(25L);
  }

  @Test
  void anInterruptCancelsASearch() {
    FaultSearch endless =
        FaultSearch.of(Trial.read(EXAMPLES.resolve("azslurm.yaml")))
            .trials(Long.MAX_VALUE)
            .onFinding(finding -> Thread.currentThread().interrupt());

    assertThatThrownBy(endless::run).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void findsNothingWrongWithResilient() {
    assertThat(
            FaultSearch.of(Trial.read(EXAMPLES.resolve("resilient.yaml")))
                .trials(300)
                .run()
                .findings())
        .isEmpty();
  }

  @Test
  void shrinkingKeepsTheJobsThatOthersDependOn() {
    Trial stage = RandomTrials.stage(bound -> 0, 2);
    Trial trial = stage.withJobs(List.of(job("a", ""), job("b", ""), job("c", "-d afterok:{a}")));

    Trial small =
        trial.shrink(
            it ->
                it.jobs().stream().anyMatch(job -> job.request().option("dependency").isPresent()));

    assertThat(small.jobs()).extracting(Job::name).containsExactly("a", "c");
  }

  @Test
  void aTrialIsNotSavedOverItsSource(@TempDir Path folder) throws IOException {
    Trial read = Trial.read(RandomTrials.small(1).save(folder));

    assertThatThrownBy(() -> read.save(folder)).hasMessageContaining("save it elsewhere");
  }

  private static Job job(String name, String options) {
    return new Job(name, 5, 10, "ana", Sbatch.parse(options), 0);
  }
}
