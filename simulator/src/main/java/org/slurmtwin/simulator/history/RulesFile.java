package org.slurmtwin.simulator.history;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A file of rules as YAML's tree of nodes, which knows where each came from and builds no objects.
 */
final class RulesFile {
  private static final int LONGEST_FILE = 1 << 20;
  private static final int LONGEST_WRITTEN_OUT = 2 << 20;
  private static final int MOST_ALIASES = 10_000;

  private final String file;
  private final List<String> lines = new ArrayList<>();

  RulesFile(Path path) {
    file = path.toString();
    try (Lines text = Lines.open(path)) {
      for (int size = 0; text.next(); ) {
        lines.add(text.text());
        size += text.to() - text.from() + 1;
        if (size > LONGEST_FILE) {
          throw InputFiles.tooLarge(file, "a file of rules cannot be larger than 1 MiB");
        }
      }
    }
  }

  /** Returns null if the file is empty. */
  @Nullable Node compose() {
    try {
      var options = new LoaderOptions();
      var parser = new ParserImpl(new StreamReader(String.join("\n", lines)), options);
      return new Composer(new AliasLimits(parser), new Resolver(), options).getSingleNode();
    } catch (YAMLException e) {
      Origin origin = Origin.ofFile(file);
      String problem = e.getMessage();
      if (e instanceof MarkedYAMLException marked) {
        origin = origin(marked.getProblemMark());
        problem = marked.getProblem();
      }
      throw new InputException(
          Diagnostic.fatal(
              "bad-yaml",
              origin,
              "this is not valid YAML: " + problem,
              lines.stream().anyMatch(line -> line.indexOf('\u00a0') >= 0)
                  ? "replace the file's no-break spaces by plain ones"
                  : "indent with spaces, and put quotes around a value that holds [ or * or a comma"));
    }
  }

  Origin origin(Mark mark) {
    int line = Math.min(mark.getLine(), lines.size() - 1);
    return Origin.ofLine(file, line + 1, lines.get(line)).at(mark.getColumn() + 1, 1);
  }

  /** An alias costs two characters and may stand for the whole file, or for itself. */
  private final class AliasLimits implements Parser {
    private record Opened(@Nullable String anchor, long sizeBefore) {}

    private final Parser parser;
    private final Deque<Opened> opened = new ArrayDeque<>();
    private final Map<String, Long> sizesByAnchor = new HashMap<>();
    private long size;
    private int aliases;

    AliasLimits(Parser parser) {
      this.parser = parser;
    }

    @Override
    public boolean checkEvent(Event.ID choice) {
      return parser.checkEvent(choice);
    }

    @Override
    public Event peekEvent() {
      return parser.peekEvent();
    }

    @Override
    public Event getEvent() {
      Event event = parser.getEvent();
      if (event instanceof AliasEvent alias) {
        aliases++;
        size += sizesByAnchor.getOrDefault(alias.getAnchor(), 0L);
      } else if (event instanceof ScalarEvent scalar) {
        long length = scalar.getValue().length() + 1L;
        size += length;
        note(scalar.getAnchor(), length);
      } else if (event instanceof CollectionStartEvent start) {
        opened.push(new Opened(start.getAnchor(), size++));
        note(start.getAnchor(), LONGEST_WRITTEN_OUT); // within itself it has no end
      } else if (event instanceof CollectionEndEvent) {
        Opened ended = opened.pop();
        note(ended.anchor(), size - ended.sizeBefore());
      }
      if (aliases > MOST_ALIASES || size > LONGEST_WRITTEN_OUT) {
        throw new InputException(
            Diagnostic.fatal(
                "too-large",
                origin(event.getStartMark()),
                aliases > MOST_ALIASES
                    ? "the rules have more than 10,000 aliases"
                    : "with their aliases written out, the rules are larger than 2 MiB",
                "use fewer aliases, and none within itself"));
      }
      return event;
    }

    private void note(@Nullable String anchor, long length) {
      if (anchor != null) {
        sizesByAnchor.put(anchor, length);
      }
    }
  }
}
