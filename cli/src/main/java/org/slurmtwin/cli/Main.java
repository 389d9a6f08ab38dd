package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import org.slurmtwin.cli.common.StandardInput;
import org.slurmtwin.cli.common.StandardOutput;
import org.slurmtwin.cli.common.Version;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.cli.conf.CheckCommand;
import org.slurmtwin.cli.conf.DiffCommand;
import org.slurmtwin.cli.conf.ShowCommand;
import org.slurmtwin.cli.conf.UpgradeCommand;
import org.slurmtwin.cli.emulate.EmulateCommand;
import org.slurmtwin.cli.generate.BucketsCommand;
import org.slurmtwin.cli.generate.GenerateCommand;
import org.slurmtwin.cli.generate.LimitsCommand;
import org.slurmtwin.cli.generate.PartitionsCommand;
import org.slurmtwin.cli.generate.ScaleCommand;
import org.slurmtwin.cli.live.LiveCommand;
import org.slurmtwin.cli.simulate.CostCommand;
import org.slurmtwin.cli.simulate.ExplainCommand;
import org.slurmtwin.cli.simulate.SimulateCommand;
import org.slurmtwin.cli.study.AdviseCommand;
import org.slurmtwin.cli.study.CompareCommand;
import org.slurmtwin.cli.study.MergeCommand;
import org.slurmtwin.cli.study.PlanCommand;
import org.slurmtwin.cli.study.StressCommand;
import org.slurmtwin.cli.study.SweepCommand;
import org.slurmtwin.cli.study.WasteCommand;
import org.slurmtwin.cli.topology.PlaceCommand;
import org.slurmtwin.cli.topology.TopologyCommand;
import org.slurmtwin.cli.workload.WorkloadCommand;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.FilesRead;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ScopeType;

/** The entry point. Exit status: 0 done, 1 input refused or a check failed, 2 wrong usage. */
@Command(
    name = "slurmtwin",
    description = "A digital twin of a Slurm cluster.",
    footer = {
      "%nExamples:",
      "  slurmtwin simulate examples/cloud-burst/scenario.yaml -o out",
      "  slurmtwin check /etc/slurm/slurm.conf",
      "  slurmtwin sweep --help"
    },
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Version.class)
public final class Main implements StandardInput {
  private static final List<String> COMMANDS = CommandGroups.names();

  private final InputStream in;

  private Main(InputStream in) {
    this.in = in;
  }

  public static void main(String[] args) throws InterruptedException {
    if (EmulateCommand.startsInBackground(args)) {
      System.exit(EmulateCommand.startInBackground());
    }
    cleanUpOnExit();
    // No option needs these, and picocli would load their module.
    System.setProperty("picocli.converters.excludes", "java.sql.*");
    var out = new StandardOutput(new FileOutputStream(FileDescriptor.out));
    var err = new FileOutputStream(FileDescriptor.err);
    System.exit(run(System.in, writerOn(out), writerOn(err), args));
  }

  /** Ctrl-C runs no finally block. */
  static void cleanUpOnExit() {
    Runtime.getRuntime().addShutdownHook(new Thread(AtomicFiles::abandonAll));
  }

