package org.slurmtwin.cli.common;

import java.io.PrintWriter;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Names the mistake in a line or two. The whole help would scroll it off the screen. */
public final class WrongUsage implements IParameterExceptionHandler {
  /** Reports the library's refusal of an argument as wrong usage. */
  public static <T> T checked(CommandLine line, Supplier<T> making) {
    return checked(line, "", making);
  }

  /** The same, with the option's name before the cause. */
  public static <T> T checked(CommandLine line, String option, Supplier<T> making) {
    try {
      return making.get();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          line, (option.isEmpty() ? "" : option + ": ") + e.getMessage(), e);
    }
  }

  @Override
  public int handleParseException(ParameterException mistake, String[] args) {
    CommandLine line = mistake.getCommandLine();
    PrintWriter err = line.getErr();
    String command = line.getCommandSpec().qualifiedName();
    String message = String.valueOf(mistake.getMessage());
    if (message.equals("Missing required subcommand")) {
      line.usage(err);
    } else {
      err.println(
          command
              + ": "
              + message
                  .replaceFirst("is not (an int|a long)$", "is not a whole number")
                  .replaceFirst("is not a double$", "is not a number"));
      UnmatchedArgumentException.printSuggestions(mistake, err);
      err.println("See '" + command + " --help' for its options and an example.");
    }
    return 2;
  }
}
