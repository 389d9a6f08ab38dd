package org.slurmtwin.simulator.world.scenario;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;

/** One event of a scenario: a Slurm command, or something that happens to machines. */
public sealed interface Action {
  /** The hosts that it acts on, which must exist. */
  default Hostlist namedHosts() {
    return Hostlist.EMPTY;
  }

  /** The nodes that it adds to the cluster. */
  default Hostlist createdHosts() {
    return Hostlist.EMPTY;
  }

  /** The jobs that it names between braces. */
  default List<String> namedJobs() {
    return List.of();
  }

  /** Whether another event can undo it. */
  default boolean canEnd() {
    return false;
  }

  record Command(AdminCommand command, String line) implements Action {
    @Override
    public Hostlist namedHosts() {
      return command.namedNodes();
    }

    @Override
    public Hostlist createdHosts() {
      return command instanceof AdminCommand.CreateNodes create ? create.nodes() : Hostlist.EMPTY;
    }

    @Override
    public List<String> namedJobs() {
      return command.jobs().stream()
          .filter(AdminCommand.JobRef::byName)
          .map(AdminCommand.JobRef::job)
          .toList();
    }
  }

  record Reconfigure(Optional<Cluster> cluster) implements Action {}

  /** {@code targets} are of the type's kind. */
  record Fault(FaultType type, Hostlist targets) implements Action {
    @Override
    public boolean canEnd() {
      return type.opposite().isPresent();
    }

    @Override
    public String toString() {
      return (type + " " + targets).strip();
    }
  }

  /** Hosts whose keys have the same label trust each other, unless it is {@code none}. */
  record SetKey(String label, Hostlist hosts) implements Action {}

  /** {@code slurmd -Z}, started on each of the hosts. */
  record DynamicNode(Hostlist createdHosts, String conf) implements Action {}

  /** {@code slurmd -F}; {@code host} and {@code feature} may be empty. */
  record FutureNode(String host, String feature) implements Action {}

  /**
   * Reads a line; throws {@link org.slurmtwin.commands.CommandLineException} at the word that is
   * wrong.
   *
   * @param readConf reads the file that {@code scontrol reconfigure} names
   */
  static Action parse(String line, Function<String, Cluster> readConf) {
    return new ActionParser(line).parse(readConf);
  }
}
