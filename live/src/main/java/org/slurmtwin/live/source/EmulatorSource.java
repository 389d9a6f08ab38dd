package org.slurmtwin.live.source;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.output.ReservationStatus;
import org.slurmtwin.commands.output.SchedulerStatistics;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.internal.ClusterDetails;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.workload.Workload;

/** Plays a scenario on a clock of its own, and reads it through the emulator's view. */
final class EmulatorSource implements ClusterSource, ClusterDetails {
  private final Path file;
  private final Scenario scenario;
  private final Simulation simulation;
  private final ClusterView view;
  private final double speed;
  private final long began;
  private Duration passed;

  EmulatorSource(Path file, Duration from, double speed) {
    checkArgument(speed >= 0 && speed <= 1e6, "the speed must be from 0 to 1000000");
    this.file = file;
    this.speed = speed;
    scenario = Scenario.read(file);
    simulation = Simulation.of(scenario);
    view = ClusterView.of(simulation, scenario);
    passed = from;
    simulation.advanceTo(from.toSeconds());
    began = System.nanoTime();
  }

  @Override
  public synchronized Instant now() {
    return scenario.start().plus(elapsed());
  }

  private Duration elapsed() {
    return passed.plusMillis((long) ((System.nanoTime() - began) / 1e6 * speed));
  }

  @Override
  public void pause(Duration span) throws InterruptedException {
    if (speed > 0) {
      TimeUnit.NANOSECONDS.sleep((long) (span.toNanos() / speed));
    } else if (Thread.interrupted()) {
      throw new InterruptedException();
    } else {
      synchronized (this) {
        passed = passed.plus(span);
      }
    }
  }

  @Override
  public boolean isSimulated() {
    return true;
  }

  private ClusterView current() {
    simulation.advanceTo(elapsed().toSeconds());
    return view;
  }

  private ClusterView answering() throws SourceException {
    Optional<String> failure = current().controllerFailure();
    if (failure.isPresent()) {
      throw new SourceException(failure.get());
    }
    return view;
  }

  @Override
  public synchronized List<ControllerStatus> controllers() {
    return current().controllers().stream()
        .map(host -> new ControllerStatus(host.name(), host.up()))
        .toList();
  }

  @Override
  public synchronized Optional<String> inCharge(List<ControllerStatus> controllers) {
    return view.controllerFailure().isPresent()
        ? Optional.empty()
        : controllers.stream().filter(ControllerStatus::up).map(ControllerStatus::host).findFirst();
  }

  @Override
  public synchronized List<NodeStatus> nodes() throws SourceException {
    return answering().nodes().stream()
        .filter(node -> !node.is("future"))
        .map(EmulatorSource::status)
        .toList();
  }

  /** It has no address, so that nothing is sent to a machine of the same name. */
  private static NodeStatus status(NodeView node) {
    NodeSpec spec = node.spec();
    return new NodeStatus(
        node.name(),
        "",
        NodeState.parse(String.join("+", node.state())),
        node.reason(),
        node.partitions(),
        spec.features(),
        node.cpus(),
        node.cpusUsed(),
        spec.memoryMb(),
        Math.max(0, spec.memoryMb() - node.memoryUsedMb()),
        spec.gpus(),
        node.gresUsed().stream().filter(Gres::isGpu).mapToLong(Gres::count).sum(),
        "");
  }

  @Override
  public synchronized List<QueuedJob> queue() throws SourceException {
    return EmulatorJobs.queue(answering());
  }

  @Override
  public synchronized List<JobDetail> jobs() throws SourceException {
    return EmulatorJobs.details(answering());
  }

  @Override
  public SchedulerStatistics statistics() throws SourceException {
    throw SourceException.missing("a simulated controller has no threads or cycle times");
  }

  @Override
  public synchronized List<EndedJob> endedSince(Instant time) {
    return EmulatorJobs.endedSince(time, current());
  }

  @Override
  public ClusterDetails details() {
    return this;
  }

  /** Its jobs show all that they ask for, so there are none to add. */
  @Override
  public Optional<Set<String>> exclusiveJobs() {
    return Optional.of(Set.of());
  }

  @Override
  public String release() {
    return scenario.cluster().version().toString();
  }

  @Override
  public Optional<Path> slurmConf() throws SourceException {
    try {
      Tree conf = Tree.yaml(Source.read(file)).get("conf");
      return conf.isPresent() ? Optional.of(file.resolveSibling(conf.text())) : Optional.empty();
    } catch (IOException e) {
      throw new SourceException(Texts.cause(e));
    }
  }

  @Override
  public synchronized SortedMap<String, String> partitionStates() {
    SortedMap<String, String> states = new TreeMap<>();
    current().cluster().partitions().forEach(one -> states.put(one.name(), one.state().name()));
    return states;
  }

  @Override
  public synchronized List<ReservationStatus> reservations() throws SourceException {
    return answering().reservations().stream()
        .map(
            it ->
                new ReservationStatus(
                    it.name(),
                    it.start(),
                    it.end(),
                    it.nodes().toString(),
                    it.settings().text("Users", ""),
                    it.settings().text("Accounts", ""),
                    Ascii.toUpperCase(it.settings().text("Flags", ""))))
        .toList();
  }

  @Override
  public synchronized Accounts accounts(String cluster, Path scratch) throws SourceException {
    if (scenario.accounts().isEmpty()) {
      throw SourceException.missing("the scenario has none");
    }
    Map<Association, Double> usage = new HashMap<>();
    current().shares().forEach(share -> usage.put(share.association(), share.rawUsage()));
    return view.accounts().withUsage(one -> usage.getOrDefault(one, 0.0));
  }

  @Override
  public synchronized Workload history(Instant since, Path scratch) {
    return EmulatorJobs.history(since, current());
  }
}
