package org.slurmtwin.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.Tree.Kind;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** Builds a {@link Tree} from Jackson's tokens, which starts far sooner than data binding does. */
final class TreeParser {
  /** What a kind of file allows. In the last two, a field's place is its value's, not its key's. */
  enum Dialect {
    JSON,
    YAML,
    /** May have aliases and merge keys. A key with no value counts as absent. */
    ALIASED,
    /** May have aliases, and may be empty. */
    RULES,
    /** As Slurm reads it: a repeated key and further documents pass. */
    SLURM
  }

  private static final int MOST_ALIASES = 10_000;
  private static final long LONGEST_WRITTEN_OUT = 2 << 20;

  private record Anchored(Tree value, long size) {}

  static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNestingDepth(64).maxNameLength(1000).build();

  private final Source source;
  private final JsonParser parser;
  private final Dialect dialect;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long writtenOut;
  private int aliases;

  private TreeParser(Source source, JsonParser parser, Dialect dialect) {
    this.source = source;
    this.parser = parser;
    this.dialect = dialect;
  }

  static Tree json(Source source) {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(LIMITS)
            .build();
    return parse(source, factory, Dialect.JSON, e -> jsonFault(source, e));
  }

  static Tree parse(
      Source source,
      JsonFactory factory,
      Dialect dialect,
      Function<JsonProcessingException, InputException> explain) {
    try (JsonParser parser = factory.createParser(source.text())) {
      if (parser.nextToken() == null) {
        if (dialect == Dialect.RULES || dialect == Dialect.SLURM) {
          return Tree.scalar(Kind.ABSENT, "", source.whole());
        }
        throw source
            .whole()
            .refusal("syntax", "the file is empty", "check that it was saved whole");
      }
      var reader = new TreeParser(source, parser, dialect);
      Tree tree = reader.value(reader.here());
      if (dialect != Dialect.SLURM && parser.nextToken() != null) {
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
    int length = parser.getTextLength();
    if (dialect == Dialect.SLURM && parser.currentToken().isScalarValue()) {
      JsonLocation end = parser.currentLocation(); // with its quotes
      length = end.getLineNr() == at.getLineNr() ? end.getColumnNr() - at.getColumnNr() : 1;
    }
    return source.at(at.getLineNr(), at.getColumnNr(), Math.max(1, length));
  }

  private Tree value(Place place) throws IOException {
    if (dialect == Dialect.JSON) {
      return written(place);
    }
    var yaml = (YamlParser) parser;
    String anchor = yaml.anchor();
    if (yaml.isCurrentAlias()) {
      return alias(anchors.get(anchor), place);
    }
    long before = writtenOut;
    writtenOut += parser.getTextLength() + 1;
    if (anchor == null) {
      return written(place);
    }
    // An alias within the value that it stands for has no end.
    anchors.put(anchor, new Anchored(Tree.scalar(Kind.ABSENT, "", place), LONGEST_WRITTEN_OUT));
    Tree tree = written(place);
    anchors.put(anchor, new Anchored(tree, writtenOut - before));
    return tree;
  }

  /** An alias costs two characters and may stand for the whole file, so their total is limited. */
  private Tree alias(@Nullable Anchored target, Place place) {
    if ((dialect != Dialect.RULES && dialect != Dialect.ALIASED) || target == null) {
      String cause =
          switch (dialect) {
            case SLURM -> "Slurm refuses YAML aliases";
            case RULES, ALIASED -> "this alias has no anchor above it";
            default -> "YAML aliases are not supported";
          };
      throw place.refusal("syntax", cause, "write the value out");
    }
    writtenOut += target.size();
    if (++aliases > MOST_ALIASES || writtenOut > LONGEST_WRITTEN_OUT) {
      throw place.refusal(
          "too-large",
          aliases > MOST_ALIASES
              ? "the file has more than 10,000 aliases"
              : "with its aliases written out, the file is larger than 2 MiB",
          "use fewer aliases, and none within itself");
    }
    return target.value();
  }

  private Tree written(Place place) throws IOException {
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
      writtenOut += name.length();
      Tree value = value(dialect == Dialect.RULES || dialect == Dialect.SLURM ? here() : key);
      if (fields.put(name, value) != null && dialect != Dialect.SLURM) {
        throw key.refusal("syntax", "'" + name + "' is given twice", "keep one of them");
      }
    }
    Tree merged = dialect == Dialect.ALIASED ? fields.remove("<<") : null;
    if (merged != null) { // its own keys win, and then those of the earlier merged record
      merged.oneOrMany().forEach(other -> other.fields().forEach(fields::putIfAbsent));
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
}