  /** Has the command that the arguments begin with, or else all commands. */
  static CommandLine commandLine(InputStream in, String... args) {
    var line = new CommandLine(new Main(in));
    // Reading a command's annotations is a good part of the start-up time: read only the one named.
    boolean named = args.length > 0 && COMMANDS.contains(args[0]);
    boolean onlyVersion = args.length == 1 && args[0].equals("--version");
    for (String name : onlyVersion ? List.<String>of() : named ? List.of(args[0]) : COMMANDS) {
      line.addSubcommand(name, commandNamed(name, args));
    }
    var sections = new HashMap<>(line.getHelpSectionMap());
    sections.put(UsageMessageSpec.SECTION_KEY_SYNOPSIS, HelpSection.SYNOPSIS);
    sections.put(UsageMessageSpec.SECTION_KEY_FOOTER, HelpSection.FOOTER);
    line.setHelpSectionMap(sections);
    var ofRoot = new HashMap<>(sections);
    ofRoot.put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, HelpSection.NOTHING);
    ofRoot.put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, HelpSection.COMMANDS);
    line.getCommandSpec().usageMessage().sectionMap(ofRoot);
    return line.registerConverter(SlurmVersion.class, new VersionConverter())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false);
  }

  static int run(InputStream in, PrintWriter out, PrintWriter err, String... words) {
    String[] args = words.length > 0 && words[0].equals("help") ? askingForHelp(words) : words;
    CommandLine line = commandLine(in, args);
    line.setOut(out)
        .setErr(err)
        .setParameterExceptionHandler(new WrongUsage())
        .setExecutionExceptionHandler(new FailureReport(err));
    try {
      try {
        return FilesRead.trackedIn(() -> line.execute(args));
      } finally {
        out.flush();
      }
    } catch (StandardOutput.Lost e) {
      return e.report(err);
    } catch (OutOfMemoryError e) {
      err.println("slurmtwin: out of memory; allow more, as in SLURMTWIN_OPTS=-Xmx8g");
      return 1;
    } finally {
      err.flush();
    }
  }

  private static Object commandNamed(String name, String... args) {
    return switch (name) {
      case "simulate" -> SimulateCommand.class;
      case "explain" -> ExplainCommand.class;
      case "compare" -> CompareCommand.class;
      case "sweep" -> SweepCommand.class;
      case "merge" -> MergeCommand.class;
      case "plan" -> PlanCommand.class;
      case "advise" -> AdviseCommand.class;
      case "waste" -> WasteCommand.class;
      case "stress" -> StressCommand.class;
      case "emulate" -> EmulateCommand.class;
      case "show" -> ShowCommand.class;
      case "check" -> CheckCommand.class;
      case "upgrade" -> UpgradeCommand.class;
      case "diff" -> DiffCommand.class;
      case "place" -> PlaceCommand.class;
      case "partitions" -> PartitionsCommand.class;
      case "scale" -> ScaleCommand.class;
      case "generate" -> GenerateCommand.class;
      case "buckets" -> BucketsCommand.class;
      case "limits" -> LimitsCommand.class;
      case "topology" -> TopologyCommand.class;
      case "completion" -> CompletionCommand.class;
      case "workload" -> WorkloadCommand.class;
      case "cost" -> CostCommand.class;
      case "live" -> LiveCommand.withSubcommands(args);
      default -> throw new IllegalArgumentException(name);
    };
  }

  @Override
  public InputStream in() {
    return in;
  }

  /** Turns {@code help live monitor} into {@code live monitor --help}. */
  private static String[] askingForHelp(String[] words) {
    String[] args = Arrays.copyOfRange(words, 1, words.length + 1);
    args[args.length - 1] = "--help";
    return args;
  }

  // Classes and not lambdas, for the reason that HelpSection gives.

  private static final class VersionConverter implements CommandLine.ITypeConverter<SlurmVersion> {
    @Override
    public SlurmVersion convert(String text) {
      try {
        return SlurmVersion.parse(text);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }

  private record FailureReport(PrintWriter err) implements CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleExecutionException(
        Exception thrown, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
      return report(thrown, err);
    }
  }

  private static int report(Exception thrown, PrintWriter err) throws Exception {
    // picocli wraps the errors of a command that is a method, and a study those of its threads.
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof OutOfMemoryError || cause instanceof StandardOutput.Lost) {
        throw (Error) cause;
      }
    }
    Exception e =
        thrown instanceof UncheckedIOException io && io.getCause() != null ? io.getCause() : thrown;
    if (e instanceof InputException) {
      err.println(e.getMessage());
    } else if (e instanceof NoSuchFileException) {
      err.println(InputFiles.missing(String.valueOf(e.getMessage())).getMessage());
    } else if (e instanceof AccessDeniedException) {
      err.println("fatal[file]: no permission for " + e.getMessage());
    } else if (e instanceof FileAlreadyExistsException) {
      err.println(
          "fatal[file]: " + e.getMessage() + " is in the way; move it or choose another name");
    } else if (e instanceof IOException) {
      err.println("fatal[file]: " + e.getMessage());
    } else {
      throw e; // a defect of ours, for which the trace is the useful report
    }
    return 1;
  }

  static PrintWriter writerOn(OutputStream stream) {
    return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
  }
}
