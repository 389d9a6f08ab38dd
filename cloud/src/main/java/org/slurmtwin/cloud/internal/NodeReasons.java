package org.slurmtwin.cloud.internal;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The reasons that programs give for closing a node. Any other is taken for a person's. */
public final class NodeReasons {
  /** For a state that scontrol sets only with a reason, where the policy gave none. */
  public static final String UNSTATED = "autoscaler";

  public static final String NO_ROOM = "autoscaler: no capacity or quota";
  public static final String BACKING_OFF = "autoscaler: backing off";
  public static final String BOOT_FAILED = "autoscaler: its VM failed to start";
  public static final String OLD_VM = "autoscaler: its old VM still runs";
  public static final String VM_LEFT = "autoscaler: its VM is left running";
  public static final String VM_GONE = "autoscaler: its VM is gone";
  public static final String VM_EVICTED = "autoscaler: its VM is being evicted";
  public static final String VM_STOPPING = "autoscaler: its VM is being stopped";
  public static final String VM_UNHEALTHY = "autoscaler: the cloud reports its VM failed";
  public static final String AZSLURM_NO_NODE = "cyclecloud_no_node";
  public static final String AZSLURM_ZOMBIE = "cyclecloud_zombie_node";

  private static final Set<String> AUTOSCALERS =
      Set.of(
          UNSTATED,
          NO_ROOM,
          BACKING_OFF,
          BOOT_FAILED,
          OLD_VM,
          VM_LEFT,
          VM_GONE,
          VM_EVICTED,
          VM_STOPPING,
          VM_UNHEALTHY,
          AZSLURM_NO_NODE,
          AZSLURM_ZOMBIE);

  /** The last is what Slurm gives a node that is set to that state and has no reason yet. */
  private static final Set<String> SLURMS =
      Set.of(
          "Not responding",
          "ResumeTimeout reached",
          "Node unexpectedly rebooted",
          "POWER_DOWN_ASAP");

  /** One finding on a node that registers with less than slurm.conf declares. */
  private static final Pattern SHORTAGE =
      Pattern.compile(
          "Low (CPUs|TmpDisk|socket\\*core(\\*thread)? count|RealMemory( \\(reported:[^)]*\\))?)"
              + "|gres/\\S+ count (too low|reported lower than configured) \\(\\d+ < \\d+\\)");

  /** Health checks, CycleCloud's health agent among them, and hooks on a notice of eviction. */
  private static final Pattern SCRIPTS =
      Pattern.compile(
          "(?i)evicted|health ?check fail(ed|ures?)(\\. Run 'health -s' view health report\\.)?");

  private NodeReasons() {}

  /** Splits a reason, since Slurm appends its own to the one that a node has already. */
  public static List<String> parts(String reason) {
    return Splitter.on(" : ").omitEmptyStrings().splitToList(reason);
  }

  /** Whether the whole text is a known program's. A person's may begin with the same words. */
  public static boolean isAutomatic(String part) {
    return isAutoscalers(part)
        || SLURMS.contains(part)
        || SCRIPTS.matcher(part).matches()
        || Splitter.on(", ").splitToStream(part).allMatch(SHORTAGE.asMatchPredicate());
  }

  public static boolean isAutoscalers(String reason) {
    return AUTOSCALERS.contains(reason);
  }
}
