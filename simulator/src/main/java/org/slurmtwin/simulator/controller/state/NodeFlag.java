package org.slurmtwin.simulator.controller.state;

import java.util.List;
import java.util.Locale;
import org.slurmtwin.model.NodeSpec;

/** The bits of a node's state. Whether it is idle, mixed or allocated follows from its load. */
public final class NodeFlag {
  public static final int UNKNOWN = 1;
  public static final int DOWN = 1 << 1;
  public static final int FUTURE = 1 << 2;
  public static final int CLOUD = 1 << 3;
  public static final int COMPLETING = 1 << 4;
  public static final int DRAIN = 1 << 5;
  public static final int INVALID_REG = 1 << 6;
  public static final int DYNAMIC_FUTURE = 1 << 7;
  public static final int DYNAMIC_NORM = 1 << 8;
  public static final int FAIL = 1 << 9;
  public static final int MAINTENANCE = 1 << 10;
  public static final int POWER_DOWN = 1 << 11;
  public static final int POWER_UP = 1 << 12;
  public static final int POWERED_DOWN = 1 << 13;
  public static final int REBOOT_REQUESTED = 1 << 14;
  public static final int REBOOT_ISSUED = 1 << 15;
  public static final int RESERVED = 1 << 16;
  public static final int NOT_RESPONDING = 1 << 17;
  public static final int POWERING_UP = 1 << 18;
  public static final int POWERING_DOWN = 1 << 19;

  /** Backfill does not see it. Slurm prints no flag for this, nor for those below. */
  public static final int HIDDEN = 1 << 20;

  /** It was booting when this controller took charge, and gets no new job until it registers. */
  public static final int DOUBTED = 1 << 21;

  /** Its drain flag goes with the Suspend call. */
  public static final int POWER_DOWN_ASAP = 1 << 22;

  /** Its reboot has nextstate=RESUME, so backfill goes on planning with it. */
  public static final int REBOOT_TO_RESUME = 1 << 23;

  public static final int REBOOT_TO_DOWN = 1 << 24;

  /** Its drain flag goes when it has rebooted. */
  public static final int REBOOT_UNDRAINS = 1 << 25;

  public static final int ANY_REBOOT =
      REBOOT_REQUESTED | REBOOT_ISSUED | REBOOT_TO_RESUME | REBOOT_TO_DOWN | REBOOT_UNDRAINS;

  public static final int NOT_ON = POWERED_DOWN | POWERING_UP | POWERING_DOWN;

  /** The printed flags from {@link #CLOUD} on, which are in Slurm's order. */
  private static final List<String> NAMES =
      List.of(
          "cloud",
          "completing",
          "drain",
          "invalid_reg",
          "dynamic_future",
          "dynamic_norm",
          "fail",
          "maintenance",
          "power_down",
          "power_up",
          "powered_down",
          "reboot_requested",
          "reboot_issued",
          "reserved",
          "not_responding",
          "powering_up",
          "powering_down");

  private NodeFlag() {}

  static int initial(NodeSpec.InitialState state) {
    return switch (state) {
      case UNKNOWN -> UNKNOWN;
      case IDLE -> 0;
      case DOWN -> DOWN | HIDDEN;
      case DRAIN -> UNKNOWN | DRAIN;
      case FAIL -> FAIL;
      case FUTURE -> FUTURE;
      case CLOUD -> CLOUD | POWERED_DOWN;
    };
  }

  /** The flag of that name, as SuspendExcStates spells it; 0 if there is none. */
  public static int named(String name) {
    int position = NAMES.indexOf(name.toLowerCase(Locale.ROOT));
    return position >= 0 ? CLOUD << position : name.equalsIgnoreCase("down") ? DOWN : 0;
  }

  /** Returns the state as {@code sinfo -O statecomplete} prints it. */
  public static String describe(int flags, boolean idle, boolean hasFreeCpus) {
    var text = new StringBuilder();
    if ((flags & (DOWN | FUTURE)) != 0) {
      text.append((flags & DOWN) != 0 ? "down" : "future");
    } else if (idle) {
      text.append((flags & UNKNOWN) != 0 ? "unknown" : "idle");
    } else {
      text.append(hasFreeCpus ? "mixed" : "allocated");
    }
    for (int i = 0; i < NAMES.size(); i++) {
      if ((flags & CLOUD << i) != 0) {
        text.append('+').append(NAMES.get(i));
      }
    }
    return text.toString();
  }
}
