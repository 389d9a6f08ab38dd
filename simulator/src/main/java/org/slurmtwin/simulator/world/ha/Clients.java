package org.slurmtwin.simulator.world.ha;

import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/** How sbatch, scontrol and slurmd reach a controller, and how long they try when none acts. */
public final class Clients {
  /** Why a request did not get through, in sbatch's words. */
  public enum Failure {
    NO_CONNECTION("Unable to contact slurm controller (connect failure)"),
    STANDBY("Slurm backup controller in standby mode"),
    /** The controller hangs, or dies with the request on its port. */
    UNANSWERED("Socket timed out on send/recv operation"),
    /** The request is carried out all the same. */
    TIMED_OUT("Socket timed out on send/recv operation");

    public final String message;

    Failure(String message) {
      this.message = message;
    }
  }

  private final EventQueue eventQueue;
  private final ControllerHosts hosts;
  private final long messageTimeout;

  public Clients(EventQueue eventQueue, ControllerHosts hosts, long messageTimeout) {
    this.eventQueue = eventQueue;
    this.hosts = hosts;
    this.messageTimeout = messageTimeout;
  }

  public boolean reachAtOnce() {
    return hosts.listener() == ControllerHosts.Listener.IN_CHARGE;
  }

  /** How a request would fail if nothing changed while it waited. */
  public Optional<Failure> failureNow() {
    return switch (hosts.listener()) {
      case IN_CHARGE -> Optional.empty();
      case STARTING, HUNG -> Optional.of(Failure.UNANSWERED);
      case STANDBY -> Optional.of(Failure.STANDBY);
      case NOBODY -> Optional.of(Failure.NO_CONNECTION);
    };
  }

  /** Runs {@code request} as soon as a controller takes it; tries again in the same phase. */
  public void send(Phase phase, Runnable request, Consumer<Failure> onFailure) {
    attempt(phase, request, onFailure, eventQueue.now(), eventQueue.now());
  }

  private void attempt(
      Phase phase,
      Runnable request,
      Consumer<Failure> onFailure,
      long began,
      long connectingSince) {
    long now = eventQueue.now();
    switch (hosts.listener()) {
      case IN_CHARGE -> request.run();
      case STARTING -> {
        if (hosts.actsAt() > now + messageTimeout) {
          hosts.enqueue(request, () -> {});
          eventQueue.at(now + messageTimeout, phase, () -> onFailure.accept(Failure.TIMED_OUT));
        } else {
          hosts.enqueue(request, () -> onFailure.accept(Failure.UNANSWERED));
        }
      }
      case HUNG -> {
        Runnable giveUp = () -> onFailure.accept(Failure.UNANSWERED);
        timer(phase, giveUp).at(now + messageTimeout);
      }
      case STANDBY -> {
        long next = now + Math.max(1, hosts.timeout() / 2);
        if (2 * (now - began) >= 3 * hosts.timeout()) {
          onFailure.accept(Failure.STANDBY);
        } else {
          timer(phase, () -> attempt(phase, request, onFailure, began, next)).at(next);
        }
      }
      case NOBODY -> {
        if (now + 1 - connectingSince >= messageTimeout) {
          onFailure.accept(Failure.NO_CONNECTION);
        } else {
          timer(phase, () -> attempt(phase, request, onFailure, began, connectingSince))
              .at(now + 1);
        }
      }
    }
  }

  /**
   * Only sbatch's retries keep a run going. A slurmd retries for ever, so the run would never end.
   */
  private Timer timer(Phase phase, Runnable action) {
    return phase == Phase.SUBMIT
        ? eventQueue.timer(phase, action)
        : eventQueue.routine(phase, action);
  }
}
