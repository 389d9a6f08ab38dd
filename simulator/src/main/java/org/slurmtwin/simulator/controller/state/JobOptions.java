package org.slurmtwin.simulator.controller.state;

import com.google.common.base.Ascii;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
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
    String account = "";
    String qos = "";
    String reservation = "";
    Licenses licenses = null;
    long nice = 0;
    long priority = 0;
    long timeMin = 0;
    long switchWait = EventQueue.NEVER;
    boolean oversubscribe = false;
    // A job has few options, and to look each of these up would take longer.
    for (Map.Entry<String, String> option : options.values().entrySet()) {
      String name = option.getKey();
      switch (Ascii.toLowerCase(name)) {
        case "account" -> account = option.getValue();
        case "qos" -> qos = option.getValue();
        case "reservation" -> reservation = option.getValue();
        case "licenses" -> licenses = Licenses.parse(option.getValue());
        case "nice" -> nice = options.number(name, 100);
        case "priority" -> priority = options.number(name, 0);
        case "time-min" -> timeMin = seconds(TimeLimit.parse(option.getValue()));
        case "switches-wait" -> switchWait = options.number(name, EventQueue.NEVER);
        case "oversubscribe" -> oversubscribe = true;
        default -> {}
      }
    }
    return new JobOptions(
        account, qos, reservation, licenses, nice, priority, timeMin, switchWait, oversubscribe);
  }

  private static long seconds(TimeLimit time) {
    return time.isUnlimited() ? 0 : time.roundedUpToMinutes().seconds();
  }
}
