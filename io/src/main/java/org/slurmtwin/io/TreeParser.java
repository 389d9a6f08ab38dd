package org.slurmtwin.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.io.Tree.Kind;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Builds a {@link Tree} from Jackson's tokens, which starts far sooner than data binding does. */
final class TreeParser {
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNestingDepth(64).maxNameLength(1000).build();

  private final Source source;
  private final JsonParser parser;
  private final Predicate<JsonParser> atAlias;

  private TreeParser(Source source, JsonParser parser, Predicate<JsonParser> atAlias) {
    this.source = source;
    this.parser = parser;
    this.atAlias = atAlias;
  }

  static Tree json(Source source) {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(LIMITS)
            .build();
    return parse(source, factory, parser -> false, e -> jsonFault(source, e));
  }

  static Tree yaml(Source source) {
    return Yaml.read(source);
  }

  private static Tree parse(
      Source source,
      JsonFactory factory,
      Predicate<JsonParser> atAlias,
      Function<JsonProcessingException, InputException> explain) {
    try (JsonParser parser = factory.createParser(source.text())) {
      if (parser.nextToken() == null) {
        throw source
            .whole()
            .refusal("syntax", "the file is empty", "check that it was saved whole");
      }
      var reader = new TreeParser(source, parser, atAlias);
      Tree tree = reader.value(reader.here());
      if (parser.nextToken() != null) {
        throw reader
            .here()
            .refusal(
                "syntax", "more follows the end of the document", "keep one document in the file");
      }
      return tree;
    } catch (StreamConstraintsException e) {
      throw source
          .whole()
          .refusal(
              "too-large",
              "this file nests deeper than 64 levels, or has an endless key, number or text",
              "check that it is the right file");
    } catch (JsonProcessingException e) {
      throw withNoBreakSpace(source, explain.apply(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Text from a web page has these, and the parser trips on them or a line later. */
  private static InputException withNoBreakSpace(Source source, InputException fault) {
    Origin origin = fault.diagnostics().get(0).origin();
    int last = origin == null ? 0 : Math.min(origin.line(), source.lines().size());
    for (int line = Math.max(1, last - 1); line <= last; line++) {
      int at = source.lines().get(line - 1).indexOf('\u00a0');
      if (at >= 0) {
        return source
            .at(line, at + 1, 1)
            .refusal("syntax", "this is a no-break space, which is no blank", "type a plain space");
      }
    }
    return fault;
  }

  private static InputException jsonFault(Source source, JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    Place place = at == null ? source.whole() : source.at(at.getLineNr(), at.getColumnNr(), 1);
    // Jackson quotes the faulty token, which may be a password.
    String cause = e.getOriginalMessage().replaceAll("(?s)( ?[('\\[:]).*", "");
    return place.refusal(
        "syntax",
        "this is not valid JSON: " + cause,
        "look for a missing comma, quote or bracket here, or for a file that was cut off");
  }

  private Place here() throws IOException {
    JsonLocation at = parser.currentTokenLocation();
    return source.at(at.getLineNr(), at.getColumnNr(), Math.max(1, parser.getTextLength()));
  }

  private Tree value(Place place) throws IOException {
    if (atAlias.test(parser)) {
      throw place.refusal("syntax", "YAML aliases are not supported", "write the value out");
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> record(place);
      case START_ARRAY -> list(place);
      case VALUE_NULL -> Tree.scalar(Kind.ABSENT, "", place);
      case VALUE_TRUE, VALUE_FALSE -> Tree.scalar(Kind.FLAG, parser.getText(), place);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          Tree.scalar(Kind.NUMBER, parser.getText(), place);
      default -> Tree.scalar(Kind.TEXT, parser.getText(), place);
    };
  }

  private Tree record(Place place) throws IOException {
    Map<String, Tree> fields = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      Place key = here();
      parser.nextToken();
      if (fields.put(name, value(key)) != null) {
        throw key.refusal("syntax", "'" + name + "' is given twice", "keep one of them");
      }
    }
    return new Tree(Kind.RECORD, "", fields, List.of(), place);
  }

  private Tree list(Place place) throws IOException {
    List<Tree> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(here()));
    }
    return new Tree(Kind.LIST, "", Map.of(), items, place);
  }

  /** Apart, so that reading JSON loads no YAML classes. */
  private static final class Yaml {

    /** The scanner's time grows with the square of a line's length. */
    private static final int LONGEST_LINE = 2 << 20;

    static Tree read(Source source) {
      if (source.text().length() > Source.MAX_YAML_BYTES
          || source.text().lines().anyMatch(line -> line.length() > LONGEST_LINE)) {
        throw source
            .whole()
            .refusal(
                "too-large",
                "YAML may have 16 MiB, and 2 MiB on a line",
                "check that it is the right file");
      }
      var options = new LoaderOptions();
      options.setCodePointLimit(Source.MAX_YAML_BYTES);
      return parse(
          source,
          YAMLFactory.builder().loaderOptions(options).streamReadConstraints(LIMITS).build(),
          parser -> ((YAMLParser) parser).isCurrentAlias(),
          e -> fault(source, e));
    }

    private static InputException fault(Source source, JsonProcessingException e) {
      Place place = source.whole();
      String cause = e.getOriginalMessage().lines().findFirst().orElse("");
      if (e.getCause() instanceof MarkedYAMLException marked) {
        var mark = marked.getProblemMark();
        place = source.at(mark.getLine() + 1, mark.getColumn() + 1, 1);
        cause = marked.getProblem(); // the full message quotes lines, which may hold a password
      }
      return place.refusal(
          "syntax",
          "this is not valid YAML: " + cause,
          "indent with spaces, and quote values that hold ':', '#' or brackets");
    }
  }
}
