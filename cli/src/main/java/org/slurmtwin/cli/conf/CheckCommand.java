package org.slurmtwin.cli.conf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.ConfInUse;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.conf.check.Report;
import org.slurmtwin.conf.check.rules.RuleBook;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    description = "Find errors and likely mistakes in a Slurm configuration.",
    footer = {
      "%nExits 1 if slurmctld would not start, and with --strict on any finding.",
      "To silence a rule on one line, add: # slurmtwin: ignore RULE",
      "%nExamples:",
      "  slurmtwin check /etc/slurm/slurm.conf --slurm-version 24.11",
      "  slurmtwin check --explain no-real-memory"
    })
public final class CheckCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    SARIF
  }

  @Mixin private final ConfArgument conf = new ConfArgument();
  @Mixin private final SlurmVersionOption version = new SlurmVersionOption();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text, json or sarif.")
  private Format format = Format.TEXT;

  @Option(names = "--json", description = "The same as --format json.")
  private boolean json;

  @Option(names = "--strict", description = "Exit 1 on warnings too.")
  private boolean strict;

  @Option(names = "--ignore", split = ",", paramLabel = "RULE", description = "Silence rules.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--enable",
      split = ",",
      paramLabel = "RULE",
      description = "Turn on rules that are off by default, or all.")
  private List<String> enabled = new ArrayList<>();

  @Option(
      names = "--host",
      description = "Also check programs, folders, users and key files on this machine.")
  private boolean host;

  @Option(
      names = "--hardware",
      paramLabel = "FILE",
      description = "Also check nodes against these lines of slurmd -C.")
  private @Nullable Path hardware;

  @Option(names = "--fix", description = "Make the safe fixes, and print them as a diff.")
  private boolean fix;

  @Option(
      names = "--write",
      description = "With --fix: also in the files that this machine runs on.")
  private boolean write;

  @Option(
      names = "--unsafe-fixes",
      description = "With --fix or --diff: also those that change behaviour or are guesses.")
  private boolean unsafe;

  @Option(names = "--diff", description = "Print what --fix would change, and write nothing.")
  private boolean diff;

  @Option(names = "--explain", paramLabel = "RULE", description = "Describe a rule.")
  private @Nullable String explain;

  @Option(names = "--list-rules", description = "List the rules.")
  private boolean listRules;

  @Option(names = "--markdown", description = "With --list-rules: print the whole rule page.")
  private boolean markdown;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    CommandLine line = requireNonNull(spec).commandLine();
    if (unsafe && !fix && !diff) {
      throw new ParameterException(line, "--unsafe-fixes needs --fix or --diff");
    }
    if (write && !fix) {
      throw new ParameterException(line, "--write needs --fix");
    }
    format = json ? Format.JSON : format;
    Checker checker;
    try {
      if (explain != null || listRules) {
        line.getOut()
            .print(
                explain != null
                    ? RuleBook.explain(explain)
                    : markdown ? RuleBook.markdown() : RuleBook.list());
        return 0;
      }
      checker = checker();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(line, e.getMessage(), e);
    }
    Report report = checker.check(conf.path());
    boolean withheld = false;
    if (fix || diff) {
      Report.Fixed fixed = unsafe ? report.withAllFixes() : report.withSafeFixes();
      (format == Format.TEXT ? line.getOut() : line.getErr()).print(fixed.changes().diff());
      if (!diff && !write && new ConfInUse().hasAny(fixed.changes().files().keySet())) {
        line.getErr().println(ConfInUse.UNWRITTEN + ": add --write.");
        withheld = true;
      } else if (!diff) {
        fixed.changes().write();
        report = fixed.remaining();
      }
    }
    print(report, line.getOut());
    line.getErr().println(report.summary());
    return withheld || report.hasFatal() || (strict && !report.isClean()) ? 1 : 0;
  }

  private Checker checker() {
    Checker checker = Checker.of(version.orNewest());
    for (String rule : enabled) {
      checker = checker.enabling(rule);
    }
    for (String rule : ignored) {
      checker = checker.ignoring(rule);
    }
    checker = host ? checker.onThisHost() : checker;
    return hardware == null ? checker : checker.withHardware(hardware);
  }

  private void print(Report report, PrintWriter out) throws IOException {
    switch (format) {
      case TEXT -> out.print(diff ? "" : report.text());
      case JSON -> report.writeJson(out);
      case SARIF -> report.writeSarif(out);
    }
    out.flush();
  }
}
