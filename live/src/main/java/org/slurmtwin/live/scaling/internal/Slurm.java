package org.slurmtwin.live.scaling.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.internal.Programs;

/** The controller, as far as scaling needs it. */
public interface Slurm {
  /** Asks Slurm's commands, which are in {@code folders} or else on the PATH. */
  static Slurm commands(List<Path> folders) {
    return new SlurmCommands(new Programs(folders, Duration.ofSeconds(60)));
  }

  List<ControllerStatus> controllers() throws SourceException;

  /** Returns every node, hidden and FUTURE ones too. */
  List<NodeStatus> nodes() throws SourceException;

  /** Returns what {@code scontrol show config} does. */
  Map<String, String> config() throws SourceException;

  /** Returns the nodes of suspended jobs, which look idle. */
  Set<String> nodesOfSuspendedJobs() throws SourceException;

  void scontrol(List<String> arguments) throws SourceException;

  static boolean hasJob(NodeStatus node) {
    return node.allocatedCpus() > 0
        || node.state().base().equals("ALLOCATED")
        || node.state().base().equals("MIXED")
        || node.state().flags().contains("COMPLETING");
  }
}
