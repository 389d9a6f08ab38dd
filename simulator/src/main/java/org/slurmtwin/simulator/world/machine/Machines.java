package org.slurmtwin.simulator.world.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** The compute machines as they really are: which are up, and which scripts run on them. */
public final class Machines {
  /** A job's script. It dies with its machine, and with nothing else. */
  private final class Script {
    final Launch launch;
    Timer end;
    long remaining;
    int exitCode;
    @Nullable Script next;

    Script(Launch launch, Phase phase) {
      this.launch = launch;
      exitCode = launch.job().exitCode();
      end = eventQueue.timer(phase, this::exit);
    }

    long remaining() {
      return end.isSet() ? end.second() - eventQueue.now() : remaining;
    }

    private void exit() {
      remove(launch);
      onExit.accept(launch, exitCode);
    }
  }

  private final EventQueue eventQueue;

  /** Machines that are on and answer, but fail every job. */
  private final BitSet broken = new BitSet();

  /** Machines whose key is not the controller's, so that no message passes either way. */
  private final BitSet muted = new BitSet();

  /** Machines that reach the controller, while it sends to an address that they no longer have. */
  private final BitSet misaddressed = new BitSet();

  private long[] on = {};
  private long[] up = {};
  private long[] bootTime = {};
  private int[] halts = {};
  private @Nullable Script[] scripts = {};
  private Registration.@Nullable Hardware[] hardware = {};
  private ObjIntConsumer<Launch> onExit = (launch, exitCode) -> {};
  private ObjLongConsumer<Launch> onKill = (launch, remaining) -> {};

  private @Nullable ScriptRunner runner;

  public Machines(EventQueue eventQueue) {
    this.eventQueue = eventQueue;
  }

  public void setRunner(ScriptRunner runner) {
    this.runner = runner;
  }

  /** Returns whether the script is run for real, and so ends only by {@link #exit} or a kill. */
  boolean runsForReal(Launch launch, long prologSeconds) {
    if (runner == null || !runner.start(launch, prologSeconds)) {
      return false;
    }
    run(launch, EventQueue.NEVER / 2);
    return true;
  }

  /** Tells a job's real processes, if it has any, to end. */
  public void terminate(Launch launch) {
    if (runner != null) {
      runner.terminate(launch);
    }
  }

  /** Real processes take their time to end; a simulated script is gone at once. */
  public void whenGone(Launch launch, Runnable action) {
    if (runner == null) {
      action.run();
    } else {
      runner.whenGone(launch, action);
    }
  }

  /** The listener gets each script that exits, with its exit code. */
  public void onExit(ObjIntConsumer<Launch> listener) {
    onExit = listener;
  }

  /** The listener gets each script that is killed, with the seconds that it had yet to run. */
  public void onKill(ObjLongConsumer<Launch> listener) {
    onKill = listener;
  }

  public boolean hasBroken() {
    return !broken.isEmpty();
  }

  boolean isBroken(int node) {
    return broken.get(node);
  }

  public IntStream broken() {
    return broken.stream();
  }

  public void setBroken(int node, boolean isBroken) {
    broken.set(node, isBroken);
  }

  public void growTo(NodeTable table) {
    up = Arrays.copyOf(up, table.words());
    on = Arrays.copyOf(on, table.words());
    int known = bootTime.length;
    bootTime = Arrays.copyOf(bootTime, table.size());
    Arrays.fill(bootTime, known, table.size(), -1);
    halts = Arrays.copyOf(halts, table.size());
    scripts = Arrays.copyOf(scripts, table.size());
    hardware = Arrays.copyOf(hardware, table.size());
  }

  /** The machines whose slurmd answers. */
  public long[] up() {
    return up;
  }

  public boolean isUp(int node) {
    return Bits.has(up, node);
  }

  public boolean isOn(int node) {
    return Bits.has(on, node);
  }

  public boolean hasBooted(int node) {
    return bootTime[node] >= 0;
  }

  boolean isMuted(int node) {
    return muted.get(node);
  }

  void setMuted(int node, boolean isMuted) {
    muted.set(node, isMuted);
    refresh(node);
  }

