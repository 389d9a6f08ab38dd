package org.slurmtwin.cli.emulate;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Set;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Shell;

/** How {@code emulate --start} prints the variables that reach the emulator. */
enum EnvironmentFormat {
  SH,
  /** As GitHub Actions' GITHUB_ENV and Docker's env files take them. */
  ENV,
  JSON;

  /** Only a shell can be told to unset. */
  String write(Map<String, String> variables, Set<String> unset) {
    return switch (this) {
      case SH ->
          (unset.isEmpty() ? "" : "unset " + String.join(" ", unset) + "\n")
              + variables.entrySet().stream()
                  .map(it -> "export " + it.getKey() + "=" + Shell.quote(it.getValue()) + "\n")
                  .collect(joining());
      case ENV ->
          variables.entrySet().stream()
              .map(it -> it.getKey() + "=" + it.getValue() + "\n")
              .collect(joining());
      case JSON -> JsonWriter.indented(variables) + "\n";
    };
  }
}
