package org.slurmtwin.conf.resolve;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.syntax.Span;
import org.yaml.snakeyaml.LoaderOptions;

/**
 * A YAML value that knows its place. This class alone loads Jackson.
 *
 * @param text null unless it is a scalar
 */
record Yaml(Span span, @Nullable String text, List<Yaml> items, Map<String, Yaml> fields) {
  private static final int MAX_DEPTH = 32;

  /** The scanner's time grows with the square of a line's length. */
  private static final int LONGEST_LINE = 2 << 20;

  /** Returns empty, after reporting why, if the text is no YAML. */
  static Optional<Yaml> parse(SourceText source, Findings findings) {
    if (source.text().length() > Sources.MAX_YAML_BYTES
        || source.text().lines().anyMatch(line -> line.length() > LONGEST_LINE)) {
      findings
          .fatal("too-large", source.span(0, 0), "YAML may have 16 MiB, and 2 MiB on a line")
          .fix("check that it is the right file");
      return Optional.empty();
    }
    var options = new LoaderOptions();
    options.setCodePointLimit(Sources.MAX_YAML_BYTES);
    // A line break in place of a byte order mark keeps the indentation right.
    String text = source.hasByteOrderMark() ? "\n" + source.text().substring(1) : source.text();
    var reader = new Reader(source, source.hasByteOrderMark() ? 1 : 0);
    try (YAMLParser parser =
        YAMLFactory.builder().loaderOptions(options).build().createParser(text)) {
      return Optional.of(
          parser.nextToken() == null
              ? new Yaml(source.span(0, 0), null, List.of(), Map.of())
              : reader.read(parser, 0));
    } catch (Alias e) {
      findings
          .fatal("syntax", reader.span(e.getLocation(), e.length), "Slurm refuses YAML aliases")
          .fix("write out the value of this one, and of any others");
      return Optional.empty();
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String cause =
          e.getOriginalMessage()
              .lines()
              .filter(line -> !line.startsWith(" "))
              .collect(joining(": "));
      findings
          .fatal(
              "syntax", at == null ? source.span(0, 0) : reader.span(at, 1), "not YAML: " + cause)
          .fix(
              text.indexOf('\u00a0') >= 0
                  ? "replace the file's no-break spaces by plain ones"
                  : "indent with spaces, and quote a value that holds a colon or starts with [");
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Optional<Yaml> get(String key) {
    return Optional.ofNullable(fields.get(key));
  }

  String text(String key) {
    return get(key).map(Yaml::text).orElse("");
  }

  List<Yaml> list(String key) {
    return get(key).map(Yaml::items).orElse(List.of());
  }

  /** Ends the reading, since what follows an alias cannot be judged without its value. */
  private static final class Alias extends JsonParseException {
    private static final long serialVersionUID = 1;
    private final int length;

    Alias(YAMLParser parser) throws IOException {
      super(parser, "alias", parser.currentTokenLocation());
      length = parser.getTextLength() + 1;
    }
  }

  private record Reader(SourceText source, int addedLines) {
    Yaml read(YAMLParser parser, int depth) throws IOException {
      if (depth > MAX_DEPTH) {
        throw new JsonParseException(parser, "nested deeper than 32 levels");
      }
      JsonToken token = parser.currentToken();
      JsonLocation start = parser.currentTokenLocation();
      if (parser.isCurrentAlias()) {
        throw new Alias(parser);
      }
      if (token.isScalarValue()) {
        String text = token == JsonToken.VALUE_NULL ? "" : parser.getText();
        JsonLocation end = parser.currentLocation();
        int length =
            end.getLineNr() == start.getLineNr() ? end.getColumnNr() - start.getColumnNr() : 1;
        return new Yaml(span(start, length), text, List.of(), Map.of());
      }
      List<Yaml> items = new ArrayList<>();
      Map<String, Yaml> fields = new LinkedHashMap<>();
      for (JsonToken next; (next = parser.nextToken()) != null && !next.isStructEnd(); ) {
        if (next == JsonToken.FIELD_NAME) {
          String key = parser.currentName();
          parser.nextToken();
          fields.put(key, read(parser, depth + 1));
        } else {
          items.add(read(parser, depth + 1));
        }
      }
      return new Yaml(span(start, 1), null, items, fields);
    }

    Span span(JsonLocation at, int length) {
      return source.span(at.getLineNr() - addedLines, at.getColumnNr(), length);
    }
  }
}
