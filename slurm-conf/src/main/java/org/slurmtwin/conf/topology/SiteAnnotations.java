package org.slurmtwin.conf.topology;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a topology file holds besides its topologies: comments, LinkSpeed and alpha_step_rank. Each
 * belongs to a switch, block or topology, and follows it into the file's next version.
 */
final class SiteAnnotations {
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?i)(?<![\\w-])(?:(?:switch|block)name\\h*+=|(?:switch|block|(topology))\"?\\h*+:)\\h*+['\"]?([\\w.-]++)");
  private static final Pattern LINK_SPEED = Pattern.compile("(?i)\\bLinkSpeed\\h*+=\\h*+(\\w++)");
  private static final Pattern STEP_RANK =
      Pattern.compile("\\balpha_step_rank\"?\\h*+:\\h*+(\\w++)");

  /** What goes on the lines above an entry's own line, and what goes after it. */
  private record Annotation(List<String> above, StringBuilder after) {}

  /** The comments before the first entry, which stay at the top. */
  private final List<String> header = new ArrayList<>();

  private final Map<String, Annotation> byEntry = new LinkedHashMap<>();
  private final List<String> footer = new ArrayList<>();
  private String topology = "";

  private SiteAnnotations() {}

  /**
   * Returns {@code written}, which is in the same format as {@code old}, with old's annotations.
   */
  static String carryOver(String old, String written) {
    var annotations = new SiteAnnotations();
    annotations.read(old);
    return annotations.addTo(written);
  }

  private void read(String text) {
    String entry = null;
    List<String> comments = header;
    for (String line : text.lines().toList()) {
      int hash = line.indexOf('#');
      String code = hash < 0 ? line : line.substring(0, hash);
      String begun = entryOf(code);
      if (begun != null) {
        entry = begun;
        if (!footer.isEmpty()) {
          of(entry).above.addAll(footer);
          footer.clear();
        }
        comments = footer;
      }
      if (hash >= 0 && !line.startsWith(TopologyWriter.HEADER)) {
        (entry == null || code.isBlank() ? comments : of(entry).above)
            .add(line.substring(hash).stripTrailing());
      }
      Matcher speed = LINK_SPEED.matcher(code);
      if (entry != null && speed.find()) {
        of(entry).after.append(" LinkSpeed=").append(speed.group(1));
      }
      Matcher rank = STEP_RANK.matcher(code);
      if (rank.find()) {
        of(topology).after.append("\n  alpha_step_rank: ").append(rank.group(1));
      }
    }
  }

  private String addTo(String written) {
    var text = new StringBuilder();
    header.forEach(comment -> text.append(comment).append('\n'));
    topology = "";
    for (String line : written.lines().toList()) {
      Annotation annotation = byEntry.remove(entryOf(line));
      if (annotation == null) {
        text.append(line).append('\n');
      } else {
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        annotation.above.forEach(comment -> text.append(indent).append(comment).append('\n'));
        text.append(line).append(annotation.after).append('\n');
      }
    }
    footer.forEach(comment -> text.append(comment).append('\n'));
    byEntry.forEach(
        (gone, annotation) ->
            annotation.above.forEach(
                comment -> text.append(comment).append(" (was on ").append(gone).append(")\n")));
    return text.toString();
  }

  /** Returns the entry that the line begins, such as {@code leaf1} or in YAML {@code hpc:leaf1}. */
  private @Nullable String entryOf(String code) {
    Matcher found = ENTRY.matcher(code);
    if (!found.find()) {
      return null;
    }
    if (found.group(1) != null) {
      topology = found.group(2);
      return topology;
    }
    return topology.isEmpty() ? found.group(2) : topology + ":" + found.group(2);
  }

  private Annotation of(String entry) {
    return byEntry.computeIfAbsent(
        entry, first -> new Annotation(new ArrayList<>(), new StringBuilder()));
  }
}
