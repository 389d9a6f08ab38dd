package org.slurmtwin.emulator.host;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.ThreadFactory;

/** The emulator's threads, none of which keeps the JVM alive. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String job) {
    return work -> {
      var thread = new Thread(work, "slurmtwin-" + job);
      thread.setDaemon(true);
      return thread;
    };
  }

  @CanIgnoreReturnValue
  public static Thread start(String job, Runnable work) {
    Thread thread = named(job).newThread(work);
    thread.start();
    return thread;
  }
}
