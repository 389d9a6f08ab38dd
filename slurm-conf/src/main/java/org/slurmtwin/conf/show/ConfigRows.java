package org.slurmtwin.conf.show;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Numbers;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/** The lines of {@code scontrol show config}. */
final class ConfigRows {
  private static final Pattern UNIT = Pattern.compile("[\\d.]+(\\D*)");
  private static final Map<String, String> PRINTED_NAMES =
      Map.of("PriorityWeightFairshare", "PriorityWeightFairShare", "UsePAM", "UsePam");
  private static final Set<String> PRINTED_AS_WRITTEN =
      Set.of(
          "AuthType",
          "AuthAltTypes",
          "CredType",
          "JobSubmitPlugins",
          "CliFilterPlugins",
          "PrEpPlugins",
          "NodeFeaturesPlugins",
          "BurstBufferType",
          "PropagateResourceLimits",
          "PropagateResourceLimitsExcept");
  private static final Pattern MULTIFACTOR_ONLY =
      Pattern.compile("FairShareDampeningFactor|Priority(?!Type|Parameters|SiteFactor).*");

  private final Config config;
  private final Globals globals;
  private final Fields fields;
  private final SlurmVersion version;
  private final SortedMap<String, String> rows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  ConfigRows(Config config) {
    this.config = config;
    this.globals = config.globals();
    this.fields = config.fields();
    this.version = config.version();
  }

  Map<String, String> all() {
    putAll(Section.GLOBAL, fields);
    putLists();
    putMemory();
    putLimits();
    putDependents();
    if (!globals.effective("PriorityType").equals("priority/multifactor")) {
      rows.keySet().removeIf(name -> MULTIFACTOR_ONLY.matcher(name).matches());
    }
    Map<String, String> all = new LinkedHashMap<>(rows);
    rows.clear();
    config.cgroup().ifPresent(cgroup -> putAll(Section.CGROUP, cgroup.fields()));
    all.putAll(rows);
    return Collections.unmodifiableMap(all);
  }

  private void putAll(Section section, Fields written) {
    for (Key key : section.keys()) {
      Optional<String> preset = key.printedDefault(version).filter(any -> key.worksIn(version));
      Optional<Setting> setting = written.get(key.name());
      preset.ifPresent(
          fallback ->
              rows.put(
                  PRINTED_NAMES.getOrDefault(key.name(), key.name()),
                  setting.map(has -> print(has, fallback)).orElse(fallback)));
    }
  }

  /** The default shows the unit and the letter case that a key is printed with. */
  private String print(Setting setting, String preset) {
    String value = setting.value();
    Key key = setting.key();
    Matcher unit = UNIT.matcher(preset);
    String suffix = unit.matches() ? unit.group(1) : "";
    return switch (key.type()) {
      case SECRET -> preset;
      case U16 -> value.replace("INFINITE", "65535") + suffix;
      case U32, U64 -> value.replace("INFINITE", "4294967295") + suffix;
      case FLOAT -> String.format(Locale.ROOT, "%.1f%%", Double.parseDouble(value));
      case BOOLEAN ->
          (preset.startsWith("N") ? value.charAt(0) : Ascii.toLowerCase(value.charAt(0)))
              + Ascii.toLowerCase(value.substring(1));
      case SUSPEND_TIME -> value.equals("INFINITE") ? value : value + " sec";
      case TIME -> value.replace("UNLIMITED", "NONE");
      default -> {
        if (PRINTED_AS_WRITTEN.contains(key.name())) {
          yield setting.written();
        }
        boolean noPlugin =
            key.type().compareTo(Key.Type.PLUGINS) >= 0 && value.matches("(.*/)?none(,.*)?");
        noPlugin &=
            version.has(Behavior.NONE_IS_NO_PLUGIN)
                || key.name().equals("PrioritySiteFactorPlugin");
        boolean flat = value.equals("topology/default");
        yield noPlugin || flat ? preset : value;
      }
    };
  }

  private void putLists() {
    rows.put("ClusterName", config.cluster().name());
    numbered("SlurmctldHost", globals.controllers().stream().map(ConfigRows::controller).toList());
    if (version.has(Behavior.PROLOGS_ADD_UP)) {
      for (String key : List.of("Prolog", "Epilog", "PrologSlurmctld", "EpilogSlurmctld")) {
        numbered(key, Lists.transform(globals.each(key), Setting::value));
      }
    }
    rows.put("AccountingStorageTRES", String.join(",", globals.trackedResources()));
    rows.put("JobDefaults", Row.jobDefaults(config.cluster().settings()));
    rows.put("SelectTypeParameters", globals.selectTypeParameters());
    rows.remove("SelectTypeParameters", "");
    fields.get("PluginDir").ifPresent(folder -> rows.put("PluginDir", folder.value()));
    fields.get("TaskPlugin").ifPresent(this::putTaskPlugins);
    rows.replace("HealthCheckNodeState", "CYCLE", "CYCLE,ANY");
    rows.computeIfPresent(
        "PriorityFlags",
        (key, flags) ->
            flags.replace(
                "NO_NORMAL_ASSOC,NO_NORMAL_PART,NO_NORMAL_QOS,NO_NORMAL_TRES", "NO_NORMAL_ALL"));
  }

