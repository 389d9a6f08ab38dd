package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.conf.check.Report;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.SlurmVersion;

/** The checker and the upgrade, against slurmctld. */
class RealCheckTest {
  private static final int CASES = Integer.getInteger("slurmtwin.cases", 40);
  private static final int CASES_IN_ONE_LAB = 100;
  private static final String SCRIPT = "start-each.py";

  /** Keys that name a site's own users, paths, programs, hosts or optional plugins. */
  private static final Pattern SITE_BOUND =
      Pattern.compile(
          "Slurmd?User|PluginDir|Slurmctld(Debug|Addr|Port)|SlurmSchedLogLevel|StateSaveLocation|\\w*(Log|Pid)File|\\w+Prog(ram)?"
              + "|\\w+logSlurmctld|Auth\\w+|CredType|JobSubmitPlugins|BurstBufferType|JobComp\\w+"
              + "|AcctGather\\w+Type|AccountingStorage(\\w*Host|Port|Pass)");

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void generatedConfigsGetSlurmsVerdict(RealSlurm slurm, @TempDir Path dir) throws Exception {
    var configs = new RandomConfigs(Long.getLong("slurmtwin.seed", 1));
    List<Map<String, String>> cases = Stream.generate(configs::next).limit(CASES).toList();

    List<String> verdicts = verdicts(slurm, cases, dir);

    List<String> wrong = new ArrayList<>();
    for (int i = 0; i < CASES; i++) {
      Report report = Checker.of(slurm.version()).check(cases.get(i));
      if (report.hasFatal() == verdicts.get(i).startsWith("starts")) {
        wrong.add(
            cases.get(i)
                + "\nSlurm "
                + verdicts.get(i)
                + "\n"
                + report.diagnostics().stream().filter(Diagnostic::isFatal).toList());
      }
    }
    assertThat(String.join("\n\n", wrong)).isEmpty();
    assertThat(verdicts)
        .filteredOn(verdict -> verdict.startsWith("starts"))
        .hasSizeBetween(CASES / 4, CASES * 3 / 4);
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void upgradedSitesStart(RealSlurm slurm, @TempDir Path dir) throws Exception {
    assumeTrue(slurm.version() == SlurmVersion.V26_05, "the sets are upgraded to 26.05");
    List<String> names = new ArrayList<>();
    List<Map<String, String>> cases = new ArrayList<>();
    try (Stream<Path> sets = Files.list(Cli.publicData("conf"))) {
      for (Path set : sets.filter(Files::isDirectory).sorted().toList()) {
        Path copy = copyOf(set, dir);
        if (Cli.run("check", copy).status() == 1
            && Cli.run("upgrade", copy, "--to", "26.05", "--write").status() == 0) {
          names.add(set.getFileName().toString());
          cases.add(fittedToTheLab(copy));
        }
      }
    }

    assertThat(names).hasSizeGreaterThanOrEqualTo(30);
    List<String> refused = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      RealSlurm.Run run = slurm.start(cases.get(i));
      if (!run.started()) {
        refused.add(names.get(i) + ": " + run.log());
      }
    }
    assertThat(refused).isEmpty();
  }

  private static List<String> verdicts(RealSlurm slurm, List<Map<String, String>> cases, Path dir)
      throws Exception {
    try (InputStream script = RealCheckTest.class.getResourceAsStream(SCRIPT)) {
      Files.copy(script, dir.resolve(SCRIPT));
    }
    Files.copy(Cli.ROOT.resolve("tools/lab/record-conf"), dir.resolve("record-conf"));
    List<String> verdicts = new ArrayList<>();
    for (List<Map<String, String>> batch : Lists.partition(cases, CASES_IN_ONE_LAB)) {
      new ObjectMapper().writeValue(dir.resolve("cases.json").toFile(), batch);
      verdicts.addAll(slurm.inLab(dir, "python3", SCRIPT).lines().toList());
    }
    assertThat(verdicts).hasSameSizeAs(cases);
    return verdicts;
  }

  /** Copies a set, with each Include pointing at the file beside it. */
  private static Path copyOf(Path set, Path dir) throws IOException {
    Path copy = Files.createDirectory(dir.resolve(set.getFileName()));
    try (Stream<Path> files = Files.list(set)) {
      for (Path file : files.toList()) {
        String text =
            Files.readString(file, ISO_8859_1).replaceAll("(?im)^(include\\s+)/\\S*/", "$1");
        Files.writeString(copy.resolve(file.getFileName()), text, ISO_8859_1);
      }
    }
    return copy;
  }

  /** Takes out what only the site itself has; the lab brings its own, empty, database. */
  private static Map<String, String> fittedToTheLab(Path copy) {
    ConfEditor editor = ConfEditor.open(copy).set("SlurmctldHost", "ctl");
    for (Key key : Section.GLOBAL.keys()) {
      if (SITE_BOUND.matcher(key.name()).matches() && editor.get(key.name()).isPresent()) {
        editor = editor.remove(key.name());
      }
    }
    Map<String, String> files = new TreeMap<>();
    editor
        .files()
        .forEach(
            (name, text) ->
                files.put(
                    copy.relativize(Path.of(name)).toString(),
                    text.replaceAll("(?i)(?<=\\s)(Allow|Deny)?QOS=\\S+", "")));
    files.remove("slurmdbd.conf");
    return files;
  }
}
