package org.slurmtwin.live.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.Settings;

/**
 * The lines of one of Slurm's files with all that it includes, without comments. Nothing is judged.
 */
public record FlatConf(List<String> lines) {
  /** A key in group 1 and its value in group 2. */
  public static final Pattern PAIR =
      Pattern.compile("(?<!\\S)(\\w++)\\s*+=\\s*+(\"[^\"]*+\"|\\S*+)");

  private static final Pattern INCLUDE = Pattern.compile("(?i)include\\s+(\\S+)");
  private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)#.*");
  private static final int MOST_FILES = 1000;
  private static final int DEEPEST = 20;

  public static FlatConf read(Path file) throws IOException {
    var conf = new FlatConf(new ArrayList<>());
    conf.add(file, file, 0, new AtomicInteger());
    return new FlatConf(List.copyOf(conf.lines));
  }

  private void add(Path main, Path file, int depth, AtomicInteger files) throws IOException {
    if (depth > DEEPEST || files.incrementAndGet() > MOST_FILES) {
      throw new IOException(
          file + " includes itself, or more than " + MOST_FILES + " files are included");
    }
    String joined =
        Source.read(file)
            .text()
            .lines()
            .map(line -> COMMENT.matcher(line).replaceFirst("").stripTrailing())
            .collect(joining("\n"))
            .replace("\\\n", "");
    for (String line : Splitter.on('\n').trimResults().omitEmptyStrings().split(joined)) {
      Matcher include = INCLUDE.matcher(line);
      if (!include.matches()) {
        lines.add(line);
        continue;
      }
      String name = include.group(1);
      if (name.contains("%c")) {
        name = name.replace("%c", settings().text("ClusterName", "").toLowerCase(Locale.ROOT));
      }
      for (Path included : matches(main.resolveSibling(name).toAbsolutePath())) {
        add(main, included, depth + 1, files);
      }
    }
  }

  private static List<Path> matches(Path pattern) throws IOException {
    String name = String.valueOf(pattern.getFileName());
    if (!name.contains("*")) {
      return List.of(pattern);
    }
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(requireNonNull(pattern.getParent()), name)) {
      return ImmutableList.sortedCopyOf(found);
    }
  }

  /** Returns the global keys. The last value of each stands, but the first SlurmctldHost. */
  public Settings settings() {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line : lines) {
      if (!line.matches("(?i)(NodeName|PartitionName|NodeSet|DownNodes)\\b.*")) {
        PAIR.matcher(line)
            .results()
            .forEach(
                pair ->
                    values.merge(
                        pair.group(1),
                        CharMatcher.is('"').trimFrom(pair.group(2)).replace("\\#", "#"),
                        (first, last) ->
                            Ascii.equalsIgnoreCase(pair.group(1), "SlurmctldHost") ? first : last));
      }
    }
    return Settings.of(values);
  }
}
