package org.slurmtwin.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.InputException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.NodeEvent;

/** Jackson's YAML parser, made to tell the anchors of scalars too. Reading JSON never loads it. */
final class YamlParser extends YAMLParser {
  /** The scanner's time grows with the square of a line's length. */
  private static final int LONGEST_LINE = 2 << 20;

  private YamlParser(
      IOContext context, int features, LoaderOptions options, int yamlFeatures, Reader text) {
    super(context, features, yamlFeatures, options, null, text);
  }

  static Tree read(Source source, TreeParser.Dialect dialect) {
    if (source.text().length() > InputFiles.MOST_YAML_BYTES
        || source.text().lines().anyMatch(line -> line.length() > LONGEST_LINE)) {
      throw InputFiles.tooLarge(source.name(), "YAML may have 16 MiB, and 2 MiB on a line");
    }
    var options = new LoaderOptions();
    options.setCodePointLimit(InputFiles.MOST_YAML_BYTES);
    int yamlFeatures =
        dialect == TreeParser.Dialect.ALIASED ? Feature.EMPTY_STRING_AS_NULL.getMask() : 0;
    var factory =
        new YAMLFactory(YAMLFactory.builder().streamReadConstraints(TreeParser.LIMITS)) {
          @Override
          protected YAMLParser _createParser(Reader text, IOContext context) {
            return new YamlParser(context, _parserFeatures, options, yamlFeatures, text);
          }
        };
    return TreeParser.parse(source, factory, dialect, e -> fault(source, e));
  }

  /** Returns the anchor that the current value has, or that it is an alias of. */
  @Nullable String anchor() {
    return _lastEvent instanceof NodeEvent node ? node.getAnchor() : null;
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
