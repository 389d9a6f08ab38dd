package org.slurmtwin.simulator.controller.gang;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** A job as the gang scheduler sees it. Compared by identity. */
final class GangJob {
  /** Its part in the present time slice. */
  enum Turn {
    /** It was given this slice, and goes to the back of the line after it. */
    ACTIVE,
    /** It runs on CPUs that would be idle, and keeps its place in the line. */
    FILLER,
    WAITING
  }

  final JobRecord record;
  final PartitionRecord partition;
  JobResources allocation;

  /** Which CPUs it holds on each of its nodes. */
  final Map<Integer, BitSet> cpus = new HashMap<>();

  /** The jobs that hold any of the same CPUs. */
  final List<GangJob> rivals = new ArrayList<>();

  /** A sort key: its first node in the high 32 bits, and its first CPU there in the low. */
  long firstCpu;

  /** The row of the last packing. */
  RowPacking.@Nullable Row packedIn;

  Turn turn = Turn.WAITING;

  GangJob(RunningJob job) {
    record = job.job;
    partition = job.partition;
    allocation = job.allocation;
  }

  /** Whether no running job of its own partition or of a higher tier holds any of its CPUs. */
  boolean fits() {
    for (GangJob other : rivals) {
      if (other.runs() && (other.partition == partition || other.outranks(this))) {
        return false;
      }
    }
    return true;
  }

  /** Whether a job of a higher tier runs on any of its CPUs. */
  boolean isShadowed() {
    for (GangJob other : rivals) {
      if (other.runs() && other.outranks(this)) {
        return true;
      }
    }
    return false;
  }

  private boolean outranks(GangJob other) {
    return partition.tier > other.partition.tier;
  }

  BitSet cpusOn(int node) {
    return requireNonNull(cpus.get(node));
  }

  boolean runs() {
    return turn != Turn.WAITING;
  }
}
