package released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.conf.check.Report;
import org.slurmtwin.conf.diff.Change;
import org.slurmtwin.conf.edit.ConfBuilder;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.conf.edit.FileChanges;
import org.slurmtwin.conf.generate.ConfigSet;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.conf.generate.Update;
import org.slurmtwin.conf.topology.TopologyWriter;
import org.slurmtwin.conf.upgrade.Upgrade;
import org.slurmtwin.live.monitor.Monitor;
import org.slurmtwin.live.monitor.Trigger;
import org.slurmtwin.live.scaling.LiveAutoscaler;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.CloudNode;
import org.slurmtwin.simulator.ResultFolder;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.explain.Explanation;
import org.slurmtwin.simulator.history.Rule;
import org.slurmtwin.simulator.history.Rules;
import org.slurmtwin.simulator.history.TrustListener;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.NameKind;
import org.slurmtwin.simulator.workload.ReadOptions;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadModel;
import org.slurmtwin.simulator.workload.Workloads;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.plan.Goal;
import org.slurmtwin.study.plan.PlanResult;
import org.slurmtwin.study.plan.Planner;
import org.slurmtwin.study.report.RunReport;
import org.slurmtwin.study.report.StudyReport;
import org.slurmtwin.study.search.FaultSearch;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.study.sweep.Sweep;
import org.slurmtwin.study.sweep.SweepResult;
import org.slurmtwin.topology.discover.Discovered;
import org.slurmtwin.topology.discover.Fabric;
import org.slurmtwin.topology.discover.RawData;
import org.slurmtwin.topology.placement.Placer;

/**
 * The Java of release 0.1's docs, as a user would have copied it. If this stops compiling, so do
 * users' programs: change the library, not this file.
 */
class Release01Test {
  private static final Path EXAMPLES = Path.of("src/test/resources/released/0.1/examples");
  private static final Path BURST = EXAMPLES.resolve("cloud-burst/scenario.yaml");
  private static final Path TEMPLATE = EXAMPLES.resolve("cyclecloud/template.txt");
  private static final Path SACCT = EXAMPLES.resolve("history/sacct.txt");

  @TempDir Path out;

  @Test
  void readme() {
    Scenario scenario = Scenario.read(BURST);
    Summary today = Simulation.of(scenario).run();
    Scenario patient = scenario.withCluster(scenario.cluster().with("SuspendTime", "7200"));
    Summary changed = Simulation.of(patient).run();
    double saved = today.meanWait() - changed.meanWait();

    assertThat(saved).isPositive();
    assertThat(scenario.cluster().partitions().stream().map(p -> p.name() + ": " + p.nodes()))
        .containsExactly("main: cloud[1-24],local[1-4]");
  }

  @Test
  void check() throws IOException {
    Path path = copyOf("check/old");
    Path newPath = EXAMPLES.resolve("check/new/slurm.conf");
    String before = Files.readString(path);

    Upgrade.Plan plan = Upgrade.to(SlurmVersion.V26_05).from(SlurmVersion.V22_05).plan(path);
    Report report = Checker.of(SlurmVersion.V26_05).ignoring("no-real-memory").check(path);
    report.withSafeFixes().changes().write();
    List<Change> changes =
        SlurmConf.read(BURST.resolveSibling("slurm.conf")).diff(SlurmConf.read(newPath)).changes();

    assertThat(plan.toString()).contains("cons_res");
    assertThat(Files.readString(path)).isNotEqualTo(before);
    assertThat(changes).isNotEmpty();
    assertThat(SlurmConf.read(newPath).simulationWarnings()).isEmpty();
  }

  @Test
  void configuration() throws IOException {
    Path path = copyOf("check/new");
    FileChanges changes =
        ConfEditor.open(path)
            .addItem("SchedulerParameters", "bf_window=4320")
            .setNodes("n05", "RealMemory", "46000")
            .setPartition("main", "MaxTime", "2-0")
            .removeNodes("n[19-20]")
            .changes();
    assertThat(changes.diff()).contains("bf_window=4320");
    changes.write();
    SlurmConf conf =
        SlurmConf.reader().version(SlurmVersion.V24_11).lenient().set("KillWait", "60").read(path);
    Cluster cluster = conf.cluster();
    conf.adjustments().forEach(System.err::println);
    Map<String, String> files =
        new ConfBuilder("lab", SlurmVersion.NEWEST)
            .controller("ctl")
            .nodes("n[1-4]", "CPUs=8", "RealMemory=30000")
            .partition("main", "Nodes=ALL", "Default=YES")
            .build();

    assertThat(cluster.partitions().get(0).nodes()).hasToString("n[01-18]");
    assertThat(SlurmConf.reader().parse(files).cluster().name()).isEqualTo("lab");
  }

