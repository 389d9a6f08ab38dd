package org.slurmtwin.simulator.invariant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent.VmChanged;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

/** An engine is broken by tampering with its events, which are all that a check sees of it. */
class InvariantsTest {
  private static final String CONF =
      """
      ClusterName=test
      SlurmctldHost=ctl
      SelectType=select/cons_tres
      ResumeProgram=/bin/resume
      SuspendProgram=/bin/suspend
      SuspendTime=60
      ResumeTimeout=600
      NodeName=c[1-2] CPUs=4 State=CLOUD
      PartitionName=main Nodes=ALL Default=YES
      """;
  private static final Offer OFFER =
      new Offer(
          VmArray.declaredSize(
              NodeSpec.of(4, 1),
              new Price(OptionalDouble.of(2), OptionalDouble.empty(), "USD", "")),
          false,
          List.of(new Limit(Limit.Scope.ARRAY, "all", Limit.Unit.VMS, 2, 0)));
  private static final Scenario SOUND =
      Scenario.of(
              SlurmConf.reader().parse(Map.of("slurm.conf", CONF)).cluster(),
              Workload.of(List.of(job("a"), job("b"))))
          .withCloud(
              CloudSettings.DEFAULT.withArrays(
                  List.of(VmArray.of("all", Hostlist.parse("c[1-2]"), List.of(OFFER)))));

  @ParameterizedTest
  @ValueSource(strings = {"", "ASAP", "ASAP nextstate=RESUME"})
  void aVmThatRebootsBetweenTwoJobsBreaksNothing(String options) {
    Scenario rebooting =
        SOUND
            .withCluster(SOUND.cluster().with("RebootProgram", "/sbin/reboot"))
            .withEvent(Duration.ofSeconds(250), "scontrol reboot " + options + " ALL");
    var monitor = new Monitor(rebooting, Invariants.all());
    Summary summary = Simulation.of(rebooting).listen(monitor).run();
    monitor.end(summary);
    assertThat(monitor.violations()).isEmpty();
    assertThat(summary.warnings()).isEmpty();
  }

  @Test
  void aJobThatWasRunningAtTimeZeroMayBeOnADrainedNode() {
    Job running =
        new Job("a", -100, 200, "ana", Sbatch.parse("-n1 -t 10"), 0)
            .withHistory(new Job.History(-100, -50, 150, "COMPLETED", "n1"));
    String conf = CONF + "NodeName=n1 CPUs=4 State=DRAIN\n";
    Scenario warm =
        Scenario.of(
            SlurmConf.reader().parse(Map.of("slurm.conf", conf)).cluster(),
            Workload.of(List.of(running)));
    var monitor = new Monitor(warm, Invariants.all());
    monitor.end(Simulation.of(warm).listen(monitor).run());
    assertThat(monitor.violations()).isEmpty();
  }

  private static Job job(String name) {
    return new Job(name, 10, 100, "ana", Sbatch.parse("-N2 --exclusive -t 10"), 0);
  }

  private static List<String> brokenBy(Function<Event, List<Event>> engine) {
    var monitor = new Monitor(SOUND, Invariants.all());
    SimulationListener tampered =
        new SimulationListener() {
          @Override
          public void on(Event event) {
            engine.apply(event).forEach(monitor::on);
          }

          @Override
          public boolean wantsNodeStates() {
            return true;
          }
        };
    monitor.end(Simulation.of(SOUND).listen(tampered).run());
    return monitor.violations().stream().map(Violation::signature).toList();
  }

  private static List<String> brokenWithout(Predicate<Event> lost) {
    return brokenBy(event -> lost.test(event) ? List.of() : List.of(event));
  }

  private static List<String> brokenIn(Scenario scenario, Invariant... own) {
    return Monitor.play(scenario, Invariants.all(own)).stream().map(Violation::signature).toList();
  }

  private static Scenario under(Autoscaler autoscaler) {
    return SOUND.withCloud(SOUND.cloud().withAutoscaler(autoscaler));
  }

  @Test
  void theSoundEngineBreaksNothing() {
    assertThat(brokenBy(List::of)).isEmpty();
  }

  @Test
  void anEngineThatNeverEndsAJobOverAllocatesAndLosesIt() {
    assertThat(
            brokenWithout(
                event -> event instanceof Event.JobEnded it && it.run().name().equals("a")))
        .contains("nothing-over-allocated (CPUs)", "no-job-lost (vanished)");
  }

