package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What follows an earlier release's docs still works. Their Java examples are in the package {@code
 * released}, here and in the testkit.
 */
class ReleasedDocsTest {
  static List<Arguments> pages() throws IOException {
    String pom = Files.readString(Cli.ROOT.resolve("pom.xml"));
    List<Arguments> pages = new ArrayList<>();
    for (Path release : ReleasedFilesTest.releases()) {
      // DocsTest runs the commands of the release that is being made.
      if (!pom.contains("\n  <version>" + release.getFileName() + ".0</version>")) {
        for (String page :
            Splitter.on("\n\n").split(Files.readString(release.resolve("commands.txt")))) {
          String name = release.getFileName() + page.substring(1, page.indexOf('\n'));
          pages.add(Arguments.argumentSet(name, release, page));
        }
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsEndAsThePageSaid(Path release, String page, @TempDir Path scratch)
      throws Exception {
    new DocCommands(release, scratch).run(page);
  }

  /** From 0.2 on, the docs' Java is the example project's. Its tests need the testkit. */
  @Test
  void theKeptExampleProjectsStillCompile(@TempDir Path classes) throws IOException {
    for (Path release : ReleasedFilesTest.releases()) {
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "-proc:none",
                  "-d",
                  classes.toString(),
                  "-cp",
                  System.getProperty("java.class.path")));
      if (arguments.addAll(exampleSources(release).stream().map(Path::toString).toList())) {
        var errors = new ByteArrayOutputStream();
        int status =
            ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as("%s", errors.toString(UTF_8)).isZero();
      }
    }
  }

  private static List<Path> exampleSources(Path release) throws IOException {
    Path folder = release.resolve("examples/consumer/src/main/java/example");
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  /**
   * The names are kept as text, since a refactoring tool that moves a type also corrects the
   * examples' imports. Nor would the examples notice a lost export: they run on the class path.
   */
  @Test
  void theTypesThatTheyNameAreStillExported() throws IOException {
    List<Path> sources;
    try (Stream<Path> modules = Files.list(Cli.ROOT)) {
      sources = modules.map(module -> module.resolve("src/main/java")).toList();
    }
    List<String> types = Files.readAllLines(ReleasedFilesTest.RELEASED.resolve("types.txt"));

    assertThat(types).isNotEmpty();
    for (String type : types) {
      List<Path> homes =
          sources.stream()
              .filter(source -> Files.exists(source.resolve(type.replace('.', '/') + ".java")))
              .toList();
      assertThat(homes).as(type).hasSize(1);
      assertThat(homes.get(0).resolve("module-info.java"))
          .content()
          .contains("exports " + type.substring(0, type.lastIndexOf('.')) + ";");
    }
  }
}
