package org.slurmtwin.topology.placement.cluster;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.util.Arrays;

/** What running jobs hold on each node. Mutable, for one thread. */
public final class NodeLoad {
  private final NodeKinds kinds;
  private final long[] idle;
  private final long[] open;
  private long freeCpus;

  // Only nodes that jobs hold in part are counted here; a filled node is just not open.
  private final int[] usedCpus;
  private final long[] freeMemoryMb;
  private final FreeGres gres;
  private boolean countsMemory;
  private final PartitionRows partitionRows;
  private final DeviceLoad devices;

  /** The nodes on which a job holds memory or GRES but no CPU. */
  private final NodeMarks suspended;

  /**
   * The used CPUs of open nodes once more, as a node set for each binary digit, interleaved by
   * word. They sum over any set of nodes without a visit to each.
   */
  private final long[] usedDigits;

  private final int digits;

  /** Starts with no job on any node. */
  public NodeLoad(NodeTable table) {
    this(table, false);
  }

  /** Returns an empty load in which to imagine running jobs gone, as Slurm's will-run test does. */
  public static NodeLoad forLookingAhead(NodeTable table) {
    return new NodeLoad(table, true);
  }

  private NodeLoad(NodeTable table, boolean looksAhead) {
    kinds = table.kinds();
    idle = new long[table.words()];
    if (table.size() > 0) {
      Bits.addRange(idle, 0, table.size());
    }
    open = idle.clone();
    freeCpus = kinds.cpusIn(idle);
    usedCpus = new int[table.size()];
    freeMemoryMb = new long[table.size()];
    Arrays.setAll(freeMemoryMb, node -> kinds.hardwareOf(node).memoryMb());
    gres = new FreeGres(table);
    partitionRows = new PartitionRows(table);
    devices = new DeviceLoad(table, looksAhead);
    suspended = new NodeMarks(table.words());
    digits = 32 - Integer.numberOfLeadingZeros(kinds.mostCpus() - 1);
    usedDigits = new long[digits * table.words()];
  }

  /** Adds a job, which must fit beside those already here. */
  public void add(JobResources job) {
    JobResources.Simple simple = job.simple();
    if (simple != null) {
      accountSimple(simple, 1);
      return;
    }
    long[] filled = job.filled();
    for (int at = 0; at < filled.length; at += 2) {
      int word = (int) filled[at];
      long nodes = filled[at + 1];
      checkState((nodes & ~idle[word]) == 0, "a node of the allocation is already in use");
      idle[word] &= ~nodes;
      open[word] &= ~nodes;
    }
    freeCpus -= job.filledCpus(kinds);
    if (job.needsAccounts()) {
      account(job, 1);
    }
  }

  /** Removes a job that was added. */
  public void remove(JobResources job) {
    JobResources.Simple simple = job.simple();
    if (simple != null) {
      accountSimple(simple, -1);
      return;
    }
    long[] filled = job.filled();
    for (int at = 0; at < filled.length; at += 2) {
      int word = (int) filled[at];
      long nodes = filled[at + 1];
      checkState((nodes & open[word]) == 0, "the allocation is not part of this load");
      idle[word] |= nodes;
      open[word] |= nodes;
    }
    freeCpus += job.filledCpus(kinds);
    if (job.needsAccounts()) {
      account(job, -1);
    }
  }

  private void accountSimple(JobResources.Simple job, int sign) {
    use(job.node(), sign * job.cpus());
    countsMemory |= job.memoryMb() != 0;
    freeMemoryMb[job.node()] -= sign * job.memoryMb();
    if (job.gres() != 0) {
      gres.change(job.node(), job.gresType(), -sign * job.gres());
      devices.accountGpus(job.node(), job.gpus(), sign);
    }
  }

  private void account(JobResources job, int sign) {
    JobResources.Tenancy tenancy = job.tenancy();
    boolean tracked = job.isTracked();
    for (int k : job.partlyHeld()) {
      int node = job.node(k);
      int cpus = sign * job.heldCpus(k);
      if (cpus != 0) {
        use(node, tracked ? partitionRows.account(tenancy, node, cpus) : cpus);
      } else if (job.totalCpus() == 0) {
        suspended.change(node, sign);
      } else {
        continue; // odd: MinNodes can give a job nodes on which it holds nothing
      }
      if (!tenancy.reservation().isEmpty()) {
        partitionRows.accountInReservation(tenancy.reservation(), node, cpus);
      }
      devices.account(node, job.parts(), k, sign);
      if (job.memoryMb(k) != 0) {
        countsMemory = true;
        freeMemoryMb[node] -= sign * job.memoryMb(k);
      }
      for (int type = 0; type < job.gresTypes(); type++) {
        long count = job.gres(k, type);
        if (count != 0) {
          gres.change(node, type, -sign * count);
        }
      }
    }
    for (int node : tenancy.fenced()) {
      partitionRows.fence(node, sign);
    }
  }

