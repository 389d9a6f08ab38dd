package org.slurmtwin.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;

/**
 * One way into the product.
 *
 * @param seeds a glob of sample files, from the repository's root
 * @param refusal what its contract says that it throws at bad input, if anything
 */
record Parser(
    String seeds,
    boolean byLine,
    @Nullable Class<? extends RuntimeException> refusal,
    Reading reading) {

  interface Reading {
    void read(Input input) throws IOException;
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Input(byte[] bytes, SlurmVersion version, Path scratch) {
    private static final Pattern LEAVES_FOLDER =
        Pattern.compile("\\.\\./|\\\\|(?<![\\w%])/(?!\"[,}])");

    /** Whether any file that the text names is inside the folder, and so may be opened. */
    boolean staysInFolder() {
      return !LEAVES_FOLDER.matcher(text()).find();
    }

    String text() {
      return new String(bytes, UTF_8);
    }

    Path file() throws IOException {
      return Files.write(scratch.resolve("input"), bytes);
    }
  }

  static Parser ofFile(String seeds, Reading reading) {
    return new Parser(seeds, false, InputException.class, reading);
  }

  /** Reads a value or a command; each line of the samples is a seed. */
  static Parser ofLine(String seeds, Reading reading) {
    return new Parser(seeds, true, IllegalArgumentException.class, reading);
  }

  static Parser ofReply(String seeds, Reading reading) {
    return new Parser(seeds, false, IllegalArgumentException.class, reading);
  }

  /** Answers bad input with a message of its own, as a command does. */
  static Parser neverRefusing(String seeds, boolean byLine, Reading reading) {
    return new Parser(seeds, byLine, null, reading);
  }

  void feed(Input input) throws IOException {
    try {
      reading.read(input);
    } catch (RuntimeException e) {
      // The JDK's own words, such as 'For input string', are no diagnostic.
      StackTraceElement[] trace = e.getStackTrace();
      boolean ours = trace.length > 0 && !trace[0].getClassName().startsWith("java.");
      if (refusal == null || !refusal.isInstance(e) || !ours || e.getMessage() == null) {
        throw e;
      }
    }
  }

  List<byte[]> samples(List<Path> files) throws IOException {
    var matcher = Path.of("").getFileSystem().getPathMatcher("glob:" + seeds);
    List<byte[]> samples = new ArrayList<>();
    for (Path file : files.stream().filter(matcher::matches).toList()) {
      if (byLine) {
        Files.readAllLines(file).forEach(line -> samples.add(line.getBytes(UTF_8)));
      } else {
        samples.add(Files.readAllBytes(file));
      }
    }
    if (samples.isEmpty()) {
      throw new IllegalStateException("no file matches " + seeds);
    }
    return samples;
  }
}
