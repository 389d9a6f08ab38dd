package org.slurmtwin.cloud.catalog;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.internal.Spelling;

/** Reads a user's CSV of sizes, as a spreadsheet may have saved it. */
final class SizeTable {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)(?:^|[,;\t|])[ \"']*+name[ \"']*+([,;\t|])|([,;\t|])[ \"']*+name[ \"']*+$");
  private static final int MOST_TITLE_LINES = 1000;
  private static final List<String> TITLES =
      SizeColumn.ALL.stream().map(SizeColumn::title).toList();

  private final VmCatalog known;
  private final Findings findings;
  private final List<Optional<SizeColumn>> header = new ArrayList<>();
  private final Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<SizeRow> rows = new ArrayList<>();
  private List<String> headerCells = List.of();
  private boolean decimalComma;

  private SizeTable(VmCatalog known, Findings findings) {
    this.known = known;
    this.findings = findings;
  }

  static List<SizeRow> read(Source source, VmCatalog known, Findings findings) {
    List<String> lines = source.text().lines().limit(MOST_TITLE_LINES).toList();
    for (int first = 0; first < lines.size(); first++) {
      Matcher found = HEADER.matcher(lines.get(first));
      if (found.find()) {
        var table = new SizeTable(known, findings);
        table.parse(source, first, found.group(found.group(1) == null ? 2 : 1).charAt(0));
        return table.rows;
      }
    }
    throw source
        .whole()
        .refusal(
            "no-header",
            "no line names the columns",
            "begin with a line such as name,vcpus,pcpus,memory_gib,gpus,ondemand_usd");
  }

  private void parse(Source source, int first, char separator) {
    decimalComma = separator == ';';
    String text = String.join("\n", source.lines().subList(first, source.lines().size()));
    Place place = source.whole();
    try (CsvParser parser =
        new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES).createParser(text)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          if (cells.isEmpty()) {
            place = source.at(first + parser.currentTokenLocation().getLineNr(), 0, 0);
          }
          cells.add(CharMatcher.whitespace().trimFrom(parser.getText()));
        }
        if (header.isEmpty()) {
          readHeader(cells, place);
        } else if (!isFiller(cells)) {
          readRow(cells, place);
        }
      }
    } catch (IOException e) {
      throw place.refusal("syntax", "the CSV breaks off at or after this line", "close the quotes");
    }
  }

  private boolean isFiller(List<String> cells) {
    return cells.stream().allMatch(String::isEmpty)
        || cells.get(0).startsWith("#")
        || cells.equals(headerCells);
  }

  /** Other columns are the user's own business, unless they look like a slip. */
  private void readHeader(List<String> cells, Place place) {
    headerCells = cells;
    for (String cell : cells) {
      String title = cell.toLowerCase(Locale.ROOT).replaceAll("[ -]", "_");
      int index = TITLES.indexOf(title);
      Optional<SizeColumn> column =
          index < 0 ? Optional.empty() : Optional.of(SizeColumn.ALL.get(index));
      if (column.isPresent() && header.contains(column)) {
        findings.fatal("bad-column", place, "the column " + title + " is there twice", "keep one");
      }
      header.add(column);
    }
    List<String> missing =
        SizeColumn.ALL.stream()
            .filter(column -> column.isNumber() && !header.contains(Optional.of(column)))
            .map(SizeColumn::title)
            .toList();
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      if (header.get(i).isEmpty()) {
        Spelling.nearest(cell, missing)
            .ifPresent(
                meant ->
                    findings.fatal(
                        "bad-column",
                        place,
                        "there is no column '" + cell + "'",
                        "did you mean " + meant + "?"));
      }
    }
    if (header.stream().flatMap(Optional::stream).distinct().count() < 2) {
      findings.fatal(
          "bad-column",
          place,
          "no column but the name is known",
          "use some of " + String.join(", ", TITLES));
    }
    findings.throwIfFatal();
  }

  private void readRow(List<String> texts, Place place) {
    Map<SizeColumn, String> cells = new EnumMap<>(SizeColumn.class);
    for (int i = 0; i < texts.size(); i++) {
      String text = texts.get(i);
      if (i >= header.size() && !text.isEmpty()) {
        findings.fatal(
            "bad-row",
            place,
            "this row has more cells than the header",
            "write numbers with a decimal point, and quote cells that hold the separator");
        return;
      }
      if (!text.isEmpty() && header.get(i).isPresent()) {
        SizeColumn column = header.get(i).orElseThrow();
        cells.put(column, decimalComma && column.isNumber() ? text.replace(',', '.') : text);
      }
    }
    var row = new SizeRow(cells);
    row.check(known, place, findings);
    if (!seen.add(row.text(SizeColumn.NAME) + " " + row.text(SizeColumn.ONDEMAND_REGION))) {
      findings.fatal(
          "bad-row",
          place,
          row.text(SizeColumn.NAME) + " is listed twice",
          "keep one row for each size and region");
    }
    rows.add(row);
  }
}
