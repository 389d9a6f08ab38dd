package org.slurmtwin.simulator;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.WaitHistogram;
import org.slurmtwin.simulator.workload.Workload;

/** The figures of a summary, each against a value worked out by hand. */
class FiguresTest {
  private static final long HOUR = 3600;
  private static final String ONE_NODE =
      "NodeName=n1 CPUs=8 RealMemory=16000\nPartitionName=p Nodes=ALL Default=YES\n";

  private static String preempting(String mode) {
    return """
        PreemptType=preempt/partition_prio
        GresTypes=gpu
        NodeName=n1 CPUs=8 RealMemory=32000 Gres=gpu:4
        PartitionName=low Nodes=ALL Default=YES PriorityTier=1
        PartitionName=high Nodes=ALL PriorityTier=10
        PreemptMode=%s
        """
        .formatted(mode);
  }

  private static double figure(Summary summary, String name) {
    return ((Number) requireNonNull(summary.figures().get(name), name)).doubleValue();
  }

  @Test
  void aDependencyALaterStartAndAHoldAreNoWait() {
    Summary summary =
        new Story(ONE_NODE)
            .submit("first", 10, 10 * HOUR, "-n1")
            .submit("dependent", 10, HOUR, "-n1 -d afterok:{first}")
            .submit("later", 10, HOUR, "-n1 --begin=now+20hours")
            .submit("held", 10, HOUR, "-n1 --hold")
            .at(5 * HOUR, "scontrol release {held}")
            .run();

    assertThat(summary.completed()).isEqualTo(4);
    assertThat(figure(summary, "max_wait_s")).isLessThanOrEqualTo(60);
  }

  @Test
  void requeuesDestroyWorkAndAddToTheWait() {
    Story story = new Story(preempting("REQUEUE")).submit("long", 10, 20 * HOUR, "-n8 --gpus=2");
    for (long hour : List.of(19, 38, 57)) {
      story.submit("urgent" + hour, hour * HOUR, HOUR, "-p high -n8");
    }
    Summary summary = story.run();

    // It runs for 19 hours, and twice more for 18: each urgent job has the node for an hour.
    assertThat(summary.lostCpuHours()).isCloseTo(55 * 8, within(0.1));
    assertThat(figure(summary, "lost_gpu_hours")).isCloseTo(55 * 2, within(0.1));
    assertThat(figure(summary, "cpu_hours")).isCloseTo((20 + 3) * 8, within(0.1));
    assertThat(figure(summary, "gpu_hours")).isCloseTo(20 * 2, within(0.1));
    assertThat(figure(summary, "max_wait_s")).isCloseTo(3.0 * HOUR, within(15.0));
    assertThat(summary.utilization()).isCloseTo(2 / 57.0, within(0.001));
    assertThat(summary.toString()).contains("Lost work");
  }

  @ParameterizedTest
  @CsvSource({"CANCEL, 16, 0", "'SUSPEND,GANG', 0, 3600"})
  void aCancelledJobLosesItsWorkAndASuspendedOneWaits(String mode, double lost, double wait) {
    Summary summary =
        new Story(preempting(mode))
            .submit("victim", 10, 5 * HOUR, "-n8")
            .submit("urgent", 10 + 2 * HOUR, HOUR, "-p high -n8")
            .run();

    assertThat(summary.lostCpuHours()).isCloseTo(lost, within(0.1));
    assertThat(figure(summary, "cpu_hours")).isCloseTo(lost > 0 ? 8 : 48, within(0.2));
    assertThat(figure(summary, "max_wait_s")).isCloseTo(wait, within(40.0));
  }

  @ParameterizedTest
  @CsvSource({
    "--requeue, scontrol update NodeName=n1 State=DOWN Reason=x, 16",
    "--no-requeue, scontrol update NodeName=n1 State=DOWN Reason=x, 16",
    "--requeue, scontrol requeue {job}, 16",
    "--requeue, scancel {job}, 0"
  })
  void aFailureDestroysWorkButACancellationDoesNot(String option, String event, double lost) {
    Summary summary =
        new Story(Story.FOUR_NODES)
            .submit("job", 10, 5 * HOUR, "-N1 -n8 " + option)
            .at(10 + 2 * HOUR, event)
            .run();

    assertThat(summary.lostCpuHours()).isCloseTo(lost, within(0.1));
  }

  @Test
  void whatACheckpointKeptIsNotLost() {
    Scenario scenario =
        Story.scenario(Story.FOUR_NODES)
            .withCheckpoints(new Checkpoints(Duration.ofHours(1), Duration.ZERO, List.of()));
    Summary summary =
        new Story(scenario)
            .submit("job", 10, 5 * HOUR, "-N1 -n8")
            .at(10 + 5 * HOUR / 2, "scontrol requeue {job}")
            .run();

    assertThat(summary.lostCpuHours()).isCloseTo(4, within(0.1));
    assertThat(figure(summary, "cpu_hours")).isCloseTo(40, within(0.1));
  }

