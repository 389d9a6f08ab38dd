package org.slurmtwin.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;

/**
 * The files that the running command has read, so that {@link AtomicFiles} replaces none of them.
 * The threads that the command starts share the list. Outside a command nothing is noted: a program
 * may well read a file and write it again later.
 */
public final class FilesRead {
  private static final InheritableThreadLocal<Set<Path>> READ = new InheritableThreadLocal<>();

  private FilesRead() {}

  /** Runs a command, and returns its exit status. */
  public static int trackedIn(IntSupplier command) {
    READ.set(ConcurrentHashMap.newKeySet());
    try {
      return command.getAsInt();
    } finally {
      READ.remove();
    }
  }

  /** Whether all are regular files, and none a pipe. */
  public static boolean canBeReadAgain() {
    Set<Path> read = READ.get();
    return read == null || read.stream().allMatch(Files::isRegularFile);
  }

  static void note(Path file) {
    Set<Path> read = READ.get();
    if (read != null) {
      read.add(file);
    }
  }

  /** Keeps the list of a daemon from growing with each temporary folder. */
  static void forget(Path folder) {
    Set<Path> read = READ.get();
    if (read != null) {
      read.removeIf(file -> file.startsWith(folder));
    }
  }

  /** Whether the file was read under any name, through links of either kind. */
  static boolean includes(Path file) throws IOException {
    Set<Path> read = READ.get();
    if (read != null && Files.exists(file)) {
      for (Path other : read) {
        if (Files.exists(other) && Files.isSameFile(other, file)) {
          return true;
        }
      }
    }
    return false;
  }
}
