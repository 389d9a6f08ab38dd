package org.slurmtwin.simulator.controller.config;

import java.util.Arrays;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.internal.Behavior;

/**
 * The cluster's preemption settings. Times are in seconds.
 *
 * @param qosOrdersQueue whether jobs that may preempt go first, as under preempt/qos
 * @param pause how long a job that has preempted waits before it preempts more
 * @param timeSlice SchedulerTimeSlice; 0 without gang scheduling
 * @param exemptsFromSuspend see {@link Behavior#EXEMPT_TIME_COVERS_SUSPEND}
 */
public record PreemptConfig(
    Type type,
    boolean qosOrdersQueue,
    Mode mode,
    long exemptTime,
    boolean youngestFirst,
    long pause,
    long timeSlice,
    boolean exemptsFromSuspend) {

  /** PreemptType. */
  public enum Type {
    NONE,
    PARTITION_PRIO,
    QOS
  }

  /** What PreemptMode does to a victim. */
  public enum Mode {
    OFF,
    CANCEL,
    REQUEUE,
    SUSPEND;

    public static Mode parse(String text) {
      Settings words = Settings.ofOptions(text);
      return Arrays.stream(values()).filter(mode -> words.has(mode.name())).findFirst().orElse(OFF);
    }
  }

  public boolean gang() {
    return timeSlice > 0;
  }

  /** Whether a job can be given CPUs that a job which it outranks still holds. */
  public boolean overlapsJobs() {
    return gang() && type != Type.NONE;
  }

  static PreemptConfig of(
      Settings settings, OptionList options, AccountingConfig accounting, SlurmVersion version) {
    String plugin = settings.text("PreemptType", "");
    boolean byQos = plugin.endsWith("qos");
    return new PreemptConfig(
        byQos && accounting.enabled()
            ? Type.QOS
            : plugin.endsWith("partition_prio") ? Type.PARTITION_PRIO : Type.NONE,
        byQos,
        Mode.parse(settings.text("PreemptMode", "OFF")),
        settings
            .time("PreemptExemptTime")
            .filter(time -> !time.isUnlimited())
            .map(TimeLimit::seconds)
            .orElse(0L),
        options.has("preempt_youngest_first")
            || settings.options("PreemptParameters").has("youngest_first"),
        ControllerConfig.seconds(settings, "KillWait", 30)
            + ControllerConfig.seconds(settings, "MessageTimeout", 10),
        settings.options("PreemptMode").has("GANG")
            ? Math.max(1, ControllerConfig.seconds(settings, "SchedulerTimeSlice", 30))
            : 0,
        version.has(Behavior.EXEMPT_TIME_COVERS_SUSPEND));
  }
}
