package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.MemoryDampening;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.workload.Workloads;
import org.slurmtwin.study.internal.Words;

/**
 * What an array's VMs are: their size and speed, the memory declared, and how they are paid for.
 */
final class VmParameters {
  static final List<String> GEOMETRY =
      List.of("Boards", "SocketsPerBoard", "Sockets", "CoresPerSocket", "ThreadsPerCore");

  static final String FIXED = "-fixed";
  private static final String SPOT = "-spot";

  private VmParameters() {}

  static String nameOfWhole(VmArray array, CloudSettings unsplit) {
    boolean isOwn = unsplit.arrays().stream().anyMatch(one -> one.name().equals(array.name()));
    return isOwn ? array.name() : array.name().replaceFirst("(" + FIXED + "|" + SPOT + ")$", "");
  }

  static VmArray array(CloudSettings cloud, String name) {
    List<String> names = cloud.arrays().stream().map(VmArray::name).toList();
    checkArgument(
        !names.isEmpty(), "the scenario has no VM array; give its cloud a size or a price");
    int index = name.isEmpty() && names.size() == 1 ? 0 : names.indexOf(name);
    checkArgument(
        index >= 0,
        "this names no array; put one of these after a dot: %s",
        String.join(", ", names));
    return cloud.arrays().get(index);
  }

  static VmArray part(VmArray array, String suffix, Hostlist nodes, List<Offer> offers) {
    return new VmArray(
        array.name() + suffix,
        nodes,
        offers,
        array.region(),
        array.traits(),
        array.zones(),
        array.racks(),
        array.imex());
  }

  /** Names the size in the scenario. Prices that it gave were those of the old size. */
  static Tree withSize(Tree keys, String array, String value, Place place) {
    boolean rest = array.equals("cloud") && !keys.get("cloud").get("arrays").get(array).isPresent();
    String path = rest ? "cloud\n" : "cloud\narrays\n" + array + "\n";
    String size = value.split("@", 2)[0];
    Tree section = rest ? keys.get("cloud") : keys.get("cloud").get("arrays").get(array);
    Tree changed = keys;
    if (!section.get("size").text().equalsIgnoreCase(size)) {
      for (String key : List.of("price", "spot_price", "size")) {
        changed =
            Keys.with(
                changed,
                Splitter.on('\n').splitToList(path + key),
                key.equals("size") ? size : "",
                place);
      }
    }
    return changed;
  }

  /**
   * Declares the nodes as the array's new size has them, and applies a factor such as {@code @1.3}.
   */
  static void followSize(Draft draft, String name, String value) {
    VmArray array = array(draft.cloud(), name);
    Offer offer = array.offers().get(0);
    VmSize size = offer.size();
    checkArgument(
        offer.size().price().hourly(offer.spot()).isPresent(),
        "%s has no price, and would seem free; add one with cloud: catalog",
        size.name());
    boolean ofPods = draft.cloud().pods().stream().anyMatch(set -> set.name().equals(array.name()));
    if (!ofPods
        && !size.name().equals(array(draft.base().cloud(), name).offers().get(0).size().name())) {
      Cluster before = draft.cluster();
      declare(draft, array, array(draft.base().cloud(), name).offers().get(0).size());
      GpuFiles.follow(draft, before);
      DefaultMemory.follow(draft, before);
    }
    String[] parts = value.split("@", 2);
    if (parts.length > 1) {
      speedUp(draft, array, Numbers.factor(parts[1]));
    } else {
      draft.assume(
          "run times are the same on every VM size; a size written as NAME@1.3 runs jobs 1.3 times as fast");
    }
  }

  private static void declare(Draft draft, VmArray array, VmSize before) {
    VmSize size = array.offers().get(0).size();
    String first = array.nodes().names().get(0);
    NodeSpec spec =
        draft.cluster().nodes().stream()
            .filter(node -> node.name().equals(first))
            .findFirst()
            .orElseThrow()
            .spec();

    int cpus = spec.geometry().cpus() < before.vcpus() ? size.physicalCores() : size.vcpus();
    String nodes = array.nodes().toString();
    draft.edit(
        conf -> {
          ConfEditor edited = conf;
          for (String key : GEOMETRY) {
            if (conf.getNode(first, key).isPresent()) {
              edited =
                  edited.setNodes(
                      nodes, key, key.equals("CoresPerSocket") ? Integer.toString(cpus) : "1");
            }
          }
          if (spec.gpus() != size.gpus()) {
            edited =
                size.gpus() == 0
                    ? edited.unsetNodes(nodes, "Gres")
                    : edited.setNodes(nodes, "Gres", "gpu:" + size.gpus());
          }
          return edited
              .setNodes(nodes, "CPUs", Integer.toString(cpus))
              .setNodes(
                  nodes,
                  "RealMemory",
                  Long.toString(MemoryDampening.standard().realMemoryMb(size.memoryMb())));
        });
  }

