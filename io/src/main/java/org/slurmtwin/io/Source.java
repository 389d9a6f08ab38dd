package org.slurmtwin.io;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The text of one input file. */
public final class Source {
  private static final int LONGEST_SHOWN_LINE = 2000;
  private static final Pattern SECRET = Pattern.compile("(?i)pass|pwd|secret|token|credential");

  private final String name;
  private final String text;
  private final boolean quotable;
  private final Supplier<List<String>> lines;

  private Source(String name, String text, boolean quotable) {
    this.name = name;
    this.text = text;
    this.quotable = quotable;
    this.lines = Suppliers.memoize(() -> text.lines().toList());
  }

  public static Source of(String name, String text) {
    return new Source(name, text.startsWith("\uFEFF") ? text.substring(1) : text, true);
  }

  public static Source read(Path file) throws IOException {
    return of(file.toString(), TextFiles.read(file, InputFiles.mostBytesOf(file)));
  }

  /** Whether a key or a line looks as if it held a secret. */
  public static boolean mentionsSecret(String text) {
    return SECRET.matcher(text).find();
  }

  /** Returns the same text, of which no line is ever shown: any of them may hold a secret. */
  public Source confidential() {
    return new Source(name, text, false);
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  public List<String> lines() {
    return lines.get();
  }

  public Place whole() {
    return at(0, 0, 0);
  }

  public Place at(int line, int column, int length) {
    return new Place(this, line, column, length, quotable);
  }

  /** Returns a line for display, or nothing if it might hold a secret. */
  String quote(int line) {
    String shown = line >= 1 && line <= lines().size() ? lines().get(line - 1) : "";
    // A value may stand on the line below its key.
    String above = line >= 2 && !shown.isEmpty() ? lines().get(line - 2) : "";
    return shown.length() > LONGEST_SHOWN_LINE
            || above.length() > LONGEST_SHOWN_LINE
            || mentionsSecret(shown)
            || mentionsSecret(above)
        ? ""
        : shown;
  }
}
