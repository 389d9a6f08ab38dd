package org.slurmtwin.emulator.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A process, as /proc shows it. That is exact, where a shell would drop or add variables. */
public record CallerProcess(long pid) {
  /** The program's name first. */
  public List<String> words() throws IOException {
    List<String> words = Splitter.on('\0').splitToList(read("cmdline"));
    return words.subList(0, words.size() - 1);
  }

  public Map<String, String> environment() throws IOException {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String entry : Splitter.on('\0').split(read("environ"))) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        variables.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return variables;
  }

  public Path directory() throws IOException {
    return Files.readSymbolicLink(file("cwd"));
  }

  public String umask() {
    try {
      String status = read("status");
      int at = status.indexOf("\nUmask:\t");
      return at < 0 ? "0022" : status.substring(at + 8, at + 12);
    } catch (IOException gone) {
      return "0022";
    }
  }

  /** Unlike its id, its end of the pipe goes as soon as it is killed. */
  boolean isAlive() {
    return Files.exists(file("fd/9"), LinkOption.NOFOLLOW_LINKS);
  }

  private String read(String name) throws IOException {
    return new String(Files.readAllBytes(file(name)), UTF_8);
  }

  private Path file(String name) {
    return Path.of("/proc/" + pid + "/" + name);
  }
}
