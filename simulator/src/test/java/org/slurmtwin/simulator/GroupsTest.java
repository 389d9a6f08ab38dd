package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.WaitHistogram;
import org.slurmtwin.simulator.workload.Workload;

class GroupsTest {
  private static final String ACCOUNTING = "AccountingStorageType=accounting_storage/slurmdbd\n";
  private static final String GPU_NODES =
      """
      GresTypes=gpu
      NodeName=a1 CPUs=32 RealMemory=64000 Gres=gpu:a100:4
      NodeName=h1 CPUs=32 RealMemory=64000 Gres=gpu:h100:8
      PartitionName=main Nodes=ALL Default=YES
      """;

  @TempDir Path folder;

  @Test
  void theGroupsOfEachKindAddUpToTheTotals() throws IOException {
    Set<GroupKind> divided = new HashSet<>();
    for (long seed = 0; seed < 120; seed++) {
      Summary summary = Simulation.of(Scenario.read(RandomSite.write(seed, folder))).run();
      Map<String, Object> figures = summary.figures();
      Group all = summary.total();
      Map<?, ?> states = (Map<?, ?>) figures.get("states");
      assertThat(all.jobs())
          .isEqualTo(states.values().stream().mapToLong(count -> (Long) count).sum());
      assertThat(all.completed()).isEqualTo(summary.completed());
      assertThat(all.rejected()).isEqualTo(summary.rejected());
      assertThat(all.cpuHours()).isCloseTo((Double) figures.get("cpu_hours"), within(0.001));
      assertThat(all.gpuHours()).isCloseTo((Double) figures.get("gpu_hours"), within(0.001));
      for (GroupKind kind : GroupKind.values()) {
        List<Group> groups = summary.groups(kind);
        if (!groups.isEmpty()) {
          assertAddsUp(groups, all, "seed " + seed + " by " + kind);
        }
        if (groups.size() > 1) {
          divided.add(kind);
        }
      }
    }
    assertThat(divided).containsExactlyInAnyOrder(GroupKind.values());
  }

  private static void assertAddsUp(List<Group> groups, Group all, String what) {
    List<ToDoubleFunction<Group>> sums =
        List.of(
            Group::jobs,
            Group::completed,
            Group::rejected,
            Group::neverStarted,
            Group::started,
            Group::ended,
            Group::cpuHours,
            Group::gpuHours,
            Group::deliveredShare,
            group -> group.meanWait() * group.started(),
            group -> group.meanTurnaround() * group.ended(),
            group -> group.meanBoundedSlowdown() * group.ended());
    for (ToDoubleFunction<Group> sum : sums) {
      assertThat(groups.stream().mapToDouble(sum).sum())
          .as(what)
          .isCloseTo(sum.applyAsDouble(all), within(1e-5));
    }
    assertThat(groups.stream().mapToLong(Group::maxWait).max()).as(what).hasValue(all.maxWait());
    if (groups.get(0).owedShare().isPresent() && all.jobs() > all.rejected()) {
      assertThat(groups.stream().mapToDouble(group -> group.owedShare().orElseThrow()).sum())
          .as(what)
          .isCloseTo(1, within(1e-9));
    }
  }

  @Property(tries = 30, seed = "1")
  void mergedHistogramsHaveThePercentilesOfAllTheirWaits(@ForAll long seed) {
    var random = new Random(seed);
    var merged = new WaitHistogram();
    List<Long> waits = new ArrayList<>();
    for (int part = 0; part < 4; part++) {
      var histogram = new WaitHistogram();
      long range = 1L << random.nextInt(22);
      random
          .longs(random.nextBoolean() ? 20 : 40_000, 0, range)
          .peek(waits::add)
          .forEach(histogram::add);
      merged.addAll(histogram);
    }
    Collections.sort(waits);

    for (int percent : new int[] {1, 50, 95, 100}) {
      assertThat(merged.percentile(percent))
          .isEqualTo(waits.get((waits.size() * percent + 99) / 100 - 1));
    }
  }

