package org.slurmtwin.simulator;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.action.Fault;
import org.slurmtwin.simulator.action.ScenarioEvent;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.internal.AlwaysOn;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.replay.Exemptions;
import org.slurmtwin.simulator.replay.OpeningUsage;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.world.scenario.Action;

/** A cluster, its jobs and all that befalls them. Immutable: each {@code with} returns a copy. */
public final class Scenario {
  /** Time 0 where neither the scenario nor its trace gives a date. */
  public static final Instant DEFAULT_START = Instant.parse("2026-01-05T00:00:00Z");

  /** An event, read and checked. One with a rate comes at random from {@code second} on. */
  record Timed(
      long second, Action action, Optional<Double> perHour, Optional<Distribution> lasts) {}

  private Cluster cluster;
  private Workload workload;
  private Optional<Accounts> accounts = Optional.empty();

  /** What recorded jobs really ran under: the cluster and the accounts that were given first. */
  private Cluster realCluster;

  private Optional<Accounts> realAccounts = Optional.empty();
  private Optional<Instant> start = Optional.empty();
  private Optional<Duration> until = Optional.empty();
  private long seed = 1;
  private CloudSettings cloud = CloudSettings.DEFAULT;
  private HaSettings ha = HaSettings.DEFAULT;
  private Optional<Checkpoints> checkpoints = Optional.empty();
  private SchedulingPolicy policy = SchedulingPolicy.slurm();
  private Plugins plugins = Plugins.NONE;
  private Hostlist fixedNodes = Hostlist.EMPTY;
  private Hostlist poweredUp = Hostlist.EMPTY;
  private List<Timed> events = List.of();

  /** Of the events, those that were given in code. What they name is checked once all is given. */
  private List<Action> uncheckedEvents = List.of();

  private List<String> assumptions = List.of();

  /** What the files hold that the cluster does not show, and that a run must name. */
  private List<String> notModelled = List.of();

  private Scenario(Cluster cluster, Workload workload) {
    this.cluster = cluster;
    this.workload = workload;
    realCluster = cluster;
  }

  /**
   * Recorded jobs are taken to have run on this very cluster; see {@link #withCluster}.
   *
   * @throws InputException if the cluster has no nodes, and no way to get any
   * @throws IllegalArgumentException if Slurm would refuse its settings together
   */
  public static Scenario of(Cluster cluster, Workload workload) {
    ClusterChecks.requireSound(cluster);
    requireNamedJobs(workload);
    ClusterChecks.requireAgreeingKeys(cluster);
    return ofRead(cluster, cluster, workload);
  }

  /**
   * Generates a cloud cluster's configuration, and takes its sizes, prices and limits for the
   * cloud.
   */
  public static Scenario of(CloudCluster described, Workload workload) {
    requireNamedJobs(workload);
    return new ScenarioReader().onCloud(described, () -> workload);
  }

  /**
   * Slurm would drop a dependency on a job that it does not know, and the job would start early.
   */
  private static void requireNamedJobs(Workload workload) {
    if (!workload.referencedNames().isEmpty() && !workload.hasTrueStarts()) {
      Set<String> missing = new TreeSet<>(workload.referencedNames());
      workload.forEach(job -> missing.remove(job.name()));
      checkArgument(missing.isEmpty(), "dependencies name jobs that do not exist: %s", missing);
    }
  }

  /** For a cluster that the reader of slurm.conf has checked. */
  static Scenario ofRead(Cluster cluster, Cluster real, Workload workload) {
    ClusterChecks.requireNodes(cluster);
    var scenario = new Scenario(cluster, workload);
    scenario.realCluster = real;
    return scenario;
  }

  /**
   * Reads a scenario file and those that it names. {@link ScenarioReader} has more choices.
   *
   * @throws InputException with the faults in them
   */
  public static Scenario read(Path file) {
    return new ScenarioReader().read(file);
  }

  public Cluster cluster() {
    return cluster;
  }

  public Workload workload() {
    return workload;
  }

  public Optional<Accounts> accounts() {
    return accounts;
  }

  /** Time 0 on the wall clock. It matters, as backfill rounds to whole minutes of Unix time. */
  public Instant start() {
    return start.or(workload::start).orElse(DEFAULT_START);
  }

  /** Empty to run until nothing is left to happen. */
  public Optional<Duration> until() {
    return until;
  }

  public long seed() {
    return seed;
  }

