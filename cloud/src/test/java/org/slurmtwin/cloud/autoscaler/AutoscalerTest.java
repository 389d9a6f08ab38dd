package org.slurmtwin.cloud.autoscaler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.cloud.autoscaler.ScalingAction.SetState;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;

/** The policies as a daemon would run them: on listings of all nodes, at any moment. */
class AutoscalerTest {
  private static final String OFF = "idle+cloud+powered_down";
  private static final String BOOTING = "allocated+cloud+not_responding+powering_up";
  private static final VmSize SIZE = new VmSize("s", "f", 8, 4, 8, 16_384, 0, false, Price.UNKNOWN);
  private static final Offer OFFER =
      new Offer(
          SIZE, false, List.of(new Limit(Limit.Scope.REGION, "r", Limit.Unit.CORES, 8000, 0)));

  private static final class Listing implements Observation {
    final Map<String, SlurmNode> slurm = new LinkedHashMap<>();
    final Map<String, Vm> vms = new HashMap<>();
    final List<Request> requests = new ArrayList<>();
    final NodeGroup group;
    SortedMap<String, Long> notes = new TreeMap<>();
    long freeCores = 8000;

    Listing(String nodes, String state) {
      group = new NodeGroup("g", Hostlist.parse(nodes).names(), List.of(OFFER), false);
      group.nodes().forEach(node -> slurm.put(node, SlurmNode.parse(state, "")));
    }

    Decision ask(Autoscaler autoscaler, long now) {
      Decision decision = autoscaler.decide(this, now);
      assertThat(autoscaler.decide(this, now)).as("the same question again").isEqualTo(decision);
      notes = decision.notes();
      requests.clear();
      return decision;
    }

    @Override
    public List<Request> requests() {
      return requests;
    }

    @Override
    public List<String> unsettled() {
      return requests.isEmpty() ? group.nodes() : List.of();
    }

    @Override
    public SlurmNode slurm(String node) {
      return slurm.get(node);
    }

    @Override
    public Optional<Vm> vm(String node) {
      return Optional.ofNullable(vms.get(node));
    }

    @Override
    public NodeGroup group(String node) {
      return group;
    }

    @Override
    public boolean isExcluded(String node) {
      return false;
    }

    @Override
    public long free(Limit limit) {
      return freeCores;
    }

    @Override
    public SortedMap<String, Long> notes() {
      return notes;
    }
  }

  static Stream<Autoscaler> policies() {
    return Stream.of(Autoscaler.azslurm(), Autoscaler.resilient());
  }

  @ParameterizedTest
  @MethodSource("policies")
  void thousandNodesTakeOneCall(Autoscaler policy) {
    var cloud = new Listing("n[1-1000]", BOOTING);
    cloud.requests.add(new Request(Request.Kind.RESUME, cloud.group.nodes()));
    assertThat(cloud.ask(policy, 7).actions())
        .containsExactly(new ScalingAction.Start(cloud.group.nodes(), OFFER));
  }

  @ParameterizedTest
  @MethodSource("policies")
  void healthyClusterNeedsNothingAndNoWakeUp(Autoscaler policy) {
    var cloud = new Listing("n[1-3]", OFF);
    cloud.slurm.put("n1", SlurmNode.parse("MIXED+CLOUD", ""));
    cloud.slurm.put("n2", SlurmNode.parse(BOOTING, ""));
    cloud.vms.put("n1", new Vm(Vm.Status.READY, OFFER, 0, false));
    cloud.vms.put("n2", new Vm(Vm.Status.STARTING, OFFER, 0, false));
    assertThat(cloud.ask(policy, 100)).isEqualTo(Decision.of(List.of()));
  }

  @ParameterizedTest
  @MethodSource("policies")
  void keptVmIsNeverStopped(Autoscaler policy) {
    var cloud = new Listing("n1", "idle+cloud+powering_down");
    cloud.vms.put("n1", new Vm(Vm.Status.READY, OFFER, 0, true));
    cloud.requests.add(new Request(Request.Kind.SUSPEND, List.of("n1")));
    for (long now = 0; now < 700; now += 5) {
      assertThat(cloud.ask(policy, now).actions()).noneMatch(ScalingAction.Stop.class::isInstance);
    }
  }

  @Test
  void azslurmCallsAZombieAtItsDaemonsNextPass() {
    var cloud = new Listing("n1", OFF);
    cloud.vms.put("n1", new Vm(Vm.Status.READY, OFFER, 0, false));
    assertThat(cloud.ask(Autoscaler.azslurm(), 100).wakeAt()).hasValue(105);
    assertThat(cloud.ask(Autoscaler.azslurm(), 106).actions())
        .containsExactly(new SetState(List.of("n1"), State.DOWN, "cyclecloud_zombie_node"));
  }

  @Test
  void resilientRetriesAFailedDeletionEverMoreRarely() {
    var cloud = new Listing("n1", "down+cloud+powered_down");
    cloud.vms.put("n1", new Vm(Vm.Status.READY, OFFER, 0, false));
    List<Long> tries = new ArrayList<>();
    for (long now = 0; now < 2200; now += 15) {
      if (cloud
          .ask(Autoscaler.resilient(), now)
          .actions()
          .contains(new ScalingAction.Stop(List.of("n1")))) {
        tries.add(now);
      }
    }
    assertThat(tries).containsExactly(0L, 30L, 90L, 210L, 450L, 930L, 1530L, 2130L);
  }

  @Test
  void resilientReopensAsManyNodesAsTheQuotaHasRoomFor() {
    var cloud = new Listing("n[1-4]", OFF);
    cloud.freeCores = 0;
    cloud.slurm.put("n1", SlurmNode.parse(BOOTING, ""));
    cloud.requests.add(new Request(Request.Kind.RESUME, List.of("n1")));
    assertThat(cloud.ask(Autoscaler.resilient(), 0).actions())
        .containsExactly(
            new SetState(List.of("n2", "n3", "n4"), State.DRAIN, NodeReasons.NO_ROOM),
            new SetState(List.of("n1"), State.POWER_DOWN_FORCE, NodeReasons.NO_ROOM));

    cloud.slurm.replaceAll((node, state) -> SlurmNode.parse(OFF + "+drain", NodeReasons.NO_ROOM));
    cloud.freeCores = 16;
    assertThat(cloud.ask(Autoscaler.resilient(), 60).actions())
        .containsExactly(new SetState(List.of("n1", "n2"), State.RESUME, ""));
    cloud.slurm.put("n1", SlurmNode.parse(OFF, ""));
    cloud.slurm.put("n2", SlurmNode.parse(OFF, ""));
    Decision steady = cloud.ask(Autoscaler.resilient(), 75);
    assertThat(steady.actions()).isEmpty();
    assertThat(steady.wakeAt()).hasValue(600);
  }
}
