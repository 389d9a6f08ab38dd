package org.slurmtwin.simulator;

import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.world.scenario.ClusterModel;

/** Decides when nothing is left to happen, and stops a run that would never get there. */
final class Ending implements SimulationListener {
  /** With only routines left, this long is enough for Slurm's own time-outs. */
  private static final long QUIET = 4 * 3600;

  /** With work that gets no job done, such as boots that always fail, this long. */
  private static final long FRUITLESS = 7 * 86_400;

  /** And time for the longest job to be tried this often. */
  private static final int TRIES = 20;

  private final EventQueue eventQueue;
  private final EventBus bus;
  private long lastProgress;
  private long longestRun;

  Ending(EventQueue eventQueue, EventBus bus) {
    this.eventQueue = eventQueue;
    this.bus = bus;
  }

  void expectInput(long second) {
    lastProgress = Math.max(lastProgress, second);
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended && !ended.run().requeued()) {
      expectInput(ended.time());
    } else if (event instanceof Event.JobSubmitted submitted) {
      expectInput(submitted.time());
      longestRun = Math.max(longestRun, submitted.job().runtime());
    }
  }

  /** Plays on after the last submission. */
  void runOut(ClusterModel model) {
    long lastWork = eventQueue.now();
    long appointment = 0;
    long askedAfter = -1;
    while (eventQueue.hasWork() || !model.isEmpty()) {
      boolean working = eventQueue.hasWork();
      long patience = working ? FRUITLESS + TRIES * longestRun : QUIET;
      long since = working ? lastProgress : lastWork;
      if (eventQueue.nextSecond() > Math.max(since, appointment) + patience) {
        // Asked once for each step of progress: a job that is requeued for ever always has another.
        appointment = since == askedAfter ? appointment : model.lastAppointment();
        askedAfter = since;
        if (eventQueue.nextSecond() > Math.max(since, appointment) + patience) {
          stop(working, model.isEmpty());
          return;
        }
      }
      eventQueue.step();
      lastWork = working ? eventQueue.now() : lastWork;
    }
  }

  private void stop(boolean working, boolean empty) {
    if (!empty) {
      bus.warn(
          working
              ? "the run was stopped: jobs or their nodes fail again and again, and none gets done"
              : "the run was stopped: the jobs that are left can never finish");
    }
  }
}
