package org.slurmtwin.simulator.timeline;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent;

/** Writes timeline.csv: what befell each job, each VM and the cluster, in order of time. */
public final class Timeline implements SimulationListener {
  public static final String FILE = "timeline.csv";

  public static final String JOB = "job";
  public static final String NODE = "node";
  public static final String CLUSTER = "cluster";
  public static final String SUBMITTED = "submitted";
  public static final String WAITS = "waits";
  public static final String CONFIGURING = "configuring";
  public static final String STARTED = "started";
  public static final String SUSPENDED = "suspended";
  public static final String ENDED = "ended";
  public static final String REQUEUED = "requeued";
  public static final String UNFINISHED = "unfinished";
  public static final String REFUSED = "refused";
  public static final String ROLLED_BACK = "rolled-back";
  public static final String KILLED = "killed";
  public static final String VM = "vm";
  public static final String POWER = "power";

  /** A row of the file. */
  public record Entry(long time, String kind, String subject, String event, String detail) {}

  private final Consumer<Entry> entries;
  private final Runnable finish;

  public Timeline(AtomicFiles files, Path folder) throws IOException {
    var out = new CsvWriter(files.open(folder.resolve(FILE)), "time,kind,subject,event,detail");
    entries =
        row ->
            out.number(row.time)
                .text(row.kind)
                .text(row.subject)
                .text(row.event)
                .text(row.detail)
                .endRow();
    finish = out::flush;
  }

  /** Hands the rows over, and writes nothing. */
  public Timeline(Consumer<Entry> entries) {
    this.entries = entries;
    finish = () -> {};
  }

  @Override
  public void on(Event event) {
    if (event instanceof WorldEvent world) {
      onWorld(world);
    } else if (event instanceof Event.JobSubmitted job) {
      row(event, JOB, job.job().name(), SUBMITTED, Long.toString(Math.max(0, job.job().submit())));
    } else if (event instanceof Event.JobWaits job) {
      row(event, JOB, job.name(), WAITS, job.reason());
    } else if (event instanceof Event.JobConfiguring job) {
      row(event, JOB, job.name(), CONFIGURING, job.share().nodes().toString());
    } else if (event instanceof Event.JobStarted job) {
      row(event, JOB, job.name(), STARTED, job.share().nodes().toString());
    } else if (event instanceof Event.JobSuspended job) {
      row(event, JOB, job.name(), SUSPENDED, "");
    } else if (event instanceof Event.JobEnded ended) {
      onEnd(event, ended.run());
    } else if (event instanceof Event.JobRolledBack job) {
      row(event, JOB, job.name(), ROLLED_BACK, job.state() == null ? "" : job.state().name());
    } else if (event instanceof Event.PowerCalled called) {
      row(
          event,
          NODE,
          called.nodes().toString(),
          POWER,
          "Slurm calls " + called.call() + "Program");
    } else if (event instanceof Event.ControllerChanged changed) {
      row(
          event,
          CLUSTER,
          changed.host(),
          "controller",
          changed.inCharge() ? "takes charge" : "stops");
    } else if (event instanceof Event.Finished) {
      finish.run();
    }
  }

  private void onEnd(Event event, JobRun run) {
    if (run.state() == JobState.REJECTED) {
      row(event, JOB, run.name(), REFUSED, run.reason());
    } else {
      String how = run.requeued() ? REQUEUED : run.state().hasEnded() ? ENDED : UNFINISHED;
      row(event, JOB, run.name(), how, run.state().name());
    }
  }

  private void onWorld(WorldEvent event) {
    if (event instanceof WorldEvent.VmChanged vm) {
      boolean sized =
          vm.state() == WorldEvent.VmState.BOOTING && !VmArray.isDeclared(vm.offer().size());
      row(
          event,
          NODE,
          vm.node(),
          VM,
          "VM " + words(vm.state()) + (sized ? ": " + vm.offer().name() : ""));
    } else if (event instanceof WorldEvent.VmFault fault) {
      row(event, NODE, fault.node(), "fault", "fault: " + words(fault.fault()));
    } else if (event instanceof WorldEvent.Acted acted) {
      row(event, NODE, acted.hosts().toString(), "action", acted.what());
    } else if (event instanceof WorldEvent.JobKilled job) {
      row(event, JOB, job.name(), KILLED, "its script is killed by " + job.cause());
    } else if (event instanceof WorldEvent.WorkSaved job) {
      row(
          event,
          JOB,
          job.name(),
          "saved",
          "a checkpoint keeps " + span(job.seconds()) + " of this run");
    } else if (event instanceof WorldEvent.ServiceChanged changed) {
      row(event, CLUSTER, words(changed.service()), "service", changed.up() ? "is back" : "fails");
    } else if (event instanceof WorldEvent.Healed healed) {
      row(event, CLUSTER, healed.host(), "healing", "is re-created by auto-healing");
    }
  }

  private void row(Event event, String kind, String subject, String what, String detail) {
    entries.accept(new Entry(event.time(), kind, subject, what, detail));
  }

  /** Writes seconds as H:MM:SS. */
  public static String span(long seconds) {
    long size = Math.abs(seconds);
    return (seconds < 0 ? "-" : "")
        + size / 3600
        + twoDigits(size / 60 % 60)
        + twoDigits(size % 60);
  }

  /** String.format took a tenth of the time to explain a busy node. */
  private static String twoDigits(long number) {
    return (number < 10 ? ":0" : ":") + number;
  }

  private static String words(Enum<?> constant) {
    return Ascii.toLowerCase(constant.name()).replace('_', ' ');
  }
}
