package org.slurmtwin.simulator.world.pods;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.cloud.MemoryDampening;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.PodSet;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.controller.admin.ClusterEdits;

/** A set of pods as Slurm will have them. */
public record PodNodes(PodSet set, List<Node> nodes) {
  private static final Pattern FEATURES = Pattern.compile("(?i)(^|\\s)Features?=");

  /** Throws {@link IllegalArgumentException} if the cluster could not take or use all the pods. */
  public static List<PodNodes> of(CloudSettings cloud, Cluster cluster) {
    List<PodNodes> all = new ArrayList<>();
    long count = cluster.nodes().size();
    for (PodSet set : cloud.pods()) {
      VmArray array =
          cloud.arrays().stream()
              .filter(one -> one.nodes().contains(set.nodes().names().get(0)))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "the pods " + set.name() + " are in no array; add one with their nodes"));
      count += set.max();
      checkArgument(
          count <= cluster.settings().number("MaxNodeCount", 0),
          "with the pods of %s the cluster has %s nodes, which is above its MaxNodeCount; raise that in slurm.conf, or lower max",
          set.name(),
          count);
      PodNodes pods = of(set, Optional.of(array.offers().get(0).size()), cluster);
      pods.requireUse(cluster);
      all.add(pods);
    }
    return all;
  }

  /** Throws {@link IllegalArgumentException} if Slurm would not take their {@code conf}. */
  public static PodNodes of(PodSet set, Optional<VmSize> size, Cluster cluster) {
    checkArgument(
        !set.conf().isBlank() || size.isPresent(),
        "nothing says how large the pods of %s are; give the array a size, or its pods a conf such as \"CPUs=8 RealMemory=30000\"",
        set.name());
    String hardware = set.conf().isBlank() ? wholeOf(size.orElseThrow()) : set.conf().strip();
    String conf =
        FEATURES.matcher(hardware).find() ? hardware : hardware + " Features=" + set.name();
    try {
      return new PodNodes(
          set, ClusterEdits.parseNodes(cluster, "NodeName=" + set.nodes() + " " + conf));
    } catch (InputException e) {
      Diagnostic fault = e.diagnostics().get(0);
      throw new IllegalArgumentException(
          "Slurm would refuse the pods of "
              + set.name()
              + ": "
              + fault.message()
              + "; "
              + fault.fix(),
          e);
    }
  }

  private static String wholeOf(VmSize size) {
    return "CPUs="
        + size.vcpus()
        + " RealMemory="
        + MemoryDampening.standard().realMemoryMb(size.memoryMb())
        + (size.gpus() == 0 ? "" : " Gres=gpu:" + size.gpus());
  }

  private void requireUse(Cluster cluster) {
    String name = set.name();
    checkArgument(
        cluster.settings().text("SelectType", "cons_tres").endsWith("cons_tres"),
        "Slurm takes dynamic nodes only with select/cons_tres; set that as SelectType");
    checkArgument(
        Hostlist.of(cluster.nodes().stream().map(Node::name).toList())
            .intersect(set.nodes())
            .isEmpty(),
        "slurm.conf has nodes with the names of the pods %s; rename the array",
        set.nodes());
    checkArgument(
        ClusterEdits.withOnlyNodes(cluster, nodes).partitions().stream()
            .anyMatch(partition -> !partition.nodes().isEmpty()),
        "the pods of %s would be in no partition; name the array after the Feature of a NodeSet that a partition has, or give their conf that feature",
        name);
  }
}
