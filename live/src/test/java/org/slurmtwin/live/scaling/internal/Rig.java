package org.slurmtwin.live.scaling.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.live.cloud.internal.Pool;
import org.slurmtwin.live.cloud.internal.Provider;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;

/** A controller and a cloud that tests set by hand, and that note what is asked of them. */
final class Rig implements Slurm, Provider {
  /** Ends a pass as a kill would: nothing catches it, and nothing more is saved. */
  static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final Map<String, NodeStatus> nodes = new LinkedHashMap<>();
  final Map<String, Machine> vms = new HashMap<>();
  final Set<String> suspended = new HashSet<>();
  final List<String> calls = new ArrayList<>();
  final List<String> said = new ArrayList<>();
  final Path folder;
  List<ControllerStatus> controllers = List.of(new ControllerStatus("ctl", true));
  Function<List<String>, Receipt> receipts = named -> new Receipt(Set.copyOf(named), Map.of(), "");
  final Map<String, String> config = new HashMap<>(Map.of("ClusterName", "lab", "BOOT_TIME", "1"));
  String excluded = "(null)";
  String cluster = "lab";
  String zombies = "false";
  boolean drainsWork = true;
  String release = "26.05.1";
  String settings = "";
  String killAt = "never";
  boolean cloud = true;
  boolean blank;
  boolean unreachable;
  long now = 1000;

  Rig(Path folder) {
    this.folder = folder;
    Stream.of("n1", "n2", "n3", "n4").forEach(name -> node(name, "IDLE+POWERED_DOWN"));
  }

  Rig node(String name, String state) {
    return node(name, state, "");
  }

  Rig node(String name, String state, String reason) {
    nodes.put(
        name,
        new NodeStatus(
            name,
            name,
            NodeState.parse(cloud ? state + "+CLOUD" : state),
            reason,
            List.of("p", "of-" + name),
            List.of("has-" + name),
            1,
            0,
            1,
            0,
            0,
            0,
            ""));
    return this;
  }

  Rig vm(String name, Vm.Status status) {
    return vm(name, status, false, "");
  }

  Rig vm(String name, Vm.Status status, boolean keepAlive, String place) {
    vms.put(
        name,
        new Machine(
            name,
            "batch",
            "",
            status,
            "",
            false,
            keepAlive,
            place,
            "host-" + name,
            "10.0.0." + name.substring(1)));
    return this;
  }

  /** Returns a new copy, which knows only what is on disk. */
  Scaler scaler(boolean dry) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("autoscale.json"),
            "{\"cluster_name\": \""
                + cluster
                + "\", \"url\": \"https://unused\", \"username\": \"u\", \"password\": \"p\", "
                + "\"return-to-idle\": {\"terminate-zombie-nodes\": "
                + zombies
                + "}, \"slurmtwin\": {"
                + settings
                + "}}");
    return new Scaler(
        AutoscaleConfig.read(file, said::add),
        this,
        this,
        new ActionLog(said::add, said::add, dry),
        "ctl",
        () -> now);
  }

  /** Returns the calls of one pass of a new daemon. */
  List<String> pass() throws IOException {
    calls.clear();
    Scaler scaler = scaler(false);
    new Daemon(scaler, scaler.config.policy()).pass();
    return List.copyOf(calls);
  }

  /** Returns the calls of one pass under a policy that answers with these actions. */
  List<String> pass(ScalingAction... actions) throws IOException {
    calls.clear();
    new Daemon(scaler(false), (seen, time) -> Decision.of(List.of(actions))).pass();
    return List.copyOf(calls);
  }

  List<String> verb(Request.Kind kind, String list) throws IOException {
    calls.clear();
    new AzslurmCommands(scaler(false)).request(kind, Hostlist.parse(list));
    return List.copyOf(calls);
  }

  private void note(String call) {
    calls.add(call);
    if (call.contains(killAt)) {
      killAt = "never";
      throw new Killed();
    }
  }

  @Override
  public List<ControllerStatus> controllers() {
    return controllers;
  }

  @Override
  public List<NodeStatus> nodes() {
    return List.copyOf(nodes.values());
  }

  @Override
  public Map<String, String> config() {
    Map<String, String> all = new HashMap<>(config);
    all.putAll(Map.of(Exclusions.KEY, excluded, "SLURM_VERSION", release));
    return all;
  }

  @Override
  public Set<String> nodesOfSuspendedJobs() {
    return suspended;
  }

  @Override
  public void scontrol(List<String> arguments) {
    note(String.join(" ", arguments));
    if (drainsWork
        && (arguments.contains("State=FUTURE")
            || arguments.contains("Reason=" + NodeReasons.VM_STOPPING))) {
      for (String name : Hostlist.parse(arguments.get(1).substring("NodeName=".length())).names()) {
        node(name, nodes.get(name).state() + "+DRAIN");
      }
    }
  }

  @Override
  public Inventory list() throws SourceException {
    if (unreachable) {
      throw new SourceException("the cloud is away");
    }
    List<Limit> limits =
        List.of(new Limit(Limit.Scope.ARRAY, "batch", Limit.Unit.VMS, 3, vms.size()));
    List<Offer> offers =
        Stream.of("small", "large")
            .map(
                size ->
                    new Offer(
                        new VmSize(size, size, 1, 1, 1, 1, 0, false, Price.UNKNOWN), false, limits))
            .toList();
    return new Inventory(
        List.of(new Pool("batch", "batch", offers, node -> node.name().startsWith("n"))),
        blank ? Map.of() : vms,
        blank,
        List.of());
  }

  @Override
  public Collection<List<Order>> calls(List<Order> orders) {
    return orders.isEmpty() ? List.of() : List.of(orders);
  }

  @Override
  public Receipt start(List<Order> call) {
    List<String> named = call.stream().map(Order::node).toList();
    note("start " + Hostlist.of(named) + " " + call.get(0).offer().name());
    return receipts.apply(named);
  }

  @Override
  public Receipt stop(List<Machine> machines) {
    List<String> named = machines.stream().map(Machine::node).toList();
    note("stop " + Hostlist.of(named));
    return receipts.apply(named);
  }

  @Override
  public void retryFailed() {
    note("retry");
  }

  @Override
  public Duration longestCall() {
    return Duration.ofSeconds(60);
  }

  @Override
  public String status() {
    throw new UnsupportedOperationException();
  }
}
