package org.slurmtwin.live.scaling.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lets the fuzzer reach the autoscaler's state with no cluster and no cloud. */
public final class StateFiles {
  private StateFiles() {}

  public static void load(Path folder, byte[] state) throws IOException {
    Files.write(folder.resolve(StateFolder.FILE), state);
    var silent = new ActionLog(action -> {}, warning -> {}, true);
    var unused = new StateFolder(folder, "lab").load(silent).toJson("lab");
  }
}
