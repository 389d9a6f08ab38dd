package org.slurmtwin.conf.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** One file as lines, which between them hold every character of it. */
public record ConfFile(SourceText source, List<Line> lines) {
  public ConfFile {
    lines = List.copyOf(lines);
  }

  /** Never fails: what is not Slurm's grammar ends up in {@link Line#rest}. */
  public static ConfFile parse(SourceText source) {
    return new ConfFile(source, new LineParser(source).lines());
  }

  /** Holds a file that is refused as a whole, as one line of which nothing is understood. */
  public static ConfFile unparsed(SourceText source) {
    return new ConfFile(source, List.of(Line.unparsed(source, 0)));
  }

  public String name() {
    return source.name();
  }

  /** Returns the edit that adds a line at the end. */
  public TextEdit append(String line) {
    return lines.isEmpty()
        ? source.span(0, 0).replaceWith(line + "\n")
        : lines.get(lines.size() - 1).lineAfter(line);
  }

  /** Returns the text, put together from the lines. */
  @Override
  public String toString() {
    return lines.stream().map(line -> line.span().text()).collect(joining());
  }
}
