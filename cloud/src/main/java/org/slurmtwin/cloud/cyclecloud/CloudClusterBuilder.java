package org.slurmtwin.cloud.cyclecloud;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.cyclecloud.SlurmOption;

/**
 * Describes a cloud cluster in code, by the same rules and checks as a YAML file of node arrays.
 *
 * <pre>{@code
 * CloudCluster lab =
 *     new CloudClusterBuilder("lab")
 *         .array("cpu", "Standard_F72s_v2", 16).asDefault().spot()
 *         .array("gpu", "Standard_ND96asr_v4", 4).inPlacementGroup().dampen(7)
 *         .build();
 * }</pre>
 *
 * <p>The methods that describe an array apply to the one that was added last.
 */
public final class CloudClusterBuilder {
  private final String name;
  private final Map<String, Map<String, Object>> arrays = new LinkedHashMap<>();
  private final Map<String, Object> servers = new LinkedHashMap<>();
  private final Map<String, Object> quotas = new LinkedHashMap<>();
  private final Map<String, Object> familyQuotas = new LinkedHashMap<>();
  private final Map<String, String> options = new LinkedHashMap<>();
  private final List<VmSize> ownSizes = new ArrayList<>();
  private VmCatalog catalog = VmCatalog.builtIn();
  private Consumer<Diagnostic> warnings = warning -> {};
  private String region = "";

  public CloudClusterBuilder(String name) {
    this.name = name;
  }

  /**
   * Adds a partition of up to {@code count} VMs of a size in the catalogue, named {@code array-1}
   * and up.
   */
  public CloudClusterBuilder array(String array, String size, int count) {
    checkArgument(!arrays.containsKey(array), "there is an array named %s already", array);
    arrays.put(array, JsonWriter.object("size", size, "count", count));
    return this;
  }

  /** The same for a size of your own. */
  public CloudClusterBuilder array(String array, VmSize size, int count) {
    checkArgument(
        ownSizes.stream()
            .allMatch(other -> other.equals(size) || !other.name().equalsIgnoreCase(size.name())),
        "two different sizes are named %s",
        size.name());
    ownSizes.add(size);
    return array(array, size.name(), count);
  }

  /** Holds back this percentage of the array's memory, and at least 1 GiB. The default is 5. */
  public CloudClusterBuilder dampen(double percent) {
    return ofArray("dampen_memory", percent);
  }

  /** Makes the array's partition the default one. */
  public CloudClusterBuilder asDefault() {
    return ofArray("default", true);
  }

  /** Puts the array into a partition that has not its name, and that other arrays may share. */
  public CloudClusterBuilder partition(String partition) {
    return ofArray("partition", partition);
  }

  /** Gives the array spot VMs. */
  public CloudClusterBuilder spot() {
    return ofArray("spot", true);
  }

  /** Keeps the array's VMs in one placement group, as MPI jobs need. */
  public CloudClusterBuilder inPlacementGroup() {
    return ofArray("hpc", true);
  }

  /** Has the array's nodes created at run time, and join its partition by this feature. */
  public CloudClusterBuilder dynamic(String feature) {
    return ofArray("dynamic_feature", feature);
  }

  private CloudClusterBuilder ofArray(String key, Object value) {
    checkState(!arrays.isEmpty(), "add an array first");
    requireNonNull(Iterables.getLast(arrays.values())).put(key, value);
    return this;
  }

  /** Adds controller or login VMs, which run no jobs but are billed. */
  public CloudClusterBuilder server(String server, String size, int count) {
    servers.put(server, JsonWriter.object("size", size, "count", count));
    return this;
  }

  /** The region whose prices apply. */
  public CloudClusterBuilder region(String region) {
    this.region = region;
    return this;
  }

  /** Limits the cores of all arrays together. */
  public CloudClusterBuilder regionQuota(long cores) {
    quotas.put("region", cores);
    return this;
  }

  /** Limits the cores of the regular VMs of one {@link VmSize#family}. */
  public CloudClusterBuilder familyQuota(String family, long cores) {
    familyQuotas.put(family, cores);
    return this;
  }

  /** How long a node stays idle before its VM is stopped. The default is five minutes. */
  public CloudClusterBuilder suspendTime(Duration idle) {
    return option(SlurmOption.SUSPEND_TIME, Long.toString(idle.toSeconds()));
  }

  /** Sets any other cluster-wide option. */
  public CloudClusterBuilder option(SlurmOption option, String value) {
    options.put(option.key(), value);
    return this;
  }

  /** Looks sizes and prices up here, and not in the built-in catalogue. */
  public CloudClusterBuilder catalog(VmCatalog catalog) {
    this.catalog = catalog;
    return this;
  }

  /** Takes what {@link #build} had to assume, such as a size's physical cores. */
  public CloudClusterBuilder onWarning(Consumer<Diagnostic> warnings) {
    this.warnings = warnings;
    return this;
  }

  /** Throws {@link InputException} with every fault, such as a size that the catalogue lacks. */
  public CloudCluster build() {
    Map<String, Object> allQuotas = new LinkedHashMap<>(quotas);
    allQuotas.put("families", familyQuotas);
    String keys =
        JsonWriter.indented(
            JsonWriter.object(
                "region", region, "arrays", arrays, "servers", servers, "quotas", allQuotas));
    var reader =
        new ClusterReader()
            .arrays("the builder", keys)
            .name(name)
            .catalog(withOwnSizes())
            .onWarning(warning -> warnings.accept(withoutPlace(warning)));
    options.forEach(reader::option);
    try {
      return reader.read();
    } catch (InputException e) {
      throw new InputException(
          e.diagnostics().stream().map(CloudClusterBuilder::withoutPlace).toList());
    }
  }

  private VmCatalog withOwnSizes() {
    VmCatalog all = catalog;
    for (VmSize size : ownSizes) {
      Price price = size.price();
      Map<String, Object> cells =
          JsonWriter.object(
              "family",
              size.family(),
              "vcpus",
              size.vcpus(),
              "pcpus",
              size.physicalCores(),
              "memory_gib",
              size.memoryMb() / 1024,
              "gpus",
              size.gpus(),
              "infiniband",
              size.infiniband(),
              "currency",
              price.currency(),
              "ondemand_region",
              price.source());
      price.regular().ifPresent(hourly -> cells.put("ondemand_usd", hourly));
      price.spot().ifPresent(hourly -> cells.put("spot_usd", hourly));
      all = all.withSize(size.name(), Maps.transformValues(cells, Object::toString));
    }
    return all;
  }

  /** The place would be in a text that the caller never saw. */
  private static Diagnostic withoutPlace(Diagnostic fault) {
    return new Diagnostic(fault.severity(), fault.rule(), fault.message(), null, "", fault.fix());
  }
}
