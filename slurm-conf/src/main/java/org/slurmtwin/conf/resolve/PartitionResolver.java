package org.slurmtwin.conf.resolve;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Numbers;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.internal.Behavior;

/** Turns PartitionName lines into partitions. */
final class PartitionResolver {
  /** The keys that a DEFAULT line accepts and does not pass on. */
  static final List<String> NOT_INHERITED =
      List.of(
          "DisableRootJobs",
          "ExclusiveUser",
          "ExclusiveTopo",
          "PowerDownOnIdle",
          "SelectTypeParameters");

  private final Globals globals;
  private final PartitionNodes members;
  private final Findings findings;

  PartitionResolver(Globals globals, PartitionNodes members, Findings findings) {
    this.globals = globals;
    this.members = members;
    this.findings = findings;
  }

  List<PartitionLine> resolve(List<Entry> entries) {
    Map<String, Entry> byName = new LinkedHashMap<>();
    String chosen = "";
    for (Entry entry : entries) {
      if (entry.isDefaults()) {
        reportNotInherited(entry);
        continue;
      }
      Entry first = byName.putIfAbsent(entry.name(), entry);
      if (first != null) {
        findings
            .fatal(
                "defined-twice",
                entry.nameSpan(),
                "partition " + brief(entry.name()) + " is defined twice")
            .label("also at " + first.nameSpan().place())
            .fix("merge the two lines, or rename one");
      } else if (entry.fields().text("Default", "").equals("YES")) {
        chosen = entry.name();
      }
    }
    List<PartitionLine> lines = new ArrayList<>();
    for (Entry entry : byName.values()) {
      PartitionNodes.Found found = members.of(entry.fields().get("Nodes"));
      Settings settings = settings(entry, entry.name().equals(chosen));
      var partition = new Partition(entry.name(), found.nodes(), settings);
      lines.add(new PartitionLine(entry, partition, found.lines(), found.sets()));
    }
    return lines;
  }

  private void reportNotInherited(Entry defaults) {
    for (String key : NOT_INHERITED) {
      defaults
          .fields()
          .get(key)
          .filter(setting -> !setting.value().equals("NO"))
          .ifPresent(
              setting ->
                  notUsed(
                      setting, "is not passed on by DEFAULT", "give it on each partition's line"));
    }
  }

  private Settings settings(Entry entry, boolean isDefault) {
    Fields fields = entry.fields().merged();
    GlobalLimits.dropLoser(fields, "DefMemPerCPU", "DefMemPerNode", findings);
    GlobalLimits.dropLoser(fields, "MaxMemPerCPU", "MaxMemPerNode", findings);
    dropDenial(fields, "AllowAccounts", "DenyAccounts");
    dropDenial(fields, "AllowQos", "DenyQos");
    checkQos(fields);
    Map<String, String> values = new HashMap<>();
    fields.all().forEach(setting -> values.put(setting.key().name(), setting.value()));
    values.computeIfPresent("Default", (key, value) -> isDefault ? "YES" : "NO");
    values.computeIfPresent("AllowAccounts", (key, value) -> value.toLowerCase(Locale.ROOT));
    values.computeIfPresent("DenyAccounts", (key, value) -> value.toLowerCase(Locale.ROOT));
    values.computeIfPresent("OverTimeLimit", (key, value) -> overTime(value));
    values.computeIfPresent("PreemptMode", (key, value) -> preemptMode(value));
    if (values.containsKey("Shared")) {
      values.putIfAbsent("OverSubscribe", values.remove("Shared"));
    }
    spreadPriority(fields, values);
    spreadExclusive(values);
    dropLongDefaultTime(entry, values);
    return Settings.of(values);
  }

  private void dropDenial(Fields fields, String allow, String deny) {
    if (fields.text(allow, "").isEmpty() || fields.text(allow, "").equalsIgnoreCase("ALL")) {
      fields.remove(allow);
    } else if (fields.has(deny)) {
      notUsed(
          fields.get(deny).orElseThrow(), "is ignored beside " + allow, "keep only one of the two");
      fields.remove(deny);
    }
  }

  private void checkQos(Fields fields) {
    for (String key : List.of("QOS", "AllowQos", "DenyQos")) {
      Optional<Setting> qos = fields.get(key).filter(setting -> !setting.value().isEmpty());
      if (qos.isPresent() && !globals.hasDatabase()) {
        boolean fatal = findings.has(Behavior.PARTITION_QOS_MUST_EXIST);
        Finding finding =
            findings
                .add(
                    fatal,
                    "qos-without-database",
                    qos.get().span(),
                    qos.get() + " needs an accounting database")
                .fix("set AccountingStorageType=accounting_storage/slurmdbd, or drop the key");
        if (fatal) {
          finding.workaround("passed over");
        }
      }
    }
  }

  private static String overTime(String text) {
    boolean endless = text.equalsIgnoreCase("UNLIMITED") || text.equalsIgnoreCase("INFINITE");
    return endless ? "INFINITE" : Long.toString(Math.max(0, Numbers.leading(text)));
  }

  private String preemptMode(String mode) {
    List<String> words = new ArrayList<>(Items.of(GlobalLimits.withoutIdleOff(mode)));
    if (findings.has(Behavior.GANG_IS_CLUSTER_WIDE)) {
      words.remove("GANG");
    }
    return words.isEmpty() ? "OFF" : String.join(",", words);
  }

  private void spreadPriority(Fields fields, Map<String, String> values) {
    String priority = values.remove("Priority");
    for (String key :
        priority == null ? List.<String>of() : List.of("PriorityTier", "PriorityJobFactor")) {
      fields
          .get(key)
          .filter(setting -> !setting.value().equals(priority))
          .ifPresent(
              setting ->
                  notUsed(setting, "is overridden by Priority=" + priority, "drop Priority"));
      values.put(key, priority);
    }
  }

  /** Gives the keys that Exclusive took the place of, so that readers need know only those. */
  private static void spreadExclusive(Map<String, String> values) {
    String exclusive = values.get("Exclusive");
    if (exclusive == null) {
      return;
    }
    values.remove("ExclusiveUser");
    values.remove("ExclusiveTopo");
    values.remove("OverSubscribe", "EXCLUSIVE");
    if (exclusive.equals("USER")) {
      values.put("ExclusiveUser", "YES");
    } else if (!exclusive.equals("NO")) {
      values.put("OverSubscribe", "EXCLUSIVE");
    }
    if (exclusive.equals("TOPO")) {
      values.put("ExclusiveTopo", "YES");
    }
  }

  private void dropLongDefaultTime(Entry entry, Map<String, String> values) {
    String preset = values.get("DefaultTime");
    String max = values.getOrDefault("MaxTime", "UNLIMITED");
    if (preset != null && TimeLimit.parse(preset).exceeds(TimeLimit.parse(max))) {
      values.remove("DefaultTime");
      findings
          .warning(
              "default-time-over-max",
              entry.spanOf("DefaultTime"),
              "DefaultTime of " + brief(entry.name()) + " is above its MaxTime, and is dropped")
          .label(preset + ", but the limit is " + max)
          .unsafeFix("lower it to the limit: DefaultTime=" + max, entry.set("DefaultTime", max));
    }
  }

  private void notUsed(Setting setting, String fault, String fix) {
    findings.warning("value-not-used", setting.pair().span(), setting + " " + fault).fix(fix);
  }
}
