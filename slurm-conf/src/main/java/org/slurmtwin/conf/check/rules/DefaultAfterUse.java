package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;

final class DefaultAfterUse implements Rule.OfConfig {
  private static final String NAME = "default-after-use";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why("A DEFAULT line affects only the lines below it.")
        .bad(
            """
            NodeName=n1
            NodeName=DEFAULT CPUs=4
            """)
        .good(
            """
            NodeName=DEFAULT CPUs=4
            NodeName=n1
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Section section : List.of(Section.NODE, Section.PARTITION)) {
      List<Entry> entries = config.entries(section);
      Optional<Entry> bare = Optional.empty();
      for (int i = 0; i < entries.size(); i++) {
        Entry entry = entries.get(i);
        if (!entry.isDefaults()) {
          bare = bare.or(() -> Optional.of(entry).filter(line -> line.fields().all().isEmpty()));
        } else if (i > 0 && i == entries.size() - 1 && !entries.get(i - 1).isDefaults()) {
          report(entry, entries.get(i - 1), findings);
        } else if (bare.isPresent() && entry.fields().owns("CPUs")) {
          report(entry, bare.get(), findings);
          bare = Optional.empty();
        }
      }
    }
  }

  private static void report(Entry defaults, Entry above, Findings findings) {
    findings
        .warning(
            NAME,
            defaults.nameSpan(),
            "these defaults do not reach " + brief(above.name()) + ", which stands above")
        .fix("move this line above those that it is meant for");
  }
}
