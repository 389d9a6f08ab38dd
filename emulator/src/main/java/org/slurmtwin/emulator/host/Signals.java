package org.slurmtwin.emulator.host;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.OptionalInt;

/** Linux's signals, by number. */
public final class Signals {
  public static final int HUP = 1;
  public static final int INT = 2;
  public static final int QUIT = 3;
  public static final int KILL = 9;
  public static final int PIPE = 13;
  public static final int TERM = 15;
  public static final int CONT = 18;
  public static final int STOP = 19;

  private static final List<String> NAMES =
      Splitter.on(' ')
          .splitToList(
              "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD"
                  + " CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH");

  private Signals() {}

  /** Reads {@code 10}, {@code USR1} or {@code sigusr1}. */
  public static OptionalInt parse(String text) {
    String name = Ascii.toUpperCase(text);
    Integer given = Ints.tryParse(text);
    int number =
        given != null
            ? given
            : NAMES.indexOf(name.startsWith("SIG") ? name.substring(3) : name) + 1;
    return number > 0 ? OptionalInt.of(number) : OptionalInt.empty();
  }
}
