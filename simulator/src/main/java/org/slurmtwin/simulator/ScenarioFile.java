package org.slurmtwin.simulator;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.conf.generate.ConfigSet;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.sections.ScenarioKeys;
import org.slurmtwin.simulator.sections.Values;
import org.slurmtwin.simulator.workload.Workload;

/** Reads one scenario.yaml. Paths in it are relative to its folder. */
final class ScenarioFile {
  private static final int FORMAT_VERSION = 1;
  private static final List<String> KEYS =
      List.of(
          "version",
          "slurm",
          "conf",
          "jobs",
          "accounts",
          "rules",
          "outages",
          "time_zone",
          "start",
          "until",
          "seed",
          "powered_up",
          "cloud",
          "ha",
          "checkpoint",
          "events");

  private static final Map<String, String> SMALLEST_CONF =
      Map.of("slurm.conf", "ClusterName=c\nSlurmctldHost=c\nNodeName=n\nPartitionName=p Nodes=n\n");

  private final Path file;
  private final ScenarioReader reader;
  private final Findings findings;
  private final Values values;

  ScenarioFile(Path file, ScenarioReader reader) {
    this.file = file;
    this.reader = reader;
    findings = new Findings(reader::warn);
    values = new Values(file, findings);
  }

  Scenario read() {
    List<String> keys = Stream.concat(KEYS.stream(), ScenarioKeys.OF_DESCRIPTION.stream()).toList();
    Tree top = tree().allowOnly("a scenario", keys, findings);
    if (top.get("version").whole("version", 1, Integer.MAX_VALUE, findings).orElse(1)
        > FORMAT_VERSION) {
      throw top.get("version")
          .place()
          .refusal(
              "newer-format",
              "this scenario is in a newer format than " + FORMAT_VERSION,
              "upgrade slurmtwin");
    }
    Optional<SlurmVersion> version = values.parse(top.get("slurm"), "slurm", SlurmVersion::parse);
    Optional<Path> conf = values.path(top.get("conf"), "conf");
    Optional<Path> jobs = values.path(top.get("jobs"), "jobs");
    List<Path> accounts = paths(top, "accounts");
    List<Path> outages = paths(top, "outages");
    Optional<Path> rules = values.path(top.get("rules"), "rules");
    Optional<ZoneId> zone = values.parse(top.get("time_zone"), "time_zone", Times::zone);
    Optional<Instant> start = values.parse(top.get("start"), "start", Times::instant);
    Optional<Duration> until = values.duration(top.get("until"), "until");
    OptionalLong seed = top.get("seed").whole("seed", Long.MIN_VALUE, Long.MAX_VALUE, findings);
    var world = new ScenarioKeys(top, values, findings);
    var events =
        new EventsSection(
            top.get("events"),
            values,
            name -> reader.conf(version).read(file.resolveSibling(name)).cluster());
    if (!top.get("jobs").isPresent() && top.kind() == Tree.Kind.RECORD) {
      findings.fatal(
          "missing-key",
          top.place(),
          "the scenario names no jobs",
          "add a line such as jobs: jobs.csv");
    }
    findings.throwIfFatal();

    world.readDescription(reader::warn);
    Supplier<Workload> workload = () -> reader.workload(jobs.orElseThrow(), zone, rules);
    Scenario scenario = base(conf, world.described(), jobs.orElseThrow(), workload, version);
    ScenarioKeys.Fitted fitted = world.fitLeniently(scenario.cluster(), scenario.workload());
    scenario =
        fitted
            .checkpoints()
            .map(scenario::withCheckpoints)
            .orElse(scenario)
            .withHa(fitted.ha())
            .withCloud(fitted.cloud())
            .withAssumptions(
                world.described().map(ScenarioReader::assumptionsOf).orElse(List.of()));
    scenario =
        scenario
            .withSeed(seed.orElse(scenario.seed()))
            .withPoweredUp(poweredUp(top.get("powered_up"), scenario.cluster()))
            .withEvents(events.checkedAgainst(scenario));
    findings.throwIfFatal();
    scenario = accounts.isEmpty() ? scenario : scenario.withAccounts(AccountsReader.read(accounts));
    scenario = start.map(scenario::withStart).orElse(scenario);
    scenario =
        outages.isEmpty()
            ? scenario
            : scenario.withOutages(outages, reader.zone(zone).orElse(null));
    return until.map(scenario::withUntil).orElse(scenario);
  }

  private Hostlist poweredUp(Tree value, Cluster cluster) {
    return values.parse(value, "powered_up", text -> nodesOf(cluster, text)).orElse(Hostlist.EMPTY);
  }

  private static Hostlist nodesOf(Cluster cluster, String text) {
    Hostlist nodes = Hostlist.parse(text);
    Hostlist unknown = nodes.minus(Hostlist.of(cluster.nodes().stream().map(Node::name).toList()));
    checkArgument(
        unknown.isEmpty(), "the cluster has no node %s; name nodes of its slurm.conf", unknown);
    return nodes;
  }

  private List<Path> paths(Tree top, String key) {
    return top.get(key).oneOrMany().stream()
        .flatMap(one -> values.path(one, key).stream())
        .toList();
  }

  /** The cluster is that of slurm.conf, else the one described, else one of the trace's size. */
  private Scenario base(
      Optional<Path> conf,
      Optional<CloudCluster> described,
      Path jobs,
      Supplier<Workload> workload,
      Optional<SlurmVersion> version) {
    if (conf.isPresent()) {
      return reader.combine(() -> reader.conf(version).read(conf.get()), workload);
    } else if (described.isEmpty()) {
      return reader.onAssumedCluster(workload.get(), jobs, version);
    }
    // The command line's release outranks the scenario's, and only the reader knows it.
    Generator generator = Generator.of(described.get());
    Optional<SlurmVersion> release =
        version.or(() -> Optional.of(generator.forSimulation().version()));
    SlurmVersion chosen = reader.conf(release).parse(SMALLEST_CONF).cluster().version();
    ConfigSet files = generator.version(chosen).forSimulation();
    files.warnings().forEach(reader::warn);
    return reader.combine(() -> reader.conf(release).parse(files.texts()), workload);
  }

  private Tree tree() {
    try {
      Tree top = Tree.yaml(Source.read(file));
      if (top.kind() != Tree.Kind.RECORD) {
        throw top.place()
            .refusal(
                "not-a-scenario",
                "this is no scenario file",
                "write keys such as conf: and jobs:, or give such files with --conf and --jobs");
      }
      return top;
    } catch (IOException e) {
      throw TextFiles.unreadable(file.toString(), e);
    }
  }
}
