package org.slurmtwin.simulator.sections;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.internal.Spelling;

/** The sizes, prices and quotas that a scenario's arrays draw on. */
final class Market {
  private static final String POOL = "scenario ";

  final String region;

  private final Values values;
  private final Findings findings;
  private final Optional<Path> catalogFile;
  private final Optional<Double> spotDiscount;
  private final Tree families;
  private final List<Limit> regional;
  private final Map<String, List<Limit>> byFamily = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> usedFamilies = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private @Nullable VmCatalog catalog;

  Market(Tree cloud, Values values) {
    this.values = values;
    findings = values.findings();
    region = values.parse(cloud.get("region"), "region", String::strip).orElse("");
    catalogFile = values.path(cloud.get("catalog"), "catalog");
    spotDiscount = values.parse(cloud.get("spot_discount"), "spot_discount", Values::fraction);
    Tree quotas = cloud.get("quotas").allowOnly("quotas", List.of("region", "families"), findings);
    regional = limit(quotas.get("region"), Limit.Scope.REGION, "region", Limit.Unit.CORES);
    families = quotas.get("families").expect(Tree.Kind.RECORD, "families", findings);
    families
        .fields()
        .forEach(
            (name, cores) ->
                byFamily.put(name, limit(cores, Limit.Scope.FAMILY, name, Limit.Unit.CORES)));
  }

  VmCatalog catalog() {
    if (catalog == null) {
      catalog = VmCatalog.builtIn();
      if (catalogFile.isPresent()) {
        try {
          catalog = catalog.with(catalogFile.get());
        } catch (IOException e) {
          throw TextFiles.unreadable(catalogFile.get().toString(), e);
        }
      }
    }
    return catalog;
  }

  /** Throws {@link IllegalArgumentException} with the nearest name. */
  VmSize size(String name) {
    return catalog()
        .find(name.strip(), region)
        .map(VmCatalog.Entry::size)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the catalogue has no size '"
                        + name
                        + "'; the nearest is "
                        + Spelling.nearest(name, catalog().names(), 1).get(0)
                        + ", and catalog: adds your own"));
  }

  /** Gives a size that has no spot price the regular one less {@code spot_discount}. */
  VmSize withSpotPrice(VmSize size) {
    Price listed = size.price();
    if (spotDiscount.isEmpty() || listed.spot().isPresent() || listed.regular().isEmpty()) {
      return size;
    }
    double spot = listed.regular().getAsDouble() * (1 - spotDiscount.get());
    return size.withPrice(
        new Price(listed.regular(), OptionalDouble.of(spot), listed.currency(), listed.source()));
  }

  /** Empty if the value is absent. */
  List<Limit> limit(Tree value, Limit.Scope scope, String name, Limit.Unit unit) {
    return value.whole("a limit", 0, Integer.MAX_VALUE, findings).stream()
        .mapToObj(max -> new Limit(scope, POOL + name, unit, max, 0))
        .toList();
  }

  /** Spot VMs count against the region only. */
  List<Limit> quotas(VmSize size, boolean spot) {
    usedFamilies.add(size.family());
    List<Limit> family = spot ? List.of() : byFamily.getOrDefault(size.family(), List.of());
    return Stream.concat(regional.stream(), family.stream()).toList();
  }

  /** Call it once every array has had its quotas. */
  void checkFamilies() {
    families
        .fields()
        .forEach(
            (name, cores) -> {
              if (!usedFamilies.contains(name)) {
                values.refuse(cores, "no array has a size of the family", name, usedFamilies);
              }
            });
  }
}
