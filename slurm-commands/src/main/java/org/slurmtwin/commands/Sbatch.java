package org.slurmtwin.commands;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.slurmtwin.commands.OptionScanner.Given;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.commands.values.ShellWords.Word;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;

/**
 * Reads and writes what follows {@code sbatch} on a command line.
 *
 * <p>{@link JobRequest#options} gets these, under their long names:
 *
 * <ul>
 *   <li>as written: account, qos, reservation, job-name, array ({@link ArraySpec}), dependency
 *       ({@link Dependencies}), licenses ({@link Licenses}), begin and deadline ({@code
 *       now+1hour});
 *   <li>with an empty value: hold, requeue or no-requeue, no-kill, oversubscribe;
 *   <li>as numbers: nice, priority, and switches-wait in seconds;
 *   <li>time-min as a time limit, and kill-on-invalid-dep as yes or no.
 * </ul>
 */
public final class Sbatch {
  private Sbatch() {}

  /**
   * Reads options such as {@code -N2 --time=1:00:00}. A script's file name ends them, and {@code :}
   * parts the components of a heterogeneous job.
   *
   * @throws CommandLineException at an unknown option or a bad value
   */
  public static JobRequest parse(String options) {
    var scanner = new OptionScanner(ShellWords.locate(options, CommandLineException::new));
    var inherited = new InheritedOptions();
    List<JobRequest> components = new ArrayList<>();
    do {
      List<Given> own = scanner.untilOperand();
      boolean alone = components.isEmpty() && scanner.peek() == null;
      components.add(component(alone ? own : inherited.next(own), options));
    } while (scanner.skipSeparator());
    // sbatch would fail to open a stray word; taking it for a script would hide what follows it.
    Word script = scanner.peek();
    if (script != null && CharMatcher.anyOf("./").matchesNoneOf(script.text())) {
      throw OptionScanner.fault(
          script,
          "'" + script.text() + "' is not an option",
          switch (script.text()) {
            case "sbatch" -> "give only what follows sbatch";

            default -> "remove it, join it to its option with =, or write a script as ./NAME";
          });
    }
    return components.size() == 1 ? components.get(0) : JobRequest.ofComponents(components);
  }

  private static JobRequest component(List<Given> given, String options) {
    var request = new RequestBuilder();
    given.forEach(request::add);
    JobRequest built = request.build();
    if (built.options().has("oversubscribe")
        && built.resources().exclusive() == Resources.Exclusive.NODE) {
      throw new CommandLineException(
          "--exclusive and --oversubscribe rule each other out",
          0,
          options.length(),
          "keep one of them");
    }
    return built;
  }

  /**
   * Reads what it can of sacct's SubmitLine: a call of sbatch, srun or salloc whose quotes are
   * lost. It passes over what it cannot read, and stops at the script or {@code --wrap}.
   */
  @Internal
  public static JobRequest recover(String submitLine) {
    List<Word> words = new ArrayList<>();
    for (String word : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(submitLine)) {
      if (word.startsWith("--wrap")) {
        break;
      }
      words.add(new Word(word, 0, 0));
    }
    var scanner = new OptionScanner(words);
    var request = new RequestBuilder();
    scanner.skipWord();
    scanner.forEachReadable(request::add);
    String command = words.isEmpty() ? "" : words.get(0).text();
    return command.endsWith("srun") || command.endsWith("salloc")
        ? request.build().withoutOption("requeue").withOption("no-requeue", "")
        : request.build();
  }

  /**
   * Returns the request as if these options had been added to its command line. Memory and generic
   * resources that they ask for replace the request's own.
   *
   * @throws CommandLineException at an unknown option or a bad value
   */
  public static JobRequest amend(JobRequest request, String options) {
    if (request.isHeterogeneous()) {
      return request.mapComponents(each -> amend(each, options));
    }
    JobRequest added = parse(options);
    Resources.Builder kept = request.resources().toBuilder();
    if (added.resources().memory() != null) {
      kept.memory(null);
    }
    if (!added.resources().gres().isEmpty()) {
      kept.gres(List.of());
    }
    if (added.options().has("oversubscribe")) {
      kept.exclusive(Resources.Exclusive.NO);
    }
    JobRequest base =
        added.resources().exclusive() == Resources.Exclusive.NODE
            ? request.withoutOption("oversubscribe")
            : request;
    var notModelled = new TreeSet<>(request.notModelled());
    notModelled.addAll(added.notModelled());
    return parse(format(base.withResources(kept.build())) + " " + options)
        .withNotModelled(List.copyOf(notModelled));
  }

  /**
   * Returns the request as if an option had not been given. {@code gres} and {@code gpus...} each
   * stand for all generic resources, and {@code mem...} for memory however it was asked for.
   *
   * @throws IllegalArgumentException if sbatch has no option of this long name
   */
  public static JobRequest without(JobRequest request, String longName) {
    checkArgument(
        SbatchOption.names().contains(longName),
        "sbatch has no option --%s; write a long name without dashes, such as qos",
        longName);
    if (request.isHeterogeneous()) {
      return request.mapComponents(each -> without(each, longName));
    }
    var scanner = new OptionScanner(ShellWords.locate(format(request), CommandLineException::new));
    var rest = new RequestBuilder();
    for (Given given = scanner.next(); given != null; given = scanner.next()) {
      if (!family(given.option().name()).equals(family(longName))) {
        rest.add(given);
      }
    }
    return rest.build()
        .withNotModelled(
            request.notModelled().stream().filter(name -> !name.equals(longName)).toList());
  }

  private static String family(String longName) {
    return switch (longName) {
      case "gpus", "gpus-per-node", "gpus-per-task", "tres-per-task" -> "gres";
      case "mem-per-cpu", "mem-per-gpu" -> "mem";
      default -> longName;
    };
  }

  /**
   * Returns options that {@link #parse} reads back as this request, quoted for a shell. Those in
   * {@link JobRequest#notModelled} are left out, as their values are not kept.
   */
  public static String format(JobRequest request) {
    return request.isHeterogeneous()
        ? request.components().stream().map(SbatchFormat::of).collect(Collectors.joining(" : "))
        : SbatchFormat.of(request);
  }
}
