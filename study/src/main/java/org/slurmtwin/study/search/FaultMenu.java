package org.slurmtwin.study.search;

import static com.google.common.base.Preconditions.checkState;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.study.random.Choices;

/** Makes faults that a given scenario can suffer. Each of them ends. */
public final class FaultMenu {
  private static final int MOST_FAULTS = 6;

  /** {@code %s} in the lines stands for the target. */
  private record Kind(String name, String line, String undo, List<String> targets) {}

  private final List<Kind> kinds;

  private FaultMenu(List<Kind> kinds) {
    this.kinds = kinds.stream().filter(kind -> !kind.targets().isEmpty()).toList();
  }

  public static FaultMenu of(Trial trial) {
    Scenario scenario = trial.stage.scenario();
    if (scenario.policy() instanceof PoolPolicy) {
      return new FaultMenu(List.of());
    }
    List<String> fixed = nodes(scenario.cluster(), false);
    List<String> cloud = nodes(scenario.cluster(), true);
    List<String> all = Stream.concat(fixed.stream(), cloud.stream()).toList();
    boolean scaled = scenario.cloud().autoscaler().isPresent();
    List<String> managed = scaled ? cloud : List.of();
    List<VmArray> arrays = scenario.cloud().arrays();
    List<String> spot =
        arrays.stream()
            .filter(array -> array.offers().stream().anyMatch(Offer::spot))
            .flatMap(array -> array.nodes().names().stream())
            .toList();
    List<String> wholeCloud = managed.stream().limit(1).toList(); // for lines that name no target
    String update = "scontrol update NodeName=%s State=";
    return new FaultMenu(
        List.of(
            new Kind("crash", "crash %s", "restore %s", fixed),
            new Kind("crash", "crash %s", "", cloud),
            new Kind("fail-boots", "fail-boots %s", "allow-boots %s", cloud),
            new Kind("drain", update + "DRAIN Reason=fault", update + "UNDRAIN", all),
            new Kind("down", update + "DOWN Reason=fault", update + "RESUME", all),
            new Kind("controller", "crash %s", "restore %s", scenario.cluster().controllers()),
            new Kind("power-down", update + "POWER_DOWN_FORCE Reason=fault", "", cloud),
            new Kind("hang", "hang %s", "restore %s", fixed),
            new Kind("hang", "hang %s", "", cloud),
            new Kind("break", "break %s", "repair %s", all),
            new Kind("evict", "evict %s", "", spot),
            new Kind(
                "stock-out",
                "stock-out %s",
                "restock %s",
                arrays.stream().map(VmArray::name).toList()),
            new Kind("rack", "fail-rack %s", "restore-rack %s", each(arrays, VmArray::rackNames)),
            new Kind("zone", "fail-zone %s", "restore-zone %s", each(arrays, VmArray::zones)),
            new Kind("fail-deletes", "fail-deletes %s", "allow-deletes %s", managed),
            new Kind("keep-alive", "keep-alive %s", "end-keep-alive %s", managed),
            new Kind(
                "autoscaler", "crash %s", "restore %s", scaled ? List.of("autoscaler") : List.of()),
            new Kind("mark-failed", "mark-failed %s", "mark-healthy %s", managed),
            new Kind("lag-listing", "lag-listing", "update-listing", wholeCloud),
            // It ends when an administrator powers the forgotten nodes down.
            new Kind(
                "lose-state",
                "lose-state",
                update.replace("%s", Hostlist.of(managed).toString()) + "POWER_DOWN",
                wholeCloud)));
  }

  private static List<String> nodes(Cluster cluster, boolean cloud) {
    return cluster.nodes().stream()
        .filter(node -> node.spec().state() != NodeSpec.InitialState.FUTURE)
        .filter(node -> cloud == (node.spec().state() == NodeSpec.InitialState.CLOUD))
        .map(Node::name)
        .toList();
  }

  private static List<String> each(List<VmArray> arrays, Function<VmArray, List<String>> names) {
    return arrays.stream().flatMap(array -> names.apply(array).stream()).distinct().toList();
  }

  /** The kinds of fault on offer, such as {@code crash} and {@code fail-boots}. */
  public List<String> kinds() {
    return kinds.stream().map(Kind::name).distinct().toList();
  }

  /** Leaves out all other kinds. */
  public FaultMenu only(Collection<String> names) {
    return new FaultMenu(kinds.stream().filter(kind -> names.contains(kind.name())).toList());
  }

  /** Returns one fault that begins within {@code window} seconds. */
  @Internal
  @SuppressWarnings("exports")
  public ScheduledFault draw(Choices choose, int window) {
    checkState(!kinds.isEmpty(), "this scenario can suffer no fault");
    Kind kind = choose.among(kinds);
    List<String> targets = kind.targets();
    // Slurm fills the first nodes first, so on a large cluster most others would be idle.
    int first = choose.below(choose.onceIn(2) ? targets.size() : Math.min(4, targets.size()));
    int count = choose.onceIn(3) ? choose.between(1, Math.min(8, targets.size() - first)) : 1;
    String target = Hostlist.of(targets.subList(first, first + count)).toString();
    int at = choose.between(0, window);
    int lasts = choose.between(1, choose.onceIn(2) ? window : Math.min(window, 120));
    return new ScheduledFault(
        at,
        kind.line().replace("%s", target),
        kind.undo().isEmpty() ? 0 : lasts,
        kind.undo().replace("%s", target));
  }

  /** Returns a few faults of a few kinds: with every kind in every run, some would mask others. */
  @Internal
  @SuppressWarnings("exports")
  public List<ScheduledFault> schedule(Choices choose, int window) {
    if (kinds.isEmpty()) {
      return List.of();
    }
    var few =
        new FaultMenu(
            Stream.generate(() -> choose.among(kinds)).limit(choose.between(1, 4)).toList());
    return Stream.generate(() -> few.draw(choose, window))
        .limit(choose.between(1, MOST_FAULTS))
        .sorted(Comparator.comparingLong(ScheduledFault::at))
        .toList();
  }
}
