package org.slurmtwin.cloud.catalog;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.internal.Names;

/** Reads the hourly Linux prices in a reply of prices.azure.com/api/retail/prices. */
final class RetailPrices {
  private RetailPrices() {}

  static List<Row> read(Source source, Findings findings) {
    Tree reply = Tree.json(source);
    Map<String, Map<Column, String>> rows = new LinkedHashMap<>();
    List<Tree> oldestFirst =
        reply.get("Items").items().stream()
            .filter(RetailPrices::isHourlyLinuxVm)
            .sorted(Comparator.comparing(item -> item.get("effectiveStartDate").text()))
            .toList();
    for (Tree item : oldestFirst) {
      String name = item.get("armSkuName").text();
      String region = item.get("armRegionName").text();
      Map<Column, String> cells =
          rows.computeIfAbsent(name + " " + region, key -> new EnumMap<>(Column.class));
      Column column =
          item.get("meterName").text().contains("Spot") ? Column.SPOT_USD : Column.ONDEMAND_USD;
      Tree price = item.get("retailPrice");
      column.check(price.text(), price.place(), findings);
      cells.put(column, price.text().strip());
      cells.put(Column.NAME, name);
      cells.put(Column.ONDEMAND_REGION, region);
      Tree currency = item.get("currencyCode");
      if (currency.isPresent()) {
        Column.CURRENCY.check(currency.text().strip(), currency.place(), findings);
        cells.put(Column.CURRENCY, currency.text().strip());
      }
    }
    if (rows.isEmpty()) {
      findings.fatal(
          "no-prices",
          source.whole(),
          "the reply holds no hourly price of a Linux VM",
          "ask with $filter=serviceName eq 'Virtual Machines' and armRegionName eq 'REGION'");
    }
    return rows.values().stream().map(Row::new).toList();
  }

  private static boolean isHourlyLinuxVm(Tree item) {
    String product = item.get("productName").text();
    return item.get("type").text().equals("Consumption")
        && item.get("serviceName").text().equals("Virtual Machines")
        && Names.isSafe(item.get("armSkuName").text())
        && !product.contains("Windows")
        && !product.replace(" ", "").contains("CloudServices")
        && !item.get("meterName").text().contains("Low Priority");
  }
}
