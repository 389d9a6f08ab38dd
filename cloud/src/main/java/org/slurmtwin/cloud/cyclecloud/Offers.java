package org.slurmtwin.cloud.cyclecloud;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.slurmtwin.cloud.catalog.Cloud;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.Findings;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Limit.Scope;
import org.slurmtwin.model.cloud.Limit.Unit;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.internal.Spelling;

/** Does the CycleCloud server's part where there is none: looks sizes up and applies limits. */
final class Offers {
  private final VmCatalog catalog;
  private final Findings findings;

  Offers(VmCatalog catalog, Findings findings) {
    this.catalog = catalog;
    this.findings = findings;
  }

  /** Returns the limits that MaxCount and MaxCoreCount set. */
  static List<Limit> limits(Scope scope, String name, Attributes attributes) {
    List<Limit> limits = new ArrayList<>();
    attributes
        .count("MaxCount")
        .ifPresent(max -> limits.add(new Limit(scope, name, Unit.VMS, max, 0)));
    attributes
        .count("MaxCoreCount")
        .ifPresent(max -> limits.add(new Limit(scope, name, Unit.CORES, max, 0)));
    return limits;
  }

  /**
   * Returns an array's sizes.
   *
   * @param shared the limits that a size has in common with other arrays
   * @param groupSize the most VMs in a placement group, unless the array says otherwise
   */
  List<Draft.Offer> of(
      Attributes array, Function<VmSize, List<Limit>> shared, OptionalLong groupSize) {
    if (array.list("MachineType").isEmpty()) {
      missing(array, "VM size", "MachineType");
    }
    List<Limit> own = limits(Scope.ARRAY, array.owner(), array);
    OptionalLong ownGroupSize = array.count("Azure.MaxScalesetSize");
    List<Draft.Offer> offers = new ArrayList<>();
    for (VmCatalog.Entry entry : sizes(array, true)) {
      VmSize size = entry.size();
      List<Limit> limits = new ArrayList<>(own);
      limits.addAll(shared.apply(size));
      if (limits.isEmpty() && array.get("MaxCount").or(() -> array.get("MaxCoreCount")).isEmpty()) {
        boolean byCores = !array.written("MaxCoreCount").parameters().isEmpty();
        missing(array, "limit on its number of nodes", byCores ? "MaxCoreCount" : "MaxCount");
      }
      long max = limits.stream().mapToLong(limit -> limit.maxVms(size)).min().orElse(1);
      (ownGroupSize.isPresent() ? ownGroupSize : groupSize)
          .ifPresent(
              most ->
                  limits.add(
                      new Limit(
                          Scope.PLACEMENT_GROUP,
                          array.owner() + " " + size.name(),
                          Unit.VMS,
                          most,
                          0)));
      offers.add(new Draft.Offer(entry, max, limits, List.of(), "the catalogue"));
    }
    return offers;
  }

  /** Returns a controller's or login host's VMs. Only the bill needs them, so faults only warn. */
  Optional<CloudCluster.Server> server(Attributes host, long count) {
    return count == 0
        ? Optional.empty()
        : sizes(host, false).stream()
            .findFirst()
            .map(entry -> new CloudCluster.Server(host.owner(), entry.size(), (int) count));
  }

  private List<VmCatalog.Entry> sizes(Attributes host, boolean needed) {
    List<VmCatalog.Entry> sizes = new ArrayList<>();
    Attributes.Value type = host.written("MachineType");
    for (String name : host.list("MachineType")) {
      Optional<VmCatalog.Entry> entry = catalog.find(name, host.text("Region"));
      if (entry.isPresent()) {
        sizes.add(entry.orElseThrow());
        continue;
      }
      String message =
          host.title(type) + " names the unknown size " + Ascii.truncate(name, 60, "...");
      String full =
          name.matches("(?i)(Standard|Basic)_.*") || Cloud.writing(name) != Cloud.AZURE
              ? name
              : "Standard_" + name;
      String fix =
          "the nearest are "
              + String.join(", ", Spelling.nearest(full, catalog.names(), 3))
              + "; add others with --catalog";
      if (needed) {
        findings.fatal("unknown-size", type.place(), message, fix);
      } else {
        findings.warn("unknown-size", type.place(), message, fix);
      }
    }
    return sizes;
  }

  private void missing(Attributes array, String what, String key) {
    Attributes.Value value = array.written(key);
    findings.fatal(
        "missing-value",
        value.place(),
        "node array " + array.owner() + " has no " + what,
        value.parameters().isEmpty()
            ? "set " + value.label()
            : "give the parameter "
                + String.join(" or ", value.parameters())
                + " a value, in --parameters or with -P NAME=VALUE");
  }
}
