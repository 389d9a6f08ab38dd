package org.slurmtwin.topology.placement.select;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.topology.placement.Placer;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.CoreReservation;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeOwners;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * What a scheduler needs for suspended jobs, reserved cores, node owners and preferred features.
 */
class SharingTest {
  private static final NodeSpec PLAIN = Fixtures.node(4, 1, 1, 1);
  private static final NodeSpec FAST =
      new NodeSpec(
          PLAIN.geometry(),
          PLAIN.memoryMb(),
          1,
          List.of("fast"),
          PLAIN.gres(),
          PLAIN.state(),
          1,
          Settings.NONE,
          List.of());

  private final NodeTable table =
      NodeTable.of(
          Fixtures.cluster(
              SlurmVersion.NEWEST,
              Map.of("SelectTypeParameters", "CR_Core_Memory", "DefMemPerCPU", "100"),
              Map.of(),
              List.of(PLAIN, FAST)));
  private final Selector selector = new Selector(table);
  private final NodeLoad load = new NodeLoad(table);
  private final Choice choice = new Choice(table);

  private NormalizedRequest request(Resources asked) {
    return Fixtures.request(selector, table, asked);
  }

  private NormalizedRequest tasks(int tasks) {
    return request(Resources.ofTasks(tasks));
  }

  private String choose(NormalizedRequest request) {
    boolean fits = selector.choose(request, table.existing(), load, NodeRanking.NONE, choice);
    return fits ? table.hostlist(choice.allocation()).toString() : "nothing";
  }

  private JobResources start(NormalizedRequest request) {
    choose(request);
    load.add(choice.allocation());
    return choice.allocation();
  }

  private static Resources.Builder oneTask() {
    return Resources.ofTasks(1).toBuilder();
  }

  @Test
  void aSuspendedJobKeepsItsMemoryAndGpusButNotItsCpus() {
    List<GresRequest> gpu = List.of(new GresRequest(Gres.of("gpu", "", 1), Per.NODE));
    JobResources job =
        start(
            request(oneTask().cpusPerTask(4).memory(new Memory(6000, Per.NODE)).gres(gpu).build()));
    JobResources kept = job.withoutCpus();
    load.remove(job);
    load.add(kept);

    assertThat(load.freeCpus()).isEqualTo(8);
    assertThat(choose(tasks(8))).isEqualTo("n[0-1]");
    assertThat(choose(request(oneTask().memory(new Memory(2000, Per.NODE)).build())))
        .isEqualTo("n0");
    assertThat(choose(request(oneTask().memory(new Memory(2001, Per.NODE)).build())))
        .isEqualTo("n1");
    assertThat(choose(request(oneTask().gres(gpu).build()))).isEqualTo("n1");
    load.remove(kept);
    assertThat(choose(request(oneTask().gres(gpu).build()))).isEqualTo("n0");
  }

  @Test
  void aJobMayFillANodeOnWhichAnotherIsSuspended() {
    JobResources job = start(tasks(8));
    load.remove(job);
    load.add(job.withoutCpus());

    load.remove(start(request(Fixtures.Ask.wholeNodes(2).build())));

    assertThat(choose(request(oneTask().memory(new Memory(7601, Per.NODE)).build())))
        .isEqualTo("nothing");
  }

  @Test
  void reservedCoresServeTheirOwnJobsAndNoOthers() {
    var reserved = new CoreReservation(table, "demo", Map.of(0, 3));
    List<CoreReservation> all = List.of(reserved);

    assertThat(choose(tasks(4).within(reserved))).isEqualTo("nothing");
    assertThat(choose(tasks(6).avoiding(all))).isEqualTo("nothing");
    JobResources inside = start(tasks(2).within(reserved));
    assertThat(choose(tasks(2).within(reserved))).isEqualTo("nothing");
    assertThat(choose(tasks(6).avoiding(all))).isEqualTo("nothing");
    start(tasks(5).avoiding(all));
    assertThat(choose(tasks(1).within(reserved))).isEqualTo("n0");

    var copy = new NodeLoad(table);
    copy.copyFrom(load);
    assertThat(reserved.unusedCpus(0, copy)).isEqualTo(1);
    copy.remove(inside);
    assertThat(reserved.unusedCpus(0, copy)).isEqualTo(3);
  }

  @Test
  void aNodeWithAnOwnerTakesOnlyThatUsersJobs() {
    var owners = new NodeOwners(table);
    JobResources ann = start(tasks(3));
    owners.add(ann, "ann", true);
    owners.add(start(request(oneTask().cpusPerTask(2).build())), "bob", false);

    assertThat(open(owners, "ann", false)).containsExactly(0, 1);
    assertThat(open(owners, "ann", true)).containsExactly(0);
    assertThat(open(owners, "bob", true)).containsExactly(1);
    assertThat(open(owners, "eve", false)).containsExactly(1);
    assertThat(open(owners, "eve", true)).isEmpty();
    owners.remove(ann, "ann", true);
    assertThat(open(owners, "eve", true)).containsExactly(0);
    assertThat(request(oneTask().exclusive(Resources.Exclusive.USER).build()).exclusiveUser())
        .isTrue();
  }

  private int[] open(NodeOwners owners, String user, boolean exclusiveUser) {
    long[] nodes = table.existing().clone();
    owners.narrow(nodes, user, exclusiveUser);
    return Bits.toArray(nodes);
  }

  @Test
  void tasksThatStandForCpusAreNotGivenACoreEach() {
    var threaded =
        new Placer(
            Fixtures.cluster(
                SlurmVersion.NEWEST,
                Map.of("SelectTypeParameters", "CR_Core,CR_ONE_TASK_PER_CORE"),
                Map.of(),
                List.of(Fixtures.node(8, 2, 1, 0))));
    JobRequest job = JobRequest.ofTasks(4, new TimeLimit(60));
    JobRequest recorded =
        job.withResources(
            job.resources().toBuilder().tasksPerCore(Resources.ANY_TASKS_PER_CORE).build());

    assertThat(((Placer.Answer.Runs) threaded.place(job)).allocation().totalCpus()).isEqualTo(8);
    assertThat(((Placer.Answer.Runs) threaded.place(recorded)).allocation().totalCpus())
        .isEqualTo(4);
  }

  @Test
  void preferredFeaturesMakeASecondRequest() {
    NormalizedRequest request = request(oneTask().preferred("fast").build());

    assertThat(choose(request)).isEqualTo("n0");
    assertThat(choose(Objects.requireNonNull(request.preferred()))).isEqualTo("n1");
    assertThat(
            selector.admit(
                oneTask().preferred("slow").build(), table.cluster().partitions().get(0), false))
        .isEqualTo(new Admission.Refused("Invalid feature specification"));
  }
}
