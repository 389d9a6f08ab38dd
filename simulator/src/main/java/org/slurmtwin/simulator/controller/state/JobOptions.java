package org.slurmtwin.simulator.controller.state;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.engine.EventQueue;

/**
 * The options of a request that the schedulers look at again and again, parsed once.
 *
 * @param account empty for the default, as are {@code qos} and {@code reservation}
 * @param priority 0 unless an admin has fixed it
 * @param timeMin in seconds; 0 for none
 * @param switchWait how long {@code --switches} is worth waiting for
 */
public record JobOptions(
    String account,
    String qos,
    String reservation,
    @Nullable Licenses licenses,
    long nice,
    long priority,
    long timeMin,
    long switchWait,
    boolean oversubscribe) {
  static final JobOptions NONE = new JobOptions("", "", "", null, 0, 0, 0, EventQueue.NEVER, false);

  public static JobOptions of(JobRequest request) {
    Settings options = request.options();
    if (options.values().isEmpty()) {
      return NONE;
    }
    return new JobOptions(
        options.text("account", ""),
        options.text("qos", ""),
        options.text("reservation", ""),
        options.get("licenses").map(Licenses::parse).orElse(null),
        options.number("nice", options.has("nice") ? 100 : 0),
        options.number("priority", 0),
        options
            .time("time-min")
            .filter(time -> !time.isUnlimited())
            .map(time -> time.roundedUpToMinutes().seconds())
            .orElse(0L),
        options.number("switches-wait", EventQueue.NEVER),
        options.has("oversubscribe"));
  }
}
