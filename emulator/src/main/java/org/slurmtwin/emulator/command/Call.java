package org.slurmtwin.emulator.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One call of a command: what it was given, and what it prints.
 *
 * @param command such as {@code squeue}
 * @param directory the caller's working directory
 */
public record Call(
    String command,
    List<String> arguments,
    Map<String, String> environment,
    Path directory,
    Client client) {
  /** Text is gathered, and sent to the caller when the command waits or ends. */
  public void print(CharSequence text) {
    client.write(Client.Channel.OUT, text.toString().getBytes(UTF_8));
  }

  /** For output of many megabytes, which is then never held as one string. Close it at the end. */
  public Writer writer() {
    var bytes =
        new OutputStream() {
          @Override
          public void write(int value) {
            client.write(Client.Channel.OUT, new byte[] {(byte) value});
          }

          @Override
          public void write(byte[] chunk, int from, int length) {
            client.write(Client.Channel.OUT, Arrays.copyOfRange(chunk, from, from + length));
          }
        };
    return new OutputStreamWriter(bytes, UTF_8);
  }

  public void println(CharSequence line) {
    print(line + "\n");
  }

  /** Prints a line of error output as it is. */
  public void printError(CharSequence line) {
    client.write(Client.Channel.ERROR, (line + "\n").getBytes(UTF_8));
  }

  /** Prints {@code squeue: error: message}. */
  public void error(String message) {
    printError(command + ": error: " + message);
  }

  /** Returns a failure that prints {@code squeue: error: message}. */
  public CommandFailure failure(int status, String message) {
    return new CommandFailure(status, command + ": error: " + message);
  }

  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name));
  }

  /** The command and its arguments, as Slurm records them: with no quotes. */
  public String line() {
    return arguments.isEmpty() ? command : command + " " + String.join(" ", arguments);
  }
}
