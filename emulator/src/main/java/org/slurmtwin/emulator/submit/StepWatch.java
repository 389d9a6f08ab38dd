package org.slurmtwin.emulator.submit;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.job.JobProcesses;
import org.slurmtwin.emulator.job.Step;
import org.slurmtwin.emulator.job.StepNode;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.emulator.view.TaskRanges;
import org.slurmtwin.model.TimeLimit;

/** What srun does while its tasks run: it passes signals on, and reports how the tasks end. */
final class StepWatch {
  private static final long NEVER = Long.MAX_VALUE;
  private static final long SECOND_NANOS = 1_000_000_000;

  private final EmulatedCluster cluster;
  private final Call call;
  private final JobOptions options;
  private final Allocator allocator;
  private final JobProcesses job;
  private final Step step;
  private final BitSet reported = new BitSet();
  private final long killWait;
  private long lastInterrupt = System.nanoTime() - 2 * SECOND_NANOS;
  private long firstUnreported = System.nanoTime();
  private long timeLimitAt = NEVER;
  private long firstExitAt = NEVER;
  private long killAt = NEVER;
  private boolean abortAnnounced;
  private boolean endedBySrun;

  StepWatch(
      EmulatedCluster cluster,
      Call call,
      JobOptions options,
      Allocator allocator,
      JobProcesses job,
      Step step) {
    this.cluster = cluster;
    this.call = call;
    this.options = options;
    this.allocator = allocator;
    this.job = job;
    this.step = step;
    killWait = cluster.view().cluster().settings().number("KillWait", 30);
    TimeLimit limit = options.get("time").map(TimeLimit::parse).orElse(TimeLimit.UNLIMITED);
    if (options.has("jobid") && limit.seconds() > 0 && !limit.isUnlimited()) {
      timeLimitAt = now() + limit.roundedUpToMinutes().seconds();
    }
  }

  /** Returns the worst end among the tasks. */
  Exit awaitEnd() {
    do {
      cluster.unlocked(call.client()::flush);
      cluster.awaitChange(step::isOver);
      while (!allocator.signals().isEmpty()) {
        take(allocator.signals().remove());
      }
      enforceLimits();
      announceAbort();
      reportExits();
    } while (!step.isOver() || reported.cardinality() < step.exits().size());
    Exit worst = step.worstExit();
    return step.lostNodes().isEmpty() || !worst.equals(Exit.SUCCESS) ? worst : new Exit(1, 0);
  }

  private void take(int signal) {
    switch (signal) {
      case Signals.CONT -> allocator.say("got SIGCONT");
      case Signals.INT -> interrupt();
      case Signals.HUP, Signals.QUIT, Signals.TERM -> {
        allocator.say("forcing job termination");
        if (job.endedFor().isEmpty()) { // else the tasks have KillWait to end in
          step.kill();
        }
      }
      default -> step.signal(signal);
    }
  }

  private void interrupt() {
    boolean again = System.nanoTime() - lastInterrupt < SECOND_NANOS;
    lastInterrupt = System.nanoTime();
    if (!again && !options.has("disable-status") && !options.has("quit-on-interrupt")) {
      allocator.say("interrupt (one more within 1 sec to abort)");
      sayStates();
      return;
    }
    allocator.say("sending Ctrl-C to StepId=" + step.fullId());
    step.signal(Signals.INT);
    if (again || options.has("quit-on-interrupt")) {
      allocator.say("forcing job termination");
      allocator.say("Job step aborted");
      endedBySrun = true;
      killAt = now() + 2;
    }
  }

  private void enforceLimits() {
    if (!step.exits().isEmpty() && firstExitAt == NEVER) {
      firstExitAt = now();
    }
    boolean killsOnFailure =
        options.has("kill-on-bad-exit")
            ? !options.text("kill-on-bad-exit").equals("0")
            : cluster.view().cluster().settings().number("KillOnBadExit", 0) == 1;
    int wait = options.number("wait");
    if (step.isOver()) {
      return;
    } else if (now() >= killAt || (job.endedFor().isEmpty() && isOrphaned())) {
      step.abort();
    } else if (step.isCancelled()) {
      return;
    } else if (now() >= timeLimitAt) {
      step.cancel("TO TIME LIMIT", Signals.TERM);
      killAt = now() + killWait;
    } else if (killsOnFailure && !step.worstExit().equals(Exit.SUCCESS)) {
      endedBySrun = true;
      allocator.say("Terminating StepId=" + step.fullId());
      step.cancel("TO TASK FAILURE", Signals.TERM);
      killAt = now() + killWait;
    } else if (wait > 0 && now() - wait > firstExitAt) {
      endedBySrun = true;
      allocator.say("First task exited " + wait + "s ago");
      sayStates();
      allocator.say("Terminating StepId=" + step.fullId());
      allocator.say("Job step aborted");
      step.kill();
    }
  }

  /** Whether srun was killed, or a job with {@code --no-kill} goes on without a failed node. */
  private boolean isOrphaned() {
    if (call.client().isGone()) {
      return true;
    }
    return !step.lostNodes().isEmpty()
        && cluster
            .view()
            .job(job.job().id())
            .filter(now -> now.size().nodes().names().containsAll(step.lostNodes()))
            .isEmpty();
  }

  private void announceAbort() {
    if (step.isCancelled() && !abortAnnounced && !endedBySrun) {
      abortAnnounced = true;
      step.lostNodes().forEach(node -> call.error("Node failure on " + node));
      allocator.say(
          "Job step aborted: Waiting up to " + (killWait + 2) + " seconds for job step to finish.");
    }
  }

  /** Tasks that fail within a second of each other share a line. */
  private void reportExits() {
    if (reported.cardinality() == step.exits().size()) {
      firstUnreported = System.nanoTime();
    } else if (step.isOver() || System.nanoTime() - firstUnreported > SECOND_NANOS) {
      step.nodes().forEach(this::reportExits);
    }
  }

  private void reportExits(StepNode node) {
    Map<Exit, BitSet> ranks = new LinkedHashMap<>();
    for (int rank : node.ranks()) {
      Exit how = step.exits().get(rank);
      if (how != null && !reported.get(rank)) {
        reported.set(rank);
        ranks.computeIfAbsent(how, same -> new BitSet()).set(rank);
      }
    }
    ranks.remove(Exit.SUCCESS);
    ranks.forEach(
        (how, tasks) -> {
          String end = how.signal() == 0 ? "Exited with exit code " + how.code() : how.signalText();
          if (how.signal() != Signals.INT || !endedBySrun) {
            call.error(node.name() + ": " + named(tasks.stream()) + ": " + end);
          }
          if (List.of(Signals.TERM, Signals.KILL).contains(how.signal())
              && (!step.isCancelled() || (endedBySrun && how.signal() == Signals.TERM))) {
            allocator.say("Force Terminated StepId=" + step.fullId());
          }
        });
  }

  private void sayStates() {
    for (boolean exited : List.of(false, true)) {
      int[] ranks =
          IntStream.range(0, step.tasks())
              .filter(rank -> step.exits().containsKey(rank) == exited)
              .toArray();
      if (ranks.length > 0) {
        String state = exited ? ": exited" : ": running";
        allocator.say("StepId=" + step.fullId() + " " + named(IntStream.of(ranks)) + state);
      }
    }
  }

  private static String named(IntStream ranks) {
    int[] all = ranks.toArray();
    return (all.length == 1 ? "task " : "tasks ") + TaskRanges.format(all);
  }

  private long now() {
    return cluster.simulation().now();
  }
}
