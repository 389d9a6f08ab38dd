package org.slurmtwin.emulator.rest;

import com.google.common.base.Strings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slurmtwin.emulator.command.BufferedClient;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Client;
import org.slurmtwin.emulator.command.CommandFailure;

/** Lets a request use a command's code, so that the two follow the same rules. */
final class CommandCalls {
  private CommandCalls() {}

  /** Turns the command's failure into a {@link RestError} with that description. */
  static <T> T run(String command, List<String> words, String description, Function<Call, T> work) {
    var client = new BufferedClient("");
    try {
      return work.apply(new Call(command, words, Map.of(), Path.of("/"), client));
    } catch (CommandFailure failure) {
      String printed =
          client.text(Client.Channel.ERROR) + Strings.nullToEmpty(failure.getMessage());
      throw RestError.ofCommand(description, printed, command);
    }
  }
}
