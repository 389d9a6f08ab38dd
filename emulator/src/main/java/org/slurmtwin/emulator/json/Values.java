package org.slurmtwin.emulator.json;

import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.event.JobState;

/** The small values that recur in Slurm's JSON. */
final class Values {
  static final Object UNSET = object("set", false, "infinite", false, "number", 0);
  static final Object INFINITE = object("set", false, "infinite", true, "number", 0);
  static final Object ZERO = number(0);
  static final Object NO_ITEMS = List.of();

  /** The key of each standard stream, by sbatch's option for it. */
  static final ImmutableMap<String, String> STREAMS =
      ImmutableMap.of("input", "stdin", "output", "stdout", "error", "stderr");

  private Values() {}

  /** A number of a kind that could also be unset or infinite. */
  static Object number(long value) {
    return value == Settings.INFINITE
        ? INFINITE
        : object("set", true, "infinite", false, "number", value);
  }

  static Object real(double value) {
    return Double.isFinite(value)
        ? object("set", true, "infinite", false, "number", value)
        : INFINITE;
  }

  /** Unset for 0. */
  static Object positive(long value) {
    return value > 0 ? number(value) : UNSET;
  }

  static Object minutes(TimeLimit limit) {
    return limit.isUnlimited() ? INFINITE : number(limit.roundedUpToMinutes().seconds() / 60);
  }

  static Map<String, Object> exit(Exit exit) {
    boolean signalled = exit.signal() != 0;
    return object(
        "status",
        List.of(signalled ? "SIGNALED" : exit.code() == 0 ? "SUCCESS" : "ERROR"),
        "return_code",
        signalled ? UNSET : number(exit.code()),
        "signal",
        object("id", positive(exit.signal()), "name", signalled ? signalName(exit.signal()) : ""));
  }

  private static String signalName(int signal) {
    List<String> names =
        List.of(
            "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV",
            "USR2", "PIPE", "ALRM", "TERM");
    return signal <= names.size() ? names.get(signal - 1) : Integer.toString(signal);
  }

  /** A base state and its flags. Some of squeue's words are flags on another state. */
  static List<String> state(JobState state) {
    return switch (state) {
      case CONFIGURING -> List.of("RUNNING", "CONFIGURING");
      case REQUEUED, SPECIAL_EXIT -> List.of("PENDING", state.name());
      default -> List.of(state.name());
    };
  }
}
