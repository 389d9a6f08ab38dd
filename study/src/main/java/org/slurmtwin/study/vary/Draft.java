package org.slurmtwin.study.vary;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.conf.edit.ConfWriter;
import org.slurmtwin.conf.edit.FileChanges;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.sections.ScenarioKeys;
import org.slurmtwin.simulator.workload.Workload;

/** A variant in the making. Its changed files are read back, as Slurm would read them. */
public final class Draft {
  /** The configuration before any parameter of slurm.conf was turned. */
  private final Map<String, String> original;

  private final Scenario base;
  private final Inputs inputs;
  private final Tree keys;
  private final SlurmVersion version;
  private final List<String> assumptions = new ArrayList<>();
  private final List<String> steps = new ArrayList<>();
  private final List<UnaryOperator<Workload>> jobChanges = new ArrayList<>();
  private Map<String, String> files;
  private Scenario scenario;
  private boolean staged;

  /**
   * @param keys the scenario file's content, as the variant has it
   * @param refit whether that, or the configuration, is other than the scenario was read from
   * @param first edits to stage before the files are first read, which may be valid only with them
   */
  Draft(Scenario base, Inputs inputs, Tree keys, boolean refit, Consumer<Draft> first) {
    this.base = base;
    this.inputs = inputs;
    this.keys = keys;
    scenario = base;
    version = base.cluster().version();
    boolean builtInCode = inputs.file().isEmpty() && !Keys.takeParameters(keys);
    Optional<ScenarioKeys> read =
        (builtInCode ? !keys.equals(inputs.keys()) : refit || inputs.confFiles().isEmpty())
            ? Optional.of(ScenarioKeys.read(inputs.file().orElse(Path.of("scenario")), keys))
            : Optional.empty();
    original =
        !inputs.confFiles().isEmpty()
            ? inputs.confFiles()
            : read.flatMap(ScenarioKeys::described)
                .map(cloud -> Generator.of(cloud).version(version).forSimulation().texts())
                .orElseGet(() -> spelledOut(base.cluster()));
    files = original;
    SlurmConf.Reader reader = SlurmConf.reader().version(version).lenient();
    Map<String, String> globals = Maps.filterKeys(inputs.overrides(), ConfParameters::isGlobalKey);
    for (Map.Entry<String, String> global : globals.entrySet()) {
      reader = reader.set(global.getKey(), global.getValue());
    }
    if (!globals.isEmpty()) { // the edits must see each partition as the files have it
      scenario = scenario.withCluster(reader.parse(files()).cluster());
    }
    first.accept(this);
    staged |= refit && !files.isEmpty();
    settle();
    if (refit && read.isPresent()) {
      ScenarioKeys.Fitted fitted =
          builtInCode
              ? read.get().fitOver(base.cloud(), scenario.cluster(), scenario.workload())
              : read.get().fit(scenario.cluster(), scenario.workload());
      scenario =
          fitted
              .checkpoints()
              .map(scenario::withCheckpoints)
              .orElse(scenario)
              .withHa(fitted.ha())
              .withCloud(fitted.cloud());
    }
  }

  /** Returns no files for a cluster that none can describe; its other settings can still vary. */
  private static Map<String, String> spelledOut(Cluster cluster) {
    try {
      return ConfWriter.write(cluster);
    } catch (InputException | IllegalArgumentException unwritable) {
      return Map.of();
    }
  }

  Scenario base() {
    return base;
  }

  Optional<Accounts> accounts() {
    return scenario.accounts();
  }

  /** As it was last read, without the edits that are staged. */
  Cluster cluster() {
    return scenario.cluster();
  }

  CloudSettings cloud() {
    return scenario.cloud();
  }

  Map<String, String> files() {
    return files.isEmpty() ? ConfWriter.write(base.cluster()) : files; // which throws the cause
  }

  void edit(UnaryOperator<ConfEditor> change) {
    stage(change);
    settle();
  }

  /** Edits the files but does not read them yet, as some settings are valid only together. */
  void stage(UnaryOperator<ConfEditor> change) {
    files = change.apply(ConfEditor.of(files()).version(version)).files();
    staged = true;
  }

  void write(Map<String, String> changed) {
    files = changed;
    staged = true;
    settle();
  }

  void settle() {
    if (staged) {
      staged = false;
      scenario = scenario.withConf(SlurmConf.reader().version(version).lenient().parse(files));
    }
  }

  void change(UnaryOperator<Scenario> change) {
    scenario = change.apply(scenario);
  }

  /** Puts other arrays, less those without nodes, in the place of each. */
  void replaceArrays(Function<VmArray, List<VmArray>> change) {
    List<VmArray> arrays =
        cloud().arrays().stream()
            .flatMap(array -> change.apply(array).stream())
            .filter(array -> !array.nodes().isEmpty())
            .toList();
    scenario = scenario.withCloud(cloud().withArrays(arrays));
  }

  /** Waits until the variant is played, as it takes a pass over the jobs. */
  void changeJobs(UnaryOperator<Workload> change) {
    jobChanges.add(change);
  }

  void assume(String assumption) {
    assumptions.add(assumption);
  }

  /** Notes a change that no diff shows. */
  void step(String words) {
    steps.add(words);
  }

  public Scenario finish() {
    Workload jobs = scenario.workload();
    for (UnaryOperator<Workload> change : jobChanges) {
      jobs = change.apply(jobs);
    }
    return scenario.withWorkload(jobs).withAssumptions(assumptions.stream().distinct().toList());
  }

  /** The variant, but for the changes of its jobs. */
  Scenario scenario() {
    return scenario;
  }

  /** Finds the faults that {@link #finish} would, without its passes over the jobs. */
  public void check() {
    Workload none = Workload.of(List.of());
    for (UnaryOperator<Workload> change : jobChanges) {
      none = change.apply(none);
    }
  }

  public String diff() {
    String main =
        inputs.conf().map(conf -> Sources.onDisk(conf).main().toString()).orElse(Inputs.MAIN);
    var text = new StringBuilder();
    List<String> changed = Keys.changes(inputs.keys(), keys);
    if (!changed.isEmpty()) {
      String name = inputs.file().map(Path::toString).orElse("the scenario");
      text.append("Keys of ")
          .append(name)
          .append(":\n")
          .append(String.join("\n", changed))
          .append('\n');
    }
    String diff = FileChanges.between(Sources.inMemory(original), Sources.inMemory(files)).diff();
    text.append(
        Pattern.compile("(?m)^(---|\\+\\+\\+) (.+)")
            .matcher(diff)
            .replaceAll(
                line -> {
                  String file =
                      line.group(2).equals(Inputs.MAIN)
                          ? main
                          : Path.of(main).resolveSibling(line.group(2)).toString();
                  return Matcher.quoteReplacement(line.group(1) + " " + file);
                }));
    steps.forEach(step -> text.append("Also: ").append(step).append('\n'));
    return text.toString();
  }
}
