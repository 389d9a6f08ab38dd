package org.slurmtwin.simulator.world.machine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.world.ha.Clients;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.scenario.FaultTargets;

/** sbatch on the login node. */
public final class LoginNode {
  /** While the job table is full, sbatch sleeps for 1 s, then 2 s and so on, this many times. */
  private static final int MOST_RETRIES = 15;

  /** How often a user whom a submit limit has turned away tries again. */
  private static final int RESUBMIT_EVERY = 300;

  /** And for how long after the last of their jobs was accepted: the jobs ahead may never end. */
  private static final int RESUBMIT_FOR = 30 * 86_400;

  /** The jobs that each user has yet to get past a submit limit, oldest first. */
  private final Map<String, Deque<Job>> keptOut = new LinkedHashMap<>();

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final AuthKeys keys;
  private final Clients clients;

  public LoginNode(
      EventQueue eventQueue,
      EventBus bus,
      Controller controller,
      ControllerHosts hosts,
      AuthKeys keys,
      Clients clients) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.controller = controller;
    this.hosts = hosts;
    this.keys = keys;
    this.clients = clients;
  }

  public void submit(Job job) {
    // It may depend on a job that Slurm does not know yet.
    if (!keptOut.isEmpty()
        && keptOut.containsKey(job.user())
        && job.request().options().has("dependency")) {
      keepOut(job);
    } else {
      submit(job, 0);
    }
  }

  /** The run is over, so the jobs that are still kept out stay refused. */
  public void reportUnfinished() {
    keptOut.values().forEach(jobs -> jobs.forEach(job -> reject(job, Controller.TOO_MANY_JOBS)));
  }

  private void submit(Job job, int retries) {
    if (clients.reachAtOnce()) {
      deliver(job, retries);
    } else {
      clients.send(
          Phase.SUBMIT, () -> deliver(job, retries), failure -> reject(job, failure.message));
    }
  }

  /** Hands the job to the controller in charge. Returns Slurm's message if it refuses. */
  public @Nullable String submitOnce(Job job) {
    if (!keys.trusts(FaultTargets.LOGIN)) {
      return AuthKeys.AUTHENTICATION_ERROR;
    }
    return hosts.isStorageUp()
        ? controller.submit(job)
        : "I/O error writing script/environment to file";
  }

  private void deliver(Job job, int retries) {
    String refusal = submitOnce(job);
    if (Controller.JOB_TABLE_FULL.equals(refusal) && retries < MOST_RETRIES) {
      eventQueue.at(eventQueue.now() + retries + 1, Phase.SUBMIT, () -> submit(job, retries + 1));
    } else if (Controller.TOO_MANY_JOBS.equals(refusal)) {
      keepOut(job);
    } else if (refusal != null) {
      reject(job, refusal);
    }
  }

  private void keepOut(Job job) {
    String user = job.user();
    if (!keptOut.containsKey(user)) {
      resubmitLater(user, eventQueue.now());
    }
    keptOut.computeIfAbsent(user, unused -> new ArrayDeque<>()).add(job);
  }

  private void resubmitLater(String user, long lastAccepted) {
    eventQueue.at(
        eventQueue.now() + RESUBMIT_EVERY, Phase.SUBMIT, () -> resubmit(user, lastAccepted));
  }

  private void resubmit(String user, long lastAccepted) {
    long now = eventQueue.now();
    Deque<Job> jobs = requireNonNull(keptOut.get(user));
    int before = jobs.size();
    boolean givesUp = now - lastAccepted > RESUBMIT_FOR;
    while (!jobs.isEmpty() && clients.reachAtOnce()) {
      Job job = jobs.element();
      String refusal = controller.submit(job, now - job.submit());
      if (!givesUp
          && (Controller.TOO_MANY_JOBS.equals(refusal)
              || Controller.JOB_TABLE_FULL.equals(refusal))) {
        break;
      }
      jobs.remove();
      if (refusal != null) {
        reject(job, refusal);
      }
    }
    if (jobs.isEmpty()) {
      keptOut.remove(user);
    } else {
      resubmitLater(user, jobs.size() < before ? now : lastAccepted);
    }
  }

  private void reject(Job job, String message) {
    bus.emit(
        new Event.JobEnded(
            eventQueue.now(), JobRun.rejected(job, "Batch job submission failed: " + message)));
  }
}
