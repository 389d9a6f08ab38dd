package org.slurmtwin.live.host.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.scaling.internal.ActionLog;
import org.slurmtwin.live.scaling.internal.Slurm;
import org.slurmtwin.model.cloud.MemoryDampening;
import org.slurmtwin.model.internal.Names;

/** A container as a dynamic node of its true size. */
public record Registration(
    String name, Hardware hardware, MemoryDampening dampening, List<String> features) {
  public Registration {
    features = List.copyOf(features);
    Stream.concat(Stream.of(name), features.stream())
        .forEach(
            word ->
                checkArgument(
                    Names.isSafe(word),
                    "a node's name and features take %s, not '%s'",
                    Names.RULE,
                    word));
  }

  private long memoryMb() {
    return dampening.realMemoryMb((double) hardware.memoryMb());
  }

  private List<String> values() {
    List<String> values =
        new ArrayList<>(
            List.of(
                "CPUs=" + hardware.cpus(),
                "Boards=1",
                "SocketsPerBoard=" + hardware.sockets(),
                "CoresPerSocket=" + hardware.coresPerSocket(),
                "ThreadsPerCore=" + hardware.threadsPerCore(),
                "RealMemory=" + memoryMb()));
    if (!hardware.gpus().isEmpty()) {
      values.add("Gres=gpu:" + hardware.gpus().size());
    }
    if (!features.isEmpty()) {
      values.add("Feature=" + String.join(",", features));
    }
    return values;
  }

  /** Returns the line that starts slurmd. Its words are all safe in a shell. */
  public String slurmdLine(boolean created) {
    return "slurmd -N " + name + (created ? "" : " -Z --conf '" + String.join(" ", values()) + "'");
  }

  /** Returns gres.conf, without which Slurm drains a node that declares GPUs. */
  public String gresConf() {
    return hardware.gpus().stream()
        .map(device -> "Name=gpu File=" + device + "\n")
        .collect(Collectors.joining());
  }

  /**
   * Deletes a record of another size, which registering again would not change, and with {@code
   * create} makes the right one. Returns whether slurmd may start.
   */
  public boolean prepare(Slurm slurm, boolean create, ActionLog log) throws SourceException {
    Optional<NodeStatus> old =
        slurm.nodes().stream().filter(node -> node.name().equals(name)).findFirst();
    if (old.isPresent() && !old.get().state().flags().contains("DYNAMIC_NORM")) {
      log.fail(
          name
              + " is in slurm.conf, so its size cannot be set from here; remove its line and set MaxNodeCount, or choose another --name");
      return false;
    } else if (old.isPresent() && fits(old.get())) {
      return true;
    } else if (old.isPresent() && Slurm.hasJob(old.get())) {
      log.fail(
          name
              + " has a record of another size that still has a job; try again once that has ended");
      return false;
    }
    if (old.isPresent() && !log.scontrol(slurm, List.of("delete", "NodeName=" + name))) {
      return false;
    }
    List<String> line = new ArrayList<>(List.of("create", "NodeName=" + name, "State=CLOUD"));
    line.addAll(values());
    return !create || log.scontrol(slurm, line);
  }

  private boolean fits(NodeStatus node) {
    return node.cpus() == hardware.cpus()
        && node.memoryMb() == memoryMb()
        && node.gpus() == hardware.gpus().size()
        && node.features().containsAll(features);
  }
}
