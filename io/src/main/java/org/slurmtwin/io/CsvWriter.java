package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Writes CSV rows as bytes. It is on the path of every job, where a general library is too slow.
 */
public final class CsvWriter {
  private static final int LONGEST_NUMBER = 21;
  private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",\"\r\n");

  private final OutputStream out;
  private final byte[] buffer = new byte[1 << 16];
  private int used;
  private boolean inRow;

  public CsvWriter(OutputStream out, String header) {
    this.out = out;
    Splitter.on(',').split(header).forEach(this::text);
    endRow();
  }

  /** Writes a number; {@link Long#MIN_VALUE}, which stands for never, leaves the field empty. */
  public CsvWriter number(long value) {
    separate();
    if (value >= 0 && value < 10) {
      buffer[used++] = (byte) ('0' + value);
    } else if (value != Long.MIN_VALUE) {
      if (value < 0) {
        buffer[used++] = '-';
      }
      long left = Math.abs(value);
      int digits = 1;
      for (long bound = 10; digits < 19 && left >= bound; bound *= 10) {
        digits++;
      }
      putDigits(left, digits);
    }
    return this;
  }

  /** Writes a number rounded to so many decimals, less the zeros at its end; NaN as nothing. */
  public CsvWriter decimal(double value, int decimals) {
    long scale = 1;
    for (int i = 0; i < decimals; i++) {
      scale *= 10;
    }
    if (Double.isNaN(value)) {
      return text("");
    } else if (value < 0 || value * scale >= 1e18) {
      return text(
          BigDecimal.valueOf(value)
              .setScale(decimals, RoundingMode.HALF_UP)
              .stripTrailingZeros()
              .toPlainString());
    }
    long scaled = Math.round(value * scale);
    number(scaled / scale);
    long rest = scaled % scale;
    makeRoom(decimals + 1);
    if (rest > 0) {
      buffer[used++] = '.';
    }
    for (; rest > 0; rest %= scale) {
      scale /= 10;
      buffer[used++] = (byte) ('0' + rest / scale);
    }
    return this;
  }

  /**
   * Writes a count of tenths, hundredths or the like, with all its decimals, of which there may be
   * 1 to 18.
   */
  public CsvWriter fixed(long unscaled, int decimals) {
    if (unscaled < 0) {
      return text(BigDecimal.valueOf(unscaled, decimals).toPlainString());
    }
    long scale = LongMath.pow(10, decimals);
    number(unscaled / scale);
    makeRoom(decimals + 1);
    buffer[used++] = '.';
    putDigits(unscaled % scale, decimals);
    return this;
  }

  /** Writes text as {@link #cell} has it. */
  public CsvWriter text(String value) {
    separate();
    char first = value.isEmpty() ? 'A' : value.charAt(0);
    if ((first < 'A' && (first < '0' || first > '9')) || !copyPlain(value)) {
      append(cell(value).getBytes(UTF_8));
    }
    return this;
  }

  /**
   * Returns text as a field, with an apostrophe before what a spreadsheet would take for a formula.
   */
  public static String cell(String text) {
    boolean guarded = looksLikeFormula(text) && !text.matches("-\\d+(\\.\\d+)?");
    return quoted(guarded ? "'" + text : text);
  }

  /**
   * Returns text as a field, as it is. A leading # is quoted, or the row would read as a comment.
   */
  public static String quoted(String text) {
    return text.startsWith("#") || NEEDS_QUOTES.matchesAnyOf(text)
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }

  /** Undoes the apostrophe of {@link #cell}. */
  public static String unguarded(String text) {
    return text.startsWith("'") && looksLikeFormula(text) ? text.substring(1) : text;
  }

  /** Text with apostrophes of its own before a formula gets one more, so that it reads back. */
  private static boolean looksLikeFormula(String text) {
    String rest = CharMatcher.is('\'').trimLeadingFrom(text);
    return !rest.isEmpty() && "=+-@\t\r".indexOf(rest.charAt(0)) >= 0;
  }

  public void endRow() {
    makeRoom(1);
    buffer[used++] = '\n';
    inRow = false;
  }

  public void flush() {
    write(buffer, used);
    used = 0;
  }

  private void putDigits(long value, int digits) {
    long left = value;
    for (int i = digits - 1; i >= 0; i--) {
      // The JVM's quick compiler calls out for each division of longs; this is exact below 2^32.
      long tens = left >>> 32 == 0 ? (left * 0xCCCCCCCDL) >>> 35 : left / 10;
      buffer[used + i] = (byte) ('0' + left - 10 * tens);
      left = tens;
    }
    used += digits;
  }

  private boolean copyPlain(String value) {
    if (value.length() > buffer.length - used) {
      return false;
    }
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c < ' ' || c > '~' || c == ',' || c == '"') {
        return false;
      }
      buffer[used + i] = (byte) c;
    }
    used += value.length();
    return true;
  }

  private void append(byte[] bytes) {
    makeRoom(bytes.length);
    if (bytes.length > buffer.length) {
      write(bytes, bytes.length);
    } else {
      System.arraycopy(bytes, 0, buffer, used, bytes.length);
      used += bytes.length;
    }
  }

  private void separate() {
    makeRoom(LONGEST_NUMBER);
    if (inRow) {
      buffer[used++] = ',';
    }
    inRow = true;
  }

  private void makeRoom(int bytes) {
    if (bytes > buffer.length - used) {
      flush();
    }
  }

  private void write(byte[] bytes, int length) {
    try {
      out.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
