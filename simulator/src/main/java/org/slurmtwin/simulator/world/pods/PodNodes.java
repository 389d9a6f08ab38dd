package org.slurmtwin.simulator.world.pods;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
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
  private static final Pattern CPUS =
      Pattern.compile(
          "(?i)(^|\\s)(CPUs|Boards|Sockets|SocketsPerBoard|CoresPerSocket|ThreadsPerCore)=");
  private static final Pattern MEMORY = Pattern.compile("(?i)(^|\\s)RealMemory=");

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
    // A size that was made up from the conf has nothing to add to it.
    String conf =
        size.filter(vm -> set.conf().isBlank() || !VmArray.isDeclared(vm))
            .map(vm -> withHardwareOf(vm, set.conf()))
            .orElse(set.conf().strip());
    PodNodes pods =
        parse(
            set, FEATURES.matcher(conf).find() ? conf : conf + " Features=" + set.name(), cluster);
    String counted = Ascii.toLowerCase(cluster.settings().text("SelectTypeParameters", ""));
    checkArgument(
        CPUS.matcher(conf).find() && (MEMORY.matcher(conf).find() || !counted.contains("memory")),
        "nothing says how large the pods of %s are; give the array a size, or its pods a conf such as \"CPUs=8 RealMemory=30000\"",
        set.name());
    return pods;
  }

  private static PodNodes parse(PodSet set, String conf, Cluster cluster) {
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

  /** slurmd -Z finds the CPUs and memory that its --conf leaves out, but not the GPUs. */
  private static String withHardwareOf(VmSize size, String conf) {
    long memory = MemoryDampening.standard().realMemoryMb(size.memoryMb());
    return (CPUS.matcher(conf).find() ? "" : "CPUs=" + size.vcpus() + " ")
        + (MEMORY.matcher(conf).find() ? "" : "RealMemory=" + memory + " ")
        + (conf.isBlank() && size.gpus() > 0 ? "Gres=gpu:" + size.gpus() : conf.strip());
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
