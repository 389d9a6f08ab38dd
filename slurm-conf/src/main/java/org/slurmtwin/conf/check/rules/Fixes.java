package org.slurmtwin.conf.check.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.conf.syntax.TextEdit;

/** Makes the edits of findings, round after round, since one fix can uncover or touch another. */
public final class Fixes {
  private static final int MOST_ROUNDS = 50;

  private Fixes() {}

  /** The fixed files, and what is still wrong with them. */
  public record Settled(Sources sources, List<Finding> findings) {}

  /** Makes the wanted fixes and checks the files again, until none is left. */
  public static Settled settle(
      Sources sources,
      List<Finding> findings,
      Function<Sources, List<Finding>> check,
      Predicate<Finding> wanted) {
    var now = new Settled(sources, findings);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      List<TextEdit> edits = apart(now.findings.stream().filter(wanted).toList());
      if (edits.isEmpty()) {
        break;
      }
      Sources edited = now.sources.with(TextEdit.apply(edits));
      now = new Settled(edited, check.apply(edited));
    }
    return now;
  }

  /** Returns the edits of as many findings as can be made together. */
  private static List<TextEdit> apart(List<Finding> findings) {
    List<TextEdit> chosen = new ArrayList<>();
    Map<String, BitSet> taken = new HashMap<>();
    for (Finding finding : findings) {
      if (finding.edits().stream().noneMatch(edit -> isTaken(edit.span(), taken))) {
        for (TextEdit edit : finding.edits()) {
          Span span = edit.span();
          taken
              .computeIfAbsent(span.source().name(), name -> new BitSet())
              .set(span.start(), span.end() + 1);
          chosen.add(edit);
        }
      }
    }
    return chosen;
  }

  /** An edit takes the character after it too, if only to keep two insertions apart. */
  private static boolean isTaken(Span span, Map<String, BitSet> taken) {
    BitSet characters = taken.get(span.source().name());
    return characters != null && !characters.get(span.start(), span.end() + 1).isEmpty();
  }
}