  private void use(int node, int cpus) {
    int all = kinds.cpus(node);
    int before = usedCpus[node];
    int after = before + cpus;
    checkState(after >= 0, "the allocation is not part of this load");
    usedCpus[node] = after;
    // A reconfiguration can leave a node with fewer CPUs than its jobs hold.
    freeCpus += Math.min(before, all) - Math.min(after, all);
    int word = node >> 6;
    long bit = 1L << node;
    int changed = (before < all ? before : 0) ^ (after < all ? after : 0);
    // A fixed number of steps is quicker than a branch for each digit.
    for (int digit = 0; digit < digits; digit++) {
      usedDigits[word * digits + digit] ^= (long) (changed >>> digit & 1) << node;
    }
    idle[word] = after == 0 ? idle[word] | bit : idle[word] & ~bit;
    open[word] = after < all ? open[word] | bit : open[word] & ~bit;
  }

  /** Makes this load equal to another of the same table. */
  public void copyFrom(NodeLoad other) {
    checkArgument(other.kinds == kinds, "the loads belong to different node tables");
    Bits.copy(other.idle, idle);
    Bits.copy(other.open, open);
    freeCpus = other.freeCpus;
    System.arraycopy(other.usedCpus, 0, usedCpus, 0, usedCpus.length);
    Bits.copy(other.usedDigits, usedDigits);
    if (countsMemory || other.countsMemory) {
      Bits.copy(other.freeMemoryMb, freeMemoryMb);
      countsMemory = other.countsMemory;
    }
    gres.copyFrom(other.gres);
    partitionRows.copyFrom(other.partitionRows);
    devices.copyFrom(other.devices);
    suspended.copyFrom(other.suspended);
  }

  public int freeCpus(int node) {
    return Bits.has(open, node) ? kinds.cpus(node) - usedCpus[node] : 0;
  }

  /** The free CPUs of all nodes, whatever their state. */
  public long freeCpus() {
    return freeCpus;
  }

  public long freeCpus(long[] among) {
    long sum = 0;
    long[] withRoom = open;
    for (int word = 0; word < withRoom.length; word++) {
      long nodes = among[word] & withRoom[word];
      if (nodes != 0) {
        sum += freeCpusInWord(word, nodes);
      }
    }
    return sum;
  }

  /** The nodes on which a job holds memory or GRES but no CPU; a live view. */
  public long[] suspended() {
    return suspended.set;
  }

  public boolean hasSuspendedJobs() {
    return !suspended.isEmpty();
  }

  /** Whether any job holds GRES on a node that no single job fills. */
  public boolean holdsGres(int node) {
    for (int type = 0; type < kinds.gresTypes().size(); type++) {
      if (gres.on(node, type) < kinds.gres(kinds.of(node), type)) {
        return true;
      }
    }
    return false;
  }

  public NodeKinds kinds() {
    return kinds;
  }

  public DeviceLoad devices() {
    return devices;
  }

  /** The nodes on which no job holds a CPU; a live view. */
  public long[] idle() {
    return idle;
  }

  /** The nodes with a free CPU; a live view. */
  public long[] open() {
    return open;
  }

  /** The nodes must be open. */
  public long freeCpusInWord(int word, long nodes) {
    long busy = nodes & ~idle[word];
    int used =
        busy == 0
            ? 0
            : (busy & (busy - 1)) == 0
                ? usedCpus[Bits.lowest(word, busy)]
                : usedCpusInWord(word, busy);
    return kinds.cpusInWord(word, nodes) - used;
  }

  /** Counts only the open ones of the nodes. */
  private int usedCpusInWord(int word, long nodes) {
    int sum = 0;
    for (int at = (word + 1) * digits - 1; at >= word * digits; at--) {
      sum = 2 * sum + Long.bitCount(nodes & usedDigits[at]);
    }
    return sum;
  }

  /** For a node that no single job fills, as are the next three. */
  public int usedCpus(int node) {
    return usedCpus[node];
  }

  public long freeMemoryMb(int node) {
    return freeMemoryMb[node];
  }

  public long freeGres(int node, int type) {
    return gres.on(node, type);
  }

  public int unusedCpus(int node) {
    return kinds.cpus(node) - usedCpus[node];
  }

  /** Returns a word's nodes that have so much of a type free, and perhaps some that have less. */
  public long mayHaveGres(int word, int type, long count) {
    return gres.mayHave(word, type, count);
  }

  public PartitionRows rows() {
    return partitionRows;
  }
}
