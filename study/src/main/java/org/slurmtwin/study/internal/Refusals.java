package org.slurmtwin.study.internal;

import java.util.Collection;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.internal.Spelling;

/** Refusals of what was typed on a command line. */
public final class Refusals {
  private Refusals() {}

  /** {@code typed} is shown under the message, unless it may hold a secret. */
  public static InputException of(String rule, String typed, String message, String fix) {
    Origin origin = Source.mentionsSecret(typed) ? null : Origin.ofLine("command line", 1, typed);
    return new InputException(Diagnostic.fatal(rule, origin, message, fix));
  }

  public static InputException of(String rule, String message, String fix) {
    return new InputException(Diagnostic.fatal(rule, null, message, fix));
  }

  /** Returns advice that names the nearest known word, or else some of them. */
  public static String nearest(String word, Collection<String> known) {
    return Spelling.nearest(word, known)
        .map(near -> "did you mean " + near + "?")
        .orElseGet(
            () ->
                known.isEmpty()
                    ? "the scenario has none"
                    : "the nearest are " + String.join(", ", Spelling.nearest(word, known, 6)));
  }
}
