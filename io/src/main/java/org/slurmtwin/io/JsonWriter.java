package org.slurmtwin.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes maps, collections, streams, optionals, trees and scalars as JSON; anything else as its
 * text. Data binding would cost a short command much of its time.
 */
public final class JsonWriter {
  private static final JsonFactory FACTORY = new JsonFactory();

  private JsonWriter() {}

  /** Returns a map that keeps its order, from keys and values in turn. */
  public static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(keysAndValues[i].toString(), keysAndValues[i + 1]);
    }
    return object;
  }

  /** Returns one line, without a line break. */
  public static String compact(Object value) {
    return text(value, false);
  }

  /** Returns indented lines, each with its line break. */
  public static String indented(Object value) {
    return text(value, true);
  }

  /** Writes indented lines as they are made, and leaves the writer open. */
  public static void write(Object value, Writer out) throws IOException {
    var spacing =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    var indenter = new DefaultIndenter("  ", "\n");
    try (JsonGenerator json =
        FACTORY.createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(spacing)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      value(value, json);
      json.writeRaw('\n');
    }
  }

  private static String text(Object value, boolean indented) {
    var text = new StringWriter();
    try {
      if (indented) {
        write(value, text);
      } else {
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
          value(value, json);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void value(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        json.writeFieldName(field.getKey().toString());
        value(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      array(items.iterator(), json);
    } else if (value instanceof BaseStream<?, ?> items) {
      array(items.iterator(), json);
    } else if (value instanceof double[] points) {
      chartPoints(points, json);
    } else if (value instanceof Optional<?> optional) {
      value(optional.orElse(null), json);
    } else if (value instanceof Tree tree) {
      switch (tree.kind()) {
        case RECORD -> value(tree.fields(), json);
        case LIST -> value(tree.items(), json);
        case TEXT -> json.writeString(tree.text());
        case NUMBER, FLAG -> json.writeRawValue(tree.text());
        case ABSENT -> json.writeNull();
      }
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else {
      json.writeString(value.toString());
    }
  }

  private static void array(Iterator<?> items, JsonGenerator json) throws IOException {
    json.writeStartArray();
    while (items.hasNext()) {
      value(items.next(), json);
    }
    json.writeEndArray();
  }

  /** Three decimals keep a page small, and null leaves a gap in a chart's line. */
  private static void chartPoints(double[] points, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (double point : points) {
      json.writeRawValue(
          Math.abs(point) < 1e15
              ? BigDecimal.valueOf(Math.round(point * 1000), 3).stripTrailingZeros().toPlainString()
              : Double.isFinite(point) ? Double.toString(point) : "null");
    }
    json.writeEndArray();
  }
}
