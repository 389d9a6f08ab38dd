package org.slurmtwin.topology.placement.distribute;

import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NodeOffer;

/** Works out what a job gets on each of the nodes taken: tasks, CPUs, GPUs and memory. */
public final class TaskDistribution {
  private final NodeKinds kinds;
  private final NodeOffers offers;
  private final CoreDistribution cores;
  private final DeviceSelection devices;

  // By position among the job's nodes.
  private final int[] nodes;
  private final int[] tasks;
  private final int[] cpus;
  private final int[] held;
  private final int[] gpus;

  /** The cores before CR_Socket rounds them up. */
  private final int[] asked;

  private final long[] memoryMb;
  private int size;
  private long totalCpus;

  public TaskDistribution(NodeTable table, NodeOffers offers) {
    kinds = table.kinds();
    this.offers = offers;
    cores = new CoreDistribution(kinds);
    devices = new DeviceSelection(kinds);
    asked = new int[table.size()];
    nodes = new int[table.size()];
    tasks = new int[table.size()];
    cpus = new int[table.size()];
    held = new int[table.size()];
    gpus = new int[table.size()];
    memoryMb = new long[table.size()];
  }

  /** Returns false if the nodes turn out not to hold the job, which then waits. */
  public boolean deal(long[] taken) {
    JobDetails job = offers.job();
    size = 0;
    for (int word = 0; word < taken.length; word++) {
      for (long rest = taken[word]; rest != 0; rest &= rest - 1) {
        nodes[size++] = Bits.lowest(word, rest);
      }
    }
    boolean dealt =
        job.wholeNodes()
            ? room() >= job.totalCpus() && hasTypedGpus(job)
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

  /** The first fit can pick a node with too few GPUs, and only a job of typed ones then waits. */
  private boolean hasTypedGpus(JobDetails job) {
    GresNeed need = job.gpus();
    long count = 0;
    for (int k = 0; need != null && k < size; k++) {
      count += need.installedIn(kinds.of(nodes[k]), kinds);
    }
    return need == null || !need.typed || count >= job.jobGpus();
  }

  private long room() {
    long sum = 0;
    for (int k = 0; k < size; k++) {
      sum += offers.roomOn(nodes[k]);
    }
    return sum;
  }

  private long taskCount(JobDetails job) {
    boolean perNodeWins = job.tasks() == 0 || job.rules().has(Behavior.TASKS_PER_NODE_BEATS_TASKS);
    if (job.tasksPerNode() > 0 && (perNodeWins || job.cpusPerTask() > 1)) {
      return (long) job.tasksPerNode() * size;
    }
    if (job.tasks() > 0) {
      return job.tasks();
    }
    long jobGpus =
        job.gpus() != null && job.jobGpus() == 0 ? job.gpus().perNode * size : job.jobGpus();
    long cpus = Math.max((long) job.floorCpus() * size, job.cpusPerGpu() * jobGpus);
    return Math.max(job.totalCpus(), cpus) / job.cpusPerTask();
  }

  private boolean dealTasks(JobDetails job) {
    long left = taskCount(job);
    for (int k = 0; k < size; k++) {
      tasks[k] = left-- > 0 ? 1 : 0;
    }
    for (int k = 0; k < size && left > 0 && job.cpusPerTask() == 1; k++) {
      left -= give(job, k, Math.min(left, job.threadsOn(kinds.hardwareOf(nodes[k])) - 1), true);
    }
    return dealRounds(job, dealRounds(job, left, true), false) <= 0;
  }

  /** Goes round the nodes, a core at a turn, and returns the tasks that found no room. */
  private long dealRounds(JobDetails job, long count, boolean withinGpuLimit) {
    long left = count;
    int takers = size;
    while (left > 0 && takers > 0) {
      // So many rounds cannot use up the tasks, so they can be dealt as one.
      long rounds = Math.max(1, left / ((long) takers * kinds.mostThreads()));
      takers = 0;
      for (int k = 0; k < size && left > 0; k++) {
        int turn = Math.max(1, job.threadsOn(kinds.hardwareOf(nodes[k])) / job.cpusPerTask());
        int given = give(job, k, Math.min(left, rounds * turn), withinGpuLimit);
        left -= given;
        takers += given > 0 ? 1 : 0;
      }
    }
    return left;
  }

  private int give(JobDetails job, int k, long count, boolean withinGpuLimit) {

    int most =
        (job.cpusPerGpu() > 0 ? offers.gpuCpusOn(nodes[k]) : offers.roomOn(nodes[k]))
            / job.cpusPerTask();
    if (withinGpuLimit && !job.gres().isEmpty()) {
      most = Math.min(most, offers.tasksOn(nodes[k]));
    }
    int given = (int) Math.max(0, Math.min(count, most - tasks[k]));
    tasks[k] += given;
    return given;
  }

  private boolean dealGpus(JobDetails job) {
    GresNeed need = job.gpus();
    if (need == null || need.perNode > 0 || need.perTask > 0) {
      for (int k = 0; k < size; k++) {
        gpus[k] = need == null ? 0 : (int) amount(need, k);
      }
      return true;
    }
    long left = job.jobGpus();
    for (int k = 0; k < size; k++) {
      long most = need.typed ? offers.gpusOn(nodes[k]) : freeGpus(need, k);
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
  private boolean settle(JobDetails job, int k) {
    int node = nodes[k];
    Hardware hardware = kinds.hardwareOf(node);
    int counted;
    if (job.wholeNodes()) {
      counted = job.billedCpus(hardware, hardware.cpus());
      held[k] = hardware.cpus();
      cpus[k] = job.rules().unit == PartitionRules.Unit.CPU ? counted : held[k];
      GresNeed need = job.devices();
      if (need != null
          && need.share
          && need.freeOn(node, offers.load()) < need.countIn(kinds.of(node), kinds)) {
        return false; // it would get every share, but can have those of only one GPU
      }
      gpus[k] = job.gpus() == null ? 0 : (int) job.gpus().installedIn(kinds.of(node), kinds);
    } else {

      int threads = job.threadsOn(hardware);
      int used =
          Math.max(
              offers.gpuCpusOn(node), Math.min(tasks[k] * job.cpusPerTask(), offers.roomOn(node)));
      int free = offers.freeCpus(node) / hardware.threads() * threads;
      long forTasks = Math.min((long) tasks[k] * job.taskWidthOn(hardware), free);
      asked[k] = (int) Counts.ceilDiv(Math.max(used, forTasks), threads);
      int rounded =
          kinds.namesSockets(kinds.of(node))
              ? spreadCores(job, k) * threads
              : Math.min(
                  NodeOffer.roundUp(asked[k] * threads, job.grainOn(hardware)),
                  hardware.cores() * threads);
      held[k] = rounded / threads * hardware.threads();
      counted =
          job.rules().unit == PartitionRules.Unit.CPU ? used : job.billedCpus(hardware, held[k]);
      cpus[k] = job.rules().unit == PartitionRules.Unit.CPU ? counted : held[k];
      if (used > rounded || held[k] > offers.freeCpus(node)) {
        return false;
      }
      for (int at = 0; at < job.gres().size(); at++) {
        GresNeed need = job.gres().get(at);
        if ((need.perTask > 0 || need.share)
            && amount(need, k) > need.freeOn(node, offers.load())) {
          return false;
        }
      }
    }
    if (!job.rules().tracksMemory) {
      return true;
    }
    memoryMb[k] = job.memoryOn(hardware, counted, gpus[k]);
    // odd: memory per GPU may exceed what the node has
    return job.memoryPer() == Per.GPU || memoryMb[k] <= offers.load().freeMemoryMb(node);
  }

  /** Returns the cores that the job holds on a node whose kind names its sockets. */
  private int spreadCores(JobDetails job, int k) {
    Hardware hardware = kinds.hardwareOf(nodes[k]);
    for (int socket = 0; socket < hardware.sockets(); socket++) {
      cores.allowed[socket] = offers.coresOn(nodes[k], socket);
    }
    return cores.take(job, hardware, asked[k]);
  }

  /** Writes the result of the last {@link #deal}, which must have succeeded. */
  public void writeTo(Choice choice, long[] taken) {
    JobDetails job = offers.job();
    Bits.copy(taken, choice.nodesToFill());
    NodeShares shares = choice.sharesToFill();
    shares.clear();
    // A job that has whole nodes to itself gets all their GRES, so none are picked.
    int needs = job.wholeNodes() && !job.sharesCpus() ? 0 : job.gres().size();
    for (int k = 0; k < size; k++) {
      shares.add(nodes[k], cpus[k], held[k], memoryMb[k]);
      if (!job.wholeNodes() && kinds.namesSockets(kinds.of(nodes[k]))) {
        spreadCores(job, k);
        shares.setCores(cores);
      }
      for (int at = 0; at < needs; at++) {
        GresNeed need = job.gres().get(at);
        long amount = need == job.gpus() ? gpus[k] : amount(need, k);
        devices.add(job, need, amount, nodes[k], offers.load(), shares);
      }
    }
    choice.complete(job, totalCpus);
  }
}
