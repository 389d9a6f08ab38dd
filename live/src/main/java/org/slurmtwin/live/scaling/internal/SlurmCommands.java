package org.slurmtwin.live.scaling.internal;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.commands.output.ScontrolOutput;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.internal.Ping;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.Hostlist;

/** Runs scontrol and squeue. */
record SlurmCommands(Programs programs) implements Slurm {
  @Override
  public List<ControllerStatus> controllers() throws SourceException {
    return Ping.controllers(programs);
  }

  @Override
  public List<NodeStatus> nodes() throws SourceException {
    return programs.read(
        Programs.lines(ScontrolOutput::nodes), "scontrol", "--all", "--future", "show", "nodes");
  }

  @Override
  public Map<String, String> config() throws SourceException {
    return programs.read(Programs.lines(ScontrolOutput::config), "scontrol", "show", "config");
  }

  @Override
  public Set<String> nodesOfSuspendedJobs() throws SourceException {
    return programs.read(
        Programs.lines(
            in ->
                in.lines()
                    .flatMap(line -> Hostlist.parse(line.strip()).names().stream())
                    .collect(Collectors.toSet())),
        "squeue",
        "--all",
        "--local",
        "--noheader",
        "--states=SUSPENDED",
        "--format=%N");
  }

  @Override
  public void scontrol(List<String> arguments) throws SourceException {
    Programs.Outcome<String> outcome =
        programs.run(
            Stream.concat(Stream.of("scontrol"), arguments.stream()).toArray(String[]::new));
    if (outcome.status() != 0) {
      throw new SourceException(outcome.errors().isEmpty() ? outcome.output() : outcome.errors());
    }
  }
}
