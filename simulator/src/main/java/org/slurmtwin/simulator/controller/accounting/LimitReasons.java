package org.slurmtwin.simulator.controller.accounting;

import java.util.Map;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;

/** Slurm's name for being held by each limit, such as {@code QOSMaxCpuPerUserLimit}. */
final class LimitReasons {
  private static final Map<String, String> RESOURCE_WORDS =
      Map.of("cpu", "Cpu", "mem", "Memory", "node", "Node", "billing", "Billing");

  private LimitReasons() {}

  static JobReason of(Limit kind, String resource, boolean ofQos) {
    String owner = kind.name().endsWith("PER_ACCOUNT") ? "" : ofQos ? "QOS" : "Assoc";
    return (ofQos ? PendingReason.QOS_LIMIT : PendingReason.ASSOC_LIMIT)
        .printedAs(owner + name(kind, resource, ofQos));
  }

  private static String name(Limit kind, String resource, boolean ofQos) {
    String word =
        RESOURCE_WORDS.getOrDefault(resource, resource.startsWith("license/") ? "License" : "GRES");
    boolean cpu = word.equals("Cpu");
    String limit = cpu || word.equals("Node") ? "Limit" : "";
    return switch (kind) {
      case GRP_JOBS -> "GrpJobsLimit";
      case GRP_SUBMIT_JOBS -> "GrpSubmitJobsLimit";
      case MAX_SUBMIT_JOBS_PER_USER -> ofQos ? "MaxSubmitJobPerUserLimit" : "MaxSubmitJobLimit";
      case MAX_SUBMIT_JOBS_PER_ACCOUNT -> "MaxSubmitJobsPerAccount";
      case GRP_WALL -> "GrpWallLimit";
      case MAX_JOBS_PER_USER -> ofQos ? "MaxJobsPerUserLimit" : "MaxJobsLimit";
      case MAX_JOBS_PER_ACCOUNT -> "MaxJobsPerAccount";
      case MAX_WALL_PER_JOB -> "MaxWallDurationPerJobLimit";
      case MAX_TRES_PER_JOB -> "Max" + word + "PerJob" + limit;
      case MIN_TRES_PER_JOB -> "Min" + word + (cpu ? "NotSatisfied" : "");
      case MAX_TRES_PER_NODE -> "Max" + word + "PerNode";
      case MAX_TRES_MINS_PER_JOB -> "Max" + word + "MinutesPerJob" + (cpu ? "Limit" : "");
      case MAX_TRES_PER_USER -> "Max" + word + "PerUser" + limit;
      case MAX_TRES_PER_ACCOUNT -> "Max" + word + "PerAccount";
      case GRP_TRES -> word.equals("Memory") ? "GrpMemLimit" : "Grp" + word + limit;
      case GRP_TRES_MINS -> cpu ? "GrpCPUMinutesLimit" : "Grp" + word + "Minutes";
      case GRP_TRES_RUN_MINS -> cpu ? "GrpCPURunMinutesLimit" : "Grp" + word + "RunMinutes";
      case MAX_TRES_RUN_MINS_PER_USER -> "Max" + word + "RunMinsPerUser";
      default -> "Max" + word + "RunMinsPerAccount";
    };
  }
}