  public void setMisaddressed(int node, boolean isMisaddressed) {
    misaddressed.set(node, isMisaddressed);
    refresh(node);
  }

  private void refresh(int node) {
    Bits.set(up, node, isOn(node) && !muted.get(node) && !misaddressed.get(node));
  }

  /** The second of its last boot, which also identifies that boot. */
  long bootTime(int node) {
    return bootTime[node];
  }

  /** {@code found} is null for a machine that is just what slurm.conf says. */
  void boot(int node, Registration.@Nullable Hardware found) {
    Bits.add(on, node);
    refresh(node);
    bootTime[node] = eventQueue.now();
    hardware[node] = found;
  }

  /** How often it has been halted, even while it was off. */
  public int halts(int node) {
    return halts[node];
  }

  public void halt(int node) {
    halts[node]++;
    Bits.remove(on, node);
    Bits.remove(up, node);
    broken.clear(node);
    if (runner != null) {
      runner.halted(node);
    }
    for (Script script = scripts[node]; script != null; script = scripts[node]) {
      kill(script.launch);
    }
  }

  void run(Launch launch, long seconds) {
    boolean onTheTick = eventQueue.next(Phase.EARLY_END) == eventQueue.now();
    var script = new Script(launch, onTheTick ? Phase.EARLY_END : Phase.LATE_END);
    script.next = scripts[launch.firstNode()];
    scripts[launch.firstNode()] = script;
    script.end.at(eventQueue.now() + seconds);
  }

  public void pause(Launch launch, boolean paused) {
    if (runner != null) {
      runner.pause(launch, paused);
    }
    Script script = find(launch);
    if (script != null && paused == script.end.isSet()) {
      script.remaining = paused ? script.end.second() - eventQueue.now() : script.remaining;
      script.end.cancel();
      if (!paused) {
        // Stopping and continuing it take a moment, so it no longer ends on the tick.
        script.end = eventQueue.timer(Phase.LATE_END, script::exit);
        script.end.at(eventQueue.now() + script.remaining);
      }
    }
  }

  /** Returns whether the script was still running. */
  public boolean kill(Launch launch) {
    Script script = remove(launch);
    if (script != null) {
      onKill.accept(launch, script.remaining());
      script.end.cancel();
    }
    return script != null;
  }

  /** A fault ends the script now, with this code. */
  void fail(Launch launch, int exitCode) {
    if (runner != null) {
      runner.fail(launch, exitCode);
    }
    exit(launch, exitCode);
  }

  /** Has the script exit now, with this code. */
  public void exit(Launch launch, int exitCode) {
    Script script = find(launch);
    if (script != null) {
      script.exitCode = exitCode;
      script.end.at(eventQueue.now());
    }
  }

  /** The seconds that the script has yet to run; 0 if it is gone. */
  long remaining(Launch launch) {
    Script script = find(launch);
    return script == null ? 0 : script.remaining();
  }

  List<Launch> launches() {
    List<Launch> launches = new ArrayList<>();
    for (Script first : scripts) {
      for (Script script = first; script != null; script = script.next) {
        launches.add(script.launch);
      }
    }
    return launches;
  }

  Registration describe(int node) {
    List<Launch> launches = scripts[node] == null ? List.of() : new ArrayList<>();
    for (Script script = scripts[node]; script != null; script = script.next) {
      launches.add(script.launch);
    }
    return new Registration(node, bootTime[node], launches, hardware[node]);
  }

  private @Nullable Script find(Launch launch) {
    Script script = scripts[launch.firstNode()];
    while (script != null && script.launch != launch) {
      script = script.next;
    }
    return script;
  }

  private @Nullable Script remove(Launch launch) {
    Script before = null;
    Script script = scripts[launch.firstNode()];
    while (script != null && script.launch != launch) {
      before = script;
      script = script.next;
    }
    if (script == null) {
      return null;
    }
    if (before == null) {
      scripts[launch.firstNode()] = script.next;
    } else {
      before.next = script.next;
    }
    return script;
  }
}
