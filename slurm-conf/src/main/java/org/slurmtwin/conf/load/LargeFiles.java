package org.slurmtwin.conf.load;

import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;

/** Refuses a large file before it is parsed, as its lines take many times its size in memory. */
final class LargeFiles {
  private static final int SAMPLED_CHARACTERS = 1 << 16;
  private static final int MOST_FOREIGN = 100;
  private static final String NODE = "NodeName=";
  private static final String DEFAULTS = "NodeName=DEFAULT";

  private LargeFiles() {}

  /** Reports the cause, if there is one. */
  static boolean refuse(SourceText source, Findings findings) {
    return source.text().length() > SAMPLED_CHARACTERS
        && (beginsAsOtherText(source, findings) || hasTooManyNodes(source, findings));
  }

  /** A log may be made of pairs too, but most of its keys are not Slurm's. */
  private static boolean beginsAsOtherText(SourceText source, Findings findings) {
    String sample =
        source.text().substring(0, source.text().lastIndexOf('\n', SAMPLED_CHARACTERS) + 1);
    if (sample.indexOf('\0') >= 0) {
      return false; // FileKinds has a better name for it
    }
    int known = 0;
    int foreign = 0;
    int firstForeign = 0;
    for (Line line : ConfFile.parse(SourceText.of(source.name(), sample)).lines()) {
      firstForeign = foreign == 0 ? line.span().start() : firstForeign;
      int keys =
          line.isInclude() ? 1 : (int) line.pairs().stream().filter(LargeFiles::isKnown).count();
      known += keys;
      foreign += line.pairs().size() - keys + (line.rest() == null ? 0 : 1);
    }
    if (foreign <= MOST_FOREIGN || foreign <= known) {
      return false;
    }
    findings
        .fatal(
            "not-a-config",
            source.span(firstForeign, firstForeign + 1),
            source.name() + " is not made of Key=Value lines that Slurm knows")
        .fix("check that it is the right file");
    return true;
  }

  private static boolean isKnown(Pair pair) {
    return Stream.of(Section.values()).anyMatch(section -> section.find(pair.key()).isPresent());
  }

  private static boolean hasTooManyNodes(SourceText source, Findings findings) {
    if (source.lineCount() <= Findings.MAX_NODES) {
      return false;
    }
    String text = source.text();
    int nodes = 0;
    for (int line = 1; line <= source.lineCount(); line++) {
      int start = source.span(line, 1, 0).start();
      if (begins(text, start, NODE)
          && !begins(text, start, DEFAULTS)
          && ++nodes > Findings.MAX_NODES) {
        findings.tooManyNodes(source.span(start, start + NODE.length()));
        return true;
      }
    }
    return false;
  }

  private static boolean begins(String text, int start, String word) {
    return text.regionMatches(true, start, word, 0, word.length());
  }
}
