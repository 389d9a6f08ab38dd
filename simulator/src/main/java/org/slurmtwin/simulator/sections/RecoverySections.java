package org.slurmtwin.simulator.sections;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.io.Durations;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.workload.Workload;

/** Reads a scenario's {@code ha} and {@code checkpoint}. */
final class RecoverySections {
  private static final List<String> PROBE_KEYS = List.of("interval", "timeout", "failures");

  private final Values values;
  private final Findings findings;
  private final Tree tree;
  private final Tree zones;
  private final Tree checkpointedJobs;
  final HaSettings ha;
  final Optional<Checkpoints> checkpoints;

  RecoverySections(Tree top, Values values) {
    this.values = values;
    findings = values.findings();
    tree =
        top.get("ha").allowOnly("ha", List.of("state", "database", "zones", "healing"), findings);
    zones = tree.get("zones").expect(Tree.Kind.RECORD, "zones", findings);
    Map<String, String> zoneOf = new LinkedHashMap<>();
    zones
        .fields()
        .forEach(
            (host, zone) ->
                values.parse(zone, host, Values::name).ifPresent(name -> zoneOf.put(host, name)));
    ha =
        new HaSettings(
            values
                .choice(tree.get("state"), "state", Map.of("shared", true, "separate", false))
                .orElse(true),
            values
                .choice(
                    tree.get("database"), "database", Map.of("primary", true, "external", false))
                .orElse(false),
            zoneOf,
            healing(tree.get("healing")));
    checkpointedJobs = top.get("checkpoint").get("jobs");
    checkpoints = readCheckpoints(top.get("checkpoint"));
  }

  /** Returns {@code ha}, with what a description says where that section is silent. */
  HaSettings haOver(HaSettings described, List<String> controllers) {
    Map<String, String> zoneOf =
        new LinkedHashMap<>(Maps.filterKeys(described.zones(), controllers::contains));
    zoneOf.putAll(ha.zones());
    return new HaSettings(
        ha.sharedState(),
        (tree.get("database").isPresent() ? ha : described).databaseOnPrimary(),
        zoneOf,
        ha.healing());
  }

  /** Adds the controllers and jobs that the scenario does not have to the findings. */
  void check(List<String> controllers, Workload workload) {
    zones
        .fields()
        .forEach(
            (host, zone) -> {
              if (!controllers.contains(host)) {
                values.refuse(zone, "the cluster has no controller", host, controllers);
              }
            });
    for (Tree job : checkpointedJobs.oneOrMany()) {
      if (!job.text().endsWith("*") && !workload.hasName(job.text().strip())) {
        values.refuseJob(job, job.text(), workload);
      }
    }
  }

  private Optional<HaSettings.Healing> healing(Tree tree) {
    tree.allowOnly(
        "healing",
        List.of("recreate", "grace", "controllers", "storage", "checks_accounting"),
        findings);
    values.require(tree, "healing", "{recreate: 4m}", "recreate");
    return values
        .parse(tree.get("recreate"), "recreate", TimeSyntax::distribution)
        .map(HaSettings.Healing::of)
        .map(
            usual ->
                new HaSettings.Healing(
                    probe(tree.get("controllers"), usual.controllers()),
                    probe(tree.get("storage"), usual.storage()),
                    usual.recreate(),
                    values.duration(tree.get("grace"), "grace").orElse(usual.grace()),
                    values
                        .flag(tree.get("checks_accounting"), "checks_accounting")
                        .orElse(usual.checksAccounting())));
  }

  private HaSettings.Probe probe(Tree tree, HaSettings.Probe usual) {
    tree.allowOnly("a probe", PROBE_KEYS, findings);
    return new HaSettings.Probe(
        values
            .parse(tree.get("interval"), "interval", RecoverySections::interval)
            .orElse(usual.interval()),
        values.duration(tree.get("timeout"), "timeout").orElse(usual.timeout()),
        (int) tree.get("failures").whole("failures", 1, 1000, findings).orElse(usual.failures()));
  }

  private Optional<Checkpoints> readCheckpoints(Tree tree) {
    tree.allowOnly("checkpoint", List.of("every", "restart", "jobs"), findings);
    values.require(tree, "checkpoint", "{every: 30m}", "every");
    Duration restart = values.duration(tree.get("restart"), "restart").orElse(Duration.ZERO);
    List<String> jobs =
        tree.get("jobs").oneOrMany().stream()
            .flatMap(job -> values.parse(job, "jobs", String::strip).stream())
            .toList();
    return values
        .parse(tree.get("every"), "every", RecoverySections::interval)
        .map(every -> new Checkpoints(every, restart, jobs));
  }

  private static Duration interval(String text) {
    Duration span = Durations.parse(text);
    checkArgument(!span.isZero(), "an interval cannot be 0; give a second or more");
    return span;
  }
}
