package org.slurmtwin.simulator.controller.config;

import org.slurmtwin.model.Settings;

/**
 * What AccountingStorageType and AccountingStorageEnforce turn on.
 *
 * @param enabled whether there is a slurmdbd
 * @param safe whether a job starts only if it can finish within GrpTRESMins and GrpWall
 */
public record AccountingConfig(
    boolean enabled,
    boolean enforcesAssociations,
    boolean enforcesQos,
    boolean enforcesLimits,
    boolean safe) {

  static AccountingConfig of(Settings settings) {
    Settings enforce = settings.options("AccountingStorageEnforce");
    return new AccountingConfig(
        settings.text("AccountingStorageType", "").endsWith("slurmdbd"),
        !enforce.values().isEmpty(),
        enforce.has("qos") || enforce.has("all"),
        enforce.has("limits") || enforce.has("safe") || enforce.has("all"),
        enforce.has("safe"));
  }
}
