package org.slurmtwin.conf.setting;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.Pair;

/** Carries keys that a release has dropped over to their successors. */
final class DeprecatedKeys {
  private static final Map<String, String> NEW_PREFIX =
      Map.of(
          "crypto/", "cred/",
          "acct_gather_infiniband/", "acct_gather_interconnect/",
          "job_container/", "namespace/");

  private final Section section;
  private final Fields fields;
  private final Values values;
  private final Findings findings;
  private final List<Setting> waiting = new ArrayList<>();

  DeprecatedKeys(Section section, Fields fields, Values values, Findings findings) {
    this.section = section;
    this.fields = fields;
    this.values = values;
    this.findings = findings;
  }

  /** Notes a key for later: its successor may stand further down. */
  void add(Key key, Pair pair) {
    waiting.add(new Setting(key, pair.value(), pair));
  }

  void replaceAll() {
    Set<String> seen = new HashSet<>();
    for (Setting old : Lists.reverse(waiting)) {
      Finding finding = report(old.key(), old.pair(), findings);
      finding.safeFix("remove it", old.pair().removal());
      String[] successor = old.key().successor().split("=", 2);
      if (successor[0].isEmpty() || !seen.add(old.key().name())) {
        continue;
      }
      if (successor.length == 1) {
        rename(old, section.key(successor[0]), finding);
      } else if (asksForSuccessor(old)) {
        String word = successor[1].endsWith("=") ? successor[1] + old.value() : successor[1];
        addWord(old, section.key(successor[0]), word, finding);
      }
    }
  }

  static Finding report(Key key, Pair pair, Findings findings) {
    Key.Status status = key.status(findings.version());
    // Slurm lets FastSchedule=1 pass, since it asks for what is now always done.
    boolean harmless = key.name().equals("FastSchedule") && pair.value().equals("1");
    boolean fatal = status == Key.Status.ABSENT && !harmless;
    String fault =
        fatal
            ? " is gone from Slurm "
            : status == Key.Status.DEPRECATED
                ? " is outdated in Slurm "
                : " has no effect in Slurm ";
    return findings
        .add(fatal, "outdated-key", pair.keySpan(), key + fault + findings.version())
        .workaround("left out");
  }

  private static boolean asksForSuccessor(Setting old) {
    return switch (old.key().name()) {
      case "FastSchedule" -> old.value().equals("2");
      case "RoutePlugin" -> old.value().endsWith("topology");
      case "AccountingStoreJobComment", "MemLimitEnforce" -> Values.isYes(old.value());
      default -> true;
    };
  }

  private void rename(Setting old, Key successor, Finding finding) {
    if (fields.has(successor.name())) {
      return;
    }
    String prefix = old.value().substring(0, old.value().indexOf('/') + 1);
    String fallback = old.pair().is("DefaultStorageType") ? "accounting_storage/" : prefix;
    String value =
        NEW_PREFIX.getOrDefault(prefix, fallback) + old.value().substring(prefix.length());
    Pair pair = old.pair();
    var renamed =
        new Pair(pair.source(), pair.key(), value, pair.start(), pair.valueStart(), pair.end());
    values.read(successor, renamed).ifPresent(fields::put);
    String written = value.equals(old.value()) ? pair.valueSpan().text() : pair.rewritten(value);
    finding
        .safeFix(
            "write " + successor + "=" + value, pair.span().replaceWith(successor + "=" + written))
        .workaround("taken as " + successor);
  }

  private void addWord(Setting old, Key list, String word, Finding finding) {
    if (fields.lists(list.name(), Items.name(word))) {
      return;
    }
    Optional<Setting> existing = fields.get(list.name()).filter(has -> has.pair().is(list.name()));
    if (existing.isPresent()) {
      Pair pair = existing.get().pair();
      finding.safeFix(
          "add " + word + " to " + list + " instead",
          old.pair().removal(),
          pair.withValue(pair.value() + "," + word));
    } else {
      String line = list + "=" + Pair.written(word);
      finding.safeFix("write " + line, old.pair().span().replaceWith(line));
    }
    // Slurm itself carries nothing over from a key that it only logs.
    if (finding.isFatal()) {
      String value = existing.map(has -> has.value() + ",").orElse("") + word;
      fields.put(new Setting(list, value, existing.map(Setting::pair).orElse(old.pair())));
      finding.workaround("taken as " + list + "=" + word);
    }
  }
}
