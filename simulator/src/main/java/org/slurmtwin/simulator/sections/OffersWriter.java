package org.slurmtwin.simulator.sections;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Writes a whole {@code cloud} section, with the arrays' nodes, sizes, prices and limits. Code can
 * say more than the keys can, such as a size that is in no catalogue, so the section is read back
 * to see.
 */
public final class OffersWriter {
  /** {@code isExact} if reading the keys gives VMs that cost and fit the same. */
  public record Written(Map<String, Object> keys, boolean isExact) {}

  private final Map<String, Object> quotas = new LinkedHashMap<>();
  private final Map<String, Object> families = new LinkedHashMap<>();

  private OffersWriter() {}

  public static Written write(CloudSettings cloud, Cluster cluster) {
    Map<String, Object> full = new OffersWriter().section(cloud, true);
    try {
      CloudSettings read =
          ScenarioKeys.read(Path.of("scenario"), SettingsWriter.tree(Map.of("cloud", full)))
              .fit(cluster, Workload.of(List.of()))
              .cloud();
      return new Written(full, essence(read).equals(essence(cloud)));
    } catch (InputException unreadable) {
      return new Written(new OffersWriter().section(cloud, false), false);
    }
  }

  private Map<String, Object> section(CloudSettings cloud, boolean withOffers) {
    Map<String, Object> keys = SettingsWriter.cloud(cloud);
    Map<String, Object> arrays = new LinkedHashMap<>();
    for (VmArray array : cloud.arrays()) {
      Map<String, Object> own = JsonWriter.object("nodes", array.nodes().toString());
      if (withOffers) {
        offers(array, own);
      }
      own.putAll(SettingsWriter.array(array, cloud));
      if (own.containsKey("pods")) {
        own.remove("nodes");
      }
      arrays.put(array.name(), own);
      if (!array.region().isEmpty()) {
        keys.put("region", array.region());
      }
    }
    SettingsWriter.putUnlessEmpty(keys, "arrays", arrays);
    SettingsWriter.putUnlessEmpty(quotas, "families", families);
    SettingsWriter.putUnlessEmpty(keys, "quotas", quotas);
    Map<String, Object> servers = new LinkedHashMap<>();
    cloud
        .servers()
        .forEach(
            it ->
                servers.put(
                    it.name(), JsonWriter.object("size", it.size().name(), "count", it.count())));
    SettingsWriter.putUnlessEmpty(keys, "servers", withOffers ? servers : Map.of());
    return keys;
  }

  private void offers(VmArray array, Map<String, Object> keys) {
    Offer usual = array.offers().get(0);
    VmSize size = usual.size();
    if (VmCatalog.builtIn().find(size.name(), array.region()).isPresent()) {
      keys.put("size", size.name());
    }
    size.price().regular().ifPresent(price -> keys.put("price", SettingsWriter.number(price)));
    size.price().spot().ifPresent(price -> keys.put("spot_price", SettingsWriter.number(price)));
    if (usual.spot()) {
      keys.put("spot", true);
    }
    if (array.offers().size() > 1) {
      keys.put(
          "fallback",
          array.offers().stream()
              .skip(1)
              .map(other -> other.size().equals(size) && !other.spot() ? "regular" : other.name())
              .toList());
    }
    for (Offer offer : array.offers()) {
      for (Limit limit : offer.limits()) {
        switch (limit.scope()) {
          case REGION -> quotas.put("region", limit.max());
          case FAMILY -> families.put(offer.size().family(), limit.max());
          case PLACEMENT_GROUP -> keys.put("group_size", limit.maxVms(size));
          default -> keys.put("max_count", limit.maxVms(size));
        }
      }
    }
  }

  /** What a run depends on. Pools of quota are told apart by their first use, and not by name. */
  private static List<Object> essence(CloudSettings cloud) {
    List<Object> facts = new ArrayList<>();
    Map<Limit, Integer> pools = new HashMap<>();
    for (VmArray array : cloud.arrays()) {
      facts.add(List.of(array.name(), array.nodes(), array.imex()));
      for (Offer offer : array.offers()) {
        facts.add(List.of(essence(offer.size()), offer.spot()));
        offer.limits().stream()
            .sorted(Comparator.comparing(Limit::scope))
            .forEach(
                it ->
                    facts.add(
                        List.of(
                            pools.computeIfAbsent(it, first -> pools.size()),
                            it.scope(),
                            it.unit(),
                            it.max())));
      }
    }
    cloud.servers().forEach(it -> facts.add(List.of(essence(it.size()), it.count())));
    return facts;
  }

  private static List<Object> essence(VmSize size) {
    Price price = size.price();
    return List.of(
        size.name(),
        size.vcpus(),
        size.quotaCores(),
        size.memoryMb(),
        size.gpus(),
        price.regular(),
        price.spot(),
        price.currency());
  }
}