  public CloudSettings cloud() {
    return cloud;
  }

  public HaSettings ha() {
    return ha;
  }

  public Optional<Checkpoints> checkpoints() {
    return checkpoints;
  }

  public SchedulingPolicy policy() {
    return policy;
  }

  public Plugins plugins() {
    return plugins;
  }

  /** What was changed or supplied while reading the scenario's files. */
  public List<String> assumptions() {
    return assumptions;
  }

  @Internal
  public List<Long> eventTimes() {
    return events.stream().map(Timed::second).toList();
  }

  @Internal
  public boolean hasEventsOnJobs() {
    return events.stream()
        .anyMatch(
            event ->
                event.action() instanceof Action.Command line && !line.command().jobs().isEmpty());
  }

  List<Timed> events() {
    return events;
  }

  Hostlist alwaysOn() {
    return AlwaysOn.atTimeZero(cluster, cloud, fixedNodes);
  }

  /**
   * Has these cloud nodes on from time 0 if they are excluded from suspension, as an array's are.
   */
  @Internal
  public Scenario withFixedNodes(Hostlist more) {
    return changed(copy -> copy.fixedNodes = fixedNodes.union(more));
  }

  Hostlist poweredUp() {
    return poweredUp;
  }

  Scenario withPoweredUp(Hostlist nodes) {
    return changed(copy -> copy.poweredUp = nodes);
  }

  Exemptions exemptions() {
    return new Exemptions(realCluster, realAccounts, accounts);
  }

  /**
   * Returns this scenario as a what-if of one whose cluster and accounts are the real ones. Each
   * limit and access list that differs from those then binds recorded jobs.
   */
  public Scenario asVariantOf(Scenario real) {
    return changed(
        copy -> {
          copy.realCluster = real.realCluster;
          copy.realAccounts = real.realAccounts;
        });
  }

  /** Recorded jobs are bound by each limit and access list that this changes. */
  public Scenario withCluster(Cluster cluster) {
    ClusterChecks.requireNodes(cluster);
    if (!cluster.settings().equals(this.cluster.settings())) {
      ClusterChecks.requireAgreeingKeys(cluster);
    }
    return changed(copy -> copy.cluster = cluster);
  }

  /** Places jobs by this topology: see {@link Cluster#withTopology}. */
  public Scenario withTopology(Topology topology) {
    return withCluster(cluster.withTopology(topology));
  }

  public Scenario withWorkload(Workload workload) {
    return changed(copy -> copy.workload = workload);
  }

  /**
   * The first accounts given are taken for the real ones, and later ones for a what-if. Usage that
   * sshare printed after the workload's recorded jobs ran is taken back to time 0.
   */
  public Scenario withAccounts(Accounts accounts) {
    OpeningUsage.Result opening = OpeningUsage.of(accounts, workload, realCluster);
    return changed(
            copy -> {
              copy.accounts = Optional.of(opening.accounts());
              copy.realAccounts = realAccounts.or(() -> copy.accounts);
            })
        .withAssumptions(opening.assumptions());
  }

  public Scenario withStart(Instant start) {
    return changed(copy -> copy.start = Optional.of(start));
  }

  public Scenario withUntil(Duration until) {
    checkArgument(!until.isNegative(), "a run cannot end before time 0");
    return changed(copy -> copy.until = Optional.of(until));
  }

  public Scenario withSeed(long seed) {
    return changed(copy -> copy.seed = seed);
  }

  public Scenario withCloud(CloudSettings cloud) {
    return changed(copy -> copy.cloud = cloud);
  }

  public Scenario withHa(HaSettings ha) {
    return changed(copy -> copy.ha = ha);
  }

  public Scenario withCheckpoints(Checkpoints checkpoints) {
    return changed(copy -> copy.checkpoints = Optional.of(checkpoints));
  }

  public Scenario withPolicy(SchedulingPolicy policy) {
    return changed(copy -> copy.policy = policy);
  }

  /** Runs your own submit filter, priority factor or choice of nodes inside Slurm's scheduler. */
  public Scenario withPlugins(Plugins plugins) {
    return changed(copy -> copy.plugins = plugins);
  }

  /**
   * Adds an event such as {@code crash n3} or an scontrol line. A host or job that does not exist
   * is refused when the scenario is played.
   *
   * @throws IllegalArgumentException if the line is no event
   */
  public Scenario withEvent(Duration at, String line) {
    checkArgument(!at.isNegative(), "an event cannot come before time 0");
    return withUnchecked(
        new Timed(at.toSeconds(), parse(line), Optional.empty(), Optional.empty()));
  }

