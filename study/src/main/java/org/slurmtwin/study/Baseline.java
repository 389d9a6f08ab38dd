package org.slurmtwin.study;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.study.internal.Digests;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.vary.Draft;
import org.slurmtwin.study.vary.Inputs;
import org.slurmtwin.study.vary.Knobs;

/**
 * A scenario as it is today, with the files that it came from. A variant is made by editing those
 * in memory, so it is read and checked as a user's own would be, and the jobs are read only once.
 * Immutable, and safe for many threads.
 */
public final class Baseline {
  private static final int VALUES_CHECKED = 50;

  private final Scenario scenario;
  private final Inputs inputs;

  private Baseline(Scenario scenario, Inputs inputs) {
    this.scenario = scenario;
    this.inputs = inputs;
  }

  /** Throws {@link InputException} with the faults in the scenario's files. */
  public static Baseline read(Path scenarioFile) {
    return of(Scenario.read(scenarioFile)).fromFile(scenarioFile);
  }

  /** Without its files, only a cluster of equal nodes can have its configuration varied. */
  public static Baseline of(Scenario scenario) {
    return new Baseline(scenario, Inputs.NONE);
  }

  /** Names the scenario file that the scenario was read from. */
  public Baseline fromFile(Path scenarioFile) {
    return new Baseline(scenario, inputs.withScenario(scenarioFile));
  }

  /** Names the slurm.conf that the scenario's cluster was read from. */
  public Baseline fromConf(Path slurmConf) {
    return new Baseline(scenario, inputs.withConf(slurmConf));
  }

  /** Names the template, and its parameters, that the scenario's cluster was read from. */
  public Baseline fromTemplate(
      Path template, Optional<Path> parameterFile, Map<String, String> parameters) {
    return new Baseline(scenario, inputs.withTemplate(template, parameterFile, parameters));
  }

  /** Names the global keys of slurm.conf that were overridden when it was read. */
  public Baseline overriding(Map<String, String> keys) {
    return new Baseline(scenario, inputs.withOverrides(keys));
  }

  public Scenario scenario() {
    return scenario;
  }

  /** The cluster's name. */
  public String name() {
    return scenario.cluster().name();
  }

  /**
   * Returns a variant, such as that of {@code Map.of("SuspendTime", "60", "nodes.gpu", "12")}.
   *
   * @throws InputException if a name or a value is bad
   */
  public Scenario with(Map<String, String> settings) {
    return settings.isEmpty() ? scenario : Knobs.turn(scenario, inputs, settings).finish();
  }

  /** Returns the same jobs, cloud and faults under another slurm.conf. */
  public Scenario withConf(Path slurmConf) {
    return new Draft(scenario, inputs.withConf(slurmConf), inputs.keys(), true).finish();
  }

  /** Returns what the files need to become that variant: a unified diff, and scenario keys. */
  public String diff(Map<String, String> settings) {
    return Knobs.turn(scenario, inputs, settings).diff();
  }

  /**
   * Tries each value alone, or of a long range some and both ends.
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
              Knobs.fixedBeside(axis, axes));
        }
      } catch (InputException e) {
        faults.addAll(e.diagnostics());
      }
    }
    InputException.throwIfFatal(faults.stream().distinct().toList());
  }

  /** A value that is bad alone may be good beside the settings that every variant has. */
  private void check(String name, String value, Map<String, String> beside) {
    try {
      Knobs.turn(scenario, inputs, Map.of(name, value)).check();
    } catch (InputException alone) {
      beside.put(name, value);
      try {
        Knobs.turn(scenario, inputs, beside).check();
      } catch (InputException together) {
        throw alone;
      }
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