  private void putTaskPlugins(Setting plugins) {
    if (!version.has(Behavior.NONE_IS_NO_PLUGIN)) {
      rows.put("TaskPlugin", plugins.written());
    } else if (plugins.value().equals("task/affinity,task/cgroup")) {
      rows.put("TaskPlugin", "task/cgroup,task/affinity");
    }
  }

  private static String controller(Setting controller) {
    String host = Globals.hostOf(controller);
    return controller.value().equals(host + "(" + host + ")") ? host : controller.value();
  }

  private void numbered(String key, List<String> values) {
    rows.remove(key);
    for (int i = 0; i < values.size(); i++) {
      rows.put(key + "[" + i + "]", values.get(i));
    }
  }

  private void putMemory() {
    for (String limit : List.of("DefMemPer", "MaxMemPer")) {
      rows.remove(limit + "Node");
      String key = limit + (fields.has(limit + "CPU") ? "CPU" : "Node");
      long megabytes = fields.number(key, 0);
      boolean endless = megabytes == Settings.INFINITE;
      if (endless || (megabytes == 0 && key.endsWith("Node"))) {
        rows.put(limit + "Node", "UNLIMITED");
      } else {
        rows.put(key, Long.toString(megabytes));
      }
    }
  }

  private void putLimits() {
    rows.replace("OverTimeLimit", "65535 min", "UNLIMITED");
    rows.replace("ResvOverRun", "65535 min", "UNLIMITED");
    rows.replace("SuspendTimeout", "0 sec", "NONE");

    if (version.has(Behavior.SCONTROL_FORMAT_OF_26_05)) {
      rows.replace("ResumeTimeout", "65535 sec", "INFINITE");
    }
    long nodes = Math.max(config.cluster().nodes().size(), fields.number("MaxNodeCount", 0));
    rows.put("MaxNodeCount", Long.toString(nodes));
    long ids = globals.number("MaxJobId") - globals.number("FirstJobId") + 1;
    rows.put("MaxJobCount", Long.toString(Math.min(ids, globals.number("MaxJobCount"))));
    rows.put("NEXT_JOB_ID", globals.effective("FirstJobId"));
    String[] ports = globals.effective("SrunPortRange").split("-", -1);
    if (ports.length != 2 || Numbers.leading(ports[0]) >= Numbers.leading(ports[1])) {
      rows.put("SrunPortRange", "0-0");
    }
  }

  /** Keys whose default follows from another. */
  private void putDependents() {
    if (globals.hasDatabase()) {
      putUnlessSet("AccountingStoragePort", "6819");
      rows.replace("AccountingStorageUser", "N/A");
      long queue =
          2 * Long.parseLong(rows.getOrDefault("MaxJobCount", "0"))
              + 4L * config.cluster().nodes().size();
      putUnlessSet("MaxDBDMsgs", Long.toString(Math.max(10_000, queue)));
    }
    if (fields.lists("JobCompType", "jobcomp/filetxt")) {
      putUnlessSet("JobCompLoc", "/var/log/slurm_jobcomp.log");
    }
    if (fields.lists("AccountingStorageEnforce", "wckeys")) {
      rows.put("TrackWCKey", version.has(Behavior.SCONTROL_FORMAT_OF_24_11) ? "yes" : "Yes");
    }
    if (fields.has("PropagateResourceLimitsExcept")) {
      rows.put("PropagateResourceLimits", Row.NULL);
    }
    if (version.has(Behavior.UNKILLABLE_TIMEOUT_FOLLOWS_MESSAGES)) {
      long seconds = Math.max(60, 5 * Math.min(globals.number("MessageTimeout"), 13_107));
      putUnlessSet("UnkillableStepTimeout", seconds + " sec");
    }
    if (fields.has("PrologTimeout") || fields.has("EpilogTimeout")) {
      String both = requireNonNull(rows.remove("PrologEpilogTimeout"));
      rows.put("PrologTimeout", fields.text("PrologTimeout", both));
      rows.put("EpilogTimeout", fields.text("EpilogTimeout", both));
    }
    // Other users' numbers depend on the host.
    for (String key : List.of("SlurmUser", "SlurmdUser")) {
      rows.computeIfPresent(key, (name, user) -> user.matches("root|0") ? user + "(0)" : user);
    }
  }

  private void putUnlessSet(String key, String value) {
    if (!fields.has(key)) {
      rows.put(key, value);
    }
  }
}
