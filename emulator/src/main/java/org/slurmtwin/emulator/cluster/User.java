package org.slurmtwin.emulator.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The one user who calls the emulator, and as whom its jobs run. */
public record User(String name, long uid, String group, long gid) {
  /** The owner of this process. */
  public static User current() {
    try {
      Path self = Files.createTempFile("slurmtwin", null);
      try {
        Map<String, Object> owner = Files.readAttributes(self, "unix:owner,uid,group,gid");
        return new User(
            String.valueOf(owner.get("owner")),
            Integer.toUnsignedLong((Integer) requireNonNull(owner.get("uid"))),
            String.valueOf(owner.get("group")),
            Integer.toUnsignedLong((Integer) requireNonNull(owner.get("gid"))));
      } finally {
        Files.delete(self);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
