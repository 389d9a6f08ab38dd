package org.slurmtwin.simulator.world.cloud;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.cloud.VmTraits.Fraction;
import org.slurmtwin.simulator.cloud.VmTraits.Hazard;
import org.slurmtwin.simulator.cloud.VmTraits.Step;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.world.random.RandomStream;

/** An array in a run, or the nodes of one NodeName line that are in no array. */
final class NodeArrayState {
  private static final Distribution USUAL_NOTICE = Distribution.always(Duration.ofSeconds(30));

  /** {@code shortfall} is what slurmd finds, if that is less than slurm.conf says. */
  record Machine(VmSize size, NodeSpec spec, Registration.@Nullable Hardware shortfall) {}

  final VmArray array;

  /** Empty for nodes in no array. */
  final String arrayName;

  final NodeGroup view;
  final VmTraits traits;
  final List<Hazard> hazards;

  /** Whether the autoscaler looks after it. Other nodes are pods, or a site's own machines. */
  final boolean managed;

  /** The VMs in each rack. */
  final int[] vmsInRack;

  final List<String> rackNames;
  final boolean bootAssumed;

  private @Nullable Machine last;

  NodeArrayState(
      VmArray array,
      boolean named,
      boolean ofPods,
      VmTraits defaults,
      NodeSpec.InitialState state) {
    this.array = array;
    arrayName = named ? array.name() : "";
    view =
        new NodeGroup(
            array.name(),
            array.nodes().names(),
            array.offers(),
            state == NodeSpec.InitialState.FUTURE);
    traits =
        array
            .traits()
            .over(defaults)
            .over(
                VmTraits.NONE
                    .with(Step.BOOT, CloudSettings.USUAL_BOOT)
                    .with(Step.EVICTION_NOTICE, USUAL_NOTICE));
    hazards = traits.rates().keySet().stream().filter(hazard -> traits.rate(hazard) > 0).toList();
    managed = (named && !ofPods) || state == NodeSpec.InitialState.CLOUD || view.manual();
    bootAssumed = !array.traits().over(defaults).times().containsKey(Step.BOOT);
    rackNames = array.rackNames();
    vmsInRack = new int[rackNames.size()];
  }

  long time(Step step, RandomStream random, long number) {
    Distribution time = traits.times().get(step);
    return time == null ? 0 : time.quantile(random.roll(step, number));
  }

  boolean happens(Fraction chance, RandomStream random, long number) {
    Double fraction = traits.fractions().get(chance);
    return fraction != null && random.roll(chance, number) < fraction;
  }

  /**
   * What slurmd finds on a VM of this size. Most VMs of a group are alike, so the last answer is
   * kept.
   */
  @SuppressWarnings("ReferenceEquality")
  Machine machine(VmSize size, NodeSpec spec) {
    if (last == null || last.size != size || last.spec != spec) {
      double kept = 1 - traits.fraction(Fraction.MEMORY_LOSS);
      var found =
          VmArray.isDeclared(size)
              ? new Registration.Hardware(
                  spec.geometry().cpus(), (long) (spec.memoryMb() * kept), spec.gpus())
              : new Registration.Hardware(
                  size.vcpus(), (long) (size.memoryMb() * kept), size.gpus());
      boolean isShort =
          found.cpus() < spec.geometry().cpus()
              || found.memoryMb() < spec.memoryMb()
              || found.gpus() < spec.gpus();
      last = new Machine(size, spec, isShort ? found : null);
    }
    return last;
  }

  /** Empty if the rack is in no zone. */
  String zoneOf(int rack) {
    return array.zones().isEmpty() ? "" : array.zones().get(rack % array.zones().size());
  }
}
