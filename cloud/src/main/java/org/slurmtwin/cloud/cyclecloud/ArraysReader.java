package org.slurmtwin.cloud.cyclecloud;

import static org.slurmtwin.cloud.cyclecloud.Attributes.CONFIG;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Limit.Scope;
import org.slurmtwin.model.cloud.Limit.Unit;
import org.slurmtwin.model.cloud.VmSize;

/** Reads the cloud-neutral YAML, whose keys are short names for CycleCloud's attributes. */
final class ArraysReader {
  private static final List<String> KEYS =
      List.of(
          "version", "name", "region", "arrays", "sizes", "quotas", "servers", "slurm", "munge");
  private static final Map<String, String> ARRAY_KEYS =
      ImmutableMap.<String, String>builder()
          .put("size", "MachineType")
          .put("count", "MaxCount")
          .put("max_cores", "MaxCoreCount")
          .put("group_size", "Azure.MaxScalesetSize")
          .put("spot", "Interruptible")
          .put("max_price", "MaxPrice")
          .put("partition", CONFIG + "slurm.partition")
          .put("default", CONFIG + "slurm.default_partition")
          .put("prefix", CONFIG + "slurm.node_prefix")
          .put("hpc", CONFIG + "slurm.hpc")
          .put("use_pcpu", CONFIG + "slurm.use_pcpu")
          .put("dampen_memory", CONFIG + "slurm.dampen_memory")
          .put("slurm_memory", CONFIG + "autoscale.resources.slurm_memory")
          .put("gpus", CONFIG + "autoscale.resources.slurm_gpus")
          .put("gpu_devices", CONFIG + "slurm.gpu_device_config")
          .put("imex", CONFIG + "slurm.imex.enabled")
          .put("dynamic_feature", CONFIG + "slurm.dynamic_feature")
          .put("kubernetes", CONFIG + "slurm.kubernetes")
          .buildOrThrow();
  private static final List<String> SIZE_KEYS =
      List.of(
          "family",
          "vcpus",
          "pcpus",
          "memory_gib",
          "gpus",
          "infiniband",
          "ondemand_usd",
          "spot_usd");

  private final Tree file;
  private final VmCatalog catalog;
  private final Findings findings;

  ArraysReader(Source source, VmCatalog catalog, Findings findings) {
    this.file = Tree.yaml(source).allowOnly("a cluster", KEYS, findings);
    this.catalog = catalog;
    this.findings = findings;
  }

  Draft read(String givenName) {
    if (!List.of("", "1").contains(file.get("version").text())) {
      throw file.get("version")
          .place()
          .refusal(
              "bad-value",
              "only version 1 of this format is known",
              "write 'version: 1'; Slurm's release goes under 'slurm:'");
    }
    var offers = new Offers(withOwnSizes(), findings);
    Function<VmSize, List<Limit>> regional =
        size -> quota(Scope.REGION, region(), file.get("quotas").get("region"));
    Tree families =
        file.get("quotas")
            .allowOnly("quotas", List.of("region", "families"), findings)
            .get("families");
    Set<String> familiesInUse = new TreeSet<>();
    List<Draft.Array> arrays = new ArrayList<>();
    for (var entry : entries("arrays")) {
      Attributes array = attributes(entry.getKey(), entry.getValue(), ARRAY_KEYS.keySet());
      Function<VmSize, List<Limit>> quotas =
          size -> {
            familiesInUse.add(size.family());
            List<Limit> limits = new ArrayList<>(regional.apply(size));
            if (!array.flag("Interruptible", false)) {
              limits.addAll(quota(Scope.FAMILY, size.family(), families.get(size.family())));
            }
            return limits;
          };
      arrays.add(
          new Draft.Array(entry.getKey(), array, offers.of(array, quotas, OptionalLong.empty())));
    }
    families.allowOnly("the list of families in use", familiesInUse, findings);
    List<CloudCluster.Server> servers = new ArrayList<>();
    for (var entry : entries("servers")) {
      Attributes server = attributes(entry.getKey(), entry.getValue(), List.of("size", "count"));
      offers.server(server, server.count("MaxCount").orElse(1)).ifPresent(servers::add);
    }
    String name = givenName.isEmpty() ? file.get("name").text().strip() : givenName;
    return new Draft(
        name.isEmpty() ? "cluster" : name,
        arrays,
        List.of(options()),
        List.of(),
        servers,
        Map.of());
  }

  private Set<Map.Entry<String, Tree>> entries(String key) {
    return file.get(key).expect(Tree.Kind.RECORD, key, findings).fields().entrySet();
  }

  private String region() {
    return file.get("region").text();
  }

  private List<Limit> quota(Scope scope, String name, Tree cores) {
    return cores.whole("a quota of cores", 0, Attributes.MAX_COUNT, findings).stream()
        .mapToObj(max -> new Limit(scope, name, Unit.CORES, max, 0))
        .toList();
  }

  private Attributes attributes(String name, Tree fields, Collection<String> known) {
    fields.allowOnly(name, known, findings);
    var attributes = new Attributes(name, fields.place(), findings);
    ARRAY_KEYS.forEach(
        (key, attribute) -> {
          Tree value = fields.get(key);
          if (value.kind() == Tree.Kind.RECORD) {
            findings.fatal(
                "bad-value",
                value.place(),
                key + " of " + name + " has keys of its own",
                "give one value, or check the indentation");
          }
          String text =
              key.equals("hpc") && !value.isPresent()
                  ? "false"
                  : Attributes.Value.of(key, value).text();
          attributes.put(
              attribute, new Attributes.Value(key, text, false, value.place(), List.of()));
        });
    attributes.put("Region", Attributes.Value.of("region", file.get("region")));
    return attributes;
  }

  private Attributes options() {
    var options = new Attributes("the cluster", file.place(), findings);
    for (String section : List.of("slurm", "munge")) {
      options.putAll(
          CONFIG + section + ".", file.get(section).expect(Tree.Kind.RECORD, section, findings));
    }
    options.all().forEach(value -> OptionCollector.find(value.label(), value.place(), findings));
    return options;
  }

  private VmCatalog withOwnSizes() {
    VmCatalog all = catalog;
    for (var size : entries("sizes")) {
      Tree fields = size.getValue().allowOnly(size.getKey(), SIZE_KEYS, findings);
      Map<String, String> cells = new LinkedHashMap<>();
      SIZE_KEYS.forEach(key -> cells.put(key, fields.get(key).text()));
      try {
        all = all.withSize(size.getKey(), cells);
      } catch (InputException e) {
        e.diagnostics()
            .forEach(
                fault ->
                    findings.fatal(fault.rule(), fields.place(), fault.message(), fault.fix()));
      }
    }
    return all;
  }
}
