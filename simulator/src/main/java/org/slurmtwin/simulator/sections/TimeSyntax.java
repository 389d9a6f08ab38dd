package org.slurmtwin.simulator.sections;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.io.Durations;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.cloud.VmTraits;

/** Reads random times and rates. Each method throws {@link IllegalArgumentException}. */
public final class TimeSyntax {
  private static final Pattern FORM = Pattern.compile("([a-z-]++)\\s*+\\((.*)\\)");

  private TimeSyntax() {}

  /** Reads a span, or a form such as {@code uniform(2m, 5m)} or {@code lognormal(3m, 8m)}. */
  public static Distribution distribution(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Matcher form = FORM.matcher(plain);
    if (!form.matches()) {
      checkArgument(
          !plain.contains("("), "'%s' is cut short; between { and }, put it in quotes", text);
      return Distribution.always(Durations.parse(text));
    }
    List<Duration> spans =
        Splitter.on(',').trimResults().splitToStream(form.group(2)).map(Durations::parse).toList();
    return switch (form.group(1) + (form.group(1).equals("one-of") ? "" : spans.size())) {
      case "uniform2" -> Distribution.uniform(spans.get(0), spans.get(1));
      case "normal2" -> Distribution.normal(spans.get(0), spans.get(1));
      case "lognormal2" -> Distribution.logNormal(spans.get(0), spans.get(1));
      case "exponential1" -> Distribution.exponential(spans.get(0));
      case "one-of" -> Distribution.oneOf(spans);
      default ->
          throw new IllegalArgumentException(
              "'"
                  + text
                  + "' is no distribution; use uniform(LEAST, MOST), normal(MEAN, DEVIATION),"
                  + " lognormal(MEDIAN, P95), exponential(MEAN) or one-of(A, B, ...)");
    };
  }

  /** Reads a rate such as {@code 5%/h}, {@code 2/d} or {@code 1/30d}, as events an hour. */
  public static double perHour(String text) {
    List<String> parts = Splitter.on('/').trimResults().splitToList(text);
    double count = Values.number(parts.get(0)).orElse(-1);
    if (count == 0 && parts.size() == 1) {
      return 0;
    }
    checkArgument(
        count >= 0 && parts.size() == 2 && !parts.get(1).isEmpty(),
        "'%s' is not a rate; write it as 5%/h, 2/d or 1/30d",
        text);
    String span = parts.get(1);
    double rate =
        count
            * 3600
            / Durations.parse(Character.isLetter(span.charAt(0)) ? "1" + span : span).toSeconds();
    checkArgument(
        rate <= VmTraits.MOST_PER_HOUR, "%s is over the limit of once a minute; lower it", text);
    return rate;
  }
}
