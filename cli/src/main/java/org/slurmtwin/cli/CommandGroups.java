package org.slurmtwin.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Column;

/** The commands by task, in the order of the top-level help. */
final class CommandGroups {
  private static final int NAME_WIDTH = 14;

  private record Group(String heading, List<String> commands) {}

  private static final List<Group> GROUPS =
      List.of(
          new Group(
              "Run jobs on a simulated cluster",
              List.of("simulate", "explain", "emulate", "workload")),
          new Group(
              "Decide what to change",
              List.of("advise", "waste", "compare", "sweep", "merge", "plan", "stress")),
          new Group(
              "Work on Slurm's configuration",
              List.of("check", "show", "diff", "upgrade", "place", "topology")),
          new Group(
              "Start from any cloud's file (--parallelcluster, --blueprint, --template)",
              List.of("generate", "partitions", "buckets", "cost")),
          new Group("Azure CycleCloud's own, as azslurm has them", List.of("scale", "limits")),
          new Group("Watch or scale a running cluster", List.of("live")),
          new Group("Set up your shell", List.of("completion")));

  private CommandGroups() {}

  static List<String> names() {
    List<String> names = new ArrayList<>();
    for (Group group : GROUPS) {
      names.addAll(group.commands);
    }
    return names;
  }

  static String list(Help help) {
    var text = new StringBuilder();
    int width = help.commandSpec().usageMessage().width();
    for (Group group : GROUPS) {
      Help.TextTable table =
          Help.TextTable.forColumns(
              help.colorScheme(),
              new Column(NAME_WIDTH, 2, Column.Overflow.SPAN),
              new Column(width - NAME_WIDTH, 0, Column.Overflow.WRAP));
      table.indentWrappedLines = 0;
      for (String name : group.commands) {
        Help command = help.subcommands().get(name);
        if (command != null) {
          table.addRowValues(name, command.commandSpec().usageMessage().description()[0]);
        }
      }
      if (table.rowCount() > 0) {
        text.append(String.format("%n%s:%n", group.heading)).append(table);
      }
    }
    return text.toString();
  }
}
