package org.slurmtwin.emulator.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command line as {@link OptionTable} has read it. Options go by their first long name. */
public record Arguments(List<Given> options, List<String> operands) {
  /** {@code value} is null if the option takes none, or may take one and was given none. */
  public record Given(String name, @Nullable String value) {}

  public boolean has(String name) {
    return options.stream().anyMatch(given -> given.name.equals(name));
  }

  /** The last value that the option was given. */
  public Optional<String> value(String name) {
    List<String> values = values(name);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
  }

  /** Each value that the option was given, in order. */
  public List<String> values(String name) {
    List<String> values = new ArrayList<>();
    for (Given given : options) {
      if (given.name.equals(name) && given.value != null) {
        values.add(given.value);
      }
    }
    return values;
  }
}
