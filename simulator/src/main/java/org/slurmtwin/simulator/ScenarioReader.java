package org.slurmtwin.simulator;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slurmtwin.cloud.product.Product;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.Precedence;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.history.Rules;
import org.slurmtwin.simulator.workload.ReadOptions;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Reads a scenario from files. The configuration is read leniently, and each step that this takes
 * is among the scenario's assumptions. Each method throws {@link InputException} on bad input.
 */
public final class ScenarioReader {
  private static final int MOST_SINGLE_CPU_NODES = 1024;
  private static final int LARGEST_ASSUMED_NODE = 64;

  private final Map<String, String> overrides = new LinkedHashMap<>();
  private Optional<SlurmVersion> version = Optional.empty();
  private ReadOptions readOptions = ReadOptions.DEFAULT;
  private Optional<Rules> rules = Optional.empty();
  private Consumer<Diagnostic> warnings = warning -> {};

  public ScenarioReader() {}

  /** Outranks the scenario's own {@code slurm}. */
  public ScenarioReader version(SlurmVersion version) {
    this.version = Optional.of(version);
    return this;
  }

  /** Overrides a global key of slurm.conf, as a what-if: see {@link Cluster#with}. */
  public ScenarioReader set(String key, String value) {
    overrides.put(key, value);
    return this;
  }

  /** Says how to read the jobs' file. A zone outranks the scenario's own {@code time_zone}. */
  public ScenarioReader readOptions(ReadOptions options) {
    readOptions = options;
    return this;
  }

  /** Rewrites the jobs, after the scenario's own {@code rules}. */
  public ScenarioReader rules(Rules rules) {
    this.rules = Optional.of(rules);
    return this;
  }

  /** Takes the warnings on the configuration that bear on a run's result. */
  public ScenarioReader onWarning(Consumer<Diagnostic> warnings) {
    this.warnings = warnings;
    return this;
  }

  /** Reads a scenario file and those that it names. */
  public Scenario read(Path file) {
    return new ScenarioFile(file, this).read();
  }

  public Scenario read(Path slurmConf, Path jobs) {
    return combine(() -> conf(Optional.empty()).read(slurmConf), () -> workload(jobs));
  }

  /** Reads a cluster that has no jobs. */
  public Scenario readIdle(Path slurmConf) {
    return combine(() -> conf(Optional.empty()).read(slurmConf), () -> Workload.of(List.of()));
  }

  /** Generates the configuration of a described cluster, with dynamic partitions at their limit. */
  public Scenario read(CloudCluster described, Path jobs) {
    return onCloud(described, () -> workload(jobs));
  }

  Scenario onCloud(CloudCluster described, Supplier<Workload> jobs) {
    Generator generator = Generator.of(described);
    var files = version.map(generator::version).orElse(generator).forSimulation();
    return combine(() -> conf(Optional.of(files.version())).parse(files.texts()), jobs)
        .withCloud(CloudSettings.of(described))
        .withHa(HaSettings.of(described))
        .withAssumptions(assumptionsOf(described));
  }

  /** What a description asks for that a simulation leaves out or simplifies. */
  static List<String> assumptionsOf(CloudCluster described) {
    return described.slurm() instanceof Product product ? product.assumptions() : List.of();
  }

  /** Reads an SWF trace, on a cluster of the size that its header gives. */
  public Scenario readTrace(Path jobs) {
    return onAssumedCluster(workload(jobs), jobs, Optional.empty());
  }