  @Test
  void turnaroundAndSlowdownCountTheWaitAndEveryRun() {
    var story =
        new Story("NodeName=n1 CPUs=8 RealMemory=16000\nPartitionName=main Nodes=ALL Default=YES\n")
            .submit("long", "ann", 10, 1000, "-n8")
            .submit("blink", "bob", 20, 2, "-n8")
            .at(500, "scontrol requeue {long}");
    Summary summary = story.run();

    Group ann = summary.group(GroupKind.USER, "ann").orElseThrow();
    double firstRun = 500.0 - (double) story.start("long");
    assertThat(ann.meanTurnaround()).isEqualTo(ann.meanWait() + firstRun + 1000);
    assertThat(ann.meanBoundedSlowdown()).isEqualTo(ann.meanTurnaround() / 1000);
    Group bob = summary.group(GroupKind.USER, "bob").orElseThrow();
    assertThat(bob.meanWait()).isEqualTo((double) story.start("blink") - 20);
    assertThat(bob.meanBoundedSlowdown()).isEqualTo((bob.meanWait() + 2) / 10);
  }

  @Test
  void aJobIsGroupedByWhatItGotOrElseByWhatItAsked() {
    Summary summary =
        new Story(GPU_NODES)
            .submit("plain", 10, 60, "-n1")
            .submit("any", 10, 60, "-N1 -n5 --gres=gpu:6")
            .submit("too-big", 10, 60, "-N3 --ntasks-per-node=8 --gres=gpu:a100:4")
            .run();

    assertThat(names(summary, GroupKind.SIZE)).containsExactly("1", "5-16", "17-64");
    assertThat(names(summary, GroupKind.GPUS)).containsExactly("0", "5-8", "9-16");
    assertThat(names(summary, GroupKind.GPU_TYPE)).containsExactly("", "a100", "h100");
    assertThat(names(summary, GroupKind.PARTITION)).containsExactly("main");
    assertThat(summary.groups(GroupKind.ACCOUNT)).isEmpty();
    assertThat(summary.group(GroupKind.GPU_TYPE, "a100").orElseThrow().neverStarted()).isEqualTo(1);
  }

  @Test
  void sharesAreOwedDownTheTreeAmongThoseWithJobsAndDeliveredByBilling() throws IOException {
    Path file = folder.resolve("accounts.sh");
    Files.writeString(
        file,
        """
        sacctmgr -i add account science fairshare=3
        sacctmgr -i add account arts fairshare=1
        sacctmgr -i add account idle fairshare=100
        sacctmgr -i add account physics parent=science fairshare=2
        sacctmgr -i add account biology parent=science fairshare=1
        sacctmgr -i add user ann account=physics
        sacctmgr -i add user bob account=biology
        sacctmgr -i add user cy account=arts
        """);
    String conf =
        ACCOUNTING
            + "AccountingStorageTRES=gres/gpu\n"
            + GPU_NODES.replace("Default=YES", "Default=YES TRESBillingWeights=CPU=1,GRES/gpu=6");
    Summary summary =
        new Story(Story.scenario(conf).withAccounts(AccountsReader.read(List.of(file))))
            .submit("a", "ann", 10, 600, "-n2 --gres=gpu:1")
            .submit("b", "bob", 10, 600, "-n1")
            .submit("c", "cy", 10, 600, "-n1")
            .run();

    assertThat(summary.groups(GroupKind.ACCOUNT))
        .map(
            group ->
                group.name()
                    + " "
                    + (float) group.deliveredShare()
                    + " "
                    + (float) group.owedShare().orElseThrow())
        .containsExactly("arts 0.1 0.25", "biology 0.1 0.25", "physics 0.8 0.5");
  }

  @Test
  void groupsCsvHasNoWaitForAGroupThatNeverRan() throws IOException {
    List<Job> jobs =
        List.of(
            new Job("a", 10, 1800, "=ann", Sbatch.parse("-n3"), 0),
            new Job("b", 10, 60, "bob", Sbatch.parse("-n999"), 0));
    ResultFolder.at(folder).write(Story.scenario(Story.FOUR_NODES).withWorkload(Workload.of(jobs)));

    assertThat(Files.readAllLines(folder.resolve("groups.csv")))
        .anyMatch(
            line ->
                line.matches(
                    "user,'=ann,1,1,0,0,1,(\\d),\\1,\\1,\\1,1,180\\1,1(\\.00\\d)?,1.5,0,1,"))
        .contains("user,bob,1,0,0,1,0,,,,,0,,,0,0,0,");
  }

  private static List<String> names(Summary summary, GroupKind kind) {
    return summary.groups(kind).stream().map(Group::name).toList();
  }
}