  /** Adds an event such as {@code Fault.crash("n3")} or {@code Admin.drain("n3", "fan")}. */
  public Scenario withEvent(Duration at, ScenarioEvent event) {
    return withEvent(at, event.line());
  }

  /** Adds a fault, and the event that ends it. */
  public Scenario withFault(Duration at, Fault fault, Duration lasts) {
    checkArgument(!lasts.isNegative(), "a fault cannot end before it begins");
    return withEvent(at, fault).withEvent(at.plus(lasts), fault.undo());
  }

  /**
   * Adds a fault that strikes each of its targets at random, once in that span on average, and
   * ends.
   */
  public Scenario withRandomFault(Duration meanInterval, Fault fault, Distribution lasts) {
    return withRandomEvent(3600.0 / meanInterval.toSeconds(), fault.line(), Optional.of(lasts));
  }

  /**
   * Adds an event that comes at random, for each of its targets by itself.
   *
   * @param lasts how long until it is undone; empty for never
   * @throws IllegalArgumentException if the line is no event, or none that can be undone
   */
  public Scenario withRandomEvent(double perHour, String line, Optional<Distribution> lasts) {
    Action action = parse(line);
    checkArgument(
        perHour >= 0 && perHour <= VmTraits.MOST_PER_HOUR, "a rate is from 0 to 60 an hour");
    checkArgument(lasts.isEmpty() || action.canEnd(), "nothing undoes '%s'", line);
    return withUnchecked(new Timed(0, action, Optional.of(perHour), lasts));
  }

  private Scenario withUnchecked(Timed event) {
    Scenario copy = withEvents(List.of(event));
    copy.uncheckedEvents = joined(uncheckedEvents, List.of(event.action()));
    return copy;
  }

  List<Action> uncheckedEvents() {
    return uncheckedEvents;
  }

  /**
   * Adds the outages and reservations in the output of {@code sacctmgr show event} and {@code show
   * reservation}, whose local times are in that zone. With no zone, local times are refused unless
   * the workload's were read without one too.
   */
  public Scenario withOutages(List<Path> files, @Nullable ZoneId zone) {
    return PastOutages.withOutages(this, files, zone);
  }

  Action parse(String line) {
    return Action.parse(
        line,
        file ->
            SlurmConf.reader().version(cluster.version()).lenient().read(Path.of(file)).cluster());
  }

  Scenario withEvents(List<Timed> more) {
    return changed(copy -> copy.events = joined(events, more));
  }

  @Internal
  public Scenario withAssumptions(List<String> more) {
    return changed(copy -> copy.assumptions = joined(assumptions, more));
  }

  /** Copies whole arrays, since code may add thousands of events one at a time. */
  private static <T> List<T> joined(List<T> first, List<T> more) {
    return ImmutableList.<T>builderWithExpectedSize(first.size() + more.size())
        .addAll(first)
        .addAll(more)
        .build();
  }

  List<String> notModelled() {
    return notModelled;
  }

  /** The same as {@link #withCluster}, with what the files hold beyond their cluster. */
  @Internal
  public Scenario withConf(SlurmConf conf) {
    return withCluster(conf.cluster()).withLossesOf(conf);
  }

  Scenario withLossesOf(SlurmConf conf) {
    List<String> notes =
        conf.unsimulatedLosses().stream()
            .map(
                fault ->
                    "Slurm takes nodes out of service for "
                        + fault.origin()
                        + ": "
                        + fault.message())
            .toList();
    return changed(copy -> copy.notModelled = notes);
  }

  private Scenario changed(Consumer<Scenario> change) {
    var copy = new Scenario(cluster, workload);
    copy.accounts = accounts;
    copy.realCluster = realCluster;
    copy.realAccounts = realAccounts;
    copy.start = start;
    copy.until = until;
    copy.seed = seed;
    copy.cloud = cloud;
    copy.ha = ha;
    copy.checkpoints = checkpoints;
    copy.policy = policy;
    copy.plugins = plugins;
    copy.fixedNodes = fixedNodes;
    copy.poweredUp = poweredUp;
    copy.events = events;
    copy.uncheckedEvents = uncheckedEvents;
    copy.assumptions = assumptions;
    copy.notModelled = notModelled;
    change.accept(copy);
    return copy;
  }
}
