package org.slurmtwin.study.search;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.Shell;
import org.slurmtwin.io.Source;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.ScenarioWriter;
import org.slurmtwin.simulator.workload.Workload;

/**
 * What a search leaves as it is: the cluster, the cloud and the scenario's own events, together
 * with the text that they came from.
 *
 * @param yaml the scenario's file; empty if it was built in code
 * @param home the folder that its paths are relative to, if it is on disk
 * @param files those that exist in memory only, by name
 * @param lost the data that these texts could not hold
 */
record BaseScenario(
    Scenario scenario,
    String yaml,
    Optional<Path> home,
    Map<String, String> files,
    Set<UnsavedPart> lost) {
  static final String SCENARIO = "scenario.yaml";
  static final String JOBS = "jobs.csv";
  private static final Set<String> NEVER_PATHS = Set.of("name", "nodes", "autoscaler", "at", "for");

  /** Loads Jackson only when something is saved. */
  static final class Yaml {
    static final YAMLMapper MAPPER =
        YAMLMapper.builder()
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
            .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .build();

    private Yaml() {}
  }

  static BaseScenario inCode(Scenario scenario) {
    return new BaseScenario(scenario, "", Optional.empty(), Map.of(), Set.of());
  }

  static BaseScenario onDisk(Scenario scenario, Path file) {
    try {
      Optional<Path> home = Optional.ofNullable(file.toAbsolutePath().getParent());
      return new BaseScenario(scenario, Source.read(file).text(), home, Map.of(), Set.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static BaseScenario inMemory(Map<String, String> files, String keys) {
    checkArgument(files.containsKey("slurm.conf"), "one of the files must be slurm.conf");
    String yaml = "conf: slurm.conf\njobs: " + JOBS + "\n" + keys;
    Scenario scenario =
        keys.isBlank()
            ? Scenario.of(
                SlurmConf.reader().lenient().parse(files).cluster(), Workload.of(List.of()))
            : read(files, yaml);
    return new BaseScenario(scenario, yaml, Optional.empty(), ImmutableMap.copyOf(files), Set.of());
  }

  /** Goes through real files, so that what is saved later reads back as the same scenario. */
  private static Scenario read(Map<String, String> files, String yaml) {
    try (var temporary = new AtomicFiles()) {
      Path folder = temporary.scratch();
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path place = within(folder, file.getKey());
        Files.createDirectories(place.getParent());
        Files.writeString(place, file.getValue());
      }
      Files.writeString(folder.resolve(JOBS), "submit,runtime\n0,1\n");
      return Scenario.read(Files.writeString(folder.resolve(SCENARIO), yaml));

    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path within(Path folder, String name) throws IOException {
    Path file = folder.resolve(name).normalize();
    checkArgument(file.startsWith(folder.normalize()), "%s is outside the scenario's folder", name);

    return file;
  }

  /** For a change that saving writes over the keys, or that no file can hold. */
  BaseScenario changed(Scenario changed) {
    return new BaseScenario(changed, yaml, home, files, lost);
  }

  /**
   * Gives a scenario that was built in code its texts. Most trials are never saved, so this waits.
   */
  BaseScenario withTexts() {
    if (!yaml.isEmpty()) {
      return this;
    }
    var writer = new ScenarioWriter(scenario);
    Set<UnsavedPart> leftOut = EnumSet.noneOf(UnsavedPart.class);
    if (!writer.cloudIsExact()) {
      leftOut.add(UnsavedPart.CLOUD);
    }
    if (scenario.accounts().isPresent()) {
      leftOut.add(UnsavedPart.ACCOUNTS);
    }
    return new BaseScenario(scenario, writer.keys(), home, writer.files(), leftOut);
  }

  Set<UnsavedPart> unsaved() {
    return Sets.immutableEnumSet(Sets.union(lost, UnsavedPart.codeIn(scenario)));
  }

  /** Returns the scenario's keys, with its paths made relative to another folder. */
  ObjectNode keysFor(Path folder) throws IOException {
    JsonNode keys = Yaml.MAPPER.readTree(yaml);
    return (ObjectNode) (home.isPresent() ? moved(keys, folder.toRealPath()) : keys);
  }

  private JsonNode moved(JsonNode node, Path folder) throws IOException {
    if (node instanceof ObjectNode keys) {
      for (Map.Entry<String, JsonNode> key : keys.properties()) {
        if (!NEVER_PATHS.contains(key.getKey())) {
          key.setValue(moved(key.getValue(), folder));
        }
      }
    } else if (node instanceof ArrayNode items) {
      for (int i = 0; i < items.size(); i++) {
        items.set(i, moved(items.get(i), folder));
      }
    } else if (node.isTextual()) {
      String command = "scontrol reconfigure ";
      String text = node.asText();
      boolean isCommand = text.startsWith(command);
      Path file =
          home.orElseThrow()
              .resolve(
                  isCommand
                      ? String.join(" ", ShellWords.split(text.substring(command.length())))
                      : text);
      if (Files.isRegularFile(file)) {
        Path real = requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
        String path = folder.relativize(real).toString();
        return TextNode.valueOf(isCommand ? command + Shell.quote(path) : path);
      }
    }
    return node;
  }
}
