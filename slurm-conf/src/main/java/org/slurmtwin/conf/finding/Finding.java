package org.slurmtwin.conf.finding;

import java.util.List;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Origin;

/** A fault, with the edits that mend it and what lenient reading does about it. */
public final class Finding {
  private final String rule;
  private final Span span;
  private final String message;
  private boolean fatal;
  private String label = "";
  private String fix = "";
  private String workaround = "";
  private List<TextEdit> edits = List.of();
  private boolean safe;
  private boolean unsimulatedLoss;
  private boolean concernsCluster = true;

  Finding(boolean fatal, String rule, Span span, String message) {
    this.fatal = fatal;
    this.rule = rule;
    this.span = span;
    this.message = message;
  }

  /** Sets the few words under the caret. */
  public Finding label(String text) {
    label = text;
    return this;
  }

  /** Says what to do, where no edit can be sure to be right. */
  public Finding fix(String advice) {
    fix = advice;
    return this;
  }

  /** Gives edits that keep what the file was meant to do, and are made without asking. */
  public Finding safeFix(String advice, TextEdit... changes) {
    unsafeFix(advice, changes);
    safe = true;
    return this;
  }

  /** Gives edits that change what the cluster does, or rest on a guess. */
  public Finding unsafeFix(String advice, TextEdit... changes) {
    edits = List.of(changes);
    safe = false;
    return fix(advice);
  }

  /** Marks a fault for which Slurm loses a node that a simulation keeps in service. */
  public Finding unsimulatedLoss() {
    unsimulatedLoss = true;
    return this;
  }

  public boolean isUnsimulatedLoss() {
    return unsimulatedLoss;
  }

  /** Lets lenient reading go on, and says how it does. */
  public Finding workaround(String step) {
    workaround = step;
    return this;
  }

  public void tolerate() {
    workaround = fatal && workaround.isEmpty() ? "passed over" : workaround;
  }

  public void downgrade() {
    fatal = false;
  }

  /** Makes this a fault that nothing reads past. */
  public void insist() {
    fatal = true;
    workaround = "";
  }

  /** Leaves this to the checker: it is about a file that says nothing of the cluster. */
  public void leaveToChecker() {
    concernsCluster = false;
  }

  /** Makes this a warning about slurmdbd, whose file slurmctld never reads. */
  public void blameDatabaseDaemon() {
    label = fatal && !rule.equals("missing-file") ? "slurmdbd stops on this" : label;
    fatal = false;
    leaveToChecker();
  }

  public boolean concernsCluster() {
    return concernsCluster;
  }

  /** Equal for findings that say the same of the same text. */
  public List<Object> identity() {
    return List.of(rule, span.source(), span.start(), span.end(), message);
  }

  public String rule() {
    return rule;
  }

  public Span span() {
    return span;
  }

  public boolean isFatal() {
    return fatal;
  }

  public boolean hasWorkaround() {
    return !workaround.isEmpty();
  }

  public List<TextEdit> edits() {
    return edits;
  }

  public boolean isSafe() {
    return safe;
  }

  public Diagnostic diagnostic() {
    var severity = fatal ? Diagnostic.Severity.FATAL : Diagnostic.Severity.WARNING;
    return new Diagnostic(severity, rule, message, origin(), label, fix);
  }

  /** Returns this as a step that lenient reading took. */
  public Diagnostic adjustment() {
    return Diagnostic.warning(rule, origin(), message + "; " + workaround, fix);
  }

  private Origin origin() {
    return span.end() == 0 ? Origin.ofFile(span.source().name()) : span.origin();
  }
}
