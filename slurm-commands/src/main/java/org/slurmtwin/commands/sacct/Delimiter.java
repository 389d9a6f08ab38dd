package org.slurmtwin.commands.sacct;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.text.Fields;

/** Finds what parts an export's columns: {@code sacct --delimiter} takes any text. */
final class Delimiter {
  private static final Pattern AFTER_FIRST_NAME =
      Pattern.compile("[A-Za-z]++([^\\p{Alnum}\"%_]++)[A-Za-z]");
  private static final Pattern NAME = Pattern.compile("[A-Za-z]*+");

  private Delimiter() {}

  static String ofHeader(String header) {
    Matcher first = AFTER_FIRST_NAME.matcher(header);
    if (first.lookingAt()
        && !first.group(1).contains(" ")
        && Splitter.on(first.group(1)).splitToStream(header).allMatch(NAME.asMatchPredicate())) {
      return first.group(1);
    }
    return String.valueOf(Fields.separatorOf(header));
  }

  /** A row may hold more commas, in its lists, than delimiters. */
  static String ofRow(String row) {
    String withoutCommas = row.replace(",", "");
    char other = Fields.separatorOf(withoutCommas);
    return String.valueOf(
        withoutCommas.chars().filter(c -> c == other).count() >= 2
            ? other
            : Fields.separatorOf(row));
  }

  /** Returns a header's names as {@link Fields#namesOf} does; spaces part them if nothing else. */
  static List<String> namesIn(String header) {
    List<String> names = Fields.namesOf(header.replace(ofHeader(header), "|"));
    return names.size() > 1 ? names : Fields.namesOf(header.strip().replaceAll(" +", "|"));
  }
}
