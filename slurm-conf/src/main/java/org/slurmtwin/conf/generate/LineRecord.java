package org.slurmtwin.conf.generate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.conf.syntax.Line;

/**
 * The comment that ends a written file, with a checksum of each generated line. It is in the file
 * so that it follows every copy, and goes when another tool writes the file afresh.
 */
record LineRecord(Set<String> checksums) {
  private static final String TITLE = "# Checksums of the lines that slurmtwin wrote:";
  private static final String PREFIX = "#: ";
  private static final int PER_LINE = 10;

  /** Returns the record among a file's lines, which is empty if there is none. */
  static LineRecord in(List<Line> lines) {
    Set<String> checksums = new HashSet<>();
    for (Line line : lines) {
      if (isPart(line)) {
        Splitter.on(' ').split(text(line)).forEach(checksums::add);
      }
    }
    return new LineRecord(checksums);
  }

  static boolean isPart(Line line) {
    String text = text(line);
    return text.equals(TITLE) || (text.startsWith(PREFIX) && text.matches("#:( [0-9a-f]{8})++"));
  }

  static String write(List<Line> generated) {
    List<String> checksums =
        generated.stream().filter(line -> !text(line).isEmpty()).map(LineRecord::checksum).toList();
    var record = new StringBuilder("\n" + TITLE + "\n");
    for (List<String> some : Lists.partition(checksums, PER_LINE)) {
      record.append(PREFIX).append(String.join(" ", some)).append('\n');
    }
    return record.toString();
  }

  /** Leaves out what an editor may change unasked: the blanks and line break at the ends. */
  static String text(Line line) {
    return line.span().text().strip();
  }

  private static String checksum(Line line) {
    return Hashing.crc32().hashString(text(line), ISO_8859_1).toString();
  }

  boolean isEmpty() {
    return checksums.isEmpty();
  }

  boolean lists(Line line) {
    return checksums.contains(checksum(line));
  }
}
