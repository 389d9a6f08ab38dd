package org.slurmtwin.live.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** Reads secrets from files, and removes them from text. */
public final class Secrets {
  private static final int LARGEST_FILE = 1 << 16;
  private static final String GONE = "REMOVED";
  private static final Pattern NAMED =
      Pattern.compile(
          "(?i)((?:pass(?:word|wd)?|secret|token|jwt|(?:api|access|account|secret)[_-]?key|\\bsig)[\"']?\\s{0,9}[=:]\\s{0,9}|--(?:password|token|secret) |\\b(?:bearer|basic) )(\"[^\"]*\"|'[^']*'|\\S+)");
  private static final Pattern SHAPED =
      Pattern.compile(
          "\\beyJ[\\w-]++\\.[\\w-]++\\.[\\w-]*+|(?<=://)[^/\\s:@]++:[^/\\s@]++(?=@)|(?<=hooks\\.slack\\.com/)\\S++|MUNGE:[\\w+/=]++:");

  private Secrets() {}

  /** Returns the file's first line that is neither blank nor a comment. No message quotes it. */
  public static String read(Path file, String what) {
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw refusal(file, "this file is too large to hold only " + what, "check the path");
      }
      return Source.read(file)
          .text()
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .findFirst()
          .orElseThrow(
              () -> refusal(file, "this file is empty", "put " + what + " on its first line"));
    } catch (NoSuchFileException e) {
      throw InputFiles.missing(file.toString());
    } catch (IOException e) {
      throw refusal(
          file, what + " cannot be read: " + Texts.cause(e), "check the path and its mode");
    }
  }

  public static InputException refusal(Path file, String message, String fix) {
    return new InputException(
        Diagnostic.fatal("secret-file", Origin.ofFile(file.toString()), message, fix));
  }

  /** Removes passwords, tokens, credentials in URLs and webhook paths from one line. */
  public static String removedFrom(String line) {
    return NAMED.matcher(SHAPED.matcher(line).replaceAll(GONE)).replaceAll("$1" + GONE);
  }
}
