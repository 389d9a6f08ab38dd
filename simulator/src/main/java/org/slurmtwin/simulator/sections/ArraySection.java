package org.slurmtwin.simulator.sections;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.cloud.PodSet;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;

/** Reads one of a scenario's arrays, which may add to one that a description has. */
final class ArraySection {
  /** Those that the cloud itself may have, for the cloud nodes that are in no array. */
  static final List<String> VM_KEYS =
      List.of(
          "size",
          "price",
          "spot",
          "spot_price",
          "fallback",
          "max_count",
          "group_size",
          "zones",
          "racks");

  private static final String REGULAR = "regular";
  private static final String SPOT = " spot";

  final String name;
  final Tree tree;

  final Optional<PodSet> pods;

  private final Values values;
  private final Findings findings;
  private final Market market;
  private final Optional<Hostlist> nodes;
  private final Optional<VmSize> size;
  private final OptionalDouble price;
  private final OptionalDouble spotPrice;
  private final Optional<Boolean> spot;
  private final List<Limit> limits = new ArrayList<>();
  private final VmTraits traits;
  private final List<String> zones = new ArrayList<>();
  private final Optional<VmArray.Racks> racks;

  ArraySection(String name, Tree tree, Values values, Market market) {
    this.name = name;
    this.tree = tree;
    this.values = values;
    this.market = market;
    findings = values.findings();
    nodes = values.parse(tree.get("nodes"), "nodes", ArraySection::hostlist);
    size = values.parse(tree.get("size"), "size", market::size);
    price = tree.get("price").number("price", 0, 1e6, findings);
    spotPrice = tree.get("spot_price").number("spot_price", 0, 1e6, findings);
    spot = values.flag(tree.get("spot"), "spot");
    limits.addAll(market.limit(tree.get("max_count"), Limit.Scope.ARRAY, name, Limit.Unit.VMS));
    limits.addAll(
        market.limit(tree.get("group_size"), Limit.Scope.PLACEMENT_GROUP, name, Limit.Unit.VMS));
    traits = TraitKeys.read(tree, values);
    for (Tree zone : tree.get("zones").oneOrMany()) {
      values.parse(zone, "zones", Values::name).ifPresent(zones::add);
    }
    Tree given = tree.get("racks").allowOnly("racks", List.of("count", "size"), findings);
    OptionalLong count = given.get("count").whole("count", 1, CloudCluster.MAX_NODES, findings);
    OptionalLong each = given.get("size").whole("size", 1, CloudCluster.MAX_NODES, findings);
    values.require(given, "racks", "{count: 4, size: 18}", "count", "size");
    racks =
        count.isPresent() && each.isPresent()
            ? Optional.of(new VmArray.Racks((int) count.getAsLong(), (int) each.getAsLong()))
            : Optional.empty();
    pods = tree.get("pods").isPresent() ? PodKeys.read(name, tree, values) : Optional.empty();
  }

  Optional<Hostlist> nodes() {
    return nodes;
  }

  Optional<VmSize> size() {
    return size;
  }

  /** {@code base} has the nodes, and what is known of their VMs without this section. */
  VmArray over(VmArray base, VmTraits defaults, List<Limit> describedQuotas) {
    Offer usual = base.offers().get(0);
    VmSize priced = withPrices(size.orElse(usual.size()));
    List<Limit> own = new ArrayList<>(limits);
    usual.limits().stream().filter(limit -> limit.scope() != Limit.Scope.FAMILY).forEach(own::add);
    BiFunction<VmSize, Boolean, Offer> offer =
        (vm, isSpot) -> {
          List<Limit> all = new ArrayList<>(own);
          all.addAll(market.quotas(vm, isSpot));
          describedQuotas.stream()
              .filter(limit -> !isSpot && (limit.name() + " ").startsWith(vm.family() + " "))
              .limit(1)
              .forEach(all::add);
          return new Offer(market.withSpotPrice(vm), isSpot, all);
        };
    List<Offer> offers = new ArrayList<>(List.of(offer.apply(priced, spot.orElse(usual.spot()))));
    if (size.isEmpty() && !tree.get("fallback").isPresent()) {
      // These are the further instance types of a compute resource, which share its prices.
      base.offers().stream()
          .skip(1)
          .forEach(
              other ->
                  offers.add(offer.apply(withPrices(other.size()), spot.orElse(other.spot()))));
    }
    for (Tree item : tree.get("fallback").oneOrMany()) {
      values.parse(item, "fallback", text -> fallback(text, priced, offer)).ifPresent(offers::add);
    }
    offers.stream().filter(Offer::spot).forEach(one -> checkSpot(one, traits.over(defaults)));
    String region = market.region.isEmpty() ? base.region() : market.region;
    return new VmArray(name, base.nodes(), offers, region, traits, zones, racks, base.imex());
  }

  private Offer fallback(String text, VmSize usual, BiFunction<VmSize, Boolean, Offer> offer) {
    String word = Ascii.toLowerCase(text.strip());
    boolean isSpot = word.endsWith(SPOT);
    String sizeName = text.strip().substring(0, word.length() - (isSpot ? SPOT.length() : 0));
    return offer.apply(word.equals(REGULAR) ? usual : market.size(sizeName), isSpot);
  }

  private void checkSpot(Offer offer, VmTraits all) {
    if (offer.size().price().spot().isEmpty()) {
      findings.fatal(
          "missing-key",
          tree.place(),
          "the spot array " + name + " has no spot price for " + offer.size().name(),
          "give the array a spot_price for an hour, or the cloud a spot_discount such as 60% or a catalog");
    }
    if (!all.rates().containsKey(VmTraits.Hazard.EVICTION)) {
      findings.fatal(
          "missing-key",
          tree.place(),
          "the spot array " + name + " has no rate of evictions",
          "give it one under cloud, such as eviction_rate: 5%/h, or 0 for none");
    }
  }

  private VmSize withPrices(VmSize vm) {
    Price listed = vm.price();
    if (price.isEmpty() && spotPrice.isEmpty()) {
      return vm;
    }
    var given =
        new Price(
            price.isPresent() ? price : listed.regular(),
            spotPrice.isPresent() ? spotPrice : listed.spot(),
            listed.currency(),
            price.isPresent() ? "the scenario" : listed.source());
    return vm.withPrice(given);
  }

  private static Hostlist hostlist(String text) {
    Hostlist list = Hostlist.parse(text);
    checkArgument(
        !list.isEmpty() && list.size() <= CloudCluster.MAX_NODES,
        "an array has from 1 to 65,536 nodes; list them as in n[1-8]");
    return list.distinct();
  }
}
