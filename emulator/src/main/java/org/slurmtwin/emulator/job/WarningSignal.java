package org.slurmtwin.emulator.job;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.emulator.host.Signals;

/** The value of {@code --signal}: what to send so many seconds before the time limit. */
public record WarningSignal(int signal, long seconds, boolean batchOnly) {
  private static final Pattern FORM = Pattern.compile("(?:([BRbr]{1,2}):)?(\\w+)(?:@(\\d{1,5}))?");

  public static Optional<WarningSignal> parse(String text) {
    Matcher form = FORM.matcher(text);
    OptionalInt signal = form.matches() ? Signals.parse(form.group(2)) : OptionalInt.empty();
    if (signal.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new WarningSignal(
            signal.getAsInt(),
            form.group(3) == null ? 60 : Long.parseLong(form.group(3)),
            form.group(1) != null && form.group(1).matches(".*[Bb].*")));
  }
}
