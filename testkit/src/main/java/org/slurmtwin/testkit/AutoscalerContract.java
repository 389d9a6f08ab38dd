package org.slurmtwin.testkit;

import static org.slurmtwin.testkit.SlurmAssertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.study.search.ScheduledFault;
import org.slurmtwin.study.search.Trial;

/** What is asked of any autoscaler. Extend it in a JUnit test, and give it yours. */
public abstract class AutoscalerContract {
  private static final String CONF =
      """
      ClusterName=contract
      SlurmctldHost=ctl
      SelectType=select/cons_tres
      ResumeProgram=/etc/slurm/resume
      SuspendProgram=/etc/slurm/suspend
      ResumeFailProgram=/etc/slurm/resume_fail
      SlurmctldParameters=idle_on_node_suspend
      ReturnToService=2
      ResumeTimeout=900
      SuspendTimeout=120
      SuspendTime=120
      NodeName=c[1-6] CPUs=4 RealMemory=8000 State=CLOUD
      PartitionName=main Nodes=ALL Default=YES
      """;
  private static final Invariant ALL_COMPLETE =
      Invariant.atEnd("every job completes", summary -> summary.completed() == summary.jobs());

  protected AutoscalerContract() {}

  /** Called anew for each test. */
  protected abstract Autoscaler autoscaler();

  /** How many schedules of faults {@link #survivesRandomFaults} tries. */
  protected int trials() {
    return 200;
  }

  @Test
  public void startsVmsForJobsAndStopsThemAfterwards() {
    assertThat(trial("", 2, 1, 4)).keepsInvariants(ALL_COMPLETE);
  }

  @Test
  public void startsWhatTheQuotaAllows() {
    assertThat(trial(", max_count: 4", 3, 3)).keepsInvariants(ALL_COMPLETE);
  }

  @Test
  public void tellsSlurmOfAFailedBoot() {
    assertThat(under(new ScheduledFault(0, "fail-boots c1", 600, "allow-boots c1")))
        .keepsInvariants(ALL_COMPLETE);
  }

  @Test
  public void outlastsAStockOut() {
    assertThat(under(new ScheduledFault(0, "stock-out cloud", 1200, "restock cloud")))
        .keepsInvariants(ALL_COMPLETE);
  }

  @Test
  public void triesAFailedDeletionAgain() {
    assertThat(under(new ScheduledFault(0, "fail-deletes c1", 1800, "allow-deletes c1")))
        .keepsInvariants(ALL_COMPLETE);
  }

  @Test
  public void bringsBackANodeWhoseVmVanished() {
    assertThat(trial("", 6).withFaults(List.of(ScheduledFault.once(200, "crash c1"))))
        .keepsInvariants(ALL_COMPLETE);
  }

  @Test
  public void survivesRandomFaults() {
    assertThat(trial("", 2, 1, 4, 3)).survivesFaults(trials());
  }

  private Trial under(ScheduledFault fault) {
    return trial("", 2).withFaults(List.of(fault));
  }

  private Trial trial(String cloudKeys, int... nodesOfJobs) {
    List<Job> jobs = new ArrayList<>();
    for (int nodes : nodesOfJobs) {
      JobRequest request = Sbatch.parse("--exclusive -t 10 -N" + nodes);
      jobs.add(new Job("j" + (jobs.size() + 1), 10, 300, Job.DEFAULT_USER, request, 0));
    }
    return Trial.on(
            Map.of("slurm.conf", CONF),
            "cloud: {boot: 60s, delete: 20s, price: 1" + cloudKeys + "}")
        .withAutoscaler(autoscaler())
        .withJobs(jobs);
  }
}
