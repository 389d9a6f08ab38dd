package org.slurmtwin.simulator.controller.backfill;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;

/** One question of the planner: when, between two times, could this entry start? It is reused. */
public final class WillRunQuery {
  /** Receives the nodes, if a start is found. */
  public final Choice choice;

  private final long[] usable;
  private @Nullable JobQueueEntry entry;
  private long usableVersion;
  private long from;
  private long nextTry;
  private int slot;
  private long mostCpus;
  private int mostWithGres;
  private boolean lackedRoom;

  WillRunQuery(NodeTable table) {
    choice = Choice.ofNodesOnly(table);
    usable = new long[table.words()];
  }

  public JobQueueEntry entry() {
    return requireNonNull(entry);
  }

  /** The nodes that the job could have, if the plan had reserved none. */
  public long[] usable() {
    return usable;
  }

  /** Stays the same while {@link #usable} does. */
  public long usableVersion() {
    return usableVersion;
  }

  public long from() {
    return from;
  }

  /** When the planner tries next if this fails; {@code EventQueue.NEVER} if it gives up. */
  public long nextTry() {
    return nextTry;
  }

  /** The slot of the {@link NodeSpace} that holds {@link #from}. */
  public int slot() {
    return slot;
  }

  /** If no start was found: the most CPUs that were free on the candidates at any time. */
  public long mostCpus() {
    return mostCpus;
  }

  /** If no start was found: no more candidates than this ever had the job's GRES free. */
  public int mostWithGres() {
    return mostWithGres;
  }

  /** If no start was found: whether too few candidates ever had room. */
  public boolean lackedRoom() {
    return lackedRoom;
  }

  void setShortage(long cpus, int withGres, boolean ofRoom) {
    mostWithGres = withGres;
    mostCpus = cpus;
    lackedRoom = ofRoom;
  }

  void beginEntry(JobQueueEntry next) {
    entry = next;
    slot = 0;
  }

  void setUsable(long[] nodes) {
    if (!Arrays.equals(nodes, usable)) {
      Bits.copy(nodes, usable);
      usableVersion++;
    }
  }

  void setSpan(long newFrom, long newNextTry, int newSlot) {
    from = newFrom;
    nextTry = newNextTry;
    slot = newSlot;
  }
}
