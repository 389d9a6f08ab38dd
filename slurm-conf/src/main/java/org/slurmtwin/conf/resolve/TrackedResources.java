package org.slurmtwin.conf.resolve;

import com.google.common.base.CharMatcher;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;

/** Checks AccountingStorageTRES, and the weights that refer to it. */
final class TrackedResources {
  private static final String RULE = "untracked-resource";
  private static final Pattern KIND = Pattern.compile("(?i)(gres|license|bb|fs|ic)/.+");
  private static final Pattern WEIGHT =
      Pattern.compile("(?i)[-+]?[\\d.]*(e[-+]?\\d+)?([KMGTP].*)?");

  private final Globals globals;
  private final Findings findings;
  private final Set<String> tracked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<Setting> checked = new HashSet<>();

  TrackedResources(Globals globals, Findings findings) {
    this.globals = globals;
    this.findings = findings;
    tracked.addAll(globals.trackedResources());
  }

  void checkGlobals() {
    for (Setting list : globals.each("AccountingStorageTRES")) {
      for (String name : list.items()) {
        Span at = list.pair().spanOf(name);
        if (globals.builtInResources().contains(name.toLowerCase(Locale.ROOT))) {
          continue;
        }
        if (!KIND.matcher(name).matches()) {
          findings
              .fatal("bad-value", at, Findings.quote(name) + " is no kind of resource")
              .fix("give its kind first, as in gres/gpu or license/matlab");
        } else if (!globals.hasDatabase()) {
          findings
              .fatal(
                  "conflicting-settings",
                  at,
                  "tracking " + Findings.brief(name) + " needs slurmdbd")
              .fix("set AccountingStorageType=accounting_storage/slurmdbd, or drop it");
        }
      }
    }
    if (globals.effective("PriorityType").equals("priority/multifactor")) {
      globals.fields().get("PriorityWeightTRES").ifPresent(this::checkWeights);
    }
  }

  void checkWeights(Setting weights) {
    if (!checked.add(weights)) {
      return;
    }
    for (String written : weights.items()) {
      String item = CharMatcher.is('=').trimLeadingFrom(written);
      String name = Items.name(item);
      Span at = weights.pair().spanOf(written);
      if (name.equals(item) || !WEIGHT.matcher(item.substring(name.length() + 1)).matches()) {
        findings
            .fatal("bad-value", at, Findings.quote(item) + " is no weight")
            .fix("write resource=number, as in CPU=1.0,Mem=0.25G");
      } else if (!tracked.contains(name)) {
        findings
            .fatal(
                RULE,
                at,
                weights.key() + " weighs " + Findings.brief(name) + ", which is not tracked")
            .fix("add it to AccountingStorageTRES, or drop the weight");
      }
    }
  }
}