  @Test
  void cyclecloudAndGenerate() throws IOException {
    CloudCluster cluster =
        new ClusterReader().template(TEMPLATE).onWarning(System.err::println).read();
    CloudNode node = cluster.node("demo-hpc-3").orElseThrow();
    ConfigSet set = Generator.of(cluster).version(SlurmVersion.V24_11).all();
    Update update = set.planFor(out);
    assertThat(update.changes()).isNotEmpty();
    update.apply();

    assertThat(node.name()).isEqualTo("demo-hpc-3");
    assertThat(out.resolve("azure.conf")).content().contains("demo-hpc-");
  }

  @Test
  void cloudAndWorkloads() throws IOException {
    CloudCluster described = new ClusterReader().template(TEMPLATE).read();
    Generator.of(described).all().planFor(out).apply();
    Workload tiny = Workload.of(List.of(new Job("a", 0, 600, "ann", Sbatch.parse("-N2 -t 15"), 0)));
    Scenario scenario = Scenario.of(SlurmConf.read(out.resolve("slurm.conf")).cluster(), tiny);
    CloudSettings cloud =
        CloudSettings.of(described).withBoot(Times.distribution("uniform(2m, 5m)"));
    Summary summary =
        Simulation.of(scenario.withCloud(cloud.withAutoscaler(Autoscaler.resilient()))).run();

    assertThat(summary.meanWait()).isBetween(120.0, 400.0);
  }

  @Test
  void anAutoscalerOfOnesOwn() {
    Autoscaler own =
        (Observation observed, long now) -> Autoscaler.resilient().decide(observed, now);
    Path missing = out.resolve("autoscale.json");

    assertThatThrownBy(() -> LiveAutoscaler.run(missing, own, System.out::println))
        .hasMessageContaining("autoscale.json");
  }

  @Test
  void workloads() {
    Workload month = Workload.read(SACCT, ReadOptions.DEFAULT.withZone(ZoneId.of("Europe/Oslo")));
    Workload week = Workloads.window(month, 0, 7 * 86_400);
    Workload busier = Workloads.scale(week, 1.3, 1);
    Workload madeUp = WorkloadModel.fit(month).generate(365 * 86_400L, 1);

    assertThat(busier.size()).isGreaterThanOrEqualTo(week.size()).isPositive();
    assertThat(madeUp.size()).isGreaterThan(month.size());
  }

  @Test
  void history() {
    Rules rules =
        Rules.of(
            Rule.forAllJobs().having(NameKind.PARTITION, "knl").set("-p cpu").unset("constraint"),
            Rule.forAllJobs()
                .when(job -> job.request().resources().cpusAsked() > 512)
                .set("--qos=large"));
    Workload mapped = rules.applyTo(Workload.read(SACCT));
    Scenario scenario =
        Scenario.of(SlurmConf.read(SACCT.resolveSibling("slurm.conf")).cluster(), mapped)
            .withOutages(List.of(SACCT.resolveSibling("events.txt")), ZoneId.of("UTC"));

    assertThat(mapped.size()).isEqualTo(Workload.read(SACCT).size());
    var trust = new TrustListener();
    Simulation.of(scenario).listen(trust).run();
    assertThat(trust.result()).isPresent();
  }

  @Test
  void live() throws Exception {
    for (String command : List.of("scontrol", "sinfo", "squeue")) {
      Files.writeString(out.resolve(command), "#!/bin/sh\necho no cluster >&2; exit 1\n")
          .toFile()
          .setExecutable(true);
    }
    List<Object> alerts = new ArrayList<>();
    new Monitor(ClusterSource.commands(List.of(out), Duration.ofSeconds(30)), out)
        .trigger(
            Trigger.when(
                "mixed kernels",
                poll -> poll.nodes().stream().map(NodeStatus::kernel).distinct().count() > 1))
        .tell(alerts::add)
        .run(1);

    assertThat(alerts.toString()).contains("no cluster");
  }

