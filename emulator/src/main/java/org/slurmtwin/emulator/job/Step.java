package org.slurmtwin.emulator.job;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.view.Exit;

/** The tasks of one srun. Use it with the cluster locked. */
public final class Step {
  private final String fullId;
  private final int id;
  private final StepRequest request;
  private final List<StepNode> nodes;
  private final NodeLog log;
  private final Map<Integer, IntConsumer> running = new HashMap<>();
  private final SortedMap<Integer, Exit> exits = new TreeMap<>();

  /** Tasks that went with their machine. Nobody knows of that until the controller does. */
  private final BitSet lost = new BitSet();

  private final List<String> lostNodes = new ArrayList<>();
  private Consumer<String> errorOutput = text -> {};
  private @Nullable String cancelledFor;
  private boolean cancelledByUser;

  Step(long jobId, int id, StepRequest request, List<StepNode> nodes, NodeLog log) {
    fullId = jobId + "." + id;
    this.id = id;
    this.request = request;
    this.nodes = nodes;
    this.log = log;
  }

  public int id() {
    return id;
  }

  /** Such as {@code 12.0}. */
  public String fullId() {
    return fullId;
  }

  public StepRequest request() {
    return request;
  }

  public List<StepNode> nodes() {
    return nodes;
  }

  public int tasks() {
    return request.resources().tasks();
  }

  /** Where slurmstepd's lines go. It must not block. */
  public void setErrorOutput(Consumer<String> output) {
    errorOutput = output;
  }

  /** {@code signaller} sends that task a signal. */
  public void started(int rank, IntConsumer signaller) {
    running.put(rank, signaller);
  }

  public void exited(int rank, Exit how) {
    running.remove(rank);
    if (!lost.get(rank)) {
      exits.put(rank, how);
    }
  }

  /** By rank, of the tasks that are known to have ended. */
  public SortedMap<Integer, Exit> exits() {
    return exits;
  }

  public boolean isOver() {
    return running.isEmpty() && (lost.isEmpty() || cancelledFor != null);
  }

  public boolean isCancelled() {
    return cancelledFor != null;
  }

  /** The nodes on which it has lost tasks. */
  public List<String> lostNodes() {
    return lostNodes;
  }

  public void signal(int signal) {
    running.values().forEach(task -> task.accept(signal));
  }

  /** As {@code scancel JOB.STEP}. */
  public void kill() {
    cancelledByUser = true;
    abort();
  }

  public void abort() {
    cancel(NodeLog.causeOf(Signals.KILL), Signals.KILL);
  }

  /** {@code cause} is what follows "DUE" in slurmstepd's line. */
  public void cancel(String cause, int signal) {
    if (cancelledFor == null && !running.isEmpty()) {
      errorOutput.accept(log.cancelled("STEP " + fullId, nodes.get(0).name(), cause));
    }
    cancelledFor = cause;
    signal(Signals.CONT);
    signal(signal);
  }

  /** A signal outranks any exit status. */
  public Exit worstExit() {
    return exits.values().stream()
        .reduce(
            Exit.SUCCESS,
            (a, b) -> b.signal() > a.signal() || (a.signal() == 0 && b.code() > a.code()) ? b : a);
  }

  boolean wasCancelledByUser() {
    return cancelledByUser;
  }

  void loseNode(int position) {
    for (StepNode node : nodes) {
      if (node.position() == position && node.ranks().stream().anyMatch(running::containsKey)) {
        lostNodes.add(node.name());
        for (int rank : node.ranks()) {
          lost.set(rank, running.containsKey(rank));
          Optional.ofNullable(running.get(rank)).ifPresent(task -> task.accept(Signals.KILL));
        }
      }
    }
  }
}
