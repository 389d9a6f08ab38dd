package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;

/** The text of one input file. */
public final class Source {
  static final int MAX_YAML_BYTES = 16 << 20;
  private static final int MAX_BYTES = 64 << 20;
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

  /** Reads UTF-8, or UTF-16 with a byte order mark, as PowerShell's redirection writes. */
  public static Source read(Path file) throws IOException {
    byte[] bytes =
        InputFiles.read(file, file.toString().endsWith(".yaml") ? MAX_YAML_BYTES : MAX_BYTES);
    boolean marked = bytes.length > 1 && (bytes[0] & bytes[1] & 0xFE) == 0xFE;
    String text = new String(bytes, marked ? UTF_16 : UTF_8);
    if (bytes.length > 1 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b) {
      throw refusal(file, "is gzipped", "unpack it first");
    }
    if (text.indexOf(0) >= 0) {
      throw refusal(file, "is not text, or is UTF-16 with no byte order mark", "save it as UTF-8");
    }
    return of(file.toString(), text);
  }

  private static InputException refusal(Path file, String fault, String fix) {
    return new InputException(Diagnostic.fatal("file", null, file + " " + fault, fix));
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