  @Test
  void placement() {
    var placer = new Placer(SlurmConf.read(EXAMPLES.resolve("check/new/slurm.conf")).cluster());
    String nodes = "";
    if (placer.place(Sbatch.parse("-N2 --exclusive")) instanceof Placer.Answer.Runs job) {
      nodes = job.nodes().toString();
      placer.release(job);
    }

    assertThat(nodes).isEqualTo("n[01-02]");
  }

  @Test
  void simulateAndExplain() throws IOException {
    Scenario scenario = Scenario.read(BURST);
    List<Event> events = new ArrayList<>();
    Simulation simulation = Simulation.of(scenario).listen(events::add);
    simulation.submit(new Job("mine", 0, 600, "ann", Sbatch.parse("-N1 -t 15"), 0));
    simulation.advanceTo(60);
    simulation.apply("crash local1");
    simulation.run();
    ResultFolder.at(out).write(scenario);
    List<Job> jobs = new ArrayList<>();
    scenario.workload().forEach(jobs::add);
    PoolPolicy policy = SchedulingPolicy.easy();

    assertThat(events).isNotEmpty();
    assertThat(Explanation.ofJob(out, jobs.get(0).name()).toString()).contains("COMPLETED");
    assertThat(Explanation.ofNode(out, "cloud1").toString()).contains("ResumeProgram");
    assertThat(Simulation.of(scenario.withPolicy(policy)).run().toString())
        .contains("80 completed");
  }

  @Test
  void faultSearch() {
    Path file = EXAMPLES.resolve("stress/resilient.yaml");
    Invariant[] own = {
      Invariant.goal("cost_zombie < 20"),
      Invariant.always("any state", state -> true),
      Invariant.atEnd("some wait", summary -> summary.meanWait() >= 0)
    };
    Trial trial = Trial.read(file);

    assertThat(FaultSearch.of(trial).invariants(Invariants.all(own)).trials(3).run().findings())
        .isEmpty();
    assertThat(trial.shrink(smaller -> !smaller.jobs().isEmpty()).jobs()).hasSize(1);
  }

  @Test
  void topology() throws IOException {
    String dump = Files.readString(EXAMPLES.resolve("topology/fabric/sharp-topology.txt"));
    String guids = Files.readString(EXAMPLES.resolve("topology/fabric/node-guids.txt"));
    Discovered<TreeTopology> found =
        Fabric.read(new RawData("fabric", dump), new RawData("guids", guids)).toTree("default");
    found.warnings().forEach(System.err::println);
    String conf = TopologyWriter.conf(found.topology(), SlurmVersion.V24_11);

    assertThat(conf).contains("SwitchName=");
  }

  @Test
  void whatIf() throws IOException {
    Baseline baseline = Baseline.read(EXAMPLES.resolve("what-if/scenario.yaml"));
    Runner runner = Runner.onAllCores();

    Comparison comparison =
        Comparison.run(
            ImmutableMap.of(
                "today", baseline.scenario(), "eager", baseline.with(Map.of("SuspendTime", "60"))),
            2,
            runner);
    Estimate change = comparison.difference("eager", "cost");

    List<Axis> axes = List.of(Axis.parse("nodes.gpu=11..12"));
    SweepResult sweep = Sweep.of(baseline, axes).seeds(1).run(runner);
    PlanResult plan =
        Planner.of(baseline, axes, "cost").require(Goal.parse("p95_wait[gpu]<=15m")).run(runner);

    StudyReport.write(plan, out);
    Path single = out.resolve("single");
    RunReport.write(ResultFolder.at(single), baseline.scenario());

    assertThat(change.mean()).isNegative();
    assertThat(sweep.toString()).contains("nodes.gpu");
    assertThat(out.resolve("report.html")).exists();
    assertThat(single.resolve("report.html")).exists();
  }

  private Path copyOf(String example) throws IOException {
    for (String name : List.of("slurm.conf", "nodes.conf")) {
      Files.copy(EXAMPLES.resolve(example).resolve(name), out.resolve(name));
    }
    return out.resolve("slurm.conf");
  }
}
