package org.slurmtwin.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.slurmtwin.benchmarks.sites.Site;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.result.Summary;

/**
 * Curie's jobs on its 5,544 nodes: as a fixed cluster, and as cloud nodes with faults, an
 * autoscaler and a bill.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@State(Scope.Benchmark)
public class CloudBenchmark {
  private static final String POWER_SAVING =
      """
      ResumeProgram=/bin/true
      SuspendProgram=/bin/true
      ResumeFailProgram=/bin/true
      ResumeTimeout=1800
      SuspendTimeout=120
      SuspendTime=300
      ReturnToService=2
      SlurmctldParameters=idle_on_node_suspend
      """;

  /** {@code fixed}, or the cloud's autoscaler. */
  @Param({"fixed", "azslurm", "resilient"})
  public String nodes = "";

  /**
   * More for the cloud's slurm.conf, with a space between lines: {@code -p more="SuspendRate=0"}.
   */
  @Param("")
  public String more = "";

  private Optional<Scenario> scenario = Optional.empty();

  @Setup
  public void read() throws IOException {
    Path curie = Site.CURIE.write();
    String conf = Files.readString(curie.resolveSibling("slurm.conf"));
    boolean fixed = nodes.equals("fixed");
    String text =
        fixed
            ? conf
            : conf.replaceAll("(?m)^NodeName=.*", "$0 State=CLOUD")
                + POWER_SAVING
                + more.replace(' ', '\n');
    Scenario read =
        Scenario.of(
            SlurmConf.reader().parse(Map.of("slurm.conf", text)).cluster(),
            Scenario.read(curie).workload());
    // Without checkpoints, the largest jobs would be rerun for years.
    var checkpoints = new Checkpoints(Duration.ofHours(1), Duration.ZERO, List.of());
    scenario = Optional.of(fixed ? read : read.withCloud(cloud()).withCheckpoints(checkpoints));
  }

  @Benchmark
  public Summary replay() {
    return Simulation.of(scenario.orElseThrow()).run();
  }

  private CloudSettings cloud() {
    VmTraits traits =
        VmTraits.NONE
            .with(VmTraits.Step.BOOT, Times.distribution("lognormal(3m, 5m)"))
            .with(VmTraits.Step.DELETE, Times.distribution("1m"))
            .with(VmTraits.Fraction.BOOT_FAILURES, 0.0001)
            .with(VmTraits.Fraction.DELETE_FAILURES, 0.0001)
            .with(VmTraits.Hazard.CRASH, Times.perHour("1/730d"));
    return CloudSettings.DEFAULT
        .withTraits(traits)
        .withArrays(
            List.of(
                array("thin", 5040, "Standard_F16s_v2"),
                array("fat", 360, "Standard_F32s_v2"),
                array("hybrid", 144, "Standard_F8s_v2")))
        .withAutoscaler(nodes.equals("azslurm") ? Autoscaler.azslurm() : Autoscaler.resilient());
  }

  private static VmArray array(String name, int count, String size) {
    VmSize vm = VmCatalog.builtIn().find(size, "").orElseThrow().size();
    return VmArray.of(
        name, Hostlist.parse(name + "[1-" + count + "]"), List.of(new Offer(vm, false, List.of())));
  }
}
