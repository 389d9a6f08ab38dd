package org.slurmtwin.cloud.catalog;

import com.google.common.base.Ascii;
import java.io.IOException;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.cloud.VmSize;

/**
 * The VM sizes and Linux prices of each {@link Cloud}, with a user's own tables on top. Names
 * ignore case.
 */
public final class VmCatalog {
  private static final Pattern JSON = Pattern.compile("\\s*+(\\{|\\[\\s*+\\{)");

  /**
   * A size, and which of its figures were guessed from its name for want of data.
   *
   * @param gpuType as its cloud's Slurm names it; empty if unknown
   */
  public record Entry(VmSize size, String gpuType, boolean coresAssumed, boolean gpusAssumed) {}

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
   * Adds a CSV of sizes, a reply of Azure's retail prices API, or what {@code aws ec2
   * describe-instance-types} prints. What it states wins. The pages of one reply must be added one
   * after another.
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
    if (!JSON.matcher(source.text()).lookingAt()) {
      List<SizeRow> rows = SizeTable.read(source, this, findings);
      findings.throwIfFatal();
      return with(rows);
    }
    Tree json = Tree.json(source);
    List<Tree> instanceTypes = InstanceTypes.in(json);
    if (!instanceTypes.isEmpty() || json.get("InstanceTypes").isPresent()) {
      List<SizeRow> rows = InstanceTypes.read(instanceTypes, this, findings);
      findings.throwIfFatal();
      return with(rows);
    }
    RetailPrices replies = latestReplies.with(json, source, findings);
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
    SizeRow row = BuiltInTable.of(Cloud.writing(name)).row(name);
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
    return names(List.of(Cloud.values()));
  }

  /** The same for one cloud, with all of the user's own sizes. */
  public List<String> names(Cloud cloud) {
    return names(List.of(cloud));
  }

  private List<String> names(List<Cloud> clouds) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    clouds.forEach(cloud -> names.addAll(BuiltInTable.of(cloud).names()));
    for (var table : tables) {
      table.keySet().stream()
          .filter(name -> cloudOf(name).isEmpty() && find(name, "").isPresent())
          .forEach(names::add);
    }
    return List.copyOf(names);
  }

  /** Returns the cloud that sells a size; empty for one that only the user's tables have. */
  public Optional<Cloud> cloudOf(String name) {
    return Optional.of(Cloud.writing(name))
        .filter(cloud -> BuiltInTable.of(cloud).row(name) != null);
  }
}
