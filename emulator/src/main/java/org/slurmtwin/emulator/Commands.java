package org.slurmtwin.emulator;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.control.CallLog;
import org.slurmtwin.emulator.control.ControlCommand;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.sacct.Sacct;
import org.slurmtwin.emulator.sacctmgr.Sacctmgr;
import org.slurmtwin.emulator.scheduling.Sdiag;
import org.slurmtwin.emulator.scheduling.Sprio;
import org.slurmtwin.emulator.scheduling.Sshare;
import org.slurmtwin.emulator.scontrol.Scontrol;
import org.slurmtwin.emulator.sinfo.Sinfo;
import org.slurmtwin.emulator.squeue.Squeue;
import org.slurmtwin.emulator.submit.RunTime;
import org.slurmtwin.emulator.submit.SallocCommand;
import org.slurmtwin.emulator.submit.SbatchCommand;
import org.slurmtwin.emulator.submit.ScancelCommand;
import org.slurmtwin.emulator.submit.SrunCommand;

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
          "sdiag",
          ControlCommand.NAME);

  /** These stand on PATH only to fail, so that a real cluster's are not found instead. */
  static final List<String> REFUSED =
      List.of("sattach", "sbcast", "scrontab", "scrun", "sreport", "sstat", "strigger");

  private final EmulatedCluster cluster;
  private final JobRunner runner;
  private final Runnable stop;
  private final CallLog log = new CallLog();
  private final Map<String, Command> built = new HashMap<>();
  private Optional<RunTime> runTime = Optional.empty();

  Commands(EmulatedCluster cluster, JobRunner runner, Runnable stop) {
    this.cluster = cluster;
    this.runner = runner;
    this.stop = stop;
  }

  private Command build(String name) {
    return switch (name) {
      case "sbatch" -> sbatch();
      case "srun" -> new SrunCommand(cluster, runner);
      case "salloc" -> new SallocCommand(cluster, runner);
      case "scancel" -> new ScancelCommand(cluster, runner);
      case "squeue" -> new Squeue(cluster);
      case "sinfo" -> new Sinfo(cluster);
      case "sacct" -> new Sacct(cluster);
      case "scontrol" -> new Scontrol(cluster, runner);
      case "sacctmgr" -> new Sacctmgr(cluster);
      case "sshare" -> new Sshare(cluster);
      case "sprio" -> new Sprio(cluster);
      case "sdiag" -> new Sdiag(cluster);
      case ControlCommand.NAME -> new ControlCommand(cluster, log, this::setRunTime, stop);
      default ->
          throw REFUSED.contains(name)
              ? CommandFailure.unsupported(name, name)
              : new CommandFailure(127, name + ": command not found");
    };
  }

  SbatchCommand sbatch() {
    return new SbatchCommand(cluster, runner, () -> runTime);
  }

  CallLog log() {
    return log;
  }

  void setRunTime(Optional<RunTime> time) {
    runTime = time;
  }

  /** Runs the call to its end, and returns its exit status. */
  int run(Call call) {
    int status =
        cluster.locked(
            () -> {
              CallLog.Entry entry = log.add(cluster.view().now(), call);
              int own = statusOf(call);
              entry.returned(own);
              return own;
            });
    call.client().flush();
    return status;
  }

  private int statusOf(Call call) {
    try {
      return built.computeIfAbsent(call.command(), this::build).run(call);
    } catch (CommandFailure failure) {
      if (!Strings.isNullOrEmpty(failure.getMessage())) {
        call.printError(failure.getMessage());
      }
      boolean adjustable = failure.status() == 1 && call.command().matches("sbatch|srun|salloc");
      return call.variable("SLURM_EXIT_ERROR")
          .filter(given -> adjustable)
          .map(Ints::tryParse)
          .orElse(failure.status());
    } catch (CancellationException ended) {
      call.error(String.valueOf(ended.getMessage()));
      return 1;
    }
  }
}
