package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.engine.Agenda;

/**
 * The options of a request that the schedulers look at again and again, parsed once.
 *
 * @param reservation empty for none
 * @param priority 0 unless an admin has fixed it
 * @param timeMin 0 for none
 * @param switchWait how long {@code --switches} is worth waiting for
 */
record Terms(
    String reservation,
    @Nullable Licenses licenses,
    long nice,
    long priority,
    long timeMin,
    long switchWait,
    boolean oversubscribe) {
  static final Terms PLAIN = new Terms("", null, 0, 0, 0, Agenda.NEVER, false);

  static Terms of(JobRequest request) {
    Settings options = request.options();
    if (options.values().isEmpty()) {
      return PLAIN;
    }
    return new Terms(
        options.text("reservation", ""),
        options.get("licenses").map(Licenses::parse).orElse(null),
        options.number("nice", options.has("nice") ? 100 : 0),
        options.number("priority", 0),
        options
            .time("time-min")
            .filter(time -> !time.isUnlimited())
            .map(time -> time.roundedUpToMinutes().seconds())
            .orElse(0L),
        options.number("switches-wait", Agenda.NEVER),
        options.has("oversubscribe"));
  }
}
