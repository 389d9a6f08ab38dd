package org.slurmtwin.cloud.autoscaler;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** A node as the controller reports it. */
public record SlurmNode(Set<Flag> flags, String reason) {
  /** The words of a node's state that bear on scaling. */
  public enum Flag {
    IDLE,
    ALLOCATED,
    MIXED,
    DOWN,
    FUTURE,
    CLOUD,
    COMPLETING,
    DRAIN,
    FAIL,
    INVALID_REG,
    NOT_RESPONDING,
    POWER_DOWN,
    POWERED_DOWN,
    POWERING_UP,
    POWERING_DOWN,
    REBOOT_REQUESTED,
    REBOOT_ISSUED,
    /** Slurm has no such node, or no longer has. */
    ABSENT
  }

  public static final SlurmNode ABSENT = new SlurmNode(Set.of(Flag.ABSENT), "");

  public SlurmNode {
    flags = Sets.immutableEnumSet(flags);
  }

  /** Reads a state as sinfo or scontrol prints it, such as {@code idle+cloud+powered_down}. */
  public static SlurmNode parse(String state, String reason) {
    List<String> words = Splitter.on('+').splitToList(Ascii.toUpperCase(state));
    return new SlurmNode(
        Arrays.stream(Flag.values())
            .filter(flag -> words.contains(flag.name()))
            .collect(Sets.toImmutableEnumSet()),
        reason);
  }

  public boolean is(Flag flag) {
    return flags.contains(flag);
  }

  /** Whether Slurm takes its machine for running: neither off nor on the way up or down. */
  public boolean isOn() {
    return !isOff() && !is(Flag.POWERING_UP) && !is(Flag.FUTURE);
  }

  /** Whether Slurm has given up its machine. */
  public boolean isOff() {
    return is(Flag.POWERED_DOWN) || is(Flag.POWERING_DOWN) || is(Flag.ABSENT);
  }

  /**
   * Whether a job runs on it, is cleaning up, or waits for its boot. A suspended one does not show.
   */
  public boolean hasJob() {
    return is(Flag.ALLOCATED) || is(Flag.MIXED) || is(Flag.COMPLETING);
  }

  /** Whether it gets no jobs until someone resumes it. */
  public boolean isClosed() {
    return is(Flag.DOWN) || is(Flag.DRAIN) || is(Flag.FAIL) || is(Flag.ABSENT);
  }
}
