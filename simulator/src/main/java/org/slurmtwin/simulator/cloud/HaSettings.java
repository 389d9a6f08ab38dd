package org.slurmtwin.simulator.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.cloud.product.Product;
import org.slurmtwin.model.cloud.CloudCluster;

/**
 * What the controllers stand on. slurm.conf says which controllers and slurmdbds there are.
 *
 * @param sharedState whether all controllers see one StateSaveLocation
 * @param databaseOnPrimary whether the accounting database is lost with the first controller
 * @param zones the zone of each controller that is in one
 */
public record HaSettings(
    boolean sharedState,
    boolean databaseOnPrimary,
    Map<String, String> zones,
    Optional<Healing> healing) {
  public static final HaSettings DEFAULT = new HaSettings(true, false, Map.of(), Optional.empty());

  /**
   * Probes that have a failed VM re-created.
   *
   * @param recreate from the verdict until the new VM serves
   * @param grace how long a new VM is left alone
   * @param checksAccounting whether the primary's probe also fails without slurmdbd or its database
   */
  public record Healing(
      Probe controllers,
      Probe storage,
      Distribution recreate,
      Duration grace,
      boolean checksAccounting) {
    /** The figures of the design for Slurm on Google Cloud, which gives no time to re-create. */
    public static Healing of(Distribution recreate) {
      return new Healing(
          new Probe(Duration.ofSeconds(30), Duration.ofSeconds(10), 3),
          new Probe(Duration.ofSeconds(10), Duration.ofSeconds(10), 4),
          recreate,
          Duration.ofMinutes(5),
          true);
    }
  }

  /** A VM is unhealthy once this many probes in a row have failed. */
  public record Probe(Duration interval, Duration timeout, int failures) {
    public Probe {
      checkArgument(
          interval.toSeconds() > 0 && failures > 0 && !timeout.isNegative(),
          "a probe needs an interval and a number of failures above 0");
    }
  }

  public HaSettings {
    zones = ImmutableMap.copyOf(zones);
  }

  /** Returns what a description says of its controllers, as a blueprint with two does. */
  public static HaSettings of(CloudCluster cluster) {
    return cluster.slurm() instanceof Product product
        ? new HaSettings(
            true, product.hasDatabaseOnController(), product.controllerZones(), Optional.empty())
        : DEFAULT;
  }

  public HaSettings withSharedState(boolean sharedState) {
    return new HaSettings(sharedState, databaseOnPrimary, zones, healing);
  }

  public HaSettings withDatabaseOnPrimary(boolean databaseOnPrimary) {
    return new HaSettings(sharedState, databaseOnPrimary, zones, healing);
  }

  /** Puts a controller into a zone, so that it fails with that zone. */
  public HaSettings withZone(String controller, String zone) {
    Map<String, String> changed = new LinkedHashMap<>(zones);
    changed.put(controller, zone);
    return new HaSettings(sharedState, databaseOnPrimary, changed, healing);
  }

  public HaSettings withHealing(Healing healing) {
    return new HaSettings(sharedState, databaseOnPrimary, zones, Optional.of(healing));
  }
}
