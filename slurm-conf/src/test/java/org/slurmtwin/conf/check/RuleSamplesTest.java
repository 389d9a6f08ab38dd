package org.slurmtwin.conf.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.conf.check.rules.Rule;
import org.slurmtwin.conf.check.rules.RuleBook;
import org.slurmtwin.conf.check.rules.RuleDoc;
import org.slurmtwin.conf.check.rules.Rules;
import org.slurmtwin.model.Diagnostic;

class RuleSamplesTest {
  static Stream<RuleDoc> docs() {
    return Rules.all().stream().map(Rule::doc);
  }

  /** Splits a sample into files, and adds the two keys that every slurm.conf needs. */
  static Map<String, String> files(String sample) {
    Map<String, String> files = new HashMap<>(Map.of("slurm.conf", ""));
    String name = "slurm.conf";
    for (String line : sample.lines().toList()) {
      name = line.startsWith("--- ") ? line.substring(4) : name;
      files.merge(name, line.startsWith("--- ") ? "" : line + "\n", String::concat);
    }
    String cluster = sample.contains("ClusterName") ? "" : "ClusterName=lab\n";
    String controller =
        sample.matches("(?s).*(SlurmctldHost|ControlMachine).*") ? "" : "SlurmctldHost=ctl\n";
    files.merge("slurm.conf", cluster + controller, String::concat);
    return files;
  }

  private static Report check(RuleDoc doc, String sample) {
    Map<String, String> files = files(sample);
    Checker checker = Checker.of(doc.release()).enabling("all");
    checker = doc.why().startsWith("With --host") ? checker.onThisHost() : checker;
    checker =
        files.containsKey("slurmd-C.txt")
            ? checker.withHardware(files.get("slurmd-C.txt"))
            : checker;
    return checker.check(files);
  }

  @ParameterizedTest
  @MethodSource("docs")
  void badSampleBreaksTheRuleAndGoodOneDoesNot(RuleDoc doc) {
    List<Diagnostic> found =
        check(doc, doc.bad()).diagnostics().stream()
            .filter(one -> one.rule().equals(doc.name()))
            .toList();

    assertThat(found)
        .as(doc.name())
        .isNotEmpty()
        .allSatisfy(
            one -> {
              assertThat(doc.severity()).containsIgnoringCase(one.severity().name());
              assertThat(one.fix()).isNotEmpty();
            });
    assertThat(check(doc, doc.good()).diagnostics())
        .extracting(Diagnostic::rule)
        .doesNotContain(doc.name());
  }

  @ParameterizedTest
  @MethodSource("docs")
  void fixesMendTheBadSample(RuleDoc doc) {
    Report.Fixed fixed = check(doc, doc.bad()).withAllFixes();

    assertThat(fixed.remaining().withAllFixes().changes().diff()).as(doc.name()).isEmpty();
  }

  @Test
  void rulePageIsUpToDate() throws IOException {
    Path page = Path.of(System.getProperty("slurmtwin.root", ".."), "docs/rules.md");

    assertThat(Files.readString(page))
        .as("./slurmtwin check --list-rules --markdown > docs/rules.md")
        .isEqualTo(RuleBook.markdown());
  }

  @Test
  void everyRuleThatTheSourcesNameHasAPage() throws IOException {
    Pattern reported =
        Pattern.compile(
            "(?:\\.(?:fatal|warning|add)|skip|RULE =)\\s*\\(?\\s*(?:\\w+,\\s*)?\"([a-z]+(?:-[a-z]+)*)\"[,;]");
    Set<String> named = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java/org/slurmtwin/conf"))) {
      for (Path file :
          files
              .filter(
                  path ->
                      path.getParent().toString().matches(".*\\b(finding|load|setting|resolve)"))
              .toList()) {
        reported
            .matcher(Files.readString(file))
            .results()
            .forEach(found -> named.add(found.group(1)));
      }
    }

    assertThat(named).hasSizeGreaterThan(25).isSubsetOf(docs().map(RuleDoc::name).toList());
  }
}
