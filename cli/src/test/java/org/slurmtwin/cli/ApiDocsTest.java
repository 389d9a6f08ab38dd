package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** What a user of the libraries reads. */
class ApiDocsTest {
  private static final Pattern EXPORTED_TO_ALL = Pattern.compile("exports ([\\w.]+);");
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\\n(.*?)^```");

  @Test
  void theJavaPageShowsTheConsumersCode() throws IOException {
    var consumer = new StringBuilder();
    for (Path source : list(Cli.ROOT.resolve("examples/consumer/src/main/java/example"))) {
      consumer.append(Files.readString(source));
    }
    List<String> blocks = matches(JAVA_BLOCK, Cli.ROOT.resolve("docs/java.md"));

    assertThat(blocks)
        .isNotEmpty()
        .allSatisfy(block -> assertThat(consumer).containsIgnoringWhitespaces(block));
  }

  @Test
  void everyExportedTypeHasJavadoc() throws IOException {
    List<Path> sources = exportedSources();
    List<String> lacking = new ArrayList<>();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      var task =
          (JavacTask)
              compiler.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        new Undocumented(DocTrees.instance(task)).scan(unit, lacking);
      }
    }

    assertThat(sources).hasSizeGreaterThan(150);
    assertThat(lacking).isEmpty();
  }

  private static List<Path> exportedSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path module : list(Cli.ROOT)) {
      Path descriptor = module.resolve("src/main/java/module-info.java");
      if (Files.exists(descriptor)) {
        for (String name : matches(EXPORTED_TO_ALL, descriptor)) {
          sources.addAll(list(descriptor.resolveSibling(name.replace('.', '/'))));
        }
      }
    }
    return sources.stream().filter(file -> file.toString().endsWith(".java")).toList();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  private static List<String> matches(Pattern pattern, Path file) throws IOException {
    return pattern.matcher(Files.readString(file)).results().map(match -> match.group(1)).toList();
  }

  /** Collects the public types, nested ones too, that have no Javadoc. */
  private static final class Undocumented extends TreePathScanner<Void, List<String>> {
    private final DocTrees docs;

    Undocumented(DocTrees docs) {
      this.docs = docs;
    }

    @Override
    public Void visitClass(ClassTree type, List<String> lacking) {
      boolean inInterface =
          getCurrentPath().getParentPath().getLeaf().getKind() == Tree.Kind.INTERFACE;
      if (!inInterface && !type.getModifiers().getFlags().contains(Modifier.PUBLIC)) {
        return null;
      }
      if (docs.getDocComment(getCurrentPath()) == null) {
        String file = getCurrentPath().getCompilationUnit().getSourceFile().getName();
        lacking.add(type.getSimpleName() + " in " + Cli.ROOT.relativize(Path.of(file)));
      }
      return super.visitClass(type, lacking);
    }
  }
}
