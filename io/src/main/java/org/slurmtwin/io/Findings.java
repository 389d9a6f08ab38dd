package org.slurmtwin.io;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.internal.Spelling;

/** Collects faults, so that a user sees them all in one go, and each only once. */
public final class Findings {
  private static final int MAX_FATAL = 100;

  private final Set<Diagnostic> fatal = new LinkedHashSet<>();
  private final Set<Diagnostic> warned = new HashSet<>();
  private final Consumer<Diagnostic> warnings;

  public Findings(Consumer<Diagnostic> warnings) {
    this.warnings = warnings;
  }

  public void fatal(String rule, Place place, String message, String fix) {
    fatal.add(Diagnostic.fatal(rule, place.origin(), message, fix));
    if (fatal.size() >= MAX_FATAL) {
      throwIfFatal();
    }
  }

  public void warn(String rule, Place place, String message, String fix) {
    Diagnostic warning = Diagnostic.warning(rule, place.origin(), message, fix);
    if (warned.add(warning)) {
      warnings.accept(warning);
    }
  }

  public void throwIfFatal() {
    InputException.throwIfFatal(List.copyOf(fatal));
  }

  /** Returns the fix for an unknown word: the nearest known one, or else all of them. */
  public static String choose(String word, Collection<String> known) {
    return Spelling.nearest(word, known)
        .map(nearest -> "did you mean " + nearest + "?")
        .orElseGet(() -> "use one of " + String.join(", ", new TreeSet<>(known)));
  }
}
