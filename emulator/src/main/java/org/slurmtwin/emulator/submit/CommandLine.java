package org.slurmtwin.emulator.submit;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.view.ClusterView;

/**
 * The words of a call of sbatch, srun or salloc.
 *
 * @param components the options of each component of the job, which {@code :} parts
 * @param variables the options that the environment gives
 */
record CommandLine(
    List<List<Arguments.Given>> components,
    List<Arguments.Given> variables,
    List<String> operands) {

  /** Answers {@code --help} and {@code --version} itself, and then ends the call. */
  static CommandLine read(Call call, Syntax syntax, OptionTable table, ClusterView view) {
    List<List<Arguments.Given>> components = new ArrayList<>();
    List<String> rest = call.arguments();
    do {
      Arguments read =
          table.parseLeading(components.isEmpty() ? rest : rest.subList(1, rest.size()));
      if (Options.answerAbout(call, read, view, syntax.entries())) {
        throw new CommandFailure(0, "");
      }
      components.add(read.options());
      rest = read.operands();
    } while (!rest.isEmpty() && rest.get(0).equals(":"));
    return new CommandLine(
        components, table.parse(syntax.optionsIn(call.environment())).options(), rest);
  }

  /** Each component's options, on top of those that a script gives it. */
  List<JobOptions> options(List<List<Arguments.Given>> fromScript) {
    List<JobOptions> all = new ArrayList<>();
    for (int i = 0; i < Math.max(components.size(), fromScript.size()); i++) {
      var options = new JobOptions();
      options.add(i < fromScript.size() ? fromScript.get(i) : List.of());
      options.addFromEnvironment(variables);
      options.add(i < components.size() ? components.get(i) : List.of());
      all.add(options);
    }
    return all;
  }
}
