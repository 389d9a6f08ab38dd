package org.slurmtwin.study;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Joiner;
import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.sections.ScenarioKeys;
import org.slurmtwin.study.internal.Digests;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.vary.Draft;
import org.slurmtwin.study.vary.Inputs;
import org.slurmtwin.study.vary.Parameters;

/**
 * A scenario as it is today, with the files that it came from. A variant is made by editing those
 * in memory, so it is read and checked as a user's own would be, and the jobs are read only once.
 * Immutable, and safe for many threads.
 */
public final class Baseline {
  private static final int VALUES_CHECKED = 50;
  private static final int COMBINATIONS_TRIED = 32;

  private final Scenario scenario;
  private final Inputs inputs;
  private final Supplier<Scenario> overridden = Suppliers.memoize(this::applyOverrides);

  /** A point's seeds are played one after another, and reading a large cluster outlasts a run. */
  private final Cache<List<Map.Entry<String, String>>, Scenario> lastPoints =
      CacheBuilder.newBuilder().maximumSize(4).softValues().build();

  private Baseline(Scenario scenario, Inputs inputs) {
    this.scenario = scenario;
    this.inputs = inputs;
  }

  /** Throws {@link InputException} with the faults in the scenario's files. */
  public static Baseline read(Path scenarioFile) {
    return of(Scenario.read(scenarioFile)).fromFile(scenarioFile);
  }

  /**
   * Takes any scenario, such as one built in code. Its cluster is written out as files in memory,
   * and {@link #diff} is against those; for a diff of your own files, name them with {@link
   * #fromFile} or {@link #fromConf}.
   */
  public static Baseline of(Scenario scenario) {
    return new Baseline(scenario, Inputs.of(scenario));
  }

  /** Names the scenario file that the scenario was read from. */
  public Baseline fromFile(Path scenarioFile) {
    return new Baseline(scenario, inputs.withScenario(scenarioFile));
  }

  /** Names the slurm.conf that the scenario's cluster was read from. */
  public Baseline fromConf(Path slurmConf) {
    return new Baseline(scenario, inputs.withConf(slurmConf));
  }

  /**
   * Names the file, and its parameters, that the scenario's cluster was read from.
   *
   * @param key what a scenario would call it: {@code template}, {@code parallelcluster} or {@code
   *     blueprint}
   */
  public Baseline fromDescription(
      String key, Path file, Optional<Path> parameterFile, Map<String, String> parameters) {
    checkArgument(
        ScenarioKeys.WITH_PARAMETERS.contains(key),
        "%s is none of %s",
        key,
        ScenarioKeys.WITH_PARAMETERS);
    return new Baseline(scenario, inputs.withDescription(key, file, parameterFile, parameters));
  }

  /** Names the description that the scenario's cluster was generated from. */
  public Baseline fromDescription(CloudCluster described) {
    Generator generator = Generator.of(described).version(scenario.cluster().version());
    return new Baseline(scenario, inputs.withConfTexts(generator.forSimulation().texts()));
  }

  /** Gives the baseline, and each variant that does not change them, these settings. */
  public Baseline overriding(Map<String, String> settings) {
    return new Baseline(scenario, inputs.withOverrides(settings));
  }

  /** Throws {@link InputException} if a setting of {@link #overriding} is bad. */
  public Scenario scenario() {
    return overridden.get();
  }

  private Scenario applyOverrides() {
    if (inputs.overrides().isEmpty()) {
      return scenario;
    }
    Draft draft = Parameters.turn(scenario, inputs, Map.of());
    Parameters.requireEffect(draft, inputs.overrides());
    return draft.finish();
  }

  /**
   * Whether the name is a global key of slurm.conf, and not one of the other names of a what-if.
   */
  @Internal
  public static boolean isGlobalKey(String name) {
    return Parameters.isGlobalKey(name);
  }

  /** The cluster's name. */
  public String name() {
    return scenario.cluster().name();
  }

