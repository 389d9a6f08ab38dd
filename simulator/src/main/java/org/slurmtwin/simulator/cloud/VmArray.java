package org.slurmtwin.simulator.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;

/**
 * Nodes that get the same kind of VM.
 *
 * @param offers the usual one, then what an autoscaler may fall back on
 * @param region only for the bill; may be empty
 * @param traits where they differ from the cloud's
 * @param zones empty if the array is in no zone that can fail
 * @param imex whether each job's prolog sets up an NVIDIA IMEX domain
 */
public record VmArray(
    String name,
    Hostlist nodes,
    List<Offer> offers,
    String region,
    VmTraits traits,
    List<String> zones,
    Optional<Racks> racks,
    boolean imex) {
  private static final String DECLARED = "declared";

  /** A VM takes a free place in any rack. Racks are dealt to the array's zones in turn. */
  public record Racks(int count, int size) {
    public Racks {
      checkArgument(count > 0 && size > 0, "there must be a rack, and room in it");
    }
  }

  public VmArray {
    offers = List.copyOf(offers);
    zones = List.copyOf(zones);
    checkArgument(!offers.isEmpty(), "the array %s needs an offer", name);
  }

  public static VmArray of(String name, Hostlist nodes, List<Offer> offers) {
    return new VmArray(name, nodes, offers, "", VmTraits.NONE, List.of(), Optional.empty(), false);
  }

  /** Returns a size whose VMs have just what slurm.conf declares for each node. */
  @Internal
  public static VmSize declaredSize(NodeSpec spec, Price price) {
    int cpus = spec.geometry().cpus();
    double memory = (double) Math.max(1, spec.memoryMb());
    return new VmSize(
        DECLARED, DECLARED, cpus, cpus, cpus, memory, (int) spec.gpus(), false, price);
  }

  @Internal
  public static boolean isDeclared(VmSize size) {
    return size.name().equals(DECLARED);
  }

  /** Such as {@code gpu-rack1}. */
  @Internal
  public List<String> rackNames() {
    return IntStream.rangeClosed(1, racks.map(Racks::count).orElse(0))
        .mapToObj(number -> name + "-rack" + number)
        .toList();
  }

  public VmArray withOffers(List<Offer> offers) {
    return new VmArray(name, nodes, offers, region, traits, zones, racks, imex);
  }

  public VmArray withZones(List<String> zones) {
    return new VmArray(name, nodes, offers, region, traits, zones, racks, imex);
  }

  public VmArray withRacks(int count, int size) {
    return new VmArray(
        name, nodes, offers, region, traits, zones, Optional.of(new Racks(count, size)), imex);
  }

  public VmArray withTraits(VmTraits traits) {
    return new VmArray(name, nodes, offers, region, traits, zones, racks, imex);
  }
}
