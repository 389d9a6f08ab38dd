package org.slurmtwin.live.scaling.internal;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.guard.GuardSettings;
import org.slurmtwin.cloud.guard.ScalingPass;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.cloud.internal.Provider;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.Hostlist;

/**
 * One copy of the autoscaler. The daemon and each verb take turns, through a lock, at the same
 * pass: look at the cloud and at Slurm, ask the policy, carry out what it says.
 */
public final class Scaler {
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  /** Keeps a list that does not fold below the kernel's limit for one argument. */
  private static final int MOST_NAMES = 1000;

  /** Work that needs the lock. */
  @FunctionalInterface
  interface Turn<T> {
    T take(ClusterSnapshot snapshot) throws IOException;
  }

  final AutoscaleConfig config;
  final Provider provider;
  final Slurm slurm;
  final ActionLog log;

  private final String host;
  private final LongSupplier clock;

  /** A copy that only reports keeps its memory to itself. */
  private @Nullable PersistentState dryRunState;

  private @Nullable StateFolder state;

  /**
   * @param host this machine, as SlurmctldHost lines name it
   * @param clock seconds since 1970
   */
  public Scaler(
      AutoscaleConfig config,
      Provider provider,
      Slurm slurm,
      ActionLog log,
      String host,
      LongSupplier clock) {
    this.config = config;
    this.provider = provider;
    this.slurm = slurm;
    this.log = log;
    this.host = host;
    this.clock = clock;
  }

  /** Joins the real cloud, controller and clock. An empty host is this machine. */
  public static Scaler open(
      AutoscaleConfig config,
      List<Path> folders,
      String host,
      boolean dry,
      Consumer<String> actions,
      Consumer<String> warnings)
      throws IOException {
    if (!dry && !config.acts()) {
      warnings.accept("nothing is changed until autoscale.json has \"slurmtwin\": {\"act\": true}");
    }
    return new Scaler(
        config,
        config.provider(warnings),
        Slurm.commands(folders),
        new ActionLog(actions, warnings, dry || !config.acts()),
        host.isEmpty() ? thisHost() : host,
        () -> Instant.now().getEpochSecond());
  }

  /** Returns the short host name, without asking DNS where Linux can tell. */
  public static String thisHost() throws IOException {
    Path name = Path.of("/proc/sys/kernel/hostname");
    if (!Files.exists(name)) {
      return shortName(InetAddress.getLocalHost().getHostName());
    }
    try (BufferedReader in = Files.newBufferedReader(name)) { // it ends at the first read
      return shortName(Strings.nullToEmpty(in.readLine()));
    }
  }

  private static String shortName(String name) {
    return name.replaceFirst("\\..*", "");
  }

  StateFolder state() throws IOException {
    if (state == null) {
      state = new StateFolder(StateFolder.locate(config, slurm), config.cluster());
    }
    return state;
  }

  <T> T turn(Turn<T> turn) throws IOException {
    if (log.isDry()) {
      dryRunState = dryRunState == null ? state().load(log) : dryRunState;
      return turn.take(snapshot(dryRunState));
    }
    Closeable lock =
        state()
            .lock(
                "pass",
                PATIENCE,
                "another copy has been acting for " + PATIENCE.toMinutes() + " min");
    try (lock) {
      boolean primary = checkInCharge();
      PersistentState memory = state().load(log);
      ClusterSnapshot snapshot;
      try {
        snapshot = snapshot(memory);
      } catch (SourceException e) {
        followSlurm(memory);
        throw e;
      }
      if (!primary) {
        checkInCharge(); // a standby answers pings too, and the nodes may have come from the
        // primary
      }
      return turn.take(snapshot);
    }
  }

  /** Slurm is asked last, since the cloud may be slow and Slurm's answer ages faster. */
  ClusterSnapshot snapshot(PersistentState memory) throws SourceException {
    long asked = now();
    Provider.Inventory inventory = provider.list();
    inventory.remarks().forEach(log::warn);
    List<NodeStatus> nodes = slurm.nodes();
    // After the nodes, so that a restart between the two cannot pass for one run of slurmctld.
    Map<String, String> slurmConfig = slurmConfig();
    return new ClusterSnapshot(
        inventory, nodes, slurmConfig, Exclusions.read(nodes, slurmConfig, log), memory, asked);
  }

