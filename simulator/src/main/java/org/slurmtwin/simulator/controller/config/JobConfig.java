package org.slurmtwin.simulator.controller.config;

import com.google.common.primitives.Ints;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;

/**
 * The settings that govern a job from its submission until its record is purged. Times are in
 * seconds.
 *
 * @param requiresTimeLimit whether job_submit/require_timelimit is loaded
 * @param reservationOverRun ResvOverRun
 * @param requeueByDefault JobRequeue
 * @param cleanUpTimeout how long after a job's end the controller asks its nodes again
 * @param launchIsAnAnswer see {@link Behavior#LAUNCH_IS_AN_ANSWER}
 */
public record JobConfig(
    long maxJobCount,
    long maxArraySize,
    boolean requiresTimeLimit,
    long reservationOverRun,
    PartitionLimits enforcePartLimits,
    boolean killInvalidDepend,
    long maxSwitchWait,
    boolean requeueByDefault,
    long requeueDelay,
    long maxBatchRequeue,
    Set<Integer> requeueExit,
    Set<Integer> requeueExitHold,
    boolean requeueOnResumeFailure,
    long cleanUpTimeout,
    long completeWait,
    boolean hasEpilog,
    long minJobAge,
    boolean launchIsAnAnswer) {

  /** EnforcePartLimits: in how many of its partitions a job must be within the limits. */
  public enum PartitionLimits {
    NO,
    ANY,
    ALL
  }

  static JobConfig of(Cluster cluster, OptionList options) {
    Settings settings = cluster.settings();
    String enforce = settings.text("EnforcePartLimits", "NO");
    long credentialLifetime = settings.options("AuthInfo").number("cred_expire", 120);
    long requeueDelay = options.number("requeue_delay", credentialLifetime);
    long minJobAge = ControllerConfig.seconds(settings, "MinJobAge", 300);
    return new JobConfig(
        settings.number("MaxJobCount", 10_000),
        settings.number("MaxArraySize", 1001),
        settings.text("JobSubmitPlugins", "").contains("require_timelimit"),
        60 * Math.min(settings.number("ResvOverRun", 0), 365 * 1440),
        enforce.equalsIgnoreCase("NO")
            ? PartitionLimits.NO
            : enforce.equalsIgnoreCase("ALL") ? PartitionLimits.ALL : PartitionLimits.ANY,
        settings.options("DependencyParameters").has("kill_invalid_depend"),
        options.number("max_switch_wait", 300),
        settings.number("JobRequeue", 1) != 0,
        cluster.version().has(Behavior.REQUEUE_DELAY_OPTION) ? requeueDelay : credentialLifetime,
        settings.number("MaxBatchRequeue", 5),
        exitCodes(settings.options("RequeueExit")),
        exitCodes(settings.options("RequeueExitHold")),
        options.has("requeue_on_resume_failure"),
        ControllerConfig.seconds(settings, "KillWait", 30)
            + 2 * ControllerConfig.seconds(settings, "MessageTimeout", 10),
        ControllerConfig.seconds(settings, "CompleteWait", 0),
        settings.has("Epilog"),
        // MinJobAge=0 keeps records for ever; a day bounds the memory and changes no decision much.
        minJobAge == 0 ? 86_400 : minJobAge,
        cluster.version().has(Behavior.LAUNCH_IS_AN_ANSWER));
  }

  /**
   * Reads a list such as {@code 1-9,18}. Like Slurm, it skips an item that is no number or range.
   */
  private static Set<Integer> exitCodes(Settings list) {
    Set<Integer> codes = new HashSet<>();
    for (String item : list.values().keySet()) {
      String[] ends = item.split("-", 2);
      Integer first = Ints.tryParse(ends[0]);
      Integer last = Ints.tryParse(ends[ends.length - 1]);
      if (first != null && last != null) {
        IntStream.rangeClosed(first, Math.min(last, 255)).forEach(codes::add);
      }
    }
    return codes;
  }
}
