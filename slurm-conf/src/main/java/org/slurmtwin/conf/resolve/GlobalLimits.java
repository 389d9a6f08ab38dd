package org.slurmtwin.conf.resolve;

import java.util.List;
import java.util.Locale;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;

/** The values that Slurm replaces or refuses although their type allows them. */
final class GlobalLimits {
  private static final long GREATEST_JOB_ID = 67_108_863;
  private static final long LARGEST_SCRIPT = 512 << 20;

  private final Globals globals;
  private final Fields fields;
  private final Findings findings;

  private GlobalLimits(Globals globals, Findings findings) {
    this.globals = globals;
    this.fields = globals.fields();
    this.findings = findings;
  }

  static void apply(Globals globals, Findings findings) {
    new GlobalLimits(globals, findings).apply();
  }

  private void apply() {
    fields.get("ClusterName").ifPresent(name -> put(name, name.value().toLowerCase(Locale.ROOT)));
    replaceOutside("MinJobAge", 2, Long.MAX_VALUE, 2);
    replaceOutside("MaxJobId", 0, GREATEST_JOB_ID, GREATEST_JOB_ID);
    replaceOutside("SchedulerTimeSlice", 5, Long.MAX_VALUE, 30);
    replaceOutside("JobRequeue", 0, 1, 1);
    if (fields.number("TreeWidth", 1) == 0) {
      fields.remove("TreeWidth");
    }
    for (String key : List.of("MaxJobCount", "MaxStepCount", "FirstJobId")) {
      refuseOutside(key, 1, Long.MAX_VALUE, "at least 1");
    }
    refuseOutside("FirstJobId", 0, globals.number("MaxJobId"), "at most MaxJobId");
    findings.tolerating(this::refuseSideSettings);
    dropLoser(fields, "DefMemPerCPU", "DefMemPerNode", findings);
    dropLoser(fields, "MaxMemPerCPU", "MaxMemPerNode", findings);
    fields.get("PreemptMode").ifPresent(mode -> put(mode, withoutIdleOff(mode.value())));
    if (findings.has(Behavior.DEFER_BATCH_IMPLIES_ALLOC)
        && fields.lists("PrologFlags", "DeferBatch")
        && !fields.lists("PrologFlags", "Alloc")) {
      fields.get("PrologFlags").ifPresent(flags -> put(flags, "Alloc," + flags.value()));
    }
  }

  private void refuseSideSettings() {
    refuseOutside("PropagatePrioProcess", 0, 2, "0, 1 or 2");
    if (fields.number("MaxDBDMsgs", 0) != 0) {
      refuseOutside("MaxDBDMsgs", 10_000, Long.MAX_VALUE, "at least 10000");
    }
    fields
        .get("PriorityCalcPeriod")
        .filter(period -> period.value().equals("00:00:00"))
        .ifPresent(period -> refuse(period, "at least a minute"));
    fields
        .get("SchedulerParameters")
        .filter(
            list -> Settings.ofOptions(list.value()).number("max_script_size", 0) > LARGEST_SCRIPT)
        .ifPresent(list -> refuse(list, "given a max_script_size of at most " + LARGEST_SCRIPT));
    for (Setting licenses : globals.each("Licenses")) {
      for (String license : licenses.value().split("[,;|]", -1)) {
        if (!license.matches("[^:\\s]*(:\\d*)?")) {
          findings
              .fatal(
                  "bad-value",
                  licenses.pair().spanOf(license),
                  Findings.quote(license) + " is no licence")
              .fix("write name or name:count");
        }
      }
    }
  }

  /** OFF says nothing beside another word. */
  static String withoutIdleOff(String preemptMode) {
    return preemptMode.endsWith(",OFF") ? preemptMode.replace(",OFF", "") : preemptMode;
  }

  /** Memory is limited per node or per CPU, and per node wins. */
  static void dropLoser(Fields fields, String perCpu, String perNode, Findings findings) {
    if (fields.has(perCpu) && fields.has(perNode)) {
      Setting loser = fields.get(perCpu).orElseThrow();
      findings
          .warning("value-not-used", loser.pair().span(), perCpu + " is ignored beside " + perNode)
          .label(perNode + " is set at " + fields.get(perNode).orElseThrow().span().place())
          .fix("keep only one of the two");
      fields.remove(perCpu);
    }
  }

  private void replaceOutside(String key, long least, long most, long instead) {
    for (Setting setting : globals.each(key)) {
      if (setting.number() < least || setting.number() > most) {
        findings
            .warning("value-not-used", setting.span(), setting + " is taken as " + instead)
            .unsafeFix("write " + instead, setting.pair().withValue(Long.toString(instead)));
        put(setting, Long.toString(instead));
      }
    }
  }

  private void refuseOutside(String key, long least, long most, String range) {
    fields
        .get(key)
        .filter(setting -> setting.number() < least || setting.number() > most)
        .ifPresent(setting -> refuse(setting, range));
  }

  private void refuse(Setting setting, String range) {
    findings
        .fatal("bad-value", setting.span(), setting.key() + " must be " + range)
        .fix("change it, or leave the key out");
  }

  private void put(Setting setting, String value) {
    fields.put(new Setting(setting.key(), value, setting.pair()));
  }
}
