package org.slurmtwin.cloud.cyclecloud;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Limit.Scope;
import org.slurmtwin.model.cloud.Limit.Unit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.internal.Names;

/** Reads CycleCloud's cluster status, in which the server has worked out sizes and limits. */
final class StatusReader {
  private static final long NO_LIMIT = Long.MAX_VALUE;

  private final Tree status;
  private final VmCatalog catalog;
  private final Findings findings;
  private final boolean keepsInvalidSizes;

  StatusReader(Source source, VmCatalog catalog, Findings findings, boolean keepsInvalidSizes) {
    this.keepsInvalidSizes = keepsInvalidSizes;
    this.status = Tree.json(source);
    this.catalog = catalog;
    this.findings = findings;
  }

  Draft read(String givenName) {
    if (status.get("nodearrays").kind() != Tree.Kind.LIST) {
      throw status
          .place()
          .refusal(
              "not-a-status",
              "this file has no list of nodearrays",
              "give the reply of CycleCloud's /clusters/NAME/status?nodes=true");
    }
    String name = givenName;
    List<Draft.Array> arrays = new ArrayList<>();
    List<Attributes> hosts = new ArrayList<>();
    for (Tree array : status.get("nodearrays").items()) {
      String arrayName = array.get("name").text();
      var attributes =
          new Attributes(arrayName, array.get("name").place(), findings)
              .putAll("", array.get("nodearray"));
      hosts.add(attributes);
      name = name.isEmpty() ? attributes.text("ClusterName") : name;
      if (attributes.runsJobs()) {
        arrays.add(new Draft.Array(arrayName, attributes, offers(array, attributes)));
      }
    }
    return withNodes(name.isEmpty() ? "cluster" : name, arrays, hosts);
  }

  /** Adds what the running nodes tell: placement groups, controllers and other servers. */
  private Draft withNodes(String name, List<Draft.Array> arrays, List<Attributes> hosts) {
    Set<String> compute = arrays.stream().map(Draft.Array::name).collect(Collectors.toSet());
    Map<String, String> groups = new LinkedHashMap<>();
    SortedMap<String, String> controllers = new TreeMap<>();
    List<CloudCluster.Server> servers = new ArrayList<>();
    for (Tree node : status.get("nodes").items()) {
      String nodeName = node.get("Name").text();
      if (compute.contains(node.get("Template").text())) {
        if (!node.get("PlacementGroupId").text().isEmpty()) {
          groups.put(nodeName, node.get("PlacementGroupId").text());
        }
        continue;
      }
      var attributes = new Attributes(nodeName, node.place(), findings).putAll("", node);
      catalog
          .find(attributes.text("MachineType"), attributes.text("Region"))
          .ifPresent(entry -> servers.add(new CloudCluster.Server(nodeName, entry.size(), 1)));
      String role = attributes.text(Attributes.CONFIG + "slurm.role");
      if (role.equals("scheduler") || attributes.text("Template").startsWith("scheduler")) {
        boolean backup = attributes.text("Template").endsWith("-ha");
        String address = attributes.text("PrivateIp");
        if (!attributes.text("Hostname").isEmpty()) {
          controllers.put(
              backup + nodeName,
              attributes.text("Hostname") + (address.isEmpty() ? "" : "(" + address + ")"));
        }
        if (!backup && node.get("Configuration").isPresent()) {
          hosts.add(0, attributes);
        }
      }
    }
    return new Draft(name, arrays, hosts, List.copyOf(controllers.values()), servers, groups);
  }

  private List<Draft.Offer> offers(Tree array, Attributes attributes) {
    List<Draft.Offer> offers = new ArrayList<>();
    for (Tree bucket : array.get("buckets").expect(Tree.Kind.LIST, "buckets", findings).items()) {
      Tree type = bucket.get("definition").get("machineType");
      String title = attributes.owner() + "'s size " + type.text();
      boolean invalid = bucket.get("valid").text().equalsIgnoreCase("false");
      if (invalid && keepsInvalidSizes && Names.isSafe(type.text())) {
        offers.add(withoutRoom(type.text(), attributes));
      } else if (invalid) {
        findings.warn(
            "size-unavailable",
            type.place(),
            title + " is left out: CycleCloud says " + bucket.get("invalidReason").text(),
            "choose a size that the region and the subscription offer");
      } else if (!Names.isSafe(type.text())) {
        findings.fatal(
            "bad-name",
            type.place(),
            "a bucket of " + attributes.owner() + " has no usable machineType",
            "use " + Names.RULE);
      } else if (!bucket.get("maxCount").isPresent()) {
        findings.fatal(
            "missing-value", bucket.place(), title + " has no maxCount", "save the status again");
      } else {
        entry(type, bucket.get("virtualMachine"), attributes.text("Region"))
            .ifPresent(entry -> offers.add(offer(array, bucket, entry, attributes)));
      }
    }
    return offers;
  }

