package org.slurmtwin.topology.placement.distribute;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.CoreReservation;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.request.JobDetails;

/**
 * The result of one choice of nodes. The caller owns it and may reuse it, so that choosing
 * allocates nothing. It holds until it is passed to another choice, whatever happens to the load.
 *
 * <p>Most choices only answer "would it fit, and where?", so the allocation is built on demand.
 */
public final class Choice {
  private final NodeKinds kinds;
  private final long[] nodes;
  private final NodeShares shares;
  private final boolean wantsShares;
  private @Nullable JobDetails job;
  private long cpus;
  private int row;
  private String reservation = "";
  private @Nullable NodeGroups fence;
  private @Nullable JobResources allocation;

  public Choice(NodeTable table) {
    this(table, true);
  }

  /** For a plan, which needs the nodes and their CPUs but no {@link #allocation}. */
  public static Choice ofNodesOnly(NodeTable table) {
    return new Choice(table, false);
  }

  private Choice(NodeTable table, boolean wantsShares) {
    this.wantsShares = wantsShares;

    kinds = table.kinds();
    nodes = new long[table.words()];
    shares = new NodeShares(kinds);
  }

  /** Whether no choice was made yet, or the last one failed. */
  public boolean isEmpty() {
    return job == null;
  }

  /** The chosen nodes. The next choice into this object overwrites the set. */
  public long[] nodes() {
    job();
    return nodes;
  }

  /** The CPUs that the job would get. */
  public long cpus() {
    job();
    return cpus;
  }

  /** What the job would get on each node. */
  public JobResources allocation() {
    checkState(wantsShares, "this choice holds only nodes");
    if (allocation == null) {
      allocation = shares.toResources(job(), kinds, Bits.toArray(nodes), tenancy(job()));
    }
    return allocation;
  }

  private JobDetails job() {
    if (job == null) {
      throw new IllegalStateException("no nodes were chosen");
    }
    return job;
  }

  private JobResources.Tenancy tenancy(JobDetails details) {
    PartitionRules rules = details.rules();
    boolean tracked = rules.rows > 1 || rules.maxCpusPerNode != PartitionRules.UNLIMITED;
    if (!tracked && !details.ownsTopology() && reservation.isEmpty()) {
      return JobResources.Tenancy.PLAIN;
    }
    return new JobResources.Tenancy(
        tracked ? rules.name : "",
        rules.rows > 1,
        details.sharesCpus() ? Math.max(0, row) : -1,
        details.ownsTopology()
            ? Bits.toArray(fence == null ? nodes : fence.around(nodes))
            : JobResources.Tenancy.PLAIN.fenced(),
        reservation);
  }

  // The rest is for the selectors that fill a choice.

  /** Forgets the last choice. */
  public void clear(NodeKinds of) {
    checkArgument(of == kinds, "the choice belongs to another node table");
    job = null;
    allocation = null;
    fence = null;
    row = -1;
    reservation = "";
  }

  /** The set to write the chosen nodes to. */
  public long[] nodesToFill() {
    return nodes;
  }

  public boolean wantsShares() {
    return wantsShares;
  }

  public NodeShares sharesToFill() {
    return shares;
  }

  /**
   * Says how the job bears on others.
   *
   * @param row the row of an oversubscribed partition that the job joins, or -1
   * @param fence the blocks or leaves that {@code --exclusive=topo} closes, if there are any
   * @param within the reservation of cores that it runs in
   */
  public void setCompany(int row, @Nullable NodeGroups fence, @Nullable CoreReservation within) {
    reservation = within == null ? "" : within.name();
    this.row = row;
    this.fence = fence;
  }

  /** Marks the nodes and shares as the choice for that job. */
  public void complete(JobDetails chosenFor, long totalCpus) {
    job = chosenFor;
    cpus = totalCpus;
  }
}