  /** A power-down during an outage of the cloud must still count as seen when that is over. */
  private void followSlurm(PersistentState memory) throws IOException {
    if (memory.vms.isEmpty()) {
      return;
    }
    List<NodeStatus> nodes = slurm.nodes();
    String run = ClusterSnapshot.controllerRun(slurmConfig());
    for (NodeStatus node : nodes) {
      VmRecord vm = memory.vms.get(node.name());
      if (vm != null) {
        vm.follow(ClusterSnapshot.slurmNode(node), run, now());
      }
    }
    VmRecord.weighTogether(memory.vms.values(), now());
    save(memory);
  }

  /** Refuses a controller that is not the cloud cluster's: equal node names prove nothing. */
  Map<String, String> slurmConfig() throws SourceException {
    Map<String, String> slurmConfig = slurm.config();
    String name = slurmConfig.getOrDefault("ClusterName", "");
    if (name.isEmpty()) {
      throw new SourceException(
          "nothing is done, since `scontrol show config` gave no ClusterName");
    } else if (!config.belongsTo(name)) {
      throw new SourceException(
          "nothing is done, since Slurm's ClusterName is "
              + name
              + " and autoscale.json is for "
              + config.slurmCluster()
              + "; if the two belong together, set \"slurm_cluster_name\": \""
              + name
              + "\" under \"slurmtwin\"");
    }
    if (slurmConfig.getOrDefault("SLURM_VERSION", "").startsWith("22.")
        && !slurmConfig.getOrDefault("PrivateData", "").contains("cloud")) {
      log.warn(
          "Slurm 22.05 hides cloud nodes that are off, so their VMs are not looked after; add PrivateData=cloud to slurm.conf");
    }
    return slurmConfig;
  }

  /** Returns whether this host is the primary. */
  private boolean checkInCharge() throws SourceException {
    List<ControllerStatus> controllers = slurm.controllers();
    ControllerStatus first =
        controllers.stream()
            .filter(ControllerStatus::up)
            .findFirst()
            .orElseThrow(() -> new SourceException("no controller answers, so nothing is done"));
    if (!Ascii.equalsIgnoreCase(shortName(first.host()), shortName(host))) {
      throw new SourceException(
          host
              + " stands by, as the controller in charge is "
              + first.host()
              + "; if that is this machine, give --name "
              + first.host());
    }
    return controllers.get(0).up();
  }

  /** Returns when the policy wants to be asked again. */
  OptionalLong decide(
      ClusterSnapshot snapshot, Autoscaler policy, List<Request> requests, Predicate<String> mended)
      throws IOException {
    return decide(snapshot, policy, requests, mended, config.guards(false));
  }

  OptionalLong decide(
      ClusterSnapshot snapshot,
      Autoscaler policy,
      List<Request> requests,
      Predicate<String> mended,
      GuardSettings guards)
      throws IOException {
    List<String> doubted =
        snapshot.managed.values().stream()
            .filter(snapshot::isDoubted)
            .map(managedNode -> managedNode.status().name())
            .toList();
    if (!doubted.isEmpty()) {
      log.warn(
          "the cloud lists no VM at all, which is not believed while Slurm has "
              + Hostlist.of(doubted)
              + " running");
    }
    try {
      List<String> nodes = snapshot.managed.keySet().stream().filter(mended).toList();
      var pass =
          new ScalingPass(
              new LiveFacts(snapshot, slurm), snapshot.memory.pass, guards, requests, nodes, now());
      pass.reportLeftRunning((left, line) -> log.warn(line));
      Decision decision = pass.decide(policy);
      new Execution(this, snapshot).carryOut(decision);
      return decision.wakeAt();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  void save(PersistentState memory) throws IOException {
    if (!log.isDry()) {
      state().save(memory);
    }
  }

  long now() {
    return clock.getAsLong();
  }

  static List<Hostlist> inParts(List<String> nodes) {
    return Lists.partition(nodes, MOST_NAMES).stream().map(Hostlist::of).toList();
  }
}
