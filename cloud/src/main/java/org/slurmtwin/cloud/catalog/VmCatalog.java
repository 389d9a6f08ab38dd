package org.slurmtwin.cloud.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.cloud.VmSize;

/** Azure's VM sizes and Linux prices, with a user's own tables on top. Names ignore case. */
public final class VmCatalog {
  private static final Supplier<SortedMap<String, String>> BUILT_IN_LINES =
      Suppliers.memoize(VmCatalog::loadBuiltIn);

  /** A size, and which of its figures were guessed from its name for want of data. */
  public record Entry(VmSize size, boolean coresAssumed, boolean gpusAssumed) {}

  /**
   * Users' tables, the last the strongest. A size has several rows if priced in several regions.
   */
  private final List<SortedMap<String, List<SizeRow>>> tables;

  /** The replies that were given last, one after another; they make the last table. */
  private final RetailPrices latestReplies;

  private VmCatalog(List<SortedMap<String, List<SizeRow>>> tables, RetailPrices latestReplies) {
    this.tables = tables;
    this.latestReplies = latestReplies;
  }

  public static VmCatalog builtIn() {
    return new VmCatalog(List.of(), RetailPrices.NONE);
  }

  /**
   * Adds a CSV of sizes, or a reply of Azure's retail prices API. What it states wins. The pages of
   * one reply must be added one after another.
   */
  public VmCatalog with(Path file) throws IOException {
    return with(Source.read(file));
  }

  /** The same for text in memory; {@code name} appears in messages. */
  public VmCatalog with(String name, String text) {
    return with(Source.of(name, text));
  }

  private VmCatalog with(Source source) {
    var findings = new Findings(warning -> {});
    if (!source.text().stripLeading().startsWith("{")) {
      List<SizeRow> rows = SizeTable.read(source, this, findings);
      findings.throwIfFatal();
      return with(rows);
    }
    RetailPrices replies = latestReplies.with(source, findings);
    findings.throwIfFatal();
    int kept = tables.size() - (latestReplies.isEmpty() ? 0 : 1);
    return new VmCatalog(plus(tables.subList(0, kept), replies.rows()), replies);
  }

  /** Adds or changes one size, given as a row of a CSV: values by column name, blank if unknown. */
  @Internal
  public VmCatalog withSize(String name, Map<String, String> values) {
    Map<SizeColumn, String> cells = new EnumMap<>(Map.of(SizeColumn.NAME, name));
    values.forEach(
        (title, text) -> cells.put(SizeColumn.valueOf(Ascii.toUpperCase(title)), text.strip()));
    cells.values().removeIf(String::isEmpty);
    var row = new SizeRow(cells);
    var findings = new Findings(warning -> {});
    row.check(this, Source.of(name, "").whole(), findings);
    findings.throwIfFatal();
    return with(List.of(row));
  }

  private VmCatalog with(List<SizeRow> rows) {
    latestReplies.requireAllPages();
    return new VmCatalog(plus(tables, rows), RetailPrices.NONE);
  }

  private static List<SortedMap<String, List<SizeRow>>> plus(
      List<SortedMap<String, List<SizeRow>>> tables, List<SizeRow> rows) {
    SortedMap<String, List<SizeRow>> table = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    rows.forEach(
        row ->
            table.computeIfAbsent(row.text(SizeColumn.NAME), name -> new ArrayList<>()).add(row));
    return Stream.concat(tables.stream(), Stream.of(table)).toList();
  }

  /**
   * Returns a size with the prices of a region, or of the first region listed if it has none.
   *
   * @throws InputException if a page of a reply is missing
   */
  public Optional<Entry> find(String name, String region) {
    latestReplies.requireAllPages();
    return row(name, region).map(row -> row.toEntry(base -> row(base, region)));
  }

  private Optional<SizeRow> row(String name, String region) {
    String line = BUILT_IN_LINES.get().get(name);
    SizeRow row = line == null ? null : parse(line);
    for (var table : tables) {
      List<SizeRow> rows = table.get(name);
      if (rows != null) {
        SizeRow own =
            rows.stream()
                .filter(other -> other.text(SizeColumn.ONDEMAND_REGION).equalsIgnoreCase(region))
                .findFirst()
                .orElse(rows.get(0));
        row = row == null ? own : row.overriddenBy(own);
      }
    }
    return Optional.ofNullable(row).filter(found -> found.has(SizeColumn.VCPUS));
  }

  /** Returns the name of every size, in alphabetical order. */
  public List<String> names() {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(BUILT_IN_LINES.get().keySet());
    for (var table : tables) {
      table.keySet().stream().filter(name -> find(name, "").isPresent()).forEach(names::add);
    }
    return List.copyOf(names);
  }

  /** A run needs a few of some 1,400 lines, so they are split only when asked for. */
  private static SortedMap<String, String> loadBuiltIn() {
    SortedMap<String, String> lines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    try (InputStream in =
        requireNonNull(VmCatalog.class.getResourceAsStream("azure-vm-sizes.csv"))) {
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .skip(1)
          .forEach(line -> lines.put(line.substring(0, line.indexOf(',')), line));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }

  private static SizeRow parse(String line) {
    Map<SizeColumn, String> cells = new EnumMap<>(SizeColumn.class);
    String[] texts = line.split(",", -1);
    for (int i = 0; i < texts.length; i++) {
      if (!texts[i].isEmpty()) {
        cells.put(SizeColumn.ALL.get(i), texts[i]);
      }
    }
    return new SizeRow(cells);
  }
}
