package org.slurmtwin.study.search;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.ResultSignatures;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.sections.SettingsWriter;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadFormat;

/** Writes a trial as a scenario that {@code simulate} and {@code stress} play. */
final class TrialFolder {
  /** The keys that every saved trial has, as the YAML writer sets them out. */
  private static final String SAVED =
      "(?ms)(?=.*^jobs: jobs\\.csv$)(?=.*^slurm: \")(?=.*^seed: )(?=.*^events:( \\[]|\n- ))";

  private TrialFolder() {}

  static Path write(Trial trial, Path folder) throws IOException {
    BaseScenario stage = trial.stage.withTexts();

    checkArgument(
        stage.home().isEmpty()
            || !Files.exists(folder)
            || !Files.isSameFile(folder, stage.home().get()),
        "%s holds the scenario that this trial came from; save it elsewhere",
        folder);
    var jobs = new StringWriter();
    WorkloadFormat.CSV.write(Workload.of(trial.jobs()), jobs);
    Map<String, String> texts = new LinkedHashMap<>(stage.files());
    texts.put(BaseScenario.JOBS, jobs.toString());

    try (var files = new AtomicFiles()) {
      boolean earlier = ResultSignatures.begins(folder.resolve(BaseScenario.SCENARIO), SAVED);
      files.owning(file -> earlier);
      for (Map.Entry<String, String> text : texts.entrySet()) {
        files
            .open(BaseScenario.within(folder, text.getKey()))
            .write(text.getValue().getBytes(UTF_8));
      }
      // Last, since its paths are relative to a folder that must exist by now.
      ObjectNode keys = stage.keysFor(folder);
      Path scenario = folder.resolve(BaseScenario.SCENARIO);
      // A template's parameters may be written out in the scenario, a password among them.
      boolean secret =
          keys.properties().stream()
              .anyMatch(
                  key ->
                      key.getKey().equalsIgnoreCase("parameters")
                          && key.getValue().isContainerNode());
      (secret ? files.open(scenario, "rw-------") : files.open(scenario))
          .write(yaml(trial, keys, stage.unsaved()).getBytes(UTF_8));
      files.commit();
    }
    return folder.resolve(BaseScenario.SCENARIO);
  }

  private static String yaml(Trial trial, ObjectNode keys, Set<UnsavedPart> unsaved)
      throws IOException {
    Scenario base = trial.stage.scenario();
    keys.put("jobs", BaseScenario.JOBS);
    keys.put("slurm", base.cluster().version().toString());
    keys.put("seed", trial.seed());
    if (!base.start().equals(Scenario.DEFAULT_START) || keys.has("start")) {
      keys.put("start", base.start().toString());
    }
    base.until().ifPresent(until -> keys.put("until", until.toSeconds() + "s"));
    base.cloud()
        .autoscaler()
        .flatMap(SettingsWriter::nameOf)
        .ifPresent(
            name ->
                (keys.get("cloud") instanceof ObjectNode cloud ? cloud : keys.putObject("cloud"))
                    .put("autoscaler", name));
    ArrayNode events = keys.get("events") instanceof ArrayNode own ? own : keys.putArray("events");
    for (ScheduledFault event : trial.events()) {
      events.addObject().put("at", event.at() + "s").put("do", event.line());
    }
    return unsaved.stream()
            .map(part -> "# The " + part.noun + " was set in code, and is not in this file.\n")
            .collect(joining())
        + BaseScenario.Yaml.MAPPER.writeValueAsString(keys);
  }
}
