package org.slurmtwin.emulator.submit;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.job.GpuBinding;
import org.slurmtwin.emulator.job.WarningSignal;
import org.slurmtwin.io.Shell;

/** What sbatch, srun and salloc refuse before they call the controller, in their words. */
final class OptionChecks {
  private static final int USAGE = 255;

  private static final Set<String> POSITIVE =
      Set.of(
          "cores-per-socket",
          "cpus-per-gpu",
          "cpus-per-task",
          "mincpus",
          "ntasks",
          "ntasks-per-core",
          "ntasks-per-gpu",
          "ntasks-per-node",
          "ntasks-per-socket",
          "sockets-per-node",
          "threads-per-core");

  private static final Set<String> NUMBERS =
      Set.of("immediate", "jobid", "kill-on-bad-exit", "relative", "wait");

  /** Those that the controller reads, and so refuses itself. */
  static final Map<String, String> LEFT_TO_CONTROLLER =
      Map.of(
          "array", "Invalid job array specification",
          "dependency", "Job dependency problem",
          "licenses", "Invalid license specification");

  private static final String ORDER = "(\\*|block|cyclic|fcyclic)";
  private static final Map<String, String> FORMS =
      Map.of(
          "distribution", ORDER + "(:" + ORDER + "){0,2}(,(no)?pack)?|plane(=[1-9]\\d{0,8})?",
          "mail-type",
              "((none|begin|end|fail|requeue|all|invalid_depend|stage_out|array_tasks"
                  + "|time_limit(_[589]0)?),?)+",
          "open-mode", "[at].*",
          "tmp", "\\d{1,9}([kmgt]b?)?",
          "wait-all-nodes", "[01]");

  private final Call call;
  private final JobOptions options;

  private OptionChecks(Call call, JobOptions options) {
    this.call = call;
    this.options = options;
  }

  static void run(Call call, JobOptions options) {
    var checks = new OptionChecks(call, options);
    if (options.text("time").equals("-1")) {
      options.set("time", "UNLIMITED");
    }
    if (options.text("hint").equals("compute_bound")) { // also one thread of each core
      options.set("hint", "nomultithread");
    }
    options.all().forEach(checks::checkValue);
    checks.checkTogether();
  }

  /** Whether the scheduler's own reader of sbatch's options takes it. */
  static boolean isReadable(String name, String value) {
    try {
      var unused = Sbatch.parse(word(name, value));
      return true;
    } catch (CommandLineException refused) {
      return false;
    }
  }

  static String word(String name, String value) {
    boolean bare = value.isEmpty() && JobRequests.FLAGS.contains(name);
    return "--" + name + (bare ? "" : "=" + Shell.quote(value));
  }

  private void checkValue(String name, String value) {
    Integer number = Ints.tryParse(value);
    if ((POSITIVE.contains(name) && (number == null || number <= 0))
        || (NUMBERS.contains(name) && !value.isEmpty() && (number == null || number < 0))) {
      throw call.failure(1, "Invalid numeric value \"" + value + "\" for --" + name + ".");
    } else if (name.equals("uid") || name.equals("gid")) {
      throw call.failure(USAGE, "--" + name + " only permitted by root user");
    } else if ((name.equals("distribution") && value.equals("arbitrary"))
        || (name.equals("gpu-bind") && !GpuBinding.isKnown(value))) {
      throw CommandFailure.unsupported(call.command(), "--" + name + "=" + value);
    } else if (!Ascii.toLowerCase(value).matches(FORMS.getOrDefault(name, "(?s).*"))
        || (name.equals("signal") && WarningSignal.parse(value).isEmpty())) {
      throw invalid(name);
    } else if (JobRequests.SCHEDULED.contains(name)
        && !LEFT_TO_CONTROLLER.containsKey(name)
        && !isReadable(name, value)) {
      throw unreadable(name, value);
    }
  }

  private CommandFailure unreadable(String name, String value) {
    return switch (name) {
      case "nodes" -> call.failure(USAGE, nodeCountFault(value));
      case "begin", "deadline" -> {
        call.printError("Invalid time specification (pos=0): " + value);
        yield invalid(name);
      }
      case "hint" ->
          call.failure(1, "unrecognized --hint argument \"" + value + "\", see --hint=help");
      case "switches" -> call.failure(1, "Invalid numeric value \"" + value + "\" for --switches.");
      case "gres-flags" -> call.failure(USAGE, "Invalid --gres-flags specification: " + value);
      case "nodelist", "exclude" -> Options.fatal(call, "Invalid node list specified");
      case "gres", "gpus", "gpus-per-node", "gpus-per-task", "tres-per-task" ->
          call.failure(1, Submitter.BAD_GRES);
      default -> invalid(name);
    };
  }

  private static String nodeCountFault(String value) {
    List<String> bounds = Splitter.on('-').limit(2).splitToList(value);
    return bounds.stream()
        .filter(bound -> bounds.size() == 1 || !isReadable("nodes", bound))
        .map(bound -> "\"" + bound + "\" is not a valid node count")
        .findFirst()
        .orElseGet(
            () ->
                "Maximum node count "
                    + bounds.get(1)
                    + " is less than minimum node count "
                    + bounds.get(0));
  }

  private void checkTogether() {
    if (JobOptions.MEMORY.stream().filter(options::has).count() > 1) {
      throw Options.fatal(call, "--mem, --mem-per-cpu, and --mem-per-gpu are mutually exclusive.");
    } else if (options.has("oversubscribe")
        && options.get("exclusive").filter(String::isEmpty).isPresent()) {
      throw Options.fatal(call, "--exclusive and --oversubscribe options are mutually exclusive");
    } else if (options.has("gpus-per-node") && options.text("gres").contains("gpu")) {
      throw Options.fatal(call, "--gpus-per-node and --gres=gpu are mutually exclusive.");
    } else if (options.has("cpus-per-task") && options.has("cpus-per-gpu")) {
      throw Options.fatal(
          call,
          "--cpus-per-task, --tres-per-task=cpu:#, and --cpus-per-gpu are mutually exclusive");
    }
  }

  private CommandFailure invalid(String name) {
    return call.failure(USAGE, "Invalid --" + name + " specification");
  }
}