  @Test
  void anEngineThatEndsAJobTwice() {
    assertThat(
            brokenBy(
                event -> event instanceof Event.JobEnded ? List.of(event, event) : List.of(event)))
        .containsExactly("no-job-lost (twice)");
  }

  @Test
  void anEngineThatSwallowsASubmission() {
    assertThat(brokenWithout(event -> event.toString().contains("name=b,")))
        .containsExactly("no-job-lost (unanswered)");
  }

  @ParameterizedTest
  @CsvSource({
    "powering_down, powering_up, ON to RISING",
    "idle+cloud, idle+cloud+drain, closed node",
    "allocated+cloud, allocated+cloud+powered_down, node is off"
  })
  void anEngineThatMistakesANodesState(String real, String told, String kind) {
    assertThat(
            brokenBy(
                event ->
                    List.of(
                        event instanceof Event.NodeChanged it
                            ? new Event.NodeChanged(
                                it.time(), it.node(), it.state().replace(real, told))
                            : event)))
        .contains("legal-node-states (" + kind + ")");
  }

  @Test
  void aCloudThatGivesAVmTooManyBreaksQuotaAndBill() {
    assertThat(
            brokenBy(
                event ->
                    event instanceof VmChanged it && it.node().equals("c2")
                        ? List.of(
                            it,
                            new VmChanged(it.time(), 2, "c3", it.array(), it.offer(), it.state()))
                        : List.of(event)))
        .containsExactly("quota-kept", "bill-adds-up (total)");
  }

  @Test
  void aPolicyThatStartsNothing() {
    PoolPolicy idle = (view, start) -> {};

    assertThat(brokenIn(SOUND.withPolicy(idle))).containsExactly("jobs-end (stuck)");
  }

  @Test
  void aPolicyThatThrows() {
    PoolPolicy faulty = (view, start) -> start.accept(99);

    assertThat(brokenIn(SOUND.withPolicy(faulty)))
        .singleElement()
        .asString()
        .startsWith(Monitor.RUNS);
  }

  @Test
  void anAutoscalerThatStopsNothing() {
    Autoscaler hoarder =
        (observed, now) ->
            Decision.of(
                Autoscaler.azslurm().decide(observed, now).actions().stream()
                    .filter(ScalingAction.Start.class::isInstance)
                    .toList());

    assertThat(brokenIn(under(hoarder))).containsExactly("idle-vms-go (zombie)");
  }

  @Test
  void aLeakThatAnEvictionEndsAfterHours() {
    Function<Integer, Scenario> evictedAfter =
        minutes ->
            under(Autoscaler.azslurm())
                .withEvent(Duration.ZERO, "fail-deletes c1")
                .withEvent(Duration.ofMinutes(10), "allow-deletes c1")
                .withEvent(Duration.ofMinutes(minutes), "evict c1");

    assertThat(brokenIn(evictedAfter.apply(720))).containsExactly("idle-vms-go (zombie)");
    assertThat(brokenIn(evictedAfter.apply(60))).isEmpty();
  }

  @Test
  void aVmThatIsLeftForLackOfEvidenceIsExempt() {
    UnaryOperator<Scenario> forgetful =
        it ->
            it.withEvent(Duration.ofSeconds(90), "lose-state")
                .withEvent(Duration.ofHours(9), "retry-failed");

    assertThat(brokenIn(forgetful.apply(under(Autoscaler.resilient())))).isEmpty();
    assertThat(brokenIn(forgetful.apply(under(Autoscaler.azslurm()))))
        .containsExactly("idle-vms-go (zombie)");
  }

  @ParameterizedTest
  @CsvSource({
    "90, mark-failed c1, '', job",
    "90, lose-state, '', forgotten job",
    "290, scontrol update NodeName=c1 State=DRAIN Reason=mine, '', set aside",
    "290, mark-failed c1, c1, excluded"
  })
  void anAutoscalerThatStopsWhateverLooksOdd(
      int second, String event, String excluded, String kind) {

    UnaryOperator<Scenario> struck =
        it ->
            (excluded.isEmpty()
                    ? it
                    : it.withCluster(it.cluster().with("SuspendExcNodes", excluded)))
                .withEvent(Duration.ofSeconds(second), event)
                .withEvent(Duration.ofSeconds(second + 1), "retry-failed");

    assertThat(brokenIn(struck.apply(under(new Hasty(second, Safeguards.NONE)))))
        .contains("vms-in-use-stay (" + kind + ")");
    assertThat(brokenIn(struck.apply(under(new Hasty(second, Safeguards.ALL)))))
        .noneMatch(name -> name.startsWith("vms-in-use-stay"));
  }

