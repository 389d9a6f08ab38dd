package org.slurmtwin.cli.workload;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.history.MissingName;
import org.slurmtwin.simulator.history.internal.NodeCount;
import org.slurmtwin.simulator.workload.JobFilter;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadProfile;
import org.slurmtwin.simulator.workload.Workloads;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "workload",
    description = "Inspect, change, convert and generate job lists, SWF traces and sacct exports.",
    footer = {
      "",
      "Example:",
      "  slurmtwin workload cut sacct.txt --from 2026-03-01 --to 2026-03-08 -o week.csv"
    },
    subcommands = WorkloadGenerator.class)
public final class WorkloadCommand {
  private static final String EXAMPLE = "%nExample:%n  slurmtwin workload ";

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  /** The file that a subcommand reads. */
  static final class Input {
    @SuppressWarnings("NullAway.Init")
    @Parameters(paramLabel = "FILE", description = "A job list, an SWF trace or a sacct export.")
    private Path file;

    @Mixin private final WorkloadOptions options = new WorkloadOptions();

    Workload read() {
      return options.read(file);
    }
  }

  @Command(
      name = "info",
      description = "Say what a file holds, and what was skipped or assumed.",
      footer = EXAMPLE + "info sacct.txt")
  void info(@Mixin Input input) {
    Workload workload = input.read();
    WorkloadProfile profile = WorkloadProfile.of(workload);
    PrintWriter out = spec.commandLine().getOut();
    out.println("jobs: " + profile.jobs());
    out.println("users: " + profile.users());
    workload.start().ifPresent(start -> out.println("time 0: " + start));
    workload.processors().ifPresent(count -> out.println("processors: " + count));
    out.printf(
        Locale.ROOT,
        "last submission: %d s (%.1f days)%n",
        profile.lastSubmit(),
        profile.lastSubmit() / 86_400.0);
    out.println("CPUs of the largest job: " + profile.largestCpus());
    out.printf(
        Locale.ROOT,
        "mean run time: %.0f s%nCPU-hours: %.1f%n",
        profile.meanRuntime(),
        profile.cpuHours());
    out.println(
        "at time 0: "
            + profile.runningAtTimeZero()
            + " running, "
            + profile.waitingAtTimeZero()
            + " waiting");
    out.println("true start times: " + (workload.hasTrueStarts() ? "yes" : "no"));
    WorkloadOutput.printNotes(workload, out);
    profile
        .notModelled()
        .forEach((option, jobs) -> out.println("not modelled: " + option + " (" + jobs + ")"));
  }

  @Command(
      name = "check",
      description =
          "List the names that jobs use and a cluster lacks, as rules that fix them. Exits 1 if there are any.",
      footer = EXAMPLE + "check sacct.txt --conf slurm.conf >> rules.yaml")
  int check(
      @Mixin Input input,
      @Option(
              names = "--conf",
              required = true,
              paramLabel = "FILE",
              description = "The cluster's slurm.conf.")
          Path conf,
      @Option(
              names = "--accounts",
              paramLabel = "FILE",
              description = "Its accounts and QOS; may be repeated.")
          @Nullable List<Path> accountFiles,
      @Mixin SlurmVersionOption release) {
    Cluster cluster = SlurmConf.reader().version(release.orNewest()).lenient().read(conf).cluster();
    Accounts accounts = accountFiles == null ? null : AccountsReader.read(accountFiles);
    PrintWriter err = spec.commandLine().getErr();
    if (accounts != null) {
      accounts.notModelled().forEach(what -> err.println("not modelled: " + what));
    }
    Workload jobs = input.read();
    NodeCount.check(jobs, cluster, Set.of()).forEach(err::println);
    List<MissingName> missing = MissingName.find(jobs, cluster, accounts);
    for (MissingName name : missing) {
      err.println(name.toDiagnostic());
      spec.commandLine().getOut().println(name.suggestedRule());
    }
    if (missing.isEmpty()) {
      err.println("the cluster has every name that the jobs use");
    }
    return missing.isEmpty() ? 0 : 1;
  }

  @Command(
      name = "convert",
      description = "Write the jobs as a job list or as SWF.",
      footer = EXAMPLE + "convert sacct.txt -o jobs.csv")
  void convert(@Mixin Input input, @Mixin WorkloadOutput output) throws IOException {
    output.write(input.read(), spec.commandLine());
  }

