package org.slurmtwin.live.cloud.internal;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.NodeArray;

/** What CycleCloud's status and list of nodes say at one moment. */
final class CycleCloudListing {
  private static final Pattern NO_ROOM =
      Pattern.compile("(?i)capacity|quota|AllocationFailed|Overconstrained|SkuNotAvailable");

  private final CloudCluster cluster;
  private final List<Pool> pools = new ArrayList<>();
  private final Map<String, Machine> machines = new HashMap<>();
  private final Map<String, Machine> dormant = new HashMap<>();
  private final Set<String> remarks = new LinkedHashSet<>();
  private final boolean blank;

  CycleCloudListing(AutoscaleConfig config, String status, List<Tree> nodes)
      throws SourceException {
    List<Diagnostic> invalid = new ArrayList<>();
    cluster = read(config, status, new ClusterReader().onWarning(invalid::add));
    invalid.removeIf(warning -> !warning.rule().equals("size-unavailable"));
    invalid.forEach(warning -> remarks.add(warning.message()));
    // An invalid size may still have VMs, and without it an array's other nodes get other names.
    CloudCluster whole =
        invalid.isEmpty() ? cluster : read(config, status, new ClusterReader().keepInvalidSizes());
    for (int i = 0; i < whole.arrays().size(); i++) {
      NodeArray valid = cluster.arrays().get(i);
      NodeArray array = whole.arrays().get(i);
      if (valid.isListed() && valid.buckets().size() == 1 && array.buckets().size() > 1) {
        addPools(valid, valid, config);
      }
      if (array.kind() != NodeArray.Kind.KUBERNETES) {
        addPools(array, valid, config);
      }
    }
    for (String name : config.arrays().keySet()) {
      if (pools.stream().noneMatch(pool -> pool.array().equals(name))) {
        remarks.add("autoscale.json names the array " + name + ", which CycleCloud does not offer");
      }
    }
    blank = nodes.isEmpty();
    for (Tree node : nodes) {
      String target = node.get("TargetState").text();
      String state = node.get("Status").text();
      if (node.get("Name").text().isEmpty()) {
        throw new SourceException("CycleCloud listed a node with no Name");
      } else if (!target.equals("Started")
          && (state.equals("Off") || state.equals("Deallocated") || state.equals("Terminated"))) {
        dormant.put(node.get("Name").text(), machine(node));
      } else {
        machines.merge(node.get("Name").text(), machine(node), Machine::later);
      }
    }
  }

  private static CloudCluster read(AutoscaleConfig config, String status, ClusterReader reader)
      throws SourceException {
    try {
      return reader
          .status("status", status)
          .config(config.source().name(), config.source().text())
          .read();
    } catch (InputException e) {
      Diagnostic fault = e.diagnostics().get(0);
      if (fault.origin() != null && fault.origin().file().equals(config.source().name())) {
        throw e;
      }
      // The status may hold secrets, so its lines are not shown.
      throw new SourceException("CycleCloud's status cannot be used: " + fault.message());
    }
  }

  /** {@code valid} is the same array without its invalid sizes. */
  private void addPools(NodeArray array, NodeArray valid, AutoscaleConfig config) {
    for (Bucket bucket : array.buckets()) {
      pools.add(pool(array, valid, bucket, config.arrays().get(array.name())));
    }
  }

  Provider.Inventory inventory() {
    return new Provider.Inventory(pools, machines, blank, List.copyOf(remarks));
  }

  /** Returns the deallocated or terminated node that can fill the order. */
  Optional<Machine> dormant(Provider.Order order) {
    return Optional.ofNullable(dormant.get(order.node()))
        .filter(
            old ->
                old.array().equals(order.pool().array())
                    && Ascii.equalsIgnoreCase(old.size(), order.offer().size().name()));
  }

  Optional<String> placementGroup(Provider.Order order) {
    for (NodeArray array : cluster.arrays()) {
      if (array.name().equals(order.pool().array())) {
        return bucket(array, order.offer().size().name())
            .map(Bucket::placementGroup)
            .filter(group -> !group.isEmpty());
      }
    }
    return Optional.empty();
  }

