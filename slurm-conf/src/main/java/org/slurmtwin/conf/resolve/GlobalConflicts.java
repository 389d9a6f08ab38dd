package org.slurmtwin.conf.resolve;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.internal.Behavior;

/** The global settings that Slurm refuses together, or without another. */
final class GlobalConflicts {
  static final String RULE = "conflicting-settings";
  private static final Pattern UNIT = Pattern.compile("CR_(CPU|CORE|SOCKET)(_MEMORY)?");
  private static final List<String> PREEMPTIONS = List.of("OFF", "CANCEL", "REQUEUE", "SUSPEND");

  private final Globals globals;
  private final Fields fields;
  private final Findings findings;

  private GlobalConflicts(Globals globals, Findings findings) {
    this.globals = globals;
    this.fields = globals.fields();
    this.findings = findings;
  }

  static void check(Globals globals, Findings findings) {
    var conflicts = new GlobalConflicts(globals, findings);
    conflicts.checkSelection();
    conflicts.checkPreemption();
    findings.tolerating(conflicts::checkJobLaunch);
    findings.tolerating(conflicts::checkRest);
  }

  /** Memory is enforced by cgroups or by polling, never by both. */
  static void checkMemoryEnforcement(Globals globals, Globals cgroup, Findings findings) {
    boolean constrained =
        globals.fields().lists("TaskPlugin", "task/cgroup")
            && Stream.of("ConstrainRAMSpace", "ConstrainSwapSpace")
                .anyMatch(key -> cgroup.fields().text(key, "").equals("YES"));
    for (Setting list : globals.each("JobAcctGatherParams")) {
      for (String item : Items.of(list.written())) {
        if (constrained && item.equalsIgnoreCase("OverMemoryKill")) {
          findings
              .fatal(
                  RULE,
                  list.pair().spanOf(item),
                  "OverMemoryKill cannot be used where task/cgroup limits memory")
              .safeFix(
                  "remove it; cgroup.conf already sets the limit",
                  Items.replace(list.pair(), item, ""))
              .leaveToChecker();
        }
      }
    }
  }

  private void checkSelection() {
    List<String> words = Items.of(globals.selectTypeParameters());
    long units = words.stream().filter(word -> UNIT.matcher(word).matches()).count();
    if (units + (words.contains("CR_MEMORY") ? 1 : 0) > 1) {
      refuse("SelectTypeParameters", "takes one unit only", "write one, such as CR_Core_Memory");
    } else if (globals.isLinear() && units > 0) {
      refuse(
          "SelectTypeParameters",
          "shares nodes out, but select/linear gives whole ones",
          "set SelectType=select/cons_tres");
    } else if (!globals.isLinear() && units == 0) {
      refuse(
          "SelectTypeParameters",
          "names no unit for " + globals.effective("SelectType"),
          "start it with one, such as CR_Core_Memory or CR_CPU");
    }
    boolean tres = globals.effective("SelectType").equals("select/cons_tres");
    if (!tres && fields.has("MaxNodeCount")) {
      refuse("MaxNodeCount", "needs select/cons_tres", "set SelectType=select/cons_tres");
    }
    if (fields.lists("GresTypes", "shard") || fields.lists("GresTypes", "mps")) {
      if (!fields.lists("GresTypes", "gpu")) {
        refuse("GresTypes", "shares GPUs out but does not list gpu", "add gpu");
      } else if (!tres) {
        refuse("GresTypes", "needs select/cons_tres", "set SelectType=select/cons_tres");
      }
    }
  }

