package org.slurmtwin.emulator.format;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names and codes of all of Slurm's job states and state flags. */
public final class JobStates {
  /** The first of {@link #NAMES} that is a flag and no state. */
  public static final int FIRST_FLAG = 12;

  private static final Map<String, String> CODES =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "PENDING=PD RUNNING=R SUSPENDED=S COMPLETED=CD CANCELLED=CA FAILED=F TIMEOUT=TO NODE_FAIL=NF"
                  + " PREEMPTED=PR BOOT_FAIL=BF DEADLINE=DL OUT_OF_MEMORY=OOM COMPLETING=CG CONFIGURING=CF"
                  + " EXPEDITING=EX RESIZING=RS RESV_DEL_HOLD=RD REQUEUED=RQ REQUEUE_FED=RF REQUEUE_HOLD=RH"
                  + " REVOKED=RV SIGNALING=SI SPECIAL_EXIT=SE STAGE_OUT=SO STOPPED=ST");

  public static final List<String> NAMES = List.copyOf(CODES.keySet());

  private JobStates() {}

  public static String code(String name) {
    return CODES.getOrDefault(name, "?");
  }

  /** The name of the state with that name or code, in any letter case. */
  public static Optional<String> parse(String word) {
    return NAMES.stream()
        .filter(name -> name.equalsIgnoreCase(word) || code(name).equalsIgnoreCase(word))
        .findFirst();
  }
}
