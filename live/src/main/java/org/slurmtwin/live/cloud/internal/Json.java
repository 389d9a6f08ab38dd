package org.slurmtwin.live.cloud.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import org.slurmtwin.io.Tree;

/** Writes JSON without data binding, which would cost a short command much of its time. */
public final class Json {
  private Json() {}

  /** Takes maps, lists, text, whole numbers, flags and trees. */
  public static String compact(Object value) {
    return write(value, false);
  }

  public static String indented(Object value) {
    return write(value, true) + "\n";
  }

  private static String write(Object value, boolean indented) {
    var text = new StringWriter();
    try (JsonGenerator out = new JsonFactory().createGenerator(text)) {
      write(indented ? out.useDefaultPrettyPrinter() : out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (var field : map.entrySet()) {
        out.writeFieldName(field.getKey().toString());
        write(out, field.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof Tree tree) {
      switch (tree.kind()) {
        case RECORD -> write(out, tree.fields());
        case LIST -> write(out, tree.items());
        case TEXT -> out.writeString(tree.text());
        case NUMBER, FLAG -> out.writeRawValue(tree.text());
        case ABSENT -> out.writeNull();
      }
    } else if (value instanceof Number || value instanceof Boolean) {
      out.writeRawValue(value.toString());
    } else {
      out.writeString(value.toString());
    }
  }
}
