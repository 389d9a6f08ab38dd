package org.slurmtwin.topology.placement.cluster;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Gres;
import org.slurmtwin.topology.allocation.Allocation;

/** An allocation, with what a {@link NodeLoad} needs to add and remove it quickly. */
public final class JobResources implements Allocation {
  private static final int[] NONE = {};

  private final NodeKinds kinds;
  private final int[] nodes;
  private final int[] cpus;
  private final int[] held;
  private final long @Nullable [] memoryMb;
  private final long @Nullable [] gres;
  private final int gresTypes;
  private final NamedParts parts;
  private final Tenancy tenancy;
  private final boolean tracked;
  private final boolean overlaps;
  private final long totalCpus;

  // A node that the job fills needs no accounts: loads mark such nodes a word at a time.
  private final long[] filled;
  private final long filledCpus;
  private final int[] partlyHeld;
  private final @Nullable Simple simple;

  /**
   * All that a load needs of the commonest job: one on part of one node, with at most one type of
   * GRES. Backfill adds and removes such jobs millions of times, and this spares it eight arrays.
   */
  record Simple(int node, int cpus, long memoryMb, int gresType, long gres, long gpus) {}

  /**
   * How a job bears on others, beyond what it holds.
   *
   * @param partition its partition, if that limits CPUs per node or shares them; else empty
   * @param oversubscribed whether that partition lets jobs share cores
   * @param row which of the jobs that may share a core it is, from 0; -1 if it does not share
   * @param fenced the nodes that {@code --exclusive=topo} closes to others
   * @param reservation the {@link CoreReservation} that it runs in; else empty
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Tenancy(
      String partition, boolean oversubscribed, int row, int[] fenced, String reservation) {
    public static final Tenancy PLAIN = new Tenancy("", false, -1, NONE, "");

    boolean shares() {
      return row >= 0;
    }
  }

  /** Keeps the arrays. {@code gres} has, for each node, a count for each of the kinds' types. */
  public JobResources(
      NodeKinds kinds,
      int[] nodes,
      int[] cpus,
      int[] held,
      long @Nullable [] memoryMb,
      long @Nullable [] gres,
      NamedParts parts,
      Tenancy tenancy) {
    this(kinds, nodes, cpus, held, memoryMb, gres, parts, tenancy, false);
  }

  private JobResources(
      NodeKinds kinds,
      int[] nodes,
      int[] cpus,
      int[] held,
      long @Nullable [] memoryMb,
      long @Nullable [] gres,
      NamedParts parts,
      Tenancy tenancy,
      boolean overlaps) {
    this.overlaps = overlaps;
    this.kinds = kinds;
    this.nodes = nodes;
    this.cpus = cpus;
    this.held = held;
    this.memoryMb = memoryMb;
    this.gres = gres;
    gresTypes = gres == null ? 0 : kinds.gresTypes().size();
    this.parts = parts;
    this.tenancy = tenancy;
    tracked = !tenancy.partition().isEmpty();
    long total = 0;
    int words = 0;
    int partly = 0;
    int lastWord = -1;
    for (int k = 0; k < nodes.length; k++) {
      total += cpus[k];
      if (!fills(k)) {
        partly++;
      } else if (nodes[k] >> 6 != lastWord) {
        lastWord = nodes[k] >> 6;
        words++;
      }
    }
    totalCpus = total;
    filled = new long[2 * words];
    partlyHeld = partly == 0 ? NONE : new int[partly];
    filledCpus = sortOutNodes();
    simple = nodes.length == 1 && partly == 1 ? asSimple() : null;
  }

  private @Nullable Simple asSimple() {
    int type = 0;
    int typesHeld = 0;
    for (int each = 0; each < gresTypes; each++) {
      type = gres(0, each) == 0 ? type : each;
      typesHeld += gres(0, each) == 0 ? 0 : 1;
    }
    boolean alone = !tracked && tenancy.fenced().length == 0 && tenancy.reservation().isEmpty();
    return alone && held[0] > 0 && typesHeld <= 1 && parts.sockets() == 0 && parts.sharedGpus() == 0
        ? new Simple(nodes[0], held[0], memoryMb(0), type, gres(0, type), parts.gpusOn(0))
        : null;
  }

  @Nullable Simple simple() {
    return simple;
  }

  private boolean fills(int k) {
    return held[k] == kinds.cpus(nodes[k]) && !tenancy.shares() && !overlaps;
  }

  private long sortOutNodes() {
    long sum = 0;
    int partly = 0;
    int at = -2;
    for (int k = 0; k < nodes.length; k++) {
      if (!fills(k)) {
        partlyHeld[partly++] = k;
        continue;
      }
      if (at < 0 || filled[at] != nodes[k] >> 6) {
        at += 2;
        filled[at] = nodes[k] >> 6;
      }
      filled[at + 1] |= 1L << nodes[k];
      sum += held[k];
    }
    return sum;
  }

  @Override
  public int size() {
    return nodes.length;
  }

  @Override
  public int node(int k) {
    return nodes[k];
  }

  @Override
  public int cpus(int k) {
    return cpus[k];
  }

  @Override
  public int heldCpus(int k) {
    return held[k];
  }

  @Override
  public long memoryMb(int k) {
    return memoryMb == null ? 0 : memoryMb[k];
  }

  /** The memory on all its nodes. */
  public long totalMemoryMb() {
    long sum = 0;
    for (int k = 0; memoryMb != null && k < memoryMb.length; k++) {
      sum += memoryMb[k];
    }
    return sum;
  }

