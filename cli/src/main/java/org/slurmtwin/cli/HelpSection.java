package org.slurmtwin.cli;

import static java.util.stream.Collectors.joining;

import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The parts of the help that differ from picocli's. They are no lambdas, because one of a picocli
 * type keeps that library's classes out of the JVM's class-data archive.
 */
enum HelpSection implements CommandLine.IHelpSectionRenderer {
  SYNOPSIS,
  FOOTER,
  COMMANDS,
  NOTHING;

  @Override
  public String render(CommandLine.Help help) {
    return switch (this) {
      case SYNOPSIS -> synopsis(help);
      case FOOTER -> footer(help);
      case COMMANDS -> CommandGroups.list(help);
      case NOTHING -> "";
    };
  }

  /** Names only the options that must be given; all of them would take ten lines. */
  private static String synopsis(CommandLine.Help help) {
    String required =
        help.commandSpec().options().stream()
            .filter(OptionSpec::required)
            .map(option -> " " + option.shortestName() + " " + option.paramLabel())
            .collect(joining());
    return help.abbreviatedSynopsis().replace("[OPTIONS]", "[OPTIONS]" + required);
  }

  /** Not wrapped, so that the examples can be pasted. */
  private static String footer(CommandLine.Help help) {
    String[] lines = help.commandSpec().usageMessage().footer();
    return (String.join("%n", lines) + "%n").replace("%n", System.lineSeparator());
  }
}
