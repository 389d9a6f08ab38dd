package org.slurmtwin.cloud.cyclecloud;

import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.io.Numbers;

/**
 * The value of a resource.
 *
 * @param isMemory whether the value is in MiB rather than a plain number
 */
record Amount(double value, boolean isMemory) {
  private static final Pattern MEMORY =
      Pattern.compile(
          "(?:memory::|size::)?(\\d{1,18}(?:\\.\\d{1,18})?) ?(?:([kmgtpKMGTP])(i?)[bB]?|[bB])");

  /** Reads a number, or memory as scalelib has it: {@code 2g} is binary and {@code 2G} decimal. */
  static Optional<Amount> parse(String text) {
    Matcher memory = MEMORY.matcher(text.strip());
    if (!memory.matches()) {
      return Numbers.parse(text.strip()).stream()
          .mapToObj(number -> new Amount(number, false))
          .findFirst();
    }
    double bytes = Double.parseDouble(memory.group(1));
    if (memory.group(2) != null) {
      char unit = memory.group(2).charAt(0);
      boolean binary = Ascii.isLowerCase(unit) || !memory.group(3).isEmpty();
      bytes *= Math.pow(binary ? 1024 : 1000, "kmgtp".indexOf(Ascii.toLowerCase(unit)) + 1);
    }
    return Optional.of(new Amount(bytes / (1 << 20), true));
  }
}
