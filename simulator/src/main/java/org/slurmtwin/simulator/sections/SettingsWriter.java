package org.slurmtwin.simulator.sections;

import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.cloud.PodSet;
import org.slurmtwin.simulator.cloud.Polling;
import org.slurmtwin.simulator.cloud.SiteScripts;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;

/**
 * Writes typed settings as the keys of a scenario file, as the sections of this package read them.
 */
public final class SettingsWriter {
  private SettingsWriter() {}

  /**
   * Returns the sections cloud, ha and checkpoint, as far as they are not the defaults. The cloud
   * has how VMs behave, but not what they are: see {@link OffersWriter}.
   */
  public static Map<String, Object> keys(
      CloudSettings cloud, HaSettings ha, Optional<Checkpoints> checkpoints) {
    Map<String, Object> keys = new LinkedHashMap<>();
    putUnlessEmpty(keys, "cloud", cloud(cloud));
    putUnlessEmpty(keys, "ha", ha(ha));
    checkpoints.ifPresent(
        it ->
            keys.put(
                "checkpoint",
                object(
                    "every", span(it.every()), "restart", span(it.restart()), "jobs", it.jobs())));
    return keys;
  }

  /** Returns keys as if they had been read from a file. */
  public static Tree tree(Map<String, Object> keys) {
    return Tree.json(Source.of("scenario", JsonWriter.indented(keys)));
  }

  /** The value of {@code autoscaler} that selects it; empty for a user's own. */
  public static Optional<String> nameOf(Autoscaler autoscaler) {
    return CloudSection.autoscalers().entrySet().stream()
        .filter(known -> known.getValue().equals(Optional.of(autoscaler)))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  static Map<String, Object> cloud(CloudSettings cloud) {
    Map<String, Object> keys = traits(cloud.traits());
    cloud
        .autoscaler()
        .flatMap(SettingsWriter::nameOf)
        .ifPresent(name -> keys.put("autoscaler", name));
    if (!cloud.polling().equals(Polling.DEFAULT)) {
      keys.put("provider", word(cloud.polling().provider()));
      keys.put("sleep_time", span(cloud.polling().sleepTime()));
    }
    SiteScripts scripts = cloud.scripts();
    if (!scripts.equals(SiteScripts.NONE)) {
      keys.put(
          "scripts",
          object(
              "on_failure",
              word(scripts.onFailure()),
              "on_notice",
              word(scripts.onNotice()),
              "slurmd_before_setup",
              scripts.slurmdBeforeSetup(),
              "stop_by_address",
              scripts.stopByAddress()));
    }
    if (cloud.topologyFollows()) {
      keys.put("topology", "follow");
    }
    Map<String, Object> arrays = new LinkedHashMap<>();
    cloud.arrays().forEach(array -> arrays.put(array.name(), array(array, cloud)));
    putUnlessEmpty(keys, "arrays", arrays);
    return keys;
  }

  static Map<String, Object> array(VmArray array, CloudSettings cloud) {
    Map<String, Object> keys = traits(array.traits());
    for (PodSet set : cloud.pods()) {
      if (set.name().equals(array.name())) {
        Map<String, Object> pods =
            object("min", set.min(), "max", set.max(), "idle", span(set.idle()));
        if (!set.conf().isBlank()) {
          pods.put("conf", set.conf());
        }
        keys.put("pods", pods);
      }
    }
    if (!array.zones().isEmpty()) {
      keys.put("zones", array.zones());
    }
    array
        .racks()
        .ifPresent(
            racks -> keys.put("racks", object("count", racks.count(), "size", racks.size())));
    return keys;
  }

  private static Map<String, Object> traits(VmTraits traits) {
    Map<String, Object> keys = new LinkedHashMap<>();
    traits.times().forEach((step, time) -> keys.put(TraitKeys.key(step), time.toString()));
    traits.fractions().forEach((name, share) -> keys.put(TraitKeys.key(name), number(share)));
    traits.rates().forEach((hazard, rate) -> keys.put(TraitKeys.key(hazard), rate(rate)));
    return keys;
  }

  private static Map<String, Object> ha(HaSettings ha) {
    Map<String, Object> keys = new LinkedHashMap<>();
    if (!ha.sharedState()) {
      keys.put("state", "separate");
    }
    if (ha.databaseOnPrimary()) {
      keys.put("database", "primary");
    }
    putUnlessEmpty(keys, "zones", ha.zones());
    ha.healing()
        .ifPresent(
            it ->
                keys.put(
                    "healing",
                    object(
                        "recreate",
                        it.recreate().toString(),
                        "grace",
                        span(it.grace()),
                        "controllers",
                        probe(it.controllers()),
                        "storage",
                        probe(it.storage()),
                        "checks_accounting",
                        it.checksAccounting())));
    return keys;
  }

  private static Map<String, Object> probe(HaSettings.Probe probe) {
    return object(
        "interval",
        span(probe.interval()),
        "timeout",
        span(probe.timeout()),
        "failures",
        probe.failures());
  }

  public static String rate(double perHour) {
    return number(perHour) + "/h";
  }

  static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private static String span(Duration span) {
    return span.toSeconds() + "s";
  }

  private static String word(Enum<?> constant) {
    return Ascii.toLowerCase(constant.name()).replace('_', '-');
  }

  static void putUnlessEmpty(Map<String, Object> keys, String key, Map<String, ?> value) {
    if (!value.isEmpty()) {
      keys.put(key, value);
    }
  }
}
