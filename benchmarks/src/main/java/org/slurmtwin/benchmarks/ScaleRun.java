package org.slurmtwin.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.slurmtwin.benchmarks.sites.PublicTraces;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadModel;

/**
 * One long replay of jobs like Curie's, which is too long for JMH. Its arguments are the nodes,
 * about how many jobs, and the load.
 */
public final class ScaleRun {
  private static final int CORES = 16;
  private static final String CONF =
      """
      ClusterName=scale
      SlurmctldHost=ctl
      SelectTypeParameters=CR_Core
      PriorityType=priority/basic
      SchedulerParameters=bf_continue,bf_window=4320
      MaxJobCount=1000000
      NodeName=n[1-%d] CPUs=%d
      PartitionName=main Nodes=ALL Default=YES
      """;

  private ScaleRun() {}

  public static void main(String[] args) {
    int nodes = Integer.parseInt(args[0]);
    double load = Double.parseDouble(args[2]);
    Cluster cluster =
        SlurmConf.reader().parse(Map.of("slurm.conf", CONF.formatted(nodes, CORES))).cluster();
    WorkloadModel curie = WorkloadModel.fit(Workload.read(PublicTraces.curie()));
    double work =
        curie.shapes().stream()
            .mapToDouble(
                shape -> (double) shape.runtime() * shape.request().resources().cpusAsked())
            .average()
            .orElseThrow();
    double perSecond = load * nodes * CORES / work;
    long span = (long) (Long.parseLong(args[1]) / perSecond);
    Workload jobs = curie.withJobsPerDay(perSecond * 86_400).generate(span, 1);

    long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    Summary summary = Simulation.of(Scenario.of(cluster, jobs)).run();
    double seconds = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 1e9;

    System.out.println(summary);
    System.out.printf(
        Locale.ROOT,
        "%d nodes, %d jobs: %.1f CPU s, %.1f us a job, %d MB live at the last collections%n",
        nodes,
        summary.jobs(),
        seconds,
        1e6 * seconds / summary.jobs(),
        liveBytes() >> 20);
  }

  private static long liveBytes() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }
}
