package org.slurmtwin.commands.admin;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;

/** One scontrol or scancel line. */
public sealed interface AdminCommand {
  /** Reads a line; throws {@link CommandLineException} at the word that is wrong. */
  static AdminCommand parse(String line) {
    return new AdminParser(line).command();
  }

  /** The existing nodes that it names. */
  default Hostlist namedNodes() {
    return Hostlist.EMPTY;
  }

  /** The jobs that it names. */
  default List<JobRef> jobs() {
    return List.of();
  }

  /** A job as a command names it: {@code {name}} or an id, and {@code _3} for an array task. */
  record JobRef(String job, boolean byName, OptionalInt task) {
    @Override
    public String toString() {
      return (byName ? "{" + job + "}" : job) + (task.isPresent() ? "_" + task.getAsInt() : "");
    }
  }

  /** What {@code State=} may be in an update of nodes. */
  enum NodeState {
    DOWN,
    DRAIN,
    FAIL,
    FUTURE,
    IDLE,
    RESUME,
    UNDRAIN,
    POWER_UP,
    POWER_DOWN,
    POWER_DOWN_ASAP,
    POWER_DOWN_FORCE
  }

  /** What can be done to a job with no further arguments. */
  enum JobVerb {
    CANCEL,
    HOLD,
    UHOLD,
    RELEASE,
    REQUEUE,
    REQUEUEHOLD,
    SUSPEND,
    RESUME
  }

  /** {@code =}, {@code +=} or {@code -=}. */
  enum Edit {
    SET,
    ADD,
    REMOVE
  }

  record UpdateNodes(Hostlist namedNodes, Optional<NodeState> state, Optional<String> reason)
      implements AdminCommand {}

  /** {@code namedNodes} is empty for ALL. {@code nextState} is RESUME or DOWN. */
  record Reboot(
      Hostlist namedNodes, boolean asap, Optional<NodeState> nextState, Optional<String> reason)
      implements AdminCommand {}

  /** A change of SuspendExcNodes, SuspendExcParts or SuspendExcStates. */
  record UpdateExclusions(String key, Edit edit, String value) implements AdminCommand {}

  record OnJobs(JobVerb verb, List<JobRef> jobs) implements AdminCommand {}

  /**
   * A change of one job.
   *
   * @param changes what the same change would be among sbatch's options
   * @param cleared the long names of the options that it takes away
   * @param endTime as {@code --begin} takes a time
   * @param throttle how many tasks of an array may run at once
   */
  record UpdateJob(
      JobRef job,
      JobRequest changes,
      List<String> cleared,
      Optional<String> endTime,
      OptionalInt throttle)
      implements AdminCommand {
    @Override
    public List<JobRef> jobs() {
      return List.of(job);
    }
  }

  record CreateReservation(Settings settings) implements AdminCommand {
    @Override
    public Hostlist namedNodes() {
      return Hostlist.parse(settings.text("Nodes", "").replaceAll("^(?i)all$", ""));
    }
  }

  record UpdateReservation(String name, Settings changes) implements AdminCommand {}

  record DeleteReservation(String name) implements AdminCommand {}

  record UpdatePartition(String name, Settings changes) implements AdminCommand {}

  /** {@code definition} is a NodeName line of slurm.conf. */
  record CreateNodes(Hostlist nodes, String definition) implements AdminCommand {}

  record DeleteNodes(Hostlist namedNodes) implements AdminCommand {}

  /** Real scontrol takes no {@code file}: it stands for editing slurm.conf just before. */
  record Reconfigure(Optional<String> file) implements AdminCommand {}

  record Takeover() implements AdminCommand {}
}
