package org.slurmtwin.emulator;

import com.google.common.base.Strings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.sacct.Sacct;
import org.slurmtwin.emulator.sacctmgr.Sacctmgr;
import org.slurmtwin.emulator.scheduling.Sdiag;
import org.slurmtwin.emulator.scheduling.Sprio;
import org.slurmtwin.emulator.scheduling.Sshare;
import org.slurmtwin.emulator.scontrol.Scontrol;
import org.slurmtwin.emulator.sinfo.Sinfo;
import org.slurmtwin.emulator.squeue.Squeue;

/** The registry of commands. Each is built at its first call, which keeps start-up short. */
final class Commands {
  static final List<String> NAMES =
      List.of(
          "sbatch",
          "srun",
          "salloc",
          "scancel",
          "squeue",
          "sinfo",
          "sacct",
          "scontrol",
          "sacctmgr",
          "sshare",
          "sprio",
          "sdiag");

  private final EmulatedCluster cluster;
  private final Map<String, Command> built = new HashMap<>();

  Commands(EmulatedCluster cluster) {
    this.cluster = cluster;
  }

  private Command build(String name) {
    return switch (name) {
      case "squeue" -> new Squeue(cluster);
      case "sinfo" -> new Sinfo(cluster);
      case "sacct" -> new Sacct(cluster);
      case "scontrol" -> new Scontrol(cluster);
      case "sacctmgr" -> new Sacctmgr(cluster);
      case "sshare" -> new Sshare(cluster);
      case "sprio" -> new Sprio(cluster);
      case "sdiag" -> new Sdiag(cluster);

      default -> throw new CommandFailure(127, name + ": command not found");
    };
  }

  /** Runs the call to its end, and returns its exit status. */
  int run(Call call) {
    int status =
        cluster.locked(
            () -> {
              try {
                return built.computeIfAbsent(call.command(), this::build).run(call);
              } catch (CommandFailure failure) {
                if (!Strings.isNullOrEmpty(failure.getMessage())) {
                  call.printError(failure.getMessage());
                }
                return failure.status();
              }
            });
    call.client().flush();
    return status;
  }
}
