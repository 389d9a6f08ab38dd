package org.slurmtwin.study.search;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Internal;
import org.slurmtwin.study.random.Choices;

/**
 * A configuration that slurmctld starts on. Its nodes are {@code n1} and up, which are always
 * there, and {@code c1} and up, in the cloud.
 */
public record RandomConf(Map<String, String> files, int fixedNodes, int cloudNodes) {
  public RandomConf {
    files = ImmutableMap.copyOf(files);
  }

  @Internal
  @SuppressWarnings("exports")
  public static RandomConf draw(Choices choose, int fixedNodes, int cloudNodes) {
    checkArgument(fixedNodes + cloudNodes > 0, "a cluster needs a node");
    Map<String, String> files = new LinkedHashMap<>();
    List<String> lines = new ArrayList<>(List.of("ClusterName=random", "SlurmctldHost=ctl"));
    if (choose.onceIn(4)) {
      lines.addAll(List.of("SlurmctldHost=ctl2", "SlurmctldTimeout=" + choose.among("30", "60")));
    }
    addScheduling(choose, lines);
    String ranges = "";
    if (fixedNodes > 0) {
      String nodes = "NodeName=n[1-" + fixedNodes + "]";
      boolean gpus = choose.onceIn(4);
      lines.add(nodes + shape(choose) + (gpus ? " Gres=gpu:4" : ""));
      if (gpus) {
        lines.add("GresTypes=gpu");
        files.put("gres.conf", nodes + " Name=gpu File=/tmp/gpu[0-3]\n");
      }
      ranges = "n[1-" + fixedNodes + "],";
    }
    if (cloudNodes > 0) {
      addPowerSaving(choose, lines);
      lines.add("NodeName=c[1-" + cloudNodes + "]" + shape(choose) + " Weight=10 State=CLOUD");
      if (fixedNodes > 0) {
        lines.add("SuspendExcNodes=n[1-" + fixedNodes + "]");
      }
      ranges += "c[1-" + cloudNodes + "]";
    }
    List<String> nodes = Hostlist.parse(ranges).names();
    addPartitions(choose, nodes, lines);
    if (choose.onceIn(4)) {
      boolean blocks = choose.onceIn(2) && (cloudNodes == 0 || fixedNodes == 0) && nodes.size() > 1;
      lines.add("TopologyPlugin=topology/" + (blocks ? "block" : "tree"));
      files.put(
          "topology.conf", topology(nodes, choose.onceIn(2) && nodes.size() > 3 ? 4 : 2, blocks));
    }
    files.put("slurm.conf", String.join("\n", lines) + "\n");
    return new RandomConf(files, fixedNodes, cloudNodes);
  }

  private static String shape(Choices choose) {
    return choose.among(
        " CPUs=4 RealMemory=8000",
        " CPUs=8 RealMemory=16000 Features=fast",
        " CPUs=8 Sockets=2 CoresPerSocket=2 ThreadsPerCore=2 RealMemory=16000");
  }

  private static void addScheduling(Choices choose, List<String> lines) {
    lines.add("SelectType=select/cons_tres");
    lines.add("SelectTypeParameters=" + choose.among("CR_Core_Memory", "CR_Core", "CR_CPU_Memory"));
    lines.add("ReturnToService=" + choose.among("2", "2", "2", "1", "0"));
    lines.add("SlurmdTimeout=" + choose.among("60", "30", "300"));
    if (choose.onceIn(3)) {
      lines.add("PriorityType=priority/multifactor");
      lines.add("PriorityWeightJobSize=1000");
      lines.add("PriorityWeightAge=" + choose.among("0", "1000"));
    } else {
      lines.add("PriorityType=priority/basic");
    }
    if (choose.onceIn(6)) {
      lines.add("SchedulerType=sched/builtin");
    } else if (choose.onceIn(3)) {
      lines.add(
          "SchedulerParameters="
              + choose.among("bf_interval=10", "bf_continue", "sched_interval=20"));
    }
  }

  private static void addPowerSaving(Choices choose, List<String> lines) {
    lines.add("ResumeProgram=/etc/slurm/resume");
    lines.add("SuspendProgram=/etc/slurm/suspend");
    lines.add("ResumeFailProgram=/etc/slurm/resume_fail");
    lines.add("SlurmctldParameters=idle_on_node_suspend");
    lines.add("SuspendTime=" + choose.among("60", "30", "120"));
    lines.add("SuspendTimeout=" + choose.among("30", "60"));
    lines.add("ResumeTimeout=" + choose.among("120", "90", "600"));
  }

  private static void addPartitions(Choices choose, List<String> nodes, List<String> lines) {
    lines.add("PartitionName=main Nodes=ALL Default=YES");
    if (choose.onceIn(2)) {
      Hostlist some = Hostlist.of(nodes.subList(0, choose.between(1, nodes.size())));
      String line = "PartitionName=high Nodes=" + some + " PriorityTier=" + choose.among("1", "10");
      if (choose.onceIn(2)) {
        lines.add("PreemptType=preempt/partition_prio");
        lines.add("PreemptMode=" + choose.among("REQUEUE", "CANCEL"));
        line += " PreemptMode=OFF";
      }
      lines.add(line);
    }
  }

  private static String topology(List<String> nodes, int size, boolean blocks) {
    var text = new StringBuilder();
    List<List<String>> units = Lists.partition(nodes, size);
    for (int i = 0; i < units.size(); i++) {
      text.append(blocks ? "BlockName=b" : "SwitchName=s").append(i);
      text.append(" Nodes=").append(Hostlist.of(units.get(i))).append('\n');
    }
    return text
        + (blocks
            ? "BlockSizes=" + size
            : "SwitchName=top Switches=s[0-" + (units.size() - 1) + "]")
        + "\n";
  }
}