  @Override
  public int gpus(int k) {
    long sum = 0;
    for (int type = 0; type < gresTypes(); type++) {
      sum += kinds.gresTypes().get(type).isGpu() ? gres(k, type) : 0;
    }
    return (int) sum;
  }

  @Override
  public List<Gres> gres(int k) {
    return amounts(type -> gres(k, type));
  }

  @Override
  public List<Gres> totalGres() {
    return amounts(this::totalGres);
  }

  private long totalGres(int type) {
    long sum = 0;
    for (int k = 0; k < nodes.length; k++) {
      sum += gres(k, type);
    }
    return sum;
  }

  private List<Gres> amounts(IntToLongFunction countOfType) {
    List<Gres> amounts = new ArrayList<>();
    for (int type = 0; type < gresTypes(); type++) {
      long count = countOfType.applyAsLong(type);
      if (count > 0) {
        Gres kind = kinds.gresTypes().get(type);
        amounts.add(Gres.of(kind.name(), kind.type(), count));
      }
    }
    return amounts;
  }

  @Override
  public List<Integer> gpuIndexes(int k) {
    return IntStream.range(0, Gpus.MOST)
        .filter(gpu -> (parts.gpusOn(k) >>> gpu & 1) != 0 || parts.sharesOn(k, gpu) > 0)
        .boxed()
        .toList();
  }

  /**
   * Returns what the job keeps while it is suspended: its memory and GRES, but no CPUs. In a load
   * it takes the place of the whole allocation.
   */
  public JobResources withoutCpus() {
    int[] none = new int[nodes.length];
    return new JobResources(
        kinds, nodes, none, none, memoryMb, gres, parts.withoutCores(), Tenancy.PLAIN);
  }

  /**
   * Returns the same for a load in which several jobs may hold one CPU, as a job and the one that
   * it has suspended do. A node's free CPUs are then those that the sum of its jobs leaves.
   */
  public JobResources overlapping() {
    return new JobResources(kinds, nodes, cpus, held, memoryMb, gres, parts, tenancy, true);
  }

  /** Which of the jobs that may share a core it is, from 0; -1 if it does not share. */
  public int row() {
    return tenancy.row();
  }

  /** Returns the same in another row of its partition. */
  public JobResources inRow(int row) {
    var moved =
        new Tenancy(
            tenancy.partition(),
            tenancy.oversubscribed(),
            row,
            tenancy.fenced(),
            tenancy.reservation());
    return new JobResources(kinds, nodes, cpus, held, memoryMb, gres, parts, moved, overlaps);
  }

  public NamedParts parts() {
    return parts;
  }

  @Override
  public long totalCpus() {
    return totalCpus;
  }

  /** Returns the rest, which may be empty, after the job has lost one of its nodes. */
  public JobResources without(int node) {
    int lost = positionOf(node);
    return keeping(IntStream.range(0, size()).filter(k -> k != lost).toArray(), tenancy);
  }

  /** Returns the share of one of the job's nodes. It closes no other node to other jobs. */
  public JobResources only(int node) {
    Tenancy alone =
        new Tenancy(
            tenancy.partition(),
            tenancy.oversubscribed(),
            tenancy.row(),
            NONE,
            tenancy.reservation());
    return keeping(new int[] {positionOf(node)}, alone);
  }

  private int positionOf(int node) {
    int k = Arrays.binarySearch(nodes, node);
    checkArgument(k >= 0, "node %s is not in the allocation", node);
    return k;
  }

  private JobResources keeping(int[] positions, Tenancy kept) {
    int types = gresTypes();
    return new JobResources(
        kinds,
        Arrays.stream(positions).map(this::node).toArray(),
        Arrays.stream(positions).map(this::cpus).toArray(),
        Arrays.stream(positions).map(this::heldCpus).toArray(),
        memoryMb == null ? null : Arrays.stream(positions).mapToLong(this::memoryMb).toArray(),
        gres == null ? null : NamedParts.rows(gres, types, positions),
        parts.keeping(positions),
        positions.length == 0 ? Tenancy.PLAIN : kept,
        overlaps);
  }

  /** How many GRES types {@link #gres} answers for; 0 if the job holds none. */
  public int gresTypes() {
    return gresTypes;
  }

  public long gres(int k, int type) {
    return gres == null ? 0 : gres[k * gresTypes() + type];
  }

  public int[] nodes() {
    return nodes;
  }

  Tenancy tenancy() {
    return tenancy;
  }

  /** Whether loads count its CPUs for its partition. */
  boolean isTracked() {
    return tracked;
  }

  boolean needsAccounts() {
    return partlyHeld.length > 0 || tenancy.fenced().length > 0;
  }

  /** The nodes that the job fills, as pairs of a word's index and its bits. */
  long[] filled() {
    return filled;
  }

  /** Returns the CPUs of the filled nodes, which a reconfiguration may have changed. */
  long filledCpus(NodeKinds now) {
    if (now == kinds) {
      return filledCpus;
    }
    long sum = 0;
    for (int at = 0; at < filled.length; at += 2) {
      sum += now.cpusInWord((int) filled[at], filled[at + 1]);
    }
    return sum;
  }

  /** The positions of the other nodes. */
  public int[] partlyHeld() {
    return partlyHeld;
  }

  @Override
  public String toString() {
    return "nodes " + Arrays.toString(nodes) + ", CPUs " + Arrays.toString(cpus);
  }
}
