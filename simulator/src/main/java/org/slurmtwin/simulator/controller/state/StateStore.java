package org.slurmtwin.simulator.controller.state;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * The controller's jobs, nodes and reservations, each beside its copy in StateSaveLocation. Slurm
 * saves on request, at most every 5 s; a crash undoes whatever has changed since. Saves are worked
 * out when something next changes, so they need no timer.
 */
public final class StateStore {
  private static final int SAVE_GAP = 5;
  private static final int CHECKPOINT = 300;

  public final JobTable jobs;
  public final NodeRecords nodes = new NodeRecords();

  /** Saved as soon as they change. */
  public final Map<String, Reservation> reservations = new LinkedHashMap<>();

  /** Kept by slurmdbd, and so never lost. */
  public final AssocManager accounting;

  private final EventQueue eventQueue;
  private final NodeRecords savedNodes = new NodeRecords();
  private final BitSet unsavedNodes = new BitSet();
  private final List<JobRecord> unsavedJobs = new ArrayList<>();
  private long savedNextId;
  private long lastSave = -SAVE_GAP;
  private long nextCheckpoint = CHECKPOINT;
  private long due = EventQueue.NEVER;
  private boolean jobsWanted;
  private boolean nodesWanted;
  private boolean writable = true;

  public StateStore(EventQueue eventQueue, NodeTable table, AssocManager accounting) {
    this.eventQueue = eventQueue;
    this.accounting = accounting;
    jobs = new JobTable(table.cluster().settings().number("FirstJobId", 1));
    growTo(table);
  }

  /** Starts afresh the record of each node that has come or gone; new ones also get these flags. */
  public void changeTable(NodeTable old, NodeTable table, int flagsOfNewNodes) {
    growTo(table);
    for (int node = 0; node < table.size(); node++) {
      if ((node < old.size() && old.exists(node)) != table.exists(node)) {
        editNode(node).reset(node, table);
        nodes.flags[node] |= table.exists(node) ? flagsOfNewNodes : 0;
      }
    }
  }

  private void growTo(NodeTable table) {
    nodes.growTo(table);
    savedNodes.growTo(table);
  }

  /** Begins the periodic saves of a controller that has just taken charge. */
  public void restart() {
    jobs.resumeBasicPriorities();
    nextCheckpoint = eventQueue.now() + CHECKPOINT;
    due = EventQueue.NEVER;
  }

  /** While the folder cannot be written, saves fail and the last good one stays. */
  public void setWritable(boolean writable) {
    catchUp();
    this.writable = writable;
  }

  public SavedJobState edit(JobRecord job) {
    catchUp();
    if (!job.unsaved) {
      job.unsaved = true;
      unsavedJobs.add(job);
    }
    return job.status;
  }

  public NodeRecords editNode(int node) {
    catchUp();
    unsavedNodes.set(node);
    return nodes;
  }

  public void requestSave(boolean ofJobs, boolean ofNodes) {
    catchUp();
    request(eventQueue.now(), ofJobs, ofNodes);
  }

  /** What a controller does as it stops cleanly. */
  public void saveAll() {
    jobsWanted = true;
    nodesWanted = true;
    save(eventQueue.now());
  }

  /** Undoes every unsaved change, and tells of each job that is set back. */
  public void crash(EventBus bus) {
    catchUp();
    for (JobRecord job : unsavedJobs) {
      job.unsaved = false;
      SavedJobState saved = job.saved;
      if (saved == null) {
        // An array task that was split off unsaved is one of the root's waiting tasks again.
        JobState state = job.root().saved == null ? null : JobState.PENDING;
        bus.emit(
            new Event.JobRolledBack(
                eventQueue.now(), job.root() == job ? job.job.name() : job.name(), state));
        jobs.erase(job);
      } else {
        if (saved.state != job.status.state) {
          bus.emit(new Event.JobRolledBack(eventQueue.now(), job.name(), saved.state));
        }
        job.status = saved.copy();
        jobs.restore(job);
      }
    }
    unsavedJobs.clear();
    jobs.rewindIds(savedNextId);
    unsavedNodes.stream().forEach(node -> nodes.copy(node, savedNodes));
    unsavedNodes.clear();
    jobsWanted = false;
    nodesWanted = false;
    due = EventQueue.NEVER;
    nextCheckpoint = EventQueue.NEVER;
  }

  /** A controller starts on a folder that does not have the saved jobs. */
  public void loseJobs(EventBus bus) {
    for (JobRecord job : List.copyOf(jobs.all())) {
      for (int k = 0; !job.status.state.hasEnded() && k < job.count(); k++) {
        bus.emit(new Event.JobRolledBack(eventQueue.now(), job.name(k), null));
      }
      job.status.launch = null;
      jobs.purge(job);
    }
    reservations.clear();
  }

  /** Every node is as slurm.conf declares it, so a CLOUD node is off even if its VM runs. */
  public void loseNodes(NodeTable table) {
    for (int node = 0; node < table.size(); node++) {
      nodes.reset(node, table);
      savedNodes.copy(node, nodes);
    }
  }

  private void catchUp() {
    long now = eventQueue.now();
    if (now >= due) {
      save(due);
    }
    if (now >= nextCheckpoint) {
      long last = now - (now - nextCheckpoint) % CHECKPOINT;
      request(nextCheckpoint, true, true);
      if (last > nextCheckpoint || now >= due) {
        save(last > nextCheckpoint ? last : due);
      }
      nextCheckpoint = last + CHECKPOINT;
    }
  }

  private void request(long time, boolean ofJobs, boolean ofNodes) {
    jobsWanted |= ofJobs;
    nodesWanted |= ofNodes;
    if (time >= lastSave + SAVE_GAP) {
      save(time);
    } else {
      due = lastSave + SAVE_GAP;
    }
  }

  private void save(long time) {
    if (jobsWanted && writable) {
      for (JobRecord job : unsavedJobs) {
        job.saved = job.status.copy();
        job.unsaved = false;
      }
      unsavedJobs.clear();
      savedNextId = jobs.nextId();
    }
    if (nodesWanted && writable) {
      for (int node = unsavedNodes.nextSetBit(0);
          node >= 0;
          node = unsavedNodes.nextSetBit(node + 1)) {
        savedNodes.copy(node, nodes);
      }
      unsavedNodes.clear();
    }
    jobsWanted = false;
    nodesWanted = false;
    lastSave = time;
    due = EventQueue.NEVER;
  }
}
