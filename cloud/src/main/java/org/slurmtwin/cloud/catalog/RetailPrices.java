package org.slurmtwin.cloud.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.internal.Names;

/**
 * The hourly Linux prices in replies of prices.azure.com/api/retail/prices. A long reply comes in
 * pages, and one size's prices may lie on several, so all pages make one table.
 */
final class RetailPrices {
  static final RetailPrices NONE = new RetailPrices(List.of(), List.of());

  private static final Pattern SKIP = Pattern.compile("(?i)&?(?:\\$|%24)skip=(\\d{1,9})");

  /** {@code next} is the page's NextPageLink, which is empty on the last. */
  private record Page(int size, String next, Place place) {
    String query() {
      return SKIP.matcher(next).replaceAll("");
    }

    /** How many items this page and those before it hold. */
    int skip() {
      Matcher skip = SKIP.matcher(next);
      return skip.find() ? Integer.parseInt(skip.group(1)) : 0;
    }
  }

  private record Item(String since, Map<SizeColumn, String> cells) {}

  private final List<Page> pages;
  private final List<Item> items;

  private RetailPrices(List<Page> pages, List<Item> items) {
    this.pages = pages;
    this.items = items;
  }

  boolean isEmpty() {
    return pages.isEmpty();
  }

  /** Returns these prices with those of one more page or reply. */
  RetailPrices with(Tree reply, Source source, Findings findings) {
    List<Tree> all = reply.get("Items").items();
    Tree link = reply.get("NextPageLink");
    String next = link.text().startsWith("http") ? link.text() : "";
    List<Item> read =
        all.stream()
            .filter(RetailPrices::isHourlyLinuxVm)
            .map(item -> read(item, findings))
            .toList();
    if (read.isEmpty() && next.isEmpty() && pages.stream().allMatch(page -> page.next.isEmpty())) {
      findings.fatal(
          "no-prices",
          source.whole(),
          "the reply holds no hourly price of a Linux VM",
          "ask with $filter=serviceName eq 'Virtual Machines' and armRegionName eq 'REGION' and armSkuName eq 'SIZE'");
    }
    var page = new Page(all.size(), next, next.isEmpty() ? source.whole() : link.place());
    return new RetailPrices(
        Stream.concat(pages.stream(), Stream.of(page)).toList(),
        Stream.concat(items.stream(), read.stream()).toList());
  }

  /** Refuses if a page is missing, as its sizes would keep another region's prices. */
  void requireAllPages() {
    long lastPages = pages.stream().filter(page -> page.next.isEmpty()).count();
    Map<String, List<Page>> byQuery =
        pages.stream()
            .filter(page -> !page.next.isEmpty())
            .collect(groupingBy(Page::query, LinkedHashMap::new, toList()));
    for (List<Page> linked : byQuery.values()) {
      Page furthest = Collections.max(linked, Comparator.comparingInt(Page::skip));
      long held = linked.stream().mapToLong(Page::size).sum();
      if (--lastPages < 0 || held < furthest.skip()) {
        var findings = new Findings(warning -> {});
        findings.fatal(
            "missing-page",
            furthest.place,
            "these prices are one page of several, and not all pages are given",
            "fetch each NextPageLink and give every page; or ask for fewer sizes, with armSkuName eq 'SIZE'");
        findings.throwIfFatal();
      }
    }
  }

  /** Returns a row for each size and region, with its newest prices. */
  List<SizeRow> rows() {
    Map<List<String>, Map<SizeColumn, String>> rows = new LinkedHashMap<>();
    for (Item item : items.stream().sorted(Comparator.comparing(Item::since)).toList()) {
      var row = new SizeRow(item.cells);
      rows.computeIfAbsent(
              List.of(row.text(SizeColumn.NAME), row.text(SizeColumn.ONDEMAND_REGION)),
              key -> new EnumMap<>(SizeColumn.class))
          .putAll(item.cells);
    }
    return rows.values().stream().map(SizeRow::new).toList();
  }

  private static Item read(Tree item, Findings findings) {
    Map<SizeColumn, String> cells = new EnumMap<>(SizeColumn.class);
    SizeColumn column =
        item.get("meterName").text().contains("Spot")
            ? SizeColumn.SPOT_USD
            : SizeColumn.ONDEMAND_USD;
    Tree price = item.get("retailPrice");
    column.check(price.text(), price.place(), findings);
    cells.put(column, price.text().strip());
    cells.put(SizeColumn.NAME, item.get("armSkuName").text());
    cells.put(SizeColumn.ONDEMAND_REGION, item.get("armRegionName").text());
    Tree currency = item.get("currencyCode");
    if (currency.isPresent()) {
      SizeColumn.CURRENCY.check(currency.text().strip(), currency.place(), findings);
      cells.put(SizeColumn.CURRENCY, currency.text().strip());
    }
    return new Item(item.get("effectiveStartDate").text(), cells);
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
