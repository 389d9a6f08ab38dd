package org.slurmtwin.conf.upgrade;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmtwin.conf.canonical.CanonicalConfig;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.TopologyDraft;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/** Finds what a configuration leaves to a default that differs between two releases. */
final class ChangedDefaults {
  private static final String RULE = "default-changes";

  /** Not worth keeping: the old default was of no use, or the new one mends it. */
  private static final Set<String> ONLY_NAMED = Set.of("GpuFreqDef", "TreeWidth");

  /** Each plugin that reads one of these has kept its own default. */
  private static final Set<String> FOLLOW_A_PLUGIN = Set.of("JobCompLoc", "SelectTypeParameters");

  private final Config config;
  private final SlurmVersion origin;
  private final boolean originIsKnown;
  private final Findings findings;

  ChangedDefaults(Config config, Optional<SlurmVersion> origin) {
    this.config = config;
    this.origin = origin.orElse(SlurmVersion.V22_05);
    this.originIsKnown = origin.isPresent();
    this.findings = new Findings(config.version());
  }

  List<Finding> find() {
    if (!config.whole()) {
      return List.of();
    }
    for (Key key : Section.GLOBAL.keys()) {

      if (key.worksIn(origin)
          && key.status(config.version()) == Key.Status.ACCEPTED
          && !isWritten(key.name())
          && !FOLLOW_A_PLUGIN.contains(key.name())) {
        compare(key);
      }
    }
    long steps = 5 * config.globals().number("MessageTimeout");
    if (gains(Behavior.UNKILLABLE_TIMEOUT_FOLLOWS_MESSAGES)
        && steps > 60
        && !isWritten("UnkillableStepTimeout")) {
      report("UnkillableStepTimeout", "60", Long.toString(steps))
          .fix("none is needed; it now follows MessageTimeout");
    }
    if (originIsKnown && gains(Behavior.INCLUDES_START_AT_MAIN_FOLDER)) {
      compareIncludes();
    }
    if (gains(Behavior.PROLOGS_ADD_UP)) {
      reportRepeatedPrologs();
    }
    if (gains(Behavior.QOS_LISTS_ARE_CHECKED)) {
      reportQosNames("AllowQos");
      reportQosNames("DenyQos");
    }
    if (gains(Behavior.PARTITION_QOS_MUST_EXIST)) {
      reportQosNames("QOS");
    }
    return findings.all();
  }

  private void compare(Key key) {
    String before = CanonicalConfig.ofDefault(key, origin);
    String after = CanonicalConfig.ofDefault(key, config.version());
    if (before.equals(after)) {
      return;
    }
    Finding finding = report(key.name(), before, after);
    String line = key + "=" + before;
    if (before.equals("select/linear") && needsConsTres()) {
      finding.fix(
          "the new release refuses select/linear here; for whole nodes, give partitions OverSubscribe=EXCLUSIVE");
    } else if (originIsKnown && !ONLY_NAMED.contains(key.name())) {
      finding.safeFix("keep the old one: " + line, config.addingGlobal(line));
    } else {
      finding.fix(
          "to keep the old one, add "
              + line
              + (originIsKnown ? "" : "; with --from, only what applies is listed"));
    }
  }

  private boolean needsConsTres() {
    return config.topologies().stream().anyMatch(draft -> draft.kind() == TopologyDraft.Kind.TREE)
        || config.fields().has("MaxNodeCount")
        || config.fields().text("SelectTypeParameters", "").matches("CR_(CPU|CORE|SOCKET).*");
  }

  private void compareIncludes() {
    Set<String> read = config.files().stream().map(ConfFile::name).collect(Collectors.toSet());
    for (ConfFile file : Config.read(config.sources(), origin).files()) {
      if (!read.contains(file.name()) && !file.name().contains("topology.")) {
        findings
            .warning(
                RULE,
                config.mainSpan(),
                file.name() + " is no longer read: an Include now starts at slurm.conf's folder")
            .fix("give its name from there");
      }
    }
  }

  private void reportRepeatedPrologs() {
    for (String key : List.of("Prolog", "Epilog", "PrologSlurmctld", "EpilogSlurmctld")) {
      List<Setting> all = config.globals().each(key);
      if (all.size() > 1) {
        findings
            .warning(
                RULE,
                all.get(0).span(),
                "from 24.05 every " + key + " line runs, not only the last")
            .fix("remove those that should not");
      }
    }
  }

  /** Only the database knows which exist, but it always has normal. */
  private void reportQosNames(String key) {
    config.entries(Section.PARTITION).stream()
        .flatMap(partition -> partition.fields().get(key).stream())
        .filter(names -> config.globals().hasDatabase())
        .filter(names -> !names.items().stream().allMatch(name -> name.matches("(?i)all|normal")))
        .distinct()
        .forEach(
            names ->
                findings
                    .warning(
                        RULE,
                        names.span(),
                        "Slurm "
                            + config.version()
                            + " does not start if "
                            + key
                            + " names a QOS that the database lacks")
                    .fix("compare with sacctmgr show qos before the upgrade"));
  }

  private Finding report(String key, String before, String after) {
    String since = originIsKnown ? " changes from " : " has changed since " + origin + ", from ";
    return findings.warning(
        RULE,
        config.mainSpan(),
        "the default of " + key + since + before + " to " + (after.isEmpty() ? "none" : after));
  }

  private boolean isWritten(String key) {
    return config.lines().stream().anyMatch(line -> line.startsWith(key));
  }

  private boolean gains(Behavior behavior) {
    return config.version().has(behavior) && !origin.has(behavior);
  }
}