  /** Stops c1 when it is asked at that second or the next. */
  private record Hasty(int second, Safeguards safeguards) implements Autoscaler {
    @Override
    public Decision decide(Observation observed, long now) {
      return now == second || now == second + 1
          ? Decision.of(List.of(new ScalingAction.Stop(List.of("c1"))))
          : Autoscaler.resilient().decide(observed, now);
    }
  }

  @Test
  void anAutoscalerThatExemptsItsNodesFromSuspension() {
    Autoscaler clinging =
        (observed, now) -> {
          var actions = new ArrayList<>(Autoscaler.azslurm().decide(observed, now).actions());
          observed
              .requests()
              .forEach(it -> actions.add(new ScalingAction.Exclude(it.nodes(), true)));
          return Decision.of(actions);
        };

    assertThat(brokenIn(under(clinging))).containsExactly("idle-vms-go (never suspended)");
  }

  @Test
  void anAutoscalerThatKeepsAFailedBootToItself() {
    UnaryOperator<Scenario> failing =
        it ->
            it.withEvent(Duration.ZERO, "fail-boots c1")
                .withEvent(Duration.ofSeconds(30), "allow-boots c1");

    assertThat(brokenIn(failing.apply(under(Autoscaler.azslurm()))))
        .contains("failures-reported (failed boot)");
    assertThat(brokenIn(failing.apply(under(Autoscaler.resilient())))).isEmpty();
  }

  @Test
  void noAutoscalerNeedReopenANodeThatWasDrainedWhileItWentDown() {
    Scenario scenario =
        under(Autoscaler.resilient())
            .withEvent(
                Duration.ofSeconds(70), "scontrol update NodeName=c1 State=DRAIN Reason=fault")
            .withEvent(Duration.ofSeconds(80), "crash c1")
            .withEvent(Duration.ofMinutes(5), "scontrol update NodeName=c1 State=UNDRAIN");

    assertThat(Simulation.of(scenario).run().completed()).isZero();
    assertThat(brokenIn(scenario)).isEmpty();
  }

  @Test
  void aPowerDownMayEndInTheStepThatGivesTheNodeAJob() {
    Function<Long, Function<Event, List<Event>>> fallingBefore =
        second ->
            event ->
                event instanceof Event.NodeChanged it && it.time() < second
                    ? List.of(
                        new Event.NodeChanged(it.time(), it.node(), "idle+cloud+powering_down"))
                    : List.of(event);

    // The first job gets its nodes at 11 s.
    assertThat(brokenBy(fallingBefore.apply(11L)))
        .noneMatch(name -> name.endsWith("(closed node)"));
    assertThat(brokenBy(fallingBefore.apply(12L))).contains("legal-node-states (closed node)");
  }

  @Test
  void aRepairThatReachesNoControllerLeavesItsFaultInForce() {
    Scenario scenario =
        under(Autoscaler.resilient())
            .withEvent(Duration.ZERO, "scontrol update NodeName=c1 State=DOWN Reason=fault")
            .withEvent(Duration.ofMinutes(1), "crash ctl")
            .withEvent(Duration.ofMinutes(2), "scontrol update NodeName=c1 State=RESUME")
            .withEvent(Duration.ofMinutes(5), "restore ctl");

    assertThat(brokenIn(scenario)).isEmpty();
  }

  @Test
  void progressIsNotDemandedWhileAFaultIsInForce() {
    assertThat(brokenIn(SOUND.withEvent(Duration.ZERO, "fail-boots ALL"))).isEmpty();
    assertThat(brokenIn(SOUND.withUntil(Duration.ofSeconds(100)))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "completed = 2, 0",
    "completed > 2, 1",
    "p95_wait_s < 10m, 0",
    "p95_wait_s<=1s, 1",
    "cost_idle < $0.0001, 1",
    "utilization <= 100%, 0",
    "states.TIMEOUT == 0, 0"
  })
  void goalsBoundTheSummary(String goal, int broken) {
    assertThat(brokenIn(SOUND, Invariant.goal(goal))).hasSize(broken);
  }

  @Test
  void aGoalThatCannotBeJudgedIsRefused() {
    assertThatThrownBy(() -> Invariant.goal("be quick")).hasMessageContaining("is no goal");
    assertThatThrownBy(() -> brokenIn(SOUND, Invariant.goal("p95_wait < 1")))
        .hasMessageContaining("p95_wait_s");
  }
}
