package org.slurmtwin.emulator.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;

/**
 * File names as UTF-8 text. In the C locale, which CI machines often have, Java's own conversions
 * know only ASCII; those through a URI keep every byte.
 */
public final class HostPaths {
  private HostPaths() {}

  /** The name must be absolute. */
  public static Path of(String name) {
    String escaped = HexFormat.of().withPrefix("%").formatHex(name.getBytes(UTF_8));
    return Path.of(URI.create("file://" + escaped.replaceAll("(%2f)+", "/")));
  }

  public static String text(Path path) {
    String name = path.toUri().getPath();
    return name.length() > 1 && name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
  }

  /** Joins them as Slurm does: with no regard for dots and links. */
  public static String resolve(String directory, String name) {
    return name.startsWith("/") ? name : directory + "/" + name;
  }

  public static String baseName(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** This machine's name, found without asking a name server. */
  public static String hostName() {
    // The kernel answers only a read that takes the whole name at once.
    try (var lines = Files.newBufferedReader(Path.of("/proc/sys/kernel/hostname"))) {
      return String.valueOf(lines.readLine());
    } catch (IOException notLinux) {
      return "localhost";
    }
  }

  /** Finds a program as execvp(3) would. */
  public static Optional<String> findProgram(String name, String searchPath, String directory) {
    Iterable<String> folders = Splitter.on(':').split(name.contains("/") ? "" : searchPath);
    for (String folder : folders) {
      String file = resolve(directory, folder.isEmpty() ? name : folder + "/" + name);
      if (Files.isRegularFile(of(file)) && Files.isExecutable(of(file))) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }
}
