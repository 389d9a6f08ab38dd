package org.slurmtwin.emulator.view;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** What became of the processes of one run. A run that is not executed leaves it as it is. */
public final class RunDetails {
  /** When the controller ended the run, in Unix time; 0 until then. */
  long end;

  /** What it had when it ended, which the controller's record forgets. */
  @Nullable JobResources allocation;

  boolean hadNodes;
  boolean requeuedHeld;

  /** Whether scancel has sent it SIGSTOP, and no SIGCONT since. */
  boolean stopped;

  /** Whether the array of which it is a task went on after its end. */
  boolean endedAlone;

  OptionalLong firstPriority = OptionalLong.empty();

  private final Map<Integer, StepView> steps = new TreeMap<>();
  private @Nullable Exit exit;
  private long exitTime;
  private OptionalInt cancelledBy = OptionalInt.empty();

  RunDetails() {}

  /** The script, or srun's or salloc's command, ended at that Unix time. */
  public void exited(long time, Exit how) {
    exitTime = time;
    exit = how;
  }

  /** The priority with which the job was submitted. */
  public void setFirstPriority(long priority) {
    firstPriority = OptionalLong.of(priority);
  }

  public void setStopped(boolean now) {
    stopped = now;
  }

  public void setCancelledBy(int uid) {
    cancelledBy = OptionalInt.of(uid);
  }

  /** Adds a step of srun, or replaces the one with its id. The batch step follows by itself. */
  public void put(StepView step) {
    steps.put(step.id(), step);
  }

  Collection<StepView> steps() {
    return steps.values();
  }

  Optional<Exit> exit() {
    return Optional.ofNullable(exit);
  }

  long exitTime() {
    return exitTime;
  }

  OptionalInt cancelledBy() {
    return cancelledBy;
  }
}
