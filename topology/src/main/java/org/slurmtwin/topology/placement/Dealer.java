package org.slurmtwin.topology.placement;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.internal.Behavior;

/** Works out what a job gets on each of the nodes taken: tasks, CPUs, GPUs and memory. */
final class Dealer {
  private final NodeKinds kinds;
  private final Offers offers;

  // By position among the job's nodes.
  private final int[] nodes;
  private final int[] tasks;
  private final int[] cpus;
  private final int[] held;
  private final int[] gpus;
  private final long[] memoryMb;
  private int size;
  private long totalCpus;

  Dealer(NodeTable table, Offers offers) {
    kinds = table.kinds();
    this.offers = offers;
    nodes = new int[table.size()];
    tasks = new int[table.size()];
    cpus = new int[table.size()];
    held = new int[table.size()];
    gpus = new int[table.size()];
    memoryMb = new long[table.size()];
  }

  /** Returns false if the nodes turn out not to hold the job, which then waits. */
  boolean deal(long[] taken) {
    Request job = offers.job();
    size = 0;
    for (int word = 0; word < taken.length; word++) {
      for (long rest = taken[word]; rest != 0; rest &= rest - 1) {
        nodes[size++] = Bits.lowest(word, rest);
      }
    }
    boolean dealt =
        job.wholeNodes
            ? offers.sum(offers.room, taken) >= job.totalCpus
            : dealTasks(job) && dealGpus(job);
    if (!dealt) {
      return false;
    }
    totalCpus = 0;
    for (int k = 0; k < size; k++) {
      if (!settle(job, k)) {
        return false;
      }
      totalCpus += cpus[k];
    }
    return true;
  }

  private long taskCount(Request job) {
    boolean perNodeWins = job.tasks == 0 || job.rules.has(Behavior.TASKS_PER_NODE_BEATS_TASKS);
    if (job.tasksPerNode > 0 && (perNodeWins || job.cpusPerTask > 1)) {
      return (long) job.tasksPerNode * size;
    }
    if (job.tasks > 0) {
      return job.tasks;
    }
    long jobGpus = job.gpus != null && job.jobGpus == 0 ? job.gpus.perNode * size : job.jobGpus;
    long cpus = Math.max((long) job.floorCpus * size, job.cpusPerGpu * jobGpus);
    return Math.max(job.totalCpus, cpus) / job.cpusPerTask;
  }

  private boolean dealTasks(Request job) {
    long left = taskCount(job);
    for (int k = 0; k < size; k++) {
      tasks[k] = left-- > 0 ? 1 : 0;
    }
    for (int k = 0; k < size && left > 0 && job.cpusPerTask == 1; k++) {
      left -= give(job, k, Math.min(left, job.threadsOn(offers.hardware(nodes[k])) - 1), true);
    }
    return dealRounds(job, dealRounds(job, left, true), false) <= 0;
  }

  /** Goes round the nodes, a core at a turn, and returns the tasks that found no room. */
  private long dealRounds(Request job, long count, boolean withinGpuLimit) {
    long left = count;
    int takers = size;
    while (left > 0 && takers > 0) {
      // So many rounds cannot use up the tasks, so they can be dealt as one.
      long rounds = Math.max(1, left / ((long) takers * kinds.mostThreads()));
      takers = 0;
      for (int k = 0; k < size && left > 0; k++) {
        int turn = Math.max(1, job.threadsOn(offers.hardware(nodes[k])) / job.cpusPerTask);
        int given = give(job, k, Math.min(left, rounds * turn), withinGpuLimit);
        left -= given;
        takers += given > 0 ? 1 : 0;
      }
    }
    return left;
  }

  private int give(Request job, int k, long count, boolean withinGpuLimit) {
    int slot = offers.slot(nodes[k]);
    int most = (job.cpusPerGpu > 0 ? offers.gpuCpus[slot] : offers.room[slot]) / job.cpusPerTask;
    if (withinGpuLimit && !job.gres.isEmpty()) {
      most = Math.min(most, offers.tasks[slot]);
    }
    int given = (int) Math.max(0, Math.min(count, most - tasks[k]));
    tasks[k] += given;
    return given;
  }

  private boolean dealGpus(Request job) {
    GresNeed need = job.gpus;
    if (need == null || need.perNode > 0 || need.perTask > 0) {
      for (int k = 0; k < size; k++) {
        gpus[k] = need == null ? 0 : (int) amount(need, k);
      }
      return true;
    }
    long left = job.jobGpus;
    for (int k = 0; k < size; k++) {
      long most = need.typed ? offers.gpus[offers.slot(nodes[k])] : freeGpus(need, k);
      gpus[k] = (int) Math.max(1, Math.min(most, left - (size - 1 - k)));
      left -= gpus[k];
    }
    for (int k = 0; k < size && left > 0; k++) {
      int more = (int) Math.min(left, freeGpus(need, k) - gpus[k]);
      gpus[k] += more;
      left -= more;
    }
    return left <= 0 || !need.typed; // odd: an untyped job starts with fewer than it asked for
  }