  /** No VM of the size is started, so its figures do not matter, and the status may lack them. */
  private static Draft.Offer withoutRoom(String size, Attributes attributes) {
    var entry =
        new VmCatalog.Entry(
            new VmSize(size, size, 2, 2, 2, 8192, 0, false, Price.UNKNOWN), "", false, false);
    var none = new Limit(Scope.BUCKET, attributes.owner() + " " + size, Unit.VMS, 0, 0);
    return new Draft.Offer(entry, 0, List.of(none), List.of(), "the cluster status");
  }

  /** The server's figures win; the catalogue adds the family and the prices. */
  private Optional<VmCatalog.Entry> entry(Tree type, Tree vm, String region) {
    Optional<VmCatalog.Entry> listed = catalog.find(type.text(), region);
    OptionalLong vcpus = vm.get("vcpuCount").whole("vcpuCount", 1, 65_535, findings);
    OptionalDouble memory = vm.get("memory").number("memory", 0.01, 1e6, findings);
    if (vcpus.isEmpty() || memory.isEmpty()) {
      if (listed.isEmpty()) {
        findings.fatal(
            "missing-value",
            vm.place(),
            type.text() + " has no vcpuCount or no memory",
            "save the status again, or add the size with --catalog");
      }
      return listed;
    }
    Optional<VmSize> known = listed.map(VmCatalog.Entry::size);
    int cpus = (int) vcpus.getAsLong();
    int cores = (int) vm.get("pcpuCount").whole("pcpuCount", 0, 65_535, findings).orElse(0);
    int quota =
        (int) vm.get("vcpuQuotaCount").whole("vcpuQuotaCount", 0, 65_535, findings).orElse(0);
    var size =
        new VmSize(
            type.text(),
            known.map(VmSize::family).orElse(type.text()),
            cpus,
            cores > 0 ? cores : known.map(VmSize::physicalCores).orElse(cpus),
            quota > 0 ? quota : cpus,
            memory.getAsDouble() * 1024,
            (int)
                vm.get("gpuCount")
                    .whole("gpuCount", 0, 1024, findings)
                    .orElse(known.map(VmSize::gpus).orElse(0)),
            Boolean.parseBoolean(vm.get("infiniband").text()),
            known.map(VmSize::price).orElse(Price.UNKNOWN));
    boolean assumed = cores == 0 && listed.map(VmCatalog.Entry::coresAssumed).orElse(true);
    return Optional.of(new VmCatalog.Entry(size, "", assumed, false));
  }

  private Draft.Offer offer(Tree array, Tree bucket, VmCatalog.Entry entry, Attributes attributes) {
    String name = attributes.owner();
    long active = figure(bucket, "activeCount", 0);
    long max = figure(bucket, "maxCount", 0);
    long taken = Math.max(0, max - figure(bucket, "availableCount", Math.max(0, max - active)));
    List<Limit> limits = new ArrayList<>();
    limits.add(new Limit(Scope.BUCKET, name + " " + entry.size().name(), Unit.VMS, max, taken));
    limits.add(
        new Limit(
            Scope.PLACEMENT_GROUP,
            name + " " + entry.size().name(),
            Unit.VMS,
            figure(bucket, "maxPlacementGroupSize", NO_LIMIT),
            active));
    limits.add(
        new Limit(
            Scope.ARRAY,
            name,
            Unit.VMS,
            figure(array, "maxCount", NO_LIMIT),
            sum(array, "activeCount")));
    limits.add(
        new Limit(
            Scope.ARRAY,
            name,
            Unit.CORES,
            figure(array, "maxCoreCount", NO_LIMIT),
            sum(array, "activeCoreCount")));
    limits.add(
        new Limit(Scope.CLUSTER, "cluster", Unit.VMS, figure(status, "maxCount", NO_LIMIT), 0));
    limits.add(
        new Limit(
            Scope.CLUSTER, "cluster", Unit.CORES, figure(status, "maxCoreCount", NO_LIMIT), 0));
    String region = attributes.text("Region");
    if (!attributes.flag("Interruptible", false)) { // spot VMs take nothing from their family
      limits.add(
          new Limit(
              Scope.FAMILY,
              (entry.size().family() + " " + region).strip(),
              Unit.CORES,
              figure(bucket, "familyQuotaCoreCount", NO_LIMIT),
              figure(bucket, "familyConsumedCoreCount", 0)));
    }
    limits.add(
        new Limit(
            Scope.REGION,
            region,
            Unit.CORES,
            figure(bucket, "regionalQuotaCoreCount", NO_LIMIT),
            figure(bucket, "regionalConsumedCoreCount", 0)));
    limits.removeIf(limit -> limit.max() == NO_LIMIT);
    List<String> groups =
        bucket.get("placementGroups").items().stream()
            .map(group -> group.get("name").text())
            .toList();
    return new Draft.Offer(entry, max, limits, groups, "the cluster status");
  }

  private long sum(Tree array, String key) {
    return array.get("buckets").items().stream().mapToLong(bucket -> figure(bucket, key, 0)).sum();
  }

  /** A count below zero, as when a quota is overdrawn, is as good as zero. */
  private long figure(Tree parent, String key, long fallback) {
    return Math.max(
        0, parent.get(key).whole(key, -(1L << 53), 1L << 53, findings).orElse(fallback));
  }
}
