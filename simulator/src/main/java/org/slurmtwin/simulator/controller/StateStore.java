package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Feed;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.replay.Exemptions;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * The controller's jobs, nodes and reservations, each beside its copy in StateSaveLocation. Slurm
 * saves on request, at most every 5 s; a crash undoes whatever has changed since. Saves are worked
 * out when something next changes, so they need no timer.
 */
final class StateStore {
  private static final int SAVE_GAP = 5;
  private static final int CHECKPOINT = 300;

  final JobTable jobs = new JobTable();
  final NodeRecords nodes = new NodeRecords();

  /** Saved as soon as they change. */
  final Map<String, Reservation> reservations = new LinkedHashMap<>();

  /** Kept by slurmdbd, and so never lost. */
  Books books = new Books(Optional.empty());

  @Nullable Exemptions exemptions;

  private final Agenda agenda;
  private final NodeRecords savedNodes = new NodeRecords();
  private final BitSet unsavedNodes = new BitSet();
  private final List<Task> unsavedTasks = new ArrayList<>();
  private long savedNextId;
  private long lastSave = -SAVE_GAP;
  private long nextCheckpoint = CHECKPOINT;
  private long due = Agenda.NEVER;
  private boolean jobsWanted;
  private boolean nodesWanted;
  private boolean writable = true;

  StateStore(Agenda agenda) {
    this.agenda = agenda;
  }

  void growTo(NodeTable table) {
    nodes.growTo(table);
    savedNodes.growTo(table);
  }

  /** Begins the periodic saves of a controller that has just taken charge. */
  void restart() {
    nextCheckpoint = agenda.now() + CHECKPOINT;
    due = Agenda.NEVER;
  }

  /** While the folder cannot be written, saves fail and the last good one stays. */
  void setWritable(boolean writable) {
    catchUp();
    this.writable = writable;
  }

  Status edit(Task task) {
    catchUp();
    if (!task.unsaved) {
      task.unsaved = true;
      unsavedTasks.add(task);
    }
    return task.status;
  }

  NodeRecords editNode(int node) {
    catchUp();
    unsavedNodes.set(node);
    return nodes;
  }

  void requestSave(boolean ofJobs, boolean ofNodes) {
    catchUp();
    request(agenda.now(), ofJobs, ofNodes);
  }

  /** What a controller does as it stops cleanly. */
  void saveAll() {
    jobsWanted = true;
    nodesWanted = true;
    save(agenda.now());
  }

  /** Undoes every unsaved change, and tells of each job that is set back. */
  void crash(Feed feed) {
    catchUp();
    for (Task task : unsavedTasks) {
      task.unsaved = false;
      Status saved = task.saved;
      if (saved == null) {
        // An array task that was split off unsaved is one of the root's waiting tasks again.
        JobState state = task.root().saved == null ? null : JobState.PENDING;
        feed.emit(
            new Event.JobRolledBack(
                agenda.now(), task.root() == task ? task.job.name() : task.name(), state));
        jobs.erase(task);
      } else {
        if (saved.state != task.status.state) {
          feed.emit(new Event.JobRolledBack(agenda.now(), task.name(), saved.state));
        }
        task.status = saved.copy();
        jobs.restore(task);
      }
    }
    unsavedTasks.clear();
    jobs.nextId = Math.max(savedNextId, jobs.firstId);
    unsavedNodes.stream().forEach(node -> nodes.copy(node, savedNodes));
    unsavedNodes.clear();
    jobsWanted = false;
    nodesWanted = false;
    due = Agenda.NEVER;
    nextCheckpoint = Agenda.NEVER;
  }

  /** A controller starts on a folder that does not have the saved jobs. */
  void loseJobs(Feed feed) {
    for (Task task : List.copyOf(jobs.all())) {
      for (int k = 0; !task.status.state.hasEnded() && k < task.count(); k++) {
        feed.emit(new Event.JobRolledBack(agenda.now(), task.name(k), null));
      }
      task.status.launch = null;
      jobs.purge(task);
    }
    reservations.clear();
  }

  /** Every node is as slurm.conf declares it, so a CLOUD node is off even if its VM runs. */
  void loseNodes(NodeTable table) {
    for (int node = 0; node < table.size(); node++) {
      nodes.reset(node, table);
      savedNodes.copy(node, nodes);
    }
  }

  private void catchUp() {
    long now = agenda.now();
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
      for (Task task : unsavedTasks) {
        task.saved = task.status.copy();
        task.unsaved = false;
      }
      unsavedTasks.clear();
      savedNextId = jobs.nextId;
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
    due = Agenda.NEVER;
  }
}
