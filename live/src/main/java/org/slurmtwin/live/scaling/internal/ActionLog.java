package org.slurmtwin.live.scaling.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Texts;

/**
 * Says what is done, or would be. A warning or a plan that lasts from pass to pass is said once.
 */
public final class ActionLog {
  private final Consumer<String> actions;
  private final Consumer<String> warnings;
  private final boolean dry;
  private Set<String> lastPass = new HashSet<>();
  private Set<String> thisPass = new HashSet<>();
  private boolean failed;

  public ActionLog(Consumer<String> actions, Consumer<String> warnings, boolean dry) {
    this.actions = actions;
    this.warnings = warnings;
    this.dry = dry;
  }

  public boolean isDry() {
    return dry;
  }

  /** Announces a change, and returns whether to make it. */
  public boolean does(String what) {
    if (isNew(what) || !dry) {
      actions.accept(dry ? "would " + what : what);
    }
    return !dry;
  }

  public void warn(String message) {
    if (isNew(message)) {
      warnings.accept(message);
    }
  }

  /** Warns of something that was to be done and was not. */
  public void fail(String message) {
    failed = true;
    warn(message);
  }

  public boolean hasFailed() {
    return failed;
  }

  /** Runs scontrol, and returns false if it refused. */
  public boolean scontrol(Slurm slurm, List<String> arguments) {
    String line = "scontrol " + Texts.oneLine(String.join(" ", arguments));
    try {
      if (does("run " + line)) {
        slurm.scontrol(arguments);
      }
      return true;
    } catch (SourceException e) {
      fail(line + " failed: " + e.getMessage());
      return false;
    }
  }

  /** Returns whether the pass had anything to say that the one before had not. */
  boolean endPass() {
    boolean news = !lastPass.containsAll(thisPass);
    lastPass = thisPass;
    thisPass = new HashSet<>();
    return news;
  }

  private boolean isNew(String line) {
    return thisPass.add(line) && !lastPass.contains(line);
  }
}
