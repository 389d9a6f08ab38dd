package org.slurmtwin.emulator.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** The emulator's files. Only its owner may enter the folder, and there is no other way in. */
public record RuntimeFolder(Path root) {
  public static RuntimeFolder create() throws IOException {
    String temporary = System.getenv().getOrDefault("TMPDIR", "");
    Path parent = Path.of(temporary.isEmpty() ? System.getProperty("java.io.tmpdir") : temporary);
    var folder = new RuntimeFolder(Files.createTempDirectory(parent.toRealPath(), "slurmtwin-"));
    for (Path part : List.of(folder.bin(), folder.calls(), folder.tasks())) {
      Files.createDirectory(part);
    }
    return folder;
  }

  /** What goes on PATH. */
  public Path bin() {
    return root.resolve("bin");
  }

  public Path calls() {
    return root.resolve("calls");
  }

  public Path tasks() {
    return root.resolve("tasks");
  }

  /** The text of a script that is packed beside that class. */
  public static String resource(Class<?> owner, String name) throws IOException {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  public static void writeProgram(Path file, byte[] text) throws IOException {
    Files.write(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}