  @Test
  void theDrainAfterTheLastSubmissionDilutesNothing() {
    var story = new Story(ONE_NODE);
    for (int hour = 0; hour < 20; hour++) {
      story.submit("j" + hour, 10 + hour * HOUR, HOUR - 10, "-n6");
    }
    Summary summary = story.submit("tail", 10 + 20 * HOUR, 200 * HOUR, "-n1").run();

    assertThat(summary.utilization()).isCloseTo(0.75, within(0.005));
    assertThat(summary.gpuUtilization()).isEmpty();
    assertThat(summary.toString())
        .contains("over the 20.0 h from the first submission to the last");
  }

  @Test
  void aBurstIsMeasuredWhileItIsWorkedOff() {
    Summary summary =
        new Story(preempting("REQUEUE"))
            .submit("gpus", 10, 4 * HOUR, "--array=1-16 --gres=gpu:1")
            .submit("tomorrow", 11, 60, "-n1 --begin=now+5days")
            .run();

    assertThat(summary.utilization()).isCloseTo(0.5, within(0.005));
    assertThat(summary.gpuUtilization().orElseThrow()).isCloseTo(1, within(0.005));
    assertThat(figure(summary, "gpu_hours")).isEqualTo(64);
    assertThat(summary.toString()).contains("100.0% of 4 GPUs", "until half of the work was done");
  }

  @Test
  void jobsOfOneNameAreCountedAndBilledApart() {
    Scenario scenario = Story.scenario(Story.FOUR_NODES);
    var price = new Price(OptionalDouble.of(1), OptionalDouble.empty(), "USD", "");
    var offer = new Offer(VmArray.declaredSize(NodeSpec.of(8, 16_000), price), false, List.of());
    VmArray array = VmArray.of("all", Hostlist.parse("n[1-4]"), List.of(offer));
    Summary summary =
        new Story(scenario.withCloud(CloudSettings.DEFAULT.withArrays(List.of(array))))
            .submit("same", 10, 3 * HOUR, "-N1 -n8")
            .submit("same", 600, HOUR, "-N1 -n8")
            .submit("same", 600, 4 * HOUR, "-N1 -n4")
            .run();

    assertThat(figure(summary, "cpu_hours")).isEqualTo(48);
    assertThat(figure(summary, "cost_running")).isEqualTo(6);
    assertThat(figure(summary, "cost_lost_work")).isZero();
  }

  @Test
  void jobsThatNeverStartAreCounted() {
    Summary summary =
        new Story(ONE_NODE.replace("Default=YES", "Default=YES MaxTime=60"))
            .submit("fits", 10, 60, "-n1")
            .submit("barred", 10, 60, "-n1 -t 120")
            .submit("refused", 10, 60, "-p nowhere")
            .run();

    assertThat(summary.neverStarted()).isEqualTo(1);
    assertThat(summary.rejected()).isEqualTo(1);
    assertThat(summary.toString()).contains("leaves out 1 that never started");
  }

  @Test
  void jobsCsvSaysWhatEachRunHadAndWhenItWasEligible(@TempDir Path out) throws IOException {
    var job =
        new Job(
            "j", 10, 60, "u", Sbatch.parse("-A lab -q fast -n2 --gpus=3 -t 5 --begin=now+50"), 0);
    ResultFolder.at(out)
        .write(Story.scenario(preempting("REQUEUE")).withWorkload(Workload.of(List.of(job))));

    List<String> lines = Files.readAllLines(out.resolve("jobs.csv"));
    assertThat(lines.get(0)).endsWith(",account,qos,gpus,memory_mb,limit,eligible,waited");
    assertThat(lines.get(1)).matches(".*,lab,fast,3,2000,300,60,\\d");
  }

  @Property(tries = 200, seed = "1")
  void percentilesAreThoseOfTheSortedWaits(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 40) int bits,
      @ForAll @IntRange(min = 1, max = 100) int percent) {
    var random = new Random(seed);
    List<Long> waits = random.longs(1 + random.nextInt(3000), 0, 1L << bits).boxed().toList();
    var histogram = new WaitHistogram();
    waits.forEach(histogram::add);

    int rank = (int) Math.ceil(waits.size() * percent / 100.0);
    assertThat(histogram.percentile(percent))
        .isEqualTo(waits.stream().sorted().toList().get(rank - 1));
  }
}
