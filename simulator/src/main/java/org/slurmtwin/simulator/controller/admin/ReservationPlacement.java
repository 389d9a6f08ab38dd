package org.slurmtwin.simulator.controller.admin;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.CoreReservation;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * Chooses the cores or GPUs of a reservation. Slurm places a job of that size, over as many nodes
 * as it can, beside the jobs that will still be running at the start. IGNORE_JOBS makes no
 * difference.
 */
public final class ReservationPlacement {
  private final Selector selector;
  private final NodeStates nodes;
  private final RunningJobs running;

  public ReservationPlacement(Selector selector, NodeStates nodes, RunningJobs running) {
    this.selector = selector;
    this.nodes = nodes;
    this.running = running;
  }

  static boolean asksForCores(Settings settings) {
    return settings.has("CoreCnt") || settings.has("CoresPerNode");
  }

  static boolean asksForGpus(Settings settings) {
    return settings.has("Gpus") || settings.has("GpusPerNode");
  }

  /** Returns the cores by node name; none if they cannot be had beside those other reservations. */
  Map<String, Integer> choose(Reservation asked, long[] candidates, List<CoreReservation> others) {
    NodeTable table = nodes.table;
    var load = new NodeLoad(table);
    running.byEnd.toList().stream()
        .filter(one -> one.end >= asked.start() && !one.job.status.reservation.equals(asked.name()))
        .forEach(one -> load.add(one.allocation));
    var anyJob = new Partition(asked.name(), nodes.namesOf(candidates), Settings.NONE);
    var choice = new Choice(table);
    Map<String, Integer> cores = new LinkedHashMap<>();
    if (!Bits.isEmpty(candidates)
        && selector.admit(asJob(asked.settings(), Bits.count(candidates)), anyJob, false)
            instanceof Admission.Runnable job
        && selector.choose(
            job.request().avoiding(others), candidates, load, NodeRanking.NONE, choice)) {
      JobResources chosen = choice.allocation();
      for (int k = 0; k < chosen.size(); k++) {
        int threads = table.spec(chosen.node(k)).geometry().threadsPerCore();
        cores.put(table.name(chosen.node(k)), Math.max(1, chosen.heldCpus(k) / threads));
      }
    }
    return cores;
  }

  private static Resources asJob(Settings settings, int candidates) {
    boolean listed =
        !settings.text("Nodes", "ALL").equalsIgnoreCase("ALL")
            || settings.has("CoresPerNode")
            || settings.has("GpusPerNode");
    long nodes = settings.number("NodeCnt", listed ? candidates : 0);
    long cores = settings.number("CoreCnt", 0);
    var options = new StringBuilder("--mem=1 --threads-per-core=1");
    if (nodes > 0) {
      options.append(" -N").append(nodes);
    } else if (cores > 0 && !asksForGpus(settings)) {
      options.append(" -N1-").append(Math.min(cores, candidates));
    }
    if (cores > 0) {
      options.append(" -n").append(cores);
    }
    if (settings.number("CoresPerNode", 0) > 0) {
      options.append(" --ntasks-per-node=").append(settings.text("CoresPerNode", ""));
    }
    settings.get("Gpus").ifPresent(gpus -> options.append(" --gpus=").append(gpus));
    settings.get("GpusPerNode").ifPresent(gpus -> options.append(" --gpus-per-node=").append(gpus));
    return Sbatch.parse(options.toString()).resources();
  }
}