  private long freeGpus(GresNeed need, int k) {
    return need.freeOn(nodes[k], offers.load());
  }

  private long amount(GresNeed need, int k) {
    return need.perTask > 0 ? need.perTask * tasks[k] : need.leastOnNode();
  }

  /** Rounds a node's share to what Slurm hands out, and checks that it is there. */
  private boolean settle(Request job, int k) {
    int node = nodes[k];
    Hardware hardware = offers.hardware(node);
    int counted;
    if (job.wholeNodes) {
      counted = hardware.cores() * job.threadsOn(hardware);
      held[k] = hardware.cpus();
      cpus[k] = job.rules.unit == PartitionRules.Unit.CPU ? counted : held[k];
      gpus[k] = job.gpus == null ? 0 : (int) job.gpus.installedIn(kinds.of(node), kinds);
    } else {
      int slot = offers.slot(node);
      int threads = job.threadsOn(hardware);
      int used =
          Math.max(offers.gpuCpus[slot], Math.min(tasks[k] * job.cpusPerTask, offers.room[slot]));
      int rounded =
          Math.min(
              Math.max(NodeOffer.roundUp(used, job.grainOn(hardware)), spreadOverSockets(job, k)),
              hardware.cores() * threads);
      counted = job.rules.unit == PartitionRules.Unit.CPU ? used : rounded;
      held[k] = rounded / threads * hardware.threads();
      cpus[k] = job.rules.unit == PartitionRules.Unit.CPU ? counted : held[k];
      if (used > rounded || held[k] > offers.freeCpus(node)) {
        return false;
      }
      for (int at = 0; at < job.gres.size(); at++) {
        GresNeed need = job.gres.get(at);
        if (need.perTask > 0 && amount(need, k) > need.freeOn(node, offers.load())) {
          return false;
        }
      }
    }
    if (!job.rules.tracksMemory) {
      return true;
    }
    memoryMb[k] = memoryMb(job, hardware, counted, gpus[k]);
    // odd: memory per GPU may exceed what the node has
    return job.memoryPer == Per.GPU || memoryMb[k] <= offers.load().freeMemoryMb(node);
  }

  /**
   * With CR_Socket, tasks of one CPU go round the free sockets, and the job gets each that they
   * touch.
   */
  private int spreadOverSockets(Request job, int k) {
    if (job.rules.unit != PartitionRules.Unit.SOCKET
        || job.tasksPerNode > 0
        || job.cpusPerTask > 1) {
      return 0;
    }
    Hardware node = offers.hardware(nodes[k]);
    int free = offers.freeCpus(nodes[k]) / (node.coresPerSocket() * node.threads());
    int cores = (int) Request.ceilDiv(tasks[k], job.threadsOn(node));
    return Math.min(cores, free) * job.grainOn(node);
  }

  static long memoryMb(Request job, Hardware node, int cpus, int gpus) {
    return switch (job.memoryPer) {
      case CPU -> job.memoryMb * cpus;
      case GPU -> job.memoryMb * gpus;
      default -> job.memoryMb == 0 ? node.memoryMb() : job.memoryMb;
    };
  }

  long totalCpus() {
    return totalCpus;
  }

  Allocation allocation(Allocation.Tenancy tenancy) {
    Request job = offers.job();
    int[] chosen = Arrays.copyOf(nodes, size);
    int[] given = Arrays.copyOf(cpus, size);
    return new Allocation(
        kinds,
        chosen,
        given,
        Arrays.equals(cpus, 0, size, held, 0, size) ? given : Arrays.copyOf(held, size),
        job.rules.tracksMemory ? Arrays.copyOf(memoryMb, size) : null,
        job.wholeNodes && !job.sharesCpus ? allGres(kinds, chosen) : askedGres(job),
        tenancy);
  }

  static long @Nullable [] allGres(NodeKinds kinds, int[] nodes) {
    int types = kinds.gresTypes().size();
    if (types == 0) {
      return null;
    }
    long[] gres = new long[nodes.length * types];
    for (int at = 0; at < gres.length; at++) {
      boolean consumable = kinds.gresTypes().get(at % types).consumable();
      gres[at] = consumable ? kinds.gres(kinds.of(nodes[at / types]), at % types) : 0;
    }
    return gres;
  }

  private long @Nullable [] askedGres(Request job) {
    if (job.gres.isEmpty()) {
      return null;
    }
    int types = kinds.gresTypes().size();
    long[] gres = new long[size * types];
    for (GresNeed need : job.gres) {
      for (int k = 0; k < size; k++) {
        long left = need == job.gpus ? gpus[k] : amount(need, k);
        for (int type : need.types) {
          long given =
              Math.min(left, offers.load().freeGres(nodes[k], type) - gres[k * types + type]);
          gres[k * types + type] += kinds.gresTypes().get(type).consumable() ? given : 0;
          left -= given;
        }
      }
    }
    return gres;
  }
}
