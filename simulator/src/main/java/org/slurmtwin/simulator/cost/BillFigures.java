package org.slurmtwin.simulator.cost;

import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.result.Cost.Part;
import org.slurmtwin.simulator.tally.Figures;

/** The bill in a run's summary, with what it assumes and leaves out. */
final class BillFigures {
  private BillFigures() {}

  static void report(CloudSettings cloud, Tariffs tariffs, long[] totals, Figures figures) {
    List<Tariff> used = tariffs.all().stream().filter(tariff -> tariff.seconds > 0).toList();
    List<String> leftOut = new ArrayList<>(List.of("disks", "network"));
    if (cloud.servers().isEmpty()) {
      leftOut.add("controller and login VMs");
    }
    used.stream()
        .filter(tariff -> !tariff.priced)
        .map(tariff -> unpriced(tariff, tariffs.currency))
        .forEach(leftOut::add);
    Set<String> servers = cloud.servers().stream().map(CloudCluster.Server::name).collect(toSet());
    List<Tariff> ofNodes = used.stream().filter(tariff -> !servers.contains(tariff.array)).toList();
    long unpriced =
        ofNodes.stream().filter(tariff -> !tariff.priced).mapToLong(tariff -> tariff.seconds).sum();
    double roughly =
        used.stream().mapToDouble(tariff -> tariff.rate / 1e6 * tariff.seconds / Money.HOUR).sum();
    if (roughly > Money.LARGEST) {
      figures.line(
          "Cost",
          "unknown: it is over the limit of 2.5 billion " + tariffs.currency + ", so ignore cost/");
    } else if (nonePriced(ofNodes.isEmpty() ? used : ofNodes)) {
      figures.line("Cost", "unknown: no node that ran has a price");
    } else {
      parts(totals, tariffs.currency, figures);
    }
    List<String> sources =
        used.stream()
            .filter(tariff -> tariff.priced)
            .map(tariff -> tariff.offer.size().price().source())
            .filter(source -> !source.isEmpty())
            .distinct()
            .toList();
    List<String> boots =
        cloud.arrays().stream()
            .map(array -> array.traits().over(cloud.traits()).times())
            .map(
                times ->
                    times.getOrDefault(VmTraits.Step.BOOT, CloudSettings.USUAL_BOOT).toString())
            .distinct()
            .toList();
    figures.put("cost_left_out", leftOut);
    if (unpriced > 0) {
      figures.put("unpriced_node_hours", (double) unpriced / Money.HOUR);
    }
    figures.put("price_sources", sources);
    figures.put("boot_times", boots);
    figures.line(
        "",
        "boot time "
            + (boots.isEmpty() ? "not billed" : String.join(" or ", boots))
            + (sources.isEmpty() ? "" : "; prices of " + String.join(" and ", sources)));
    figures.line("", "leaves out " + String.join(", ", leftOut));
  }

  private static boolean nonePriced(List<Tariff> used) {
    return !used.isEmpty() && used.stream().noneMatch(tariff -> tariff.priced);
  }

  private static void parts(long[] totals, String currency, Figures figures) {
    long bill = Arrays.stream(totals).map(Money::millionths).sum();
    figures.put("currency", currency);
    figures.put("cost", Money.decimal(bill));
    var words = new StringJoiner(", ", ": ", "").setEmptyValue("");
    var cents = new Money();
    for (Part part : Parts.ALL) {
      long millionths = Money.millionths(totals[Parts.index(part)]);
      figures.put(part.figure(), Money.decimal(millionths));
      if (millionths > 0) {
        words.add(Parts.key(part).replace('_', ' ') + " " + inCents(millionths, cents));
      }
    }
    figures.line("Cost", inCents(bill, new Money()) + " " + currency + words);
  }

  /** Rounded with a carry too, so that the printed parts add up to the printed bill. */
  private static BigDecimal inCents(long millionths, Money column) {
    return BigDecimal.valueOf(column.round(millionths, 10_000), 2);
  }

  private static String unpriced(Tariff tariff, String currency) {
    return Figures.rounded((double) tariff.seconds / Money.HOUR, 1)
        + " VM-hours of "
        + (tariff.array.isEmpty()
            ? "nodes in no array"
            : tariff.array + " (" + tariff.offer.name() + ")")
        + " that have no price in "
        + currency;
  }
}
