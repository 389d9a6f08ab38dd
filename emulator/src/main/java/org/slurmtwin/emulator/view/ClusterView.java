package org.slurmtwin.emulator.view;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.controller.accounting.AssocShare;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobTable;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.world.WorldView;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * What Slurm's commands and slurmrestd can tell of a simulation. Call it only between steps, on the
 * simulation's thread. Times are Unix times.
 */
public final class ClusterView {
  /** One of the SlurmctldHosts. */
  public record ControllerHost(String name, boolean up) {}

  private final Simulation simulation;
  private final WorldView world;
  private final long epoch;
  private final Users users = new Users();
  private final JobHistory history;
  private final OutageHistory outages;
  private @Nullable NodeViews nodeViews;

  private ClusterView(Simulation simulation, Scenario scenario) {
    this.simulation = simulation;
    world = simulation.worldView();
    epoch = scenario.start().getEpochSecond();
    history = new JobHistory(world, users, epoch, simulation::now);
    outages =
        new OutageHistory(
            world,
            epoch,
            scenario.cluster().settings().text("AccountingStorageType", "").endsWith("slurmdbd"));
    Accounts given = scenario.accounts().orElse(Accounts.INITIAL);
    for (Association it : given.associations()) {
      if (it.isUser()) {
        users.named(it.user());
        given
            .attribute("user", it.user(), "adminlevel")
            .ifPresent(level -> users.setAdminLevel(it.user(), level));
      }
    }
  }

  /** Call it before the simulation's first step, and read it after. */
  public static ClusterView of(Simulation simulation, Scenario scenario) {
    var view = new ClusterView(simulation, scenario);
    simulation.listen(view.history).listen(view.outages);
    return view;
  }

  public long now() {
    return epoch + simulation.now();
  }

  /** The Unix time of the simulation's second 0. */
  public long epoch() {
    return epoch;
  }

  /** The configuration in force, with scontrol's changes. */
  public Cluster cluster() {
    return world.records().nodes().table.cluster();
  }

  /** Such as {@code 26.05.5}: the cluster's release, at the patch level that was recorded. */
  public String release() {
    return cluster().version() + (cluster().version() == SlurmVersion.V26_05 ? ".5" : ".0");
  }

  public Users users() {
    return users;
  }

  /** The jobs that the controller has: the live ones and those that ended within MinJobAge. */
  public List<JobView> jobs() {
    return views(world.records().jobs().all());
  }

  /** The job with that id; for the id of an array or a heterogeneous job, all its parts. */
  public List<JobView> jobs(long id) {
    JobTable table = world.records().jobs();
    JobRecord job = table.withId(id);
    if (job == null) {
      return List.of();
    }
    return views(partsOf(job).stream().filter(part -> table.withId(part.id) == part).toList());
  }

  private static List<JobRecord> partsOf(JobRecord job) {
    return job.array != null && job.root() == job
        ? job.array.tasks
        : job.isLeader() ? job.components : List.of(job);
  }

  /** The same for several ids, each job once. */
  public List<JobView> jobs(Set<Long> ids) {
    Map<Long, JobView> found = new LinkedHashMap<>();
    ids.forEach(id -> jobs(id).forEach(job -> found.put(job.id(), job)));
    return List.copyOf(found.values());
  }

  /** The one record with that id. */
  public Optional<JobView> job(long id) {
    return Optional.ofNullable(world.records().jobs().withId(id)).map(this::view);
  }

  /** Whether the job with that id, with all its parts, has ended and left its nodes. */
  public boolean isOver(long id) {
    JobRecord job = world.records().jobs().withId(id);
    return job == null
        || (job.status.isOver() && partsOf(job).stream().allMatch(part -> part.status.isOver()));
  }

  /** Where to note how the job with that id was submitted and how its processes fare. */
  public JobDetails details(long id) {
    JobRecord job = world.records().jobs().withId(id);
    checkArgument(job != null, "the controller has no job %s", id);
    return history.detailsOf(requireNonNull(job));
  }

  /**
   * What slurmdbd has: each run that has ended, in the order of their ends, and then each live job.
   * After an outage it lacks what the controller has yet to deliver.
   */
  public List<JobView> history() {
    return history(job -> true);
  }

  /** Only the runs of these jobs, arrays and heterogeneous jobs. */
  public List<JobView> history(Set<Long> ids) {
    return history(
        job ->
            ids.contains(job.id)
                || (job.array != null && ids.contains(job.root().id))
                || (job.isComponent() && ids.contains(job.components.get(0).id)));
  }

  private List<JobView> history(Predicate<JobRecord> wanted) {
    List<JobView> runs = new ArrayList<>(history.ended());
    runs.removeIf(run -> !wanted.test(run.record()));
    for (JobRecord job : world.records().jobs().all()) {
      if (!job.status.state.hasEnded() && !job.status.completing && wanted.test(job)) {
        runs.add(view(job));
      }
    }
    if (world.recordsHeldSince().isPresent()) {
      long time = epoch + world.recordsHeldSince().getAsLong();
      runs =
          runs.stream()
              .filter(run -> run.submitTime() < time)
              .map(run -> run.before(time))
              .toList();
    }
    return TaskRanges.join(runs);
  }