  Scenario onAssumedCluster(Workload workload, Path jobs, Optional<SlurmVersion> scenarios) {
    int processors =
        workload
            .processors()
            .orElseThrow(
                () ->
                    new InputException(
                        Diagnostic.fatal(
                            "no-cluster",
                            Origin.ofFile(jobs.toString()),
                            "this file does not say how large the cluster is",
                            "name a slurm.conf, with --conf or in the scenario")));
    int cpus = processors <= MOST_SINGLE_CPU_NODES ? 1 : LARGEST_ASSUMED_NODE;
    while (processors % cpus != 0) {
      cpus--;
    }
    if (processors / cpus > CloudCluster.MAX_NODES) {
      throw new InputException(
          Diagnostic.fatal(
              "too-large",
              Origin.ofFile(jobs.toString()),
              "the trace's "
                  + processors
                  + " processors make no cluster of at most 65,536 equal nodes",
              "name a slurm.conf, with --conf or in the scenario"));
    }
    String nodes = "NodeName=n[1-" + processors / cpus + "] CPUs=" + cpus;
    String text =
        "ClusterName=trace\nSlurmctldHost=ctl\nSelectType=select/cons_tres\nSelectTypeParameters=CR_Core\n"
            + nodes
            + "\nPartitionName=main Nodes=ALL Default=YES\n";
    return combine(() -> conf(scenarios).parse(Map.of("slurm.conf", text)), () -> workload, false)
        .withAssumptions(
            List.of(
                "the cluster is " + nodes + ", from the trace's " + processors + " processors"));
  }

  SlurmConf.Reader conf(Optional<SlurmVersion> scenarios) {
    SlurmConf.Reader reader =
        SlurmConf.reader()
            .lenient()
            .version(version.or(() -> scenarios).orElse(SlurmVersion.NEWEST));
    for (Map.Entry<String, String> override : overrides.entrySet()) {
      reader = reader.set(override.getKey(), override.getValue());
    }
    return reader;
  }

  private Workload workload(Path jobs) {
    return workload(jobs, Optional.empty(), Optional.empty());
  }

  Workload workload(Path jobs, Optional<ZoneId> scenarioZone, Optional<Path> scenarioRules) {
    Workload read =
        Workload.read(jobs, zone(scenarioZone).map(readOptions::withZone).orElse(readOptions));
    Workload rewritten = scenarioRules.map(file -> Rules.read(file).applyTo(read)).orElse(read);
    return rules.map(given -> given.applyTo(rewritten)).orElse(rewritten);
  }

  Optional<ZoneId> zone(Optional<ZoneId> scenarios) {
    return Optional.ofNullable(readOptions.zone()).or(() -> scenarios);
  }

  /** Reads both, so that the faults of both are told in one go. */
  Scenario combine(Supplier<SlurmConf> readConf, Supplier<Workload> readJobs) {
    return combine(readConf, readJobs, true);
  }

  private Scenario combine(
      Supplier<SlurmConf> readConf, Supplier<Workload> readJobs, boolean warnsOfConf) {
    List<Diagnostic> faults = new ArrayList<>();
    Optional<SlurmConf> conf = attempt(readConf, faults);
    Optional<Workload> workload = attempt(readJobs, faults);
    InputException.throwIfFatal(faults);
    if (warnsOfConf) {
      conf.orElseThrow().simulationWarnings().forEach(warnings);
    }
    List<String> steps =
        conf.orElseThrow().adjustments().stream()
            .map(step -> (step.origin() == null ? "" : step.origin() + ": ") + step.message())
            .toList();
    Cluster cluster = conf.orElseThrow().cluster();
    for (String key : overrides.keySet()) {
      cluster = Precedence.reachingNodes(cluster, key);
    }
    Workload jobs = workload.orElseThrow();
    boolean isWhatIf = !overrides.isEmpty() && jobs.hasTrueStarts();
    Cluster real = isWhatIf ? conf.orElseThrow().clusterWithoutOverrides() : cluster;
    return Scenario.ofRead(cluster, real, jobs)
        .withAssumptions(steps)
        .withLossesOf(conf.orElseThrow());
  }

  void warn(Diagnostic warning) {
    warnings.accept(warning);
  }

  private static <T> Optional<T> attempt(Supplier<T> read, List<Diagnostic> faults) {
    try {
      return Optional.of(read.get());
    } catch (InputException e) {
      faults.addAll(e.diagnostics());
      return Optional.empty();
    }
  }
}
