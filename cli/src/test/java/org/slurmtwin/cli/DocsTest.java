package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each {@code ./slurmtwin} line in the {@code sh} blocks of the README and the docs. */
class DocsTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```sh\\n(.*?)^```");
  private static final Pattern SHOWN =
      Pattern.compile("(?s)\\n\\n```text\\n(.*?)\\n(\\.\\.\\.\\n)?```");
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:|#)([^)#]+)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Cli.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CONTRIBUTING.md").map(Cli.ROOT::resolve),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyExampleEndsAsThePageSays(Path page, @TempDir Path scratch) throws Exception {
    String text = Files.readString(page);
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      String printed = new DocCommands(Cli.ROOT, scratch).run(block.group(1));
      // A text block straight after the commands is their output, unless it has more commands.
      Matcher shown = SHOWN.matcher(text).region(block.end(), text.length());
      if (!printed.isEmpty() && shown.lookingAt() && !shown.group(1).startsWith("slurmtwin ")) {
        assertThat(printed).contains(shown.group(1));
      }
    }
    for (Matcher link = LINK.matcher(text); link.find(); ) {
      assertThat(page.resolveSibling(link.group(1))).exists();
    }
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    String readme = Files.readString(Cli.ROOT.resolve("README.md"));
    for (Path page : pages().subList(1, pages().size())) {
      assertThat(readme).contains(page.getFileName() + ")");
    }
  }

  @Test
  void theReadmeShowsTheConsumersCode() throws IOException {
    String readme = Files.readString(Cli.ROOT.resolve("README.md"));
    String consumer =
        Files.readString(Cli.ROOT.resolve("examples/consumer/src/main/java/example/Replay.java"));
    Matcher java = Pattern.compile("(?ms)^```java\\n(.*?)^```").matcher(readme);

    assertThat(java.find()).isTrue();
    assertThat(consumer).containsIgnoringWhitespaces(java.group(1));
  }
}
