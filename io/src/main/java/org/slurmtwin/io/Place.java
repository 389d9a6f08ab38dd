package org.slurmtwin.io;

import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** A place in a source. Its line is looked up only if there is something to report. */
public record Place(Source source, int line, int column, int length, boolean quotable) {
  /** Returns the same place, whose text is never shown. */
  public Place hidden() {
    return new Place(source, line, column, length, false);
  }

  public Origin origin() {
    String text = quotable ? source.quote(line) : "";
    int start = text.isEmpty() ? column : Math.min(column, text.length() + 1);
    return new Origin(source.name(), line, start, length, text);
  }

  public InputException refusal(String rule, String message, String fix) {
    return new InputException(Diagnostic.fatal(rule, origin(), message, fix));
  }
}
