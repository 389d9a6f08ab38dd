package org.slurmtwin.conf.check.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.TextEdit;

final class LegacyKey implements Rule.OfConfig {
  private static final String NAME = "legacy-key";
  private static final List<String> CONTROLLER_KEYS =
      List.of("ControlMachine", "ControlAddr", "BackupController", "BackupAddr");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The key still works, but has a successor that the manual describes instead. upgrade \
            replaces it.\
            """)
        .bad(
            """
            ControlMachine=ctl
            ControlAddr=10.0.0.1
            """)
        .good("SlurmctldHost=ctl(10.0.0.1)")
        .offByDefault()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    controllers(config, findings);
    for (Entry entry : config.entries(Section.PARTITION)) {
      rename(entry, "Shared", "OverSubscribe", findings);
    }
    // An inherited CPUs outranks Procs, so a DEFAULT line cannot be renamed on its own.
    if (config.entries(Section.NODE).stream()
        .noneMatch(entry -> entry.isDefaults() && entry.fields().owns("Procs"))) {
      config.entries(Section.NODE).forEach(entry -> rename(entry, "Procs", "CPUs", findings));
    }
  }

  private static void rename(Entry entry, String old, String successor, Findings findings) {
    Optional<Pair> pair = entry.line().pair(old);
    if (pair.isPresent()) {
      Finding finding =
          findings.warning(NAME, pair.get().keySpan(), old + " is the old name of " + successor);
      if (entry.fields().has(successor) || entry.isDefaults()) {
        finding.fix("write " + successor + " on every line; where both are given, it wins");
      } else {
        finding.safeFix("write " + successor, pair.get().keySpan().replaceWith(successor));
      }
    }
  }

  private static void controllers(Config config, Findings findings) {
    List<Pair> old =
        config.lines().stream()
            .filter(line -> CONTROLLER_KEYS.stream().anyMatch(line::startsWith))
            .map(Line::head)
            .toList();
    if (old.isEmpty() || config.globals().controllers().isEmpty()) {
      return;
    }
    Pair first = old.get(0);
    List<TextEdit> edits = new ArrayList<>(Lists.transform(old, Pair::removal));
    boolean ignored = config.fields().has("SlurmctldHost");
    if (!ignored) {
      String lines =
          config.globals().controllers().stream()
              .map(host -> "SlurmctldHost=" + Pair.escaped(host.value()))
              .collect(joining(first.source().newline()));
      edits.set(0, first.span().replaceWith(lines));
    }
    findings
        .warning(
            NAME,
            first.keySpan(),
            first.key()
                + (ignored
                    ? " is ignored beside SlurmctldHost"
                    : " is the old form of SlurmctldHost"))
        .safeFix(
            ignored ? "remove it" : "write a SlurmctldHost=name(address) line for each controller",
            edits.toArray(TextEdit[]::new));
  }
}