  /** In the controller's order, FUTURE ones included. */
  public List<NodeView> nodes() {
    ControllerRecords records = world.records();
    if (nodeViews == null || !nodeViews.isOf(records.nodes().table)) {
      nodeViews = new NodeViews(records.nodes().table);
    }
    return nodeViews.all(records, epoch, now());
  }

  /** A node is billed as by the dearest of its partitions. */
  public TresAmounts configuredTres(NodeView node) {
    var sum = new TrackedTres(cluster());
    sum.add(node.spec());
    Partitions partitions = world.records().partitions();
    sum.add(
        "billing",
        node.partitions().stream()
            .mapToLong(name -> sum.billedIn(partitions.named(name)))
            .max()
            .orElse(0));
    return sum.total();
  }

  public TresAmounts allocatedTres(NodeView node) {
    var sum = new TrackedTres(cluster());
    sum.add("cpu", node.cpusUsed());
    sum.add("mem", node.memoryUsedMb());
    node.gresUsed().forEach(gres -> sum.add(gres, 1));
    return sum.total();
  }

  public List<Partition> partitions() {
    return cluster().partitions();
  }

  public TresAmounts configuredTres(Partition partition) {
    NodeTable table = world.records().nodes().table;
    var sum = new TrackedTres(cluster());
    Arrays.stream(table.indexesOf(partition.nodes())).forEach(node -> sum.add(table.spec(node)));
    sum.add("node", partition.nodes().size());
    sum.add("billing", sum.billedIn(world.records().partitions().named(partition.name())));
    return sum.total();
  }

  public List<ReservationView> reservations() {
    return ReservationView.all(world.records(), epoch);
  }

  public OutageHistory outages() {
    return outages;
  }

  public List<LicenseView> licenses() {
    return LicenseView.all(world.records(), simulation.now());
  }

  /** Whether slurm.conf uses slurmdbd. */
  public boolean hasAccounting() {
    return world.records().config().accounting().enabled();
  }

  /** The associations and QOS that the scenario gives. */
  public Accounts accounts() {
    return world.records().accounting().accounts;
  }

  /** Each association, parents first. They include those made up for users that were not given. */
  public List<ShareView> shares() {
    ControllerRecords records = world.records();
    List<ShareView> all = new ArrayList<>();
    for (AssocShare it : records.accounting().shares(records.config().priority())) {
      all.add(
          new ShareView(
              all.size() + 1,
              it.association(),
              it.depth(),
              it.normalizedShares(),
              it.rawUsage(),
              it.normalizedUsage(),
              it.effectiveUsage(),
              it.fairShare(),
              it.levelFairShare()));
    }
    return all;
  }

  /** As sshare and sacctmgr list them: below each account its users, then its accounts, by name. */
  public List<ShareView> sharesAsTree() {
    return ShareView.asTree(shares());
  }

  /** From 1; 0 for a QOS that the database lacks. */
  public int qosId(String name) {
    return accounts().qos(name).map(it -> accounts().qos().indexOf(it) + 1).orElse(0);
  }

  /** Whether AccountingStoreFlags has that word. */
  public boolean stores(String flag) {
    return cluster().settings().options("AccountingStoreFlags").has(flag);
  }

  public boolean usesFairTree() {
    return !world.records().config().priority().usesEffectiveUsage();
  }

  /** Whether PriorityType is priority/multifactor. */
  public boolean isMultifactor() {
    return world.records().config().priority().multifactor();
  }

  /** One for each partition of each job that is eligible and waits. */
  public List<PriorityView> priorities() {
    return jobs().stream()
        .filter(job -> job.state() == JobState.PENDING && job.accrueTime(now()) != 0)
        .flatMap(job -> PriorityView.of(job, world.records()).stream())
        .toList();
  }

  /** A job that waits in several partitions has a priority in each. */
  public long priorityOf(JobView job, String partition) {
    return job.partition().equals(partition) || job.isHeld()
        ? job.priority()
        : PriorityView.of(job, world.records()).stream()
            .filter(it -> it.partition().equals(partition))
            .mapToLong(PriorityView::priority)
            .findFirst()
            .orElse(job.priority());
  }

  public JobStatistics statistics() {
    return history.statistics();
  }

  public void resetStatistics() {
    history.resetStatistics(simulation.now());
  }

  /** Each task of an array counts. */
  public long countJobs(JobState state) {
    return world.records().jobs().all().stream()
        .filter(job -> job.status.state == state)
        .mapToLong(JobRecord::count)
        .sum();
  }

  public long nextJobId() {
    return world.records().jobs().nextId();
  }

  /** The primary first. */
  public List<ControllerHost> controllers() {
    List<String> hosts = cluster().controllers();
    return IntStream.range(0, hosts.size())
        .mapToObj(rank -> new ControllerHost(hosts.get(rank), world.isControllerUp(rank)))
        .toList();
  }

  /** Slurm's words for why no controller answers; empty if one does. */
  public Optional<String> controllerFailure() {
    return world.failure();
  }

  public boolean isDatabaseUp() {
    return world.isDatabaseUp();
  }

  private List<JobView> views(Collection<JobRecord> records) {
    return TaskRanges.join(records.stream().map(this::view).toList());
  }

  private JobView view(JobRecord job) {
    return history.view(job, job.status.copy());
  }
}
