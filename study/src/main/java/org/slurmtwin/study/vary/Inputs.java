package org.slurmtwin.study.vary;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.sections.ScenarioKeys;
import org.slurmtwin.simulator.sections.SettingsWriter;

/**
 * The files behind a scenario, each read once.
 *
 * @param keys the content of the scenario file
 * @param confFiles slurm.conf and the files beside it, by their names from its folder
 * @param overrides the settings that every variant has, unless it gives them another value
 */
public record Inputs(
    Optional<Path> file,
    Tree keys,
    Optional<Path> conf,
    Map<String, String> confFiles,
    Map<String, String> overrides) {
  private static final Inputs NONE =
      new Inputs(Optional.empty(), Keys.EMPTY, Optional.empty(), Map.of(), Map.of());

  static final String MAIN = "slurm.conf";

  private static final List<String> NAMED_FILES =
      Stream.concat(ScenarioKeys.OF_DESCRIPTION.stream(), Stream.of("accounts", "outages"))
          .toList();

  /** For a scenario with no files, whose typed settings stand in for a scenario file's keys. */
  public static Inputs of(Scenario scenario) {
    Map<String, Object> keys =
        SettingsWriter.keys(scenario.cloud(), scenario.ha(), scenario.checkpoints());
    return keys.isEmpty()
        ? NONE
        : new Inputs(
            Optional.empty(), SettingsWriter.tree(keys), Optional.empty(), Map.of(), Map.of());
  }

  public Inputs withScenario(Path scenarioFile) {
    try {
      Tree top = Tree.yaml(Source.read(scenarioFile));
      var inputs = new Inputs(Optional.of(scenarioFile), top, conf, confFiles, overrides);
      Tree named = top.get("conf");
      return named.isPresent()
          ? inputs.withConf(scenarioFile.resolveSibling(named.text()))
          : inputs;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Inputs withConf(Path slurmConf) {
    Path main = Sources.onDisk(slurmConf).main().toAbsolutePath().normalize();
    Path folder = requireNonNull(main.getParent());
    Map<String, String> files = new TreeMap<>();
    ConfEditor.open(main)
        .files()
        .forEach((name, text) -> files.put(folder.relativize(Path.of(name)).toString(), text));
    files.put(MAIN, requireNonNull(files.remove(String.valueOf(main.getFileName()))));
    // An Include may name a file by its whole path, which a text in memory must then have too.
    for (String name : List.copyOf(files.keySet())) {
      String whole = folder.resolve(name).normalize().toString();
      String place = Path.of(whole).resolveSibling("") + "/";
      if (!name.equals(MAIN)
          && files.values().stream().anyMatch(text -> includes(text, place, whole))) {
        files.put(whole, requireNonNull(files.remove(name)));
      }
    }
    return new Inputs(file, keys, Optional.of(slurmConf), files, overrides);
  }

  private static boolean includes(String text, String folder, String file) {
    String named = "(" + Pattern.quote(file) + "\\s*$|" + Pattern.quote(folder) + "[^/\\s]*[*%])";
    return Pattern.compile("(?im)^\\s*include\\s+\"?" + named).matcher(text).find();
  }

  public Inputs withDescription(
      String key, Path description, Optional<Path> parameterFile, Map<String, String> parameters) {
    Tree top =
        Keys.with(
            file.isPresent() ? keys : Keys.EMPTY,
            List.of(key),
            description.toString(),
            keys.place());
    top =
        Keys.with(
            top, List.of("parameters"), parameterFile.map(Path::toString).orElse(""), keys.place());
    for (Map.Entry<String, String> parameter : parameters.entrySet()) {
      top = Keys.withParameter(top, parameter.getKey(), parameter.getValue(), keys.place());
    }
    return new Inputs(file, top, conf, confFiles, overrides);
  }

  /** Takes files that exist nowhere, such as those generated from a cluster's description. */
  public Inputs withConfTexts(Map<String, String> texts) {
    return new Inputs(file, keys, Optional.empty(), ImmutableMap.copyOf(texts), overrides);
  }

  public Inputs withOverrides(Map<String, String> changed) {
    return new Inputs(file, keys, conf, confFiles, ImmutableMap.copyOf(changed));
  }

  /** The text of the scenario file and of those that it names, but for its jobs. */
  public String text() throws IOException {
    var text = new StringBuilder().append(confFiles.values()).append(overrides);
    if (file.isPresent()) {
      text.append(Source.read(file.get()).text());
      for (String key : NAMED_FILES) {
        for (Tree named : keys.get(key).oneOrMany()) {
          if (named.kind() == Tree.Kind.TEXT) {
            text.append(
                Arrays.hashCode(Files.readAllBytes(file.get().resolveSibling(named.text()))));
          }
        }
      }
    }
    return file.isPresent()
        ? text.toString()
        : text + String.join("\n", Keys.changes(Keys.EMPTY, keys));
  }
}
