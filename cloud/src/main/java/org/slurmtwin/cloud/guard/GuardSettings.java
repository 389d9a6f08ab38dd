package org.slurmtwin.cloud.guard;

import java.util.List;
import org.slurmtwin.cloud.autoscaler.Safeguards;

/**
 * What autoscale.json, or a scenario, says of the guards.
 *
 * @param settle the seconds by which a listing may lag behind a start or a stop
 * @param scriptReasons how the reasons begin that the site's own scripts give a broken node
 */
public record GuardSettings(Safeguards safeguards, long settle, List<String> scriptReasons) {
  public static final long DEFAULT_SETTLE = 20;

  public GuardSettings {
    scriptReasons = List.copyOf(scriptReasons);
  }
}