  private static Optional<Bucket> bucket(NodeArray array, String size) {
    return array.buckets().stream()
        .filter(bucket -> Ascii.equalsIgnoreCase(bucket.size().name(), size))
        .findFirst();
  }

  private Pool pool(
      NodeArray array, NodeArray valid, Bucket bucket, @Nullable ArraySettings settings) {
    List<Offer> offers =
        new ArrayList<>(List.of(new Offer(bucket.size(), array.spot(), bucket.limits())));
    for (ArraySettings.Choice choice :
        settings == null ? List.<ArraySettings.Choice>of() : settings.fallbacks()) {
      // A size has a bucket only while the array lists it and the region offers it.
      Optional<Offer> offer =
          bucket(valid, choice.sizeOr(bucket.size().name()))
              .map(other -> offer(other, choice.spot()));
      if (offer.isEmpty()) {
        remarks.add(
            array.name()
                + " cannot fall back on "
                + choice.size()
                + ", which is not one of its sizes in CycleCloud");
      } else if (!offers.contains(offer.get())) {
        offers.add(offer.get());
      }
    }
    String name = array.name() + (array.buckets().size() > 1 ? "-" + bucket.size().name() : "");
    // Any number will do: a quota that has shrunk must not disown the nodes above it.
    Pattern named = Pattern.compile(Pattern.quote(bucket.namePrefix()) + "\\d+");
    return new Pool(
        name,
        array.name(),
        offers,
        array.isListed()
            ? node -> named.matcher(node.name()).matches()
            : node -> isOfDynamic(array, valid, bucket, node));
  }

  /** Spot VMs take nothing from their family's quota. */
  private static Offer offer(Bucket bucket, boolean spot) {
    return new Offer(
        bucket.size(),
        spot,
        bucket.limits().stream()
            .filter(limit -> !spot || limit.scope() != Limit.Scope.FAMILY)
            .toList());
  }

  /**
   * A dynamic node has any name. Its features tell its array and its size. As in azslurm, one that
   * names none of the array's sizes gets the first.
   */
  private static boolean isOfDynamic(
      NodeArray array, NodeArray valid, Bucket bucket, NodeStatus node) {
    if (!node.state().flags().contains("CLOUD") || !hasFeature(node, array.features().get(0))) {
      return false;
    }
    Bucket its =
        array.buckets().stream()
            .filter(each -> hasFeature(node, each.size().name()))
            .findFirst()
            .orElse((valid.buckets().isEmpty() ? array : valid).buckets().get(0));
    return its.size().name().equals(bucket.size().name());
  }

  private static boolean hasFeature(NodeStatus node, String feature) {
    return node.features().stream().anyMatch(feature::equalsIgnoreCase);
  }

  private static Machine machine(Tree node) {
    String group = node.get("PlacementGroupId").text();
    String array = node.get("Template").text();
    return new Machine(
        node.get("Name").text(),
        array.isEmpty() ? "(none)" : array,
        node.get("NodeId").text(),
        status(node),
        node.get("MachineType").text(),
        Boolean.parseBoolean(node.get("Interruptible").text()),
        Boolean.parseBoolean(node.get("KeepAlive").text()),
        group.isEmpty() ? "htc" : group.replaceAll("[^\\w.-]", "_"),
        node.get("Hostname").text(),
        node.get("PrivateIp").text());
  }

  private static Vm.Status status(Tree node) {
    String state = node.get("Status").text();
    String target = node.get("TargetState").text();
    if (state.equals("Failed")) {
      boolean refused =
          node.get("InstanceId").text().isEmpty()
              && NO_ROOM.matcher(node.get("StatusMessage").text()).find();
      return refused && target.equals("Started") ? Vm.Status.REFUSED : Vm.Status.FAILED;
    } else if (target.equals("Terminated") || target.equals("Deallocated")) {
      return Vm.Status.STOPPING;
    }
    return state.equals("Ready") ? Vm.Status.READY : Vm.Status.STARTING;
  }
}
