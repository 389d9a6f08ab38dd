package org.slurmtwin.study.report;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent;

/** All that a run's page needs of its events, in memory that does not grow with its length. */
final class Recording implements SimulationListener {
  static final int WAITING = 0;
  static final int RUNNING = 1;
  static final int BUSY_CPUS = 2;
  static final int POWERED = 3;

  private static final int MOST_FAULTS = 300;
  private static final int MOST_RUNS = 4000;

  /** A run of a job, and when it stopped. */
  record Kept(JobRun run, long end) {}

  record Fault(long time, String what) {}

  final Levels levels = new Levels(POWERED + 1);
  final WaitReasons reasons = new WaitReasons();
  final NodeStates nodes = new NodeStates();
  final GpuLevels gpus = new GpuLevels();
  private final List<Kept> kept = new ArrayList<>();
  final List<Fault> faults = new ArrayList<>();
  long faultCount;
  private long runs;
  double waited;
  long lastSubmit;
  long end;

  private final Set<String> powered = new HashSet<>();
  private final boolean small;

  /** Only of a small run does it keep the nodes' states and the jobs. */
  Recording(boolean small) {
    this.small = small;
  }

  /** Every run of a job, or none: a timeline of some would make a busy cluster look empty. */
  List<Kept> allRuns() {
    return kept.size() == runs ? kept : List.of();
  }

  @Override
  public boolean wantsNodeStates() {
    return small;
  }

  @Override
  public void on(Event event) {

    if (event instanceof Event.JobEnded ended) {
      count(ended.run(), ended.time());
    } else if (event instanceof Event.JobStarted started) {
      reasons.stopsWaiting(started.name(), started.time());
    } else if (event instanceof Event.JobSubmitted submitted) {
      lastSubmit = submitted.time();
      if (submitted.tasks() > 1) {
        reasons.arraySubmitted(submitted.job().name(), submitted.tasks(), submitted.time());
      }
    } else if (event instanceof Event.JobWaits waits) {
      reasons.waits(waits.name(), waits.reason(), waits.time());
    } else {
      onRare(event);
    }
  }

  private void onRare(Event event) {
    long now = event.time();
    if (event instanceof Event.NodeChanged changed) {
      if (nodes.change(changed.node(), changed.state(), now)) {
        fault(now, changed.node() + " is " + changed.state());
      }
    } else if (event instanceof Event.GpusSampled sample) {
      gpus.add(sample);
    } else if (event instanceof Event.JobConfiguring configuring) {
      reasons.waits(configuring.name(), WaitReasons.BOOTING, now);
    } else if (event instanceof Event.JobSuspended suspended) {
      reasons.suspended(suspended.name(), now);
    } else if (event instanceof Event.PowerCalled called) {
      power(called);
    } else if (event instanceof Event.ControllerChanged changed && !changed.inCharge()) {
      fault(now, "controller " + changed.host() + " stops");
    } else if (event instanceof WorldEvent.VmFault vm) {
      fault(now, vm.node() + ": " + Ascii.toLowerCase(vm.fault().name()).replace('_', ' '));
    } else if (event instanceof WorldEvent.ServiceChanged service && !service.up()) {
      fault(now, Ascii.toLowerCase(service.service().name()).replace('_', ' ') + " fails");
    } else if (event instanceof Event.Finished) {
      end = now;
      nodes.finish(now);
    }
  }

  private void power(Event.PowerCalled called) {
    int before = powered.size();
    for (String node : called.nodes().names()) {
      if (called.call() == PowerCall.RESUME) {
        powered.add(node);
      } else {
        powered.remove(node);
      }
    }
    levels.step(POWERED, called.time(), powered.size() - before);
    if (called.call() == PowerCall.RESUME_FAIL) {
      fault(called.time(), called.nodes() + " did not boot in time");
    }
  }

  private void count(JobRun run, long now) {
    if (run.state() == JobState.REJECTED) {
      return;
    }
    long start = run.ran() ? Math.max(0, run.start()) : now;
    levels.hold(WAITING, waitsFrom(run, start), start, 1);
    waited += (double) Math.min(now, run.waited());
    long cpus = run.share().cpus();
    if (run.ran()) {
      levels.hold(RUNNING, start, now, 1);
      levels.hold(BUSY_CPUS, start, now, (double) cpus);
      if (++runs <= MOST_RUNS && small) {
        kept.add(new Kept(run, now));
      }
      reasons.endsWhileSuspended(run.name(), now);
    } else {
      reasons.stopsWaiting(run.name(), now);
    }
    if (run.requeued()) {
      reasons.requeued(run.name(), now);
    }
    if (run.state() == JobState.NODE_FAIL) {
      fault(now, "job " + run.name() + " loses a node");
    }
  }

  /** A hold may have interrupted the wait, which is then drawn in one piece before the start. */
  static long waitsFrom(JobRun run, long start) {
    return run.eligible() == JobRun.NEVER ? start : Math.max(run.eligible(), start - run.waited());
  }

  private void fault(long now, String what) {
    if (faultCount++ < MOST_FAULTS) {
      faults.add(new Fault(now, what));
    }
  }
}
