package org.slurmtwin.cloud.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One cloud's built-in sizes. A run needs a few of its lines, so each is split only on demand. */
final class BuiltInTable {
  private static final Map<Cloud, BuiltInTable> LOADED = new ConcurrentHashMap<>();

  private final List<SizeColumn> columns = new ArrayList<>();
  private final Map<String, String> linesByLowerName = new HashMap<>();

  private BuiltInTable(Cloud cloud) {
    try (InputStream in = requireNonNull(BuiltInTable.class.getResourceAsStream(cloud.table))) {
      Iterator<String> lines = new String(in.readAllBytes(), UTF_8).lines().iterator();
      for (String title : lines.next().split(",", -1)) {
        columns.add(SizeColumn.valueOf(Ascii.toUpperCase(title)));
      }
      lines.forEachRemaining(line -> linesByLowerName.put(Ascii.toLowerCase(nameIn(line)), line));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static BuiltInTable of(Cloud cloud) {
    return LOADED.computeIfAbsent(cloud, BuiltInTable::new);
  }

  List<String> names() {
    return linesByLowerName.values().stream().map(BuiltInTable::nameIn).toList();
  }

  @Nullable SizeRow row(String name) {
    String line = linesByLowerName.get(Ascii.toLowerCase(name));
    if (line == null) {
      return null;
    }
    Map<SizeColumn, String> cells = new EnumMap<>(SizeColumn.class);
    String[] texts = line.split(",", -1);
    for (int i = 0; i < texts.length; i++) {
      if (!texts[i].isEmpty()) {
        cells.put(columns.get(i), texts[i]);
      }
    }
    return new SizeRow(cells);
  }

  private static String nameIn(String line) {
    return line.substring(0, line.indexOf(','));
  }
}
