package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;

/** Holds docs/backfill.md to the code. */
class BackfillManualTest {
  private static final Path PAGE = Path.of("../docs/backfill.md");

  @Test
  void theExampleStartsAsItsTableSays() throws IOException {
    List<List<String>> rows = rowsUnder("### An example");
    var story = new Story(Story.FOUR_NODES);
    for (List<String> row : rows) {
      long runtime = 60 * (Long.parseLong(row.get(2)) - 1);
      story.submit(row.get(0), 0, runtime, "--exclusive -N" + row.get(1) + " -t" + row.get(2));
    }
    story.run();

    assertThat(rows).hasSize(5);
    for (List<String> row : rows) {
      assertThat(story.start(row.get(0)) / 60).as(row.get(0)).isEqualTo(Long.parseLong(row.get(3)));
      assertThat(story.runs(row.get(0))).singleElement().asString().endsWith(" " + row.get(4));
    }
  }

  @Test
  void eachShortcutIsExplained() throws IOException {
    assertThat(rowsUnder("## The shortcuts").stream().map(row -> row.get(0)))
        .containsExactlyElementsOf(
            Stream.of(Shortcut.values()).map(one -> "`" + one + "`").toList());
  }

  @Test
  void eachOptionLeadsToAClass() throws IOException {
    Pattern quoted = Pattern.compile("`(\\w+)`");
    List<String> named =
        rowsUnder("## From an option to its class").stream()
            .flatMap(row -> quoted.matcher(row.get(1)).results())
            .map(match -> match.group(1) + ".java")
            .toList();

    assertThat(named).isNotEmpty();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      assertThat(files.map(file -> file.getFileName().toString())).containsAll(named);
    }
  }

  /** The cells of the first table under a heading, without its header. */
  private static List<List<String>> rowsUnder(String heading) throws IOException {
    return Files.readAllLines(PAGE).stream()
        .dropWhile(line -> !line.equals(heading))
        .dropWhile(line -> !line.startsWith("|"))
        .takeWhile(line -> line.startsWith("|"))
        .skip(2)
        .map(Splitter.on('|').trimResults().omitEmptyStrings()::splitToList)
        .toList();
  }
}
