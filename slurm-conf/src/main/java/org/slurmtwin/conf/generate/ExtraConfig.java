package org.slurmtwin.conf.generate;

import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

/** The lines of {@code slurm.additional.config}, which outrank the generated ones. */
record ExtraConfig(String text) {
  static ExtraConfig of(SlurmOptions options) {
    return new ExtraConfig(options.text(SlurmOption.ADDITIONAL_CONFIG));
  }

  /** Returns what the last line that begins with a key gives it. */
  Optional<String> value(String key) {
    return Pattern.compile("(?im)^[ \\t]*+" + key + "[ \\t]*+=[ \\t]*+\"?([^\\s#\"]*)")
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .reduce((earlier, later) -> later);
  }
}