  @Command(
      name = "cut",
      description = "Keep a window, with the jobs that were waiting or running when it opens.",
      footer = EXAMPLE + "cut sacct.txt --from 7d --to 14d -o week.csv")
  void cut(
      @Mixin Input input,
      @Option(
              names = "--from",
              defaultValue = "0",
              paramLabel = "TIME",
              description = "A date, or a duration since time 0 such as 7d.")
          String from,
      @Option(
              names = "--to",
              paramLabel = "TIME",
              description = "A date or a duration, as for --from; this moment is left out.")
          @Nullable String to,
      @Mixin WorkloadOutput output)
      throws IOException {
    Workload all = input.read();
    ZoneId zone = Objects.requireNonNullElse(input.options.readOptions().zone(), ZoneOffset.UTC);
    output.write(
        fromArguments(
            () ->
                Workloads.window(
                    all,
                    since(all, from, zone),
                    to == null ? Long.MAX_VALUE : since(all, to, zone))),
        spec.commandLine());
  }

  @Command(
      name = "filter",
      description = "Keep the jobs that meet every --where and no --except.",
      footer = EXAMPLE + "filter sacct.txt --where partition=gpu --except user=root")
  void filter(
      @Mixin Input input,
      @Option(
              names = "--where",
              paramLabel = "KEY=VALUE",
              description =
                  "KEY is user, account, partition, qos, reservation, feature, gres, license, node, state, or min- or max- and cpus, nodes, time or runtime.")
          @Nullable List<String> where,
      @Option(
              names = "--except",
              paramLabel = "KEY=VALUE",
              description = "The keys are those of --where.")
          @Nullable List<String> except,
      @Mixin WorkloadOutput output)
      throws IOException {
    Predicate<Job> wanted = conditions(where).stream().reduce(job -> true, Predicate::and);
    Predicate<Job> unwanted = conditions(except).stream().reduce(job -> false, Predicate::or);
    output.write(Workloads.filter(input.read(), wanted.and(unwanted.negate())), spec.commandLine());
  }

  @Command(
      name = "scale",
      description = "Multiply the load, by repeating or thinning out jobs.",
      footer = EXAMPLE + "scale sacct.txt --by 1.3 -o busier.csv")
  void scale(
      @Mixin Input input,
      @Option(
              names = "--by",
              required = true,
              paramLabel = "FACTOR",
              description = "Such as 0.8 or 1.5.")
          double factor,
      @Option(names = "--seed", defaultValue = "1", paramLabel = "N", description = "Default: 1.")
          long seed,
      @Mixin WorkloadOutput output)
      throws IOException {
    Workload all = input.read();
    output.write(fromArguments(() -> Workloads.scale(all, factor, seed)), spec.commandLine());
  }

  @Command(
      name = "anonymize",
      aliases = "anonymise",
      description = "Number the jobs, users, accounts, reservations and licences.",
      footer = EXAMPLE + "anonymize sacct.txt -o public.csv")
  void anonymize(@Mixin Input input, @Mixin WorkloadOutput output) throws IOException {
    output.write(Workloads.anonymize(input.read()), spec.commandLine());
  }

  private List<Predicate<Job>> conditions(@Nullable List<String> written) {
    return written == null
        ? List.of()
        : fromArguments(() -> written.stream().map(JobFilter::parse).toList());
  }

  private <T> T fromArguments(Supplier<T> making) {
    return WrongUsage.checked(
        spec.commandLine().getParseResult().subcommand().commandSpec().commandLine(), making);
  }

  /**
   * Reads a span, or a date such as {@code 2026-03-01} or {@code 2026-03-01T08:00}, into seconds
   * since a workload's time 0.
   */
  private static long since(Workload workload, String text, ZoneId zone) {
    if (!text.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
      return text.startsWith("-")
          ? -Times.duration(text.substring(1)).toSeconds()
          : Times.duration(text).toSeconds();
    }
    Instant start =
        workload
            .start()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the workload has no date for its time 0; write a duration such as 7d"));
    Instant moment =
        text.endsWith("Z")
            ? SlurmTimes.parse(text.substring(0, text.length() - 1), start)
            : SlurmTimes.parse(text, start, zone);
    return moment.getEpochSecond() - start.getEpochSecond();
  }
}
