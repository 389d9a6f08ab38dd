package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Setting;

final class DefaultCarriedOver implements Rule.OfConfig {
  private static final String NAME = "default-carried-over";
  private static final List<String> CARRIED = List.of("RealMemory", "Gres", "Features");
  private static final List<String> HARDWARE =
      List.of("RealMemory", "Gres", "Features", "CPUs", "Sockets", "CoresPerSocket");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A second DEFAULT line adds to the first and does not replace it, so hardware of one \
            group of nodes is given to the next.\
            """)
        .bad(
            """
            NodeName=DEFAULT CPUs=64 RealMemory=500000
            NodeName=big1
            NodeName=DEFAULT CPUs=4
            NodeName=small1
            """)
        .good(
            """
            NodeName=DEFAULT CPUs=64 RealMemory=500000
            NodeName=big1
            NodeName=DEFAULT CPUs=4 RealMemory=15000
            NodeName=small1
            """)
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    Set<String> restated = new HashSet<>();
    Set<Setting> reported = new HashSet<>();
    boolean inGroup = false;
    for (Entry entry : config.entries(Section.NODE)) {
      if (entry.isDefaults()) {
        if (inGroup) {
          restated.clear();
        }
        HARDWARE.stream().filter(entry.fields()::owns).forEach(restated::add);
      }
      inGroup = !entry.isDefaults();
      for (String key : inGroup && !restated.isEmpty() ? CARRIED : List.<String>of()) {
        Optional<Setting> old =
            entry
                .fields()
                .get(key)
                .filter(any -> !entry.fields().owns(key) && !restated.contains(key));
        if (old.isPresent() && !old.get().value().isEmpty() && reported.add(old.get())) {
          findings
              .warning(
                  NAME,
                  entry.nameSpan(),
                  brief(entry.name())
                      + " gets "
                      + old.get()
                      + " from the DEFAULT of an earlier group")
              .label("set at " + old.get().span().place())
              .fix("state " + key + " again on the latest DEFAULT line");
        }
      }
    }
  }
}
