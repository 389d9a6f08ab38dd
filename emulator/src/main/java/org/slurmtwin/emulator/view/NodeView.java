package org.slurmtwin.emulator.view;

import java.util.List;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;

/**
 * A node as the controller has it. Times are Unix times, or 0.
 *
 * @param index its place in the controller's table
 * @param state the words of {@code sinfo -O statecomplete}: the base state, then its flags
 * @param gresUsed one item for each of the node's generic resources, in their order
 * @param gpusUsed the indexes of its GPUs that jobs have
 * @param reason empty for none
 */
public record NodeView(
    int index,
    String name,
    NodeSpec spec,
    List<String> state,
    List<String> partitions,
    int cpusUsed,
    long memoryUsedMb,
    List<Gres> gresUsed,
    List<Integer> gpusUsed,
    String reason,
    long reasonTime,
    long lastBusyTime) {

  /** Takes a base state or a flag, in lower case. */
  public boolean is(String word) {
    return state.contains(word);
  }

  public int cpus() {
    return spec.geometry().cpus();
  }

  public String address() {
    return spec.settings().text("NodeAddr", hostname());
  }

  public String hostname() {
    return spec.settings().text("NodeHostname", name);
  }

  /** Whether a slurmd has told of it: a node that is off has no boot time or version. */
  public boolean hasRegistered() {
    return !is("unknown") && !is("future") && !is("powered_down") && !is("powering_up");
  }
}