  /**
   * Returns a variant, such as that of {@code Map.of("SuspendTime", "60", "nodes.gpu", "12")}.
   *
   * @throws InputException if a name or a value is bad, or a setting can have no effect
   */
  public Scenario with(Map<String, String> settings) {
    if (settings.isEmpty()) {
      return scenario();
    }
    Draft draft = Parameters.turn(scenario, inputs, settings);
    Parameters.requireEffect(draft, settings);
    return draft.finish();
  }

  /** The same for one point of a grid, where a setting need only have its effect at some other. */
  @Internal
  public Scenario atPoint(Map<String, String> settings) {
    if (settings.isEmpty()) {
      return scenario();
    }
    List<Map.Entry<String, String>> point = ImmutableMap.copyOf(settings).entrySet().asList();
    Scenario variant = lastPoints.getIfPresent(point);
    if (variant == null) {
      variant = Parameters.turn(scenario, inputs, settings).finish();
      lastPoints.put(point, variant);
    }
    return variant;
  }

  /** Returns the same jobs, cloud and faults under another slurm.conf. */
  public Scenario withConf(Path slurmConf) {
    return Parameters.turn(scenario, inputs.withConf(slurmConf), Map.of(), true).finish();
  }

  /** Returns what the files need to become that variant: a unified diff, and scenario keys. */
  public String diff(Map<String, String> settings) {
    return Parameters.turn(scenario, inputs, settings).diff();
  }

  /**
   * Tries each value, or of a long range some and both ends.
   *
   * @throws InputException with the first fault of each axis
   */
  @Internal
  public void check(List<Axis> axes) {
    List<Diagnostic> faults = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Axis axis : axes) {
      try {
        if (!names.add(axis.name())) {
          throw Refusals.of(
              "bad-axis", axis.name() + " is varied twice", "list all its values in one --vary");
        }
        int last = axis.values().size() - 1;
        int steps = Math.min(last, VALUES_CHECKED);
        for (int i = 0; i <= steps; i++) {
          check(
              axis.name(),
              axis.values().get(i * last / Math.max(1, steps)),
              new Space(axes.stream().filter(other -> !other.name().equals(axis.name())).toList()));
        }
      } catch (InputException e) {
        faults.addAll(e.diagnostics());
      }
    }
    InputException.throwIfFatal(faults.stream().distinct().toList());
  }

  /** A value that is bad or idle alone may be good beside some values of the other axes. */
  private void check(String name, String value, Space others) {
    Optional<InputException> alone = fault(Map.of(name, value), name);
    if (alone.isEmpty()) {
      return;
    }
    long last = (long) Math.min(others.size(), Integer.MAX_VALUE) - 1;
    long steps = Math.min(last, COMBINATIONS_TRIED);
    for (long i = steps; i >= 0 && !others.axes().isEmpty(); i--) {
      Map<String, String> together = others.settings(others.point(i * last / Math.max(1, steps)));
      together.put(name, value);
      if (fault(together, name).isEmpty()) {
        return;
      }
    }
    throw alone.get();
  }

  private Optional<InputException> fault(Map<String, String> settings, String name) {
    try {
      Draft draft = Parameters.turn(scenario, inputs, settings);
      Parameters.requireEffect(draft, Maps.filterKeys(settings, name::equals));
      draft.check();
      return Optional.empty();
    } catch (InputException e) {
      return Optional.of(e);
    }
  }

  /** A digest of all that decides a run, which is the same on every machine. */
  @Internal
  public String digest() throws IOException {
    return Digests.of(
        Joiner.on('\n')
            .join(
                String.valueOf(Baseline.class.getPackage().getImplementationVersion()),
                inputs.text(),
                scenario.cluster(),
                scenario.cloud().arrays(),
                scenario.cloud().traits(),
                scenario
                    .accounts()
                    .map(accounts -> List.of(accounts.associations(), accounts.qos())),
                List.of(SchedulingPolicy.slurm(), SchedulingPolicy.fcfs(), SchedulingPolicy.easy())
                    .indexOf(scenario.policy()),
                scenario.eventTimes(),
                scenario.start(),
                scenario.until(),
                scenario.seed(),
                Digests.of(scenario.workload())));
  }
}