  /** A job's run time is fixed before its nodes are chosen, so only whole partitions can change. */
  private static void speedUp(Draft draft, VmArray array, double speed) {
    List<String> partitions =
        draft.cluster().partitions().stream()
            .filter(
                partition ->
                    !partition.nodes().isEmpty()
                        && partition.nodes().minus(array.nodes()).isEmpty())
            .map(Partition::name)
            .toList();
    if (speed == 1) {
      return;
    }
    checkArgument(
        !partitions.isEmpty(),
        "a speed factor needs a partition that has only nodes of %s; leave the factor out",
        array.name());
    List<String> usual =
        List.of(draft.cluster().defaultPartition().map(Partition::name).orElse(""));
    Function<Job, Optional<Job>> change =
        job -> {
          List<String> asked =
              job.request().partitions().isEmpty() ? usual : job.request().partitions();
          long runtime =
              partitions.containsAll(asked)
                  ? Math.round((double) job.runtime() / speed)
                  : job.runtime();
          return Optional.of(
              new Job(
                  job.name(),
                  job.submit(),
                  runtime,
                  job.user(),
                  job.request(),
                  job.exitCode(),
                  job.history()));
        };
    draft.changeJobs(jobs -> Workloads.rewrite(jobs, "", change));
    draft.assume(
        "jobs of "
            + Words.and(partitions)
            + " run "
            + Words.exact(speed)
            + " times as fast on "
            + array.offers().get(0).size().name());
  }

  /** Without a name, it is every array that has a size. */
  static void dampen(Draft draft, String name, String value) {
    var dampening =
        new MemoryDampening.Percent(100 * Numbers.share(value.endsWith("%") ? value : value + "%"));
    List<VmArray> arrays =
        (name.isEmpty() ? draft.cloud().arrays() : List.of(array(draft.cloud(), name)))
            .stream().filter(array -> !VmArray.isDeclared(array.offers().get(0).size())).toList();
    checkArgument(
        !arrays.isEmpty(),
        "dampening needs a VM's advertised memory; give the scenario's cloud a size");
    Cluster before = draft.cluster();
    for (VmArray array : arrays) {
      long memory = dampening.realMemoryMb(array.offers().get(0).size().memoryMb());
      draft.edit(
          conf -> conf.setNodes(array.nodes().toString(), "RealMemory", Long.toString(memory)));
    }
    DefaultMemory.follow(draft, before);
  }

  /** The first nodes, which Slurm takes first, become the spot ones. */
  static void spot(Draft draft, String name, double share) {
    String whole = array(draft.base().cloud(), name).name();
    draft.replaceArrays(
        array -> array.name().equals(whole) ? splitSpot(draft, array, share) : List.of(array));
  }

  private static List<VmArray> splitSpot(Draft draft, VmArray array, double share) {
    List<String> names = array.nodes().names();
    Hostlist spot = Hostlist.of(names.subList(0, (int) Math.round(share * names.size())));
    Offer usual = array.offers().get(0);
    if (share > 0) {
      checkArgument(
          usual.size().price().spot().isPresent(),
          "%s has no spot price; give the array a spot_price",
          array.name());
      checkArgument(
          array.traits().over(draft.cloud().traits()).rates().containsKey(VmTraits.Hazard.EVICTION),
          "%s has no rate of evictions; give the scenario's cloud one, such as eviction_rate: 5%/h",
          array.name());
    }
    draft.step((spot.isEmpty() ? "no nodes of " + array.name() : spot) + " are spot VMs");
    List<Limit> spotLimits =
        usual.limits().stream().filter(limit -> limit.scope() != Limit.Scope.FAMILY).toList();
    List<Offer> offers = new ArrayList<>(array.offers());
    offers.set(0, new Offer(usual.size(), true, spotLimits));
    return List.of(
        part(array, share == 1 ? "" : SPOT, spot, offers),
        part(array, "", array.nodes().minus(spot), regular(array)));
  }

  /** Splits off the nodes that stay on. */
  static List<VmArray> reserving(VmArray array, Hostlist fixed, double discount) {
    VmArray reserved = part(array, FIXED, array.nodes().intersect(fixed), regular(array));
    return List.of(
        discount == 0
            ? reserved
            : reserved.withTraits(array.traits().with(VmTraits.Fraction.DISCOUNT, discount)),
        part(array, "", array.nodes().minus(fixed), array.offers()));
  }

  private static List<Offer> regular(VmArray array) {
    Offer usual = array.offers().get(0);
    return usual.spot() ? List.of(new Offer(usual.size(), false, usual.limits())) : array.offers();
  }
}
