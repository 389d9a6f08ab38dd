package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** One run of the command, in this process. */
record Cli(int status, String out, String err) {
  static final Path ROOT = Path.of(System.getProperty("slurmtwin.root", ".."));

  static Cli run(Object... args) {
    return runWithInput("", args);
  }

  static Cli runIn(Path folder, String command) {
    return run(words(folder, command).toArray());
  }

  /**
   * Splits a command in which {@code @name} is a file in the folder, and examples/ the checkout's.
   */
  static List<String> words(Path folder, String command) {
    return Splitter.on(' ')
        .splitToStream(command)
        .map(
            word ->
                word.startsWith("examples/") ? ROOT + "/" + word : word.replace("@", folder + "/"))
        .toList();
  }

  static Cli runWithInput(String input, Object... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int status =
        Main.run(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Cli(status, out.toString(), err.toString());
  }

  /** Returns a path in other people's data, and skips the test without it. See CONTRIBUTING.md. */
  static Path publicData(String path) {
    String data = System.getenv("SLURMTWIN_DATA");
    assumeTrue(data != null && Files.exists(Path.of(data, path)), "needs $SLURMTWIN_DATA/" + path);
    return Path.of(data, path);
  }
}