  private void checkPreemption() {
    List<String> modes =
        PREEMPTIONS.stream().filter(mode -> fields.lists("PreemptMode", mode)).toList();
    boolean hasMode = !modes.isEmpty() && !modes.contains("OFF");
    boolean hasType = !fields.text("PreemptType", "preempt/none").equals("preempt/none");
    if (modes.size() > 1) {
      refuse("PreemptMode", "takes one mode only", "choose CANCEL, REQUEUE or SUSPEND,GANG");
    } else if (modes.contains("SUSPEND") && !fields.lists("PreemptMode", "GANG")) {
      refuse("PreemptMode", "needs GANG to resume jobs", "write SUSPEND,GANG");
    } else if ((hasMode || fields.lists("PreemptMode", "WITHIN")) && !hasType) {
      refuse("PreemptMode", "needs a PreemptType", "set preempt/partition_prio or preempt/qos");
    } else if (hasType && !hasMode) {
      refuse("PreemptType", "needs a PreemptMode", "set CANCEL, REQUEUE or SUSPEND,GANG");
    }
  }

  private void checkJobLaunch() {
    boolean contain = fields.lists("PrologFlags", "Contain");
    if (contain && fields.lists("PrologFlags", "NoHold")) {
      refuse("PrologFlags", "cannot have NoHold with Contain or X11", "remove NoHold");
    }
    for (String key : List.of("JobContainerType", "NamespaceType")) {
      if (!contain && fields.text(key, "").matches(".*/(tmpfs|linux)")) {
        refuse(key, "needs PrologFlags=Contain", "add that");
      }
    }
    if (!contain
        && findings.has(Behavior.STEP_MANAGER)
        && fields.lists("SlurmctldParameters", "enable_stepmgr")) {
      refuse("SlurmctldParameters", "needs PrologFlags=Contain for enable_stepmgr", "add that");
    }
    if (fields.lists("TaskPluginParam", "OOMKillStep")
        && !fields.lists("TaskPlugin", "task/cgroup")) {
      refuse("TaskPluginParam", "needs task/cgroup for OOMKillStep", "add it to TaskPlugin");
    }
    if (Stream.of("none", "threads", "cores", "sockets")
            .filter(unit -> fields.lists("TaskPluginParam", unit))
            .count()
        > 1) {
      refuse("TaskPluginParam", "binds to more than one unit", "keep one");
    }
  }

  private void checkRest() {
    if (fields.text("PriorityDecayHalfLife", "").equals("00:00:00")
        && !fields.has("PriorityUsageResetPeriod")) {
      refuse("PriorityDecayHalfLife", "never forgets usage", "set PriorityUsageResetPeriod too");
    }
    if (fields.lists("JobAcctGatherParams", "UsePss")
        && fields.lists("JobAcctGatherParams", "NoShared")) {
      refuse("JobAcctGatherParams", "cannot have both UsePss and NoShared", "keep one");
    }
    if (fields.has("BackupAddr")
        && !fields.has("BackupController")
        && !fields.has("SlurmctldHost")) {
      refuse(
          "BackupAddr",
          "needs a BackupController",
          "write SlurmctldHost=name(address) lines instead");
    }
    if (fields.number("SlurmSchedLogLevel", 0) > 0 && !fields.has("SlurmSchedLogFile")) {
      refuse("SlurmSchedLogLevel", "needs a SlurmSchedLogFile", "set that");
    }
    if (fields.lists("CommunicationParameters", "DisableIPv4")
        && !fields.lists("CommunicationParameters", "EnableIPv6")) {
      refuse("CommunicationParameters", "leaves no network", "add EnableIPv6");
    }
    if (findings.has(Behavior.MINOR_PLUGINS_MUST_LOAD)
        && fields.lists("JobCompType", "jobcomp/script")
        && !fields.has("JobCompLoc")) {
      refuse("JobCompType", "needs a script", "set JobCompLoc to its path");
    }
    if (fields.lists("RoutePlugin", "route/topology")
        && !fields.lists("TopologyPlugin", "topology/tree")) {
      refuse("RoutePlugin", "needs a tree", "set TopologyPlugin=topology/tree");
    }
  }

  private void refuse(String key, String fault, String fix) {
    for (Setting setting : globals.each(key)) {
      findings.fatal(RULE, setting.span(), setting + " " + fault).fix(fix);
    }
  }
}
