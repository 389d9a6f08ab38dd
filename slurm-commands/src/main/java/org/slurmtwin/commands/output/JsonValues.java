package org.slurmtwin.commands.output;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;

/** Slurm's JSON, in which a value's shape depends on the release. */
final class JsonValues {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final long UNSET = 0xffff_fffeL;

  private static final long LAST_SECOND = 253_402_300_799L;

  private JsonValues() {}

  /** Makes something of each item of a reply's list, holding only one item at a time. */
  static <T> List<T> each(
      InputStream in, String list, Predicate<String> wanted, Function<JsonNode, Optional<T>> make)
      throws IOException {
    List<T> all = new ArrayList<>();
    boolean found = false;
    try (JsonParser parser = MAPPER.createParser(in)) {
      checkArgument(parser.nextToken() == JsonToken.START_OBJECT, "the reply is no JSON object");
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.START_ARRAY && key.equals(list)) {
          found = true;
          while (parser.nextToken() == JsonToken.START_OBJECT) {
            make.apply(item(parser, wanted)).ifPresent(all::add);
          }
        } else if (key.equals("errors")) {
          refuseErrors(MAPPER.readTree(parser));
        } else {
          parser.skipChildren();
        }
      }
    } catch (JsonProcessingException | CharConversionException e) {
      throw malformed(e);
    }
    checkArgument(found, "the reply has no list of %s", list);
    return all;
  }

  private static JsonNode item(JsonParser parser, Predicate<String> wanted) throws IOException {
    ObjectNode item = MAPPER.createObjectNode();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      if (wanted.test(key)) {
        item.set(key, MAPPER.readTree(parser));
      } else {
        parser.skipChildren();
      }
    }
    return item;
  }

  /** Reads a small reply whole. */
  static JsonNode whole(InputStream in) throws IOException {
    try {
      JsonNode reply = MAPPER.readTree(in);
      refuseErrors(reply.path("errors"));
      return reply;
    } catch (JsonProcessingException | CharConversionException e) {
      throw malformed(e);
    }
  }

  private static IllegalArgumentException malformed(IOException e) {
    return new IllegalArgumentException("the reply is cut off or is not JSON", e);
  }

  /** slurmrestd may answer 200 and put the failure here. */
  private static void refuseErrors(JsonNode errors) {
    for (JsonNode error : errors) {
      boolean onlyEmpty = text(error.path("description")).startsWith("Nothing found");
      checkArgument(onlyEmpty, "Slurm says %s", OutputValues.quoted(text(error.path("error"))));
    }
  }

  /** Returns a text, or a list's items with commas between them. */
  static String text(JsonNode value) {
    if (!value.isArray()) {
      return value.isNull() ? "" : value.asText();
    }
    var items = new StringJoiner(",");
    value.forEach(item -> items.add(item.asText()));
    return items.toString();
  }

  /** Returns -1 for a number that is unset or infinite. */
  static long number(JsonNode value) {
    JsonNode plain = value.path("set").asBoolean() ? value.path("number") : value;
    long number = plain.isNumber() ? plain.asLong() : -1;
    return number < 0 || number == UNSET || number == UNSET + 1 ? -1 : number;
  }

  /** Returns 0 for a number that is unset or infinite. */
  static long count(JsonNode value) {
    return Math.max(0, number(value));
  }

  /** Returns seconds of Unix time, and 0 for a time that is unset. */
  static long time(JsonNode value) {
    long seconds = count(value);
    checkArgument(seconds <= LAST_SECOND, "the reply has a time after the year 9999: %s", seconds);
    return seconds;
  }

  /** Returns the field under whichever name this release gives it. */
  static JsonNode either(JsonNode item, String newer, String older) {
    return item.has(newer) ? item.path(newer) : item.path(older);
  }
}
