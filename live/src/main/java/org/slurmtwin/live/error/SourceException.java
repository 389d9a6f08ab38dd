package org.slurmtwin.live.error;

import java.io.IOException;
import org.slurmtwin.live.internal.Texts;

/** The cluster could not be asked. The message is one line, and holds no secret. */
public final class SourceException extends IOException {
  private static final long serialVersionUID = 1;

  private final boolean missing;
  private final String fix;

  public SourceException(String message) {
    this(message, false, "");
  }

  private SourceException(String message, boolean missing, String fix) {
    super(Texts.oneLine(fix.isEmpty() ? message : message + "; " + fix));
    this.fix = fix;
    this.missing = missing;
  }

  /** For a tool or service that this cluster does not have. */
  public static SourceException missing(String message) {
    return new SourceException(message, true, "");
  }

  /** For a cluster that answers, but not with all that was asked. */
  public static SourceException withFix(String message, String fix) {
    return new SourceException(message, false, fix);
  }

  /** Returns what to do, with which the message ends too; empty if that is not known. */
  public String fix() {
    return fix;
  }

  /** Whether asking again is of no use. */
  public boolean isMissing() {
    return missing;
  }
}
