package org.slurmtwin.model.cyclecloud;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import java.util.Map;
import org.slurmtwin.model.cloud.SlurmSetup;

/** The options that a description sets. Every value is checked, so none can inject a line. */
public record SlurmOptions(Map<SlurmOption, String> values) implements SlurmSetup {

  public SlurmOptions {
    values.forEach(
        (option, value) ->
            checkArgument(option.accepts(value), "%s takes %s", option.key(), option.expected()));
    values = Maps.immutableEnumMap(values);
  }

  public boolean has(SlurmOption option) {
    return values.containsKey(option);
  }

  public String text(SlurmOption option) {
    return values.getOrDefault(option, option.fallback());
  }

  public boolean isOn(SlurmOption option) {
    return Boolean.parseBoolean(text(option));
  }

  /** Leaves secrets out. */
  @Override
  public String toString() {
    return values.keySet().stream()
        .map(option -> option.key() + "=" + (option.isSecret() ? "(hidden)" : text(option)))
        .collect(joining(", ", "{", "}"));
  }
}
