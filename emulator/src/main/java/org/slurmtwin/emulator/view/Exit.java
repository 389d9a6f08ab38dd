package org.slurmtwin.emulator.view;

import com.google.common.base.Splitter;
import java.util.List;

/** How a process ended: with a status, or by a signal. One of the two is 0. */
public record Exit(int code, int signal) {
  public static final Exit SUCCESS = new Exit(0, 0);

  /** What strsignal(3) gives for the signal. */
  public String signalText() {
    List<String> texts =
        Splitter.on(',')
            .splitToList(
                "Hangup,Interrupt,Quit,Illegal instruction,Trace/breakpoint trap,Aborted,Bus error,"
                    + "Floating point exception,Killed,User defined signal 1,Segmentation fault,"
                    + "User defined signal 2,Broken pipe,Alarm clock,Terminated");
    if (signal >= 1 && signal <= texts.size()) {
      return texts.get(signal - 1);
    }
    return signal >= 34 ? "Real-time signal " + (signal - 34) : "Unknown signal " + signal;
  }

  /** As wait(2) packs it. */
  public int waitStatus() {
    return code << 8 | signal;
  }

  /** As Slurm prints it, such as {@code 0:15}. */
  @Override
  public String toString() {
    return code + ":" + signal;
  }
}
