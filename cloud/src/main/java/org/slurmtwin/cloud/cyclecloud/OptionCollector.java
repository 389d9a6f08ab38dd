package org.slurmtwin.cloud.cyclecloud;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

/** Gathers the cluster-wide options from the hosts that set them, and checks that they agree. */
final class OptionCollector {
  private final Findings findings;
  private final Map<SlurmOption, String> values = new EnumMap<>(SlurmOption.class);

  OptionCollector(Findings findings) {
    this.findings = findings;
  }

  /** Returns the option with a key, or reports that there is none. */
  static Optional<SlurmOption> find(String key, Place place, Findings findings) {
    Optional<SlurmOption> found =
        Arrays.stream(SlurmOption.values())
            .filter(option -> option.key().equalsIgnoreCase(key))
            .findFirst();
    if (found.isEmpty()) {
      List<String> keys = Arrays.stream(SlurmOption.values()).map(SlurmOption::key).toList();
      findings.fatal("unknown-key", place, "there is no option " + key, Findings.choose(key, keys));
    }
    return found;
  }

  SlurmOptions collect(Draft draft, Map<String, String> overrides) {
    Place argument = Source.of("--option", "").whole();
    Set<SlurmOption> overridden = new HashSet<>();
    overrides.forEach(
        (key, text) ->
            find(key, argument, findings)
                .ifPresent(
                    option -> {
                      overridden.add(option);
                      set(option, new Attributes.Value(key, text, false, argument, List.of()));
                    }));
    for (SlurmOption option : SlurmOption.values()) {
      if (!overridden.contains(option)) {
        gather(option, draft.hosts());
      }
    }
    if (!values.containsKey(SlurmOption.CONTROLLERS) && !draft.controllers().isEmpty()) {
      String hosts = String.join(",", draft.controllers());
      Place place = draft.hosts().isEmpty() ? argument : draft.hosts().get(0).place();
      set(
          SlurmOption.CONTROLLERS,
          new Attributes.Value("the scheduler's host name", hosts, false, place, List.of()));
    }
    return new SlurmOptions(values);
  }

  private void gather(SlurmOption option, List<Attributes> hosts) {
    String key = Ascii.toLowerCase(Attributes.CONFIG + option.key());
    Optional<Attributes> setter =
        hosts.stream().filter(host -> host.get(key).isPresent()).findFirst();
    if (setter.isEmpty()) {
      return;
    }
    Attributes first = setter.orElseThrow();
    set(option, first.written(key));
    for (Attributes host : hosts) {
      // A host that leaves an id alone gets the default one, and then cannot talk to the others.
      String text =
          host.text(key).isEmpty() && option.isIdentity() ? option.fallback() : host.text(key);
      if (text.isEmpty() || normal(option, text).equals(normal(option, first.text(key)))) {
        continue;
      }
      Place place = placeOf(option, host.written(key));
      if (option.isIdentity()) {
        findings.fatal(
            "users-differ",
            place,
            "%s is %s for %s but %s for %s"
                .formatted(option.key(), text, host.owner(), first.text(key), first.owner()),
            "give every node and node array the same value, best in [[node defaults]]");
      } else {
        findings.warn(
            "options-differ",
            place,
            "%s of %s is ignored: the cluster takes that of %s"
                .formatted(option.key(), host.owner(), first.owner()),
            "set it once, in [[node defaults]]");
      }
    }
  }

  private void set(SlurmOption option, Attributes.Value value) {
    String text = normal(option, value.text());
    if (option.accepts(text)) {
      values.put(option, text);
    } else if (!text.isEmpty()) {
      findings.fatal(
          "bad-value",
          placeOf(option, value),
          value.title() + " has a value that cannot be used",
          "give " + option.expected());
    }
  }

  private static Place placeOf(SlurmOption option, Attributes.Value value) {
    return option.isSecret() ? value.place().hidden() : value.place();
  }

  private static String normal(SlurmOption option, String text) {
    if (option.isSecret()) {
      return text;
    }
    String plain = text.strip().replace("\r\n", "\n");
    if (option == SlurmOption.AUTH) {
      return plain.toLowerCase(Locale.ROOT).replaceFirst("^auth/", "");
    }
    if (option.accepts("true") && !option.accepts("yes")) {
      return plain
          .toLowerCase(Locale.ROOT)
          .replaceFirst("^(yes|on|1)$", "true")
          .replaceFirst("^(no|off|0)$", "false");
    }
    return option.accepts(plain) ? plain : plain.replace(", ", ",");
  }
}
