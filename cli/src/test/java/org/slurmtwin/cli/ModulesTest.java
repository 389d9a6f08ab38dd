package org.slurmtwin.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.w3c.dom.NodeList;

/** What those who depend on our jars get. */
class ModulesTest {
  /** The libraries whose job is neither to serve nor to test. */
  static final List<String> PURE =
      List.of(
          "slurm-model",
          "io",
          "slurm-conf",
          "slurm-commands",
          "topology",
          "cloud",
          "simulator",
          "study");

  private static final String SHIPPED = "/project/dependencies/dependency[not(scope='test')]";

  @ParameterizedTest
  @FieldSource("PURE")
  void aLibraryPullsInNoCommandLineTestOrServerDependency(String folder) throws Exception {
    var groups = new ArrayList<>(inPom(".", SHIPPED + "/groupId"));
    groups.addAll(inPom(folder, SHIPPED + "/groupId"));

    assertThat(groups)
        .isSubsetOf(
            "org.slurmtwin",
            "org.jspecify",
            "com.google.guava",
            "com.fasterxml.jackson.core",
            "com.fasterxml.jackson.dataformat",
            "io.github.java-diff-utils",
            "org.jgrapht",
            "org.objenesis",
            "org.webjars.npm");
    assertThat(inPom(folder, SHIPPED + "[groupId='org.slurmtwin']/artifactId"))
        .isSubsetOf(artifacts(PURE.stream()));
    assertThat(descriptor(folder).requires())
        .extracting(ModuleDescriptor.Requires::name)
        .doesNotContain("jdk.httpserver", "java.net.http");
  }

  @Test
  void liveAddsOnlyRetriesAndThePrometheusFormats() throws Exception {
    assertThat(inPom("live", SHIPPED + "[groupId!='org.slurmtwin']/artifactId"))
        .containsOnly(
            "failsafe", "prometheus-metrics-core", "prometheus-metrics-exposition-textformats");
  }

  @Test
  void theBomListsEveryLibraryAtThisVersion() throws Exception {
    Stream<String> libraries =
        inPom(".", "/project/modules/module").stream()
            .filter(folder -> !folder.equals("cli"))
            .filter(
                folder ->
                    Files.exists(Cli.ROOT.resolve(folder + "/src/main/java/module-info.java")));

    assertThat(inPom("bom", "//dependency/artifactId")).hasSameElementsAs(artifacts(libraries));
    assertThat(inPom("bom", "/project/version")).isEqualTo(inPom(".", "/project/version"));
  }

  /** There a package that is not exported, or a resource of another jar, is out of reach. */
  @ParameterizedTest
  @CsvSource({
    "simulate examples/cloud-burst/scenario.yaml, report.html",
    "generate --template examples/cyclecloud/template.txt --option slurm.enable_healthchecks=true, prolog.d"
  })
  void theCommandRunsOnTheModulePath(String arguments, String written, @TempDir Path out)
      throws IOException, InterruptedException {
    List<String> jars =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getProperty("java.class.path"))
            .filter(jar -> !jar.matches(".*(test-classes|surefire|junit|jqwik|archunit|assertj).*"))
            .toList();
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--module-path=" + String.join(File.pathSeparator, jars),
                "--module=org.slurmtwin.cli/" + Main.class.getName()));
    command.addAll(Splitter.on(' ').splitToList(arguments));
    command.addAll(List.of("-o", out.toString()));

    Process run =
        new ProcessBuilder(command).directory(Cli.ROOT.toFile()).redirectErrorStream(true).start();
    List<String> printed = run.inputReader().lines().toList();

    assertThat(run.waitFor()).as("%s", printed).isZero();
    assertThat(out.resolve(written)).exists();
  }

  static ModuleDescriptor descriptor(String folder) {
    try {
      Path compiled = Cli.ROOT.resolve(folder + "/target/classes/module-info.class");
      return ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(compiled)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Iterable<String> artifacts(Stream<String> folders) {
    return folders.map(folder -> "slurmtwin-" + folder).collect(toSet());
  }

  private static List<String> inPom(String folder, String path) throws Exception {
    var pom =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(Cli.ROOT.resolve(folder + "/pom.xml").toFile());
    var found =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(path, pom, XPathConstants.NODESET);
    return IntStream.range(0, found.getLength())
        .mapToObj(index -> found.item(index).getTextContent())
        .toList();
  }
}
