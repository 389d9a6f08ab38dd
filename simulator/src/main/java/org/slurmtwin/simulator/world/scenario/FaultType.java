package org.slurmtwin.simulator.world.scenario;

import java.util.Locale;
import java.util.Optional;

/** What can happen to hosts and to the cloud. */
public enum FaultType {
  CRASH(Target.HOSTS),
  HANG(Target.HOSTS),
  RESTORE(Target.HOSTS),
  BREAK(Target.NODES),
  REPAIR(Target.NODES),
  EVICT(Target.NODES),
  FAIL_BOOTS(Target.NODES),
  ALLOW_BOOTS(Target.NODES),
  FAIL_SETUPS(Target.NODES),
  ALLOW_SETUPS(Target.NODES),
  FAIL_DELETES(Target.NODES),
  ALLOW_DELETES(Target.NODES),
  KEEP_ALIVE(Target.NODES),
  END_KEEP_ALIVE(Target.NODES),
  MARK_FAILED(Target.NODES),
  MARK_HEALTHY(Target.NODES),
  RESUME(Target.NODES),
  SUSPEND(Target.NODES),
  RETRY_FAILED(Target.NOTHING),
  LAG_LISTING(Target.NOTHING),
  UPDATE_LISTING(Target.NOTHING),
  LOSE_STATE(Target.NOTHING),
  STOCK_OUT(Target.SUPPLY),
  RESTOCK(Target.SUPPLY),
  FAIL_RACK(Target.RACKS),
  RESTORE_RACK(Target.RACKS),
  FAIL_ZONE(Target.ZONES),
  RESTORE_ZONE(Target.ZONES);

  /** What follows a verb. */
  public enum Target {
    HOSTS("host", "n[1-2]"),
    NODES("node", "n[1-2]"),
    SUPPLY("array or size", "Standard_F2s_v2"),
    RACKS("rack", "gpu-rack1"),
    ZONES("zone", "1"),
    NOTHING("", "");

    private final String noun;
    final String example;

    Target(String noun, String example) {
      this.noun = noun;
      this.example = example;
    }

    public boolean takesNodes() {
      return this == HOSTS || this == NODES;
    }

    public String noun() {
      return noun;
    }
  }

  private final Target target;

  FaultType(Target target) {
    this.target = target;
  }

  public Target target() {
    return target;
  }

  /** The verb that undoes this one. */
  public Optional<FaultType> opposite() {
    return Optional.ofNullable(
        switch (this) {
          case CRASH, HANG -> RESTORE;
          case BREAK -> REPAIR;
          case FAIL_BOOTS -> ALLOW_BOOTS;
          case FAIL_SETUPS -> ALLOW_SETUPS;
          case FAIL_DELETES -> ALLOW_DELETES;
          case KEEP_ALIVE -> END_KEEP_ALIVE;
          case MARK_FAILED -> MARK_HEALTHY;
          case LAG_LISTING -> UPDATE_LISTING;
          case RESUME -> SUSPEND;
          case STOCK_OUT -> RESTOCK;
          case FAIL_RACK -> RESTORE_RACK;
          case FAIL_ZONE -> RESTORE_ZONE;
          default -> null;
        });
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
