package org.slurmtwin.emulator.host;

import static org.slurmtwin.io.Shell.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A process to start. It goes to the shell as a file, so that no other user sees its environment
 * among a process's arguments.
 *
 * @param umask in octal
 * @param notice text for its error output, before it starts
 * @param script if not empty, a program's text, which is stored and run in place of the command's
 *     first word
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ProcessSpec(
    List<String> command,
    byte[] script,
    Map<String, String> environment,
    String directory,
    String umask,
    Streams streams,
    String notice) {
  /** A variable with this value is given the process's id. */
  public static final String OWN_PID = "\0";

  /** The names that every shell lets a script export. */
  private static final Pattern EXPORTABLE =
      Pattern.compile("(?!(BASHOPTS|SHELLOPTS|BASH_VERSINFO|E?UID|PPID|OPTIND)$)[A-Za-z_]\\w*");

  /** Absolute names of files. A stream with an empty name is a pipe to the emulator. */
  public record Streams(String input, String output, String error, boolean append) {}

  /** A program with no files of its own. */
  public static ProcessSpec of(
      List<String> command,
      Map<String, String> environment,
      String directory,
      String umask,
      String notice) {
    var pipes = new Streams("", "", "", false);
    return new ProcessSpec(command, new byte[0], environment, directory, umask, pipes, notice);
  }

  public ProcessSpec withInput(String file) {
    var changed = new Streams(file, streams.output, streams.error, streams.append);
    return new ProcessSpec(command, script, environment, directory, umask, changed, notice);
  }

  /** As task.sh reads it. {@code env} is that program's path, and {@code words} the command. */
  String toShell(String env, List<String> words, Map<String, String> variables) {
    var exports = new StringBuilder();
    List<String> command = new ArrayList<>();
    variables.forEach(
        (name, value) -> {
          if (value.equals(OWN_PID)) {
            exports.insert(0, " " + name + "=\"$pid\"");
          } else if (EXPORTABLE.matcher(name).matches()) {
            exports.append(' ').append(name).append('=').append(quote(value));
          } else { // such as bash's exported functions
            command.add(name + "=" + value);
          }
        });
    if (!command.isEmpty()) {
      command.addAll(0, List.of(env, "--"));
    }
    command.addAll(words);
    return String.join(
        "\n",
        "umask " + umask,
        "directory=" + quote(directory),
        "input=" + quote(streams.input),
        "output=" + quote(streams.output),
        "error=" + quote(streams.error),
        "append=" + streams.append,
        "notice=" + quote(notice),
        "export_variables() { export" + exports + "; }",
        "set -- " + String.join(" ", command.stream().map(word -> quote(word)).toList()),
        "");
  }
}
