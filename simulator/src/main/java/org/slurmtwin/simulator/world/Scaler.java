package org.slurmtwin.simulator.world;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.GuardSettings;
import org.slurmtwin.cloud.guard.PassMemory;
import org.slurmtwin.cloud.guard.ScalingPass;
import org.slurmtwin.cloud.guard.Spared;
import org.slurmtwin.cloud.guard.StopRules;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.cloud.Polling;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.WorldEvent;

/**
 * Runs the scenario's autoscaler, if it has one: makes a pass when one could matter, and carries it
 * out.
 */
final class Scaler {
  private record Call(Request.Kind kind, List<Seat> seats) {}

  private final World world;
  private final Agenda agenda;
  private final @Nullable Autoscaler autoscaler;
  private final GuardSettings guards;
  private final boolean guarded;
  private final long sleepTime;
  private final Listing listing;
  private final SimulatedFacts facts;
  private final PassMemory memory = new PassMemory();
  private final Watch watch;
  private final Timer work;
  private final Timer wake;
  private final Set<String> warned = new HashSet<>();
  private List<Call> calls = new ArrayList<>();

  private boolean running = true;

  /** Whether the daemon's pass is being carried out, after which it looks again in a second. */
  private boolean inDaemonPass;

  Scaler(World world) {
    this.world = world;
    agenda = world.agenda;
    autoscaler = world.cloudSettings.autoscaler().orElse(null);
    Safeguards safeguards = autoscaler == null ? Safeguards.NONE : autoscaler.safeguards();
    guards = new GuardSettings(safeguards, GuardSettings.DEFAULT_SETTLE, List.of());
    guarded = safeguards != Safeguards.NONE;
    Polling polling = world.cloudSettings.polling();
    sleepTime = (guarded ? polling : Polling.DEFAULT).sleepTime().toSeconds();
    listing = new Listing(polling.provider());
    facts = new SimulatedFacts(world, listing, guarded);
    watch = new Watch(world, facts, memory, sleepTime, this::decide);
    work = agenda.timer(Phase.POWER, this::decide);
    wake = agenda.routine(Phase.POWER, this::decide);
  }

  boolean exists() {
    return autoscaler != null;
  }

  boolean isRunning() {
    return running;
  }

  boolean isWatching(Seat seat) {
    return watch.has(seat.node);
  }

  boolean listingLags() {
    return listing.lags();
  }

  /** How long after a change the autoscaler may still act on it, beyond a second. */
  long longestDelay() {
    return guarded ? 2 * sleepTime : 0;
  }

  /** The decision comes once the controller has finished its scan. */
  void request(Request.Kind kind, List<Seat> seats) {
    var call = new Call(kind, seats);
    if (running) {
      calls.add(call);
      work.at(agenda.now());
    } else {
      followUp(call);
    }
  }

  /** The seat may have left the ordinary course. */
  void watch(Seat seat) {
    if (autoscaler != null && seat.group.managed) {
      watch.add(seat.node);
      lookSoon(false);
    }
  }

  /** Someone has changed these nodes in Slurm. A name may be a node set. */
  void watch(Hostlist names) {
    for (String name : autoscaler == null ? List.<String>of() : names.names()) {
      Seat seat = world.fleet.seats.named(name);
      if (seat == null) {
        watchAll();
      } else {
        watch(seat);
      }
    }
    lookSoon(false);
  }

  void gone(Seat seat) {
    if (watch.has(seat.node) || !seat.offer.limits().isEmpty()) {
      lookSoon(true);
    }
  }

  /** After a start of the controller or of the autoscaler, nothing can be taken for granted. */
  void watchAll() {
    if (autoscaler != null) {
      IntStream.range(0, world.controller.table().size())
          .filter(world.fleet.seats::isManaged)
          .filter(node -> !world.awaitsFirstBoot(node))
          .forEach(watch::add);
      watch.lookBy(agenda.now() + 1, false);
      wake.noLaterThan(agenda.now() + 1);
    }
  }

  /**
   * Catches up on what the daemon's last pass saw of ordinary nodes, before it loses sight of them.
   */
  void lookAtAll() {
    if (guarded && running && world.controller.isRunning()) {
      facts.look(world.fleet.seats.all().stream().filter(seat -> seat.group.managed).toList());
    }
  }

  void setRunning(boolean running) {
    lookAtAll();
    this.running = running;
    if (running) {
      watchAll();
    } else if (autoscaler != null && !autoscaler.savesNotes()) {
      memory.notes = ImmutableSortedMap.of();
    }
  }

  void setListingLags(boolean lags) {
    lookAtAll();
    if (lags) {
      listing.lag(world.fleet.seats.all());
    } else {
      listing.update();
    }
    watchAll();
  }

  /** A copy of another product keeps its own beat, and so is shown each change at once. */
  private void lookSoon(boolean isNews) {
    long next = agenda.now() + 1;
    watch.lookBy(guarded && !inDaemonPass ? Agenda.onGrid(next, 0, sleepTime) : next, isNews);
  }

  private void decide() {
    if (autoscaler == null || !running || !world.controller.isRunning()) {
      return;
    }
    List<Call> asked = calls;
    calls = new ArrayList<>();
    inDaemonPass = asked.isEmpty();
    ScalingPass pass = begin(asked);
    pass.reportLeftRunning(this::reportLeftRunning);
    Decision decision = pass.decide(autoscaler);
    memory.notes = decision.notes();
    decision.actions().forEach(this::carryOut);
    asked.forEach(this::followUp);
    if (pass.requests().size() > asked.size() && !decision.actions().isEmpty()) {
      lookSoon(true); // it made up for a lost call, whose nodes it has yet to see as unsettled
    }
    inDaemonPass = false;
    // While VMs cost money, the run waits for what the autoscaler means to do about them.
    long next = Math.max(agenda.now() + 1, decision.wakeAt().orElse(Agenda.NEVER));
    work.at(world.fleet.isEmpty() ? Agenda.NEVER : next);
    wake.at(world.fleet.isEmpty() ? next : Agenda.NEVER);
  }

  private ScalingPass begin(List<Call> asked) {
    List<Seat> watched = watch.seats();
    List<Seat> looked = new ArrayList<>(watched);
    List<Request> requests = new ArrayList<>(asked.size());
    for (Call call : asked) {
      String[] names = new String[call.seats.size()];
      for (int i = 0; i < names.length; i++) {
        Seat seat = call.seats.get(i);
        names[i] = seat.name;
        if (watch.has(seat.node)) {
          lookSoon(true);
        } else {
          looked.add(seat);
        }
      }
      requests.add(new Request(call.kind, Arrays.asList(names)));
    }
    facts.look(looked);
    return new ScalingPass(
        facts,
        memory,
        guards,
        requests,
        watched.stream().map(seat -> seat.name).toList(),
        agenda.now());
  }

  private void reportLeftRunning(List<String> nodes, String line) {
    List<String> fresh = new ArrayList<>();
    for (String node : nodes) {
      Seat seat = seat(node);
      if (!seat.reportedLeft) {
        seat.reportedLeft = true;
        fresh.add(node);
      }
    }
    if (!fresh.isEmpty()) {
      world.feed.emit(
          new WorldEvent.Acted(agenda.now(), Hostlist.of(fresh), WorldEvent.Acted.VM_LEFT_RUNNING));
      warn(line);
    }
  }

  private void followUp(Call call) {
    for (Seat seat : call.seats) {
      boolean resumed = call.kind == Request.Kind.RESUME;
      boolean done =
          resumed
              ? seat.status == Vm.Status.STARTING
              : seat.status == null || seat.status == Vm.Status.STOPPING;
      if (!done && !(resumed && seat.group.view.manual())) {
        world.fleet.abandon(seat);
      }
      if (!done || call.kind == Request.Kind.RESUME_FAIL) {
        watch(seat);
      }
    }
  }

  private void carryOut(ScalingAction action) {
    if (action instanceof ScalingAction.Start start) {
      start(start);
    } else if (action instanceof ScalingAction.Stop stop) {
      stop.nodes().forEach(node -> stop(seat(node)));
    } else if (action instanceof ScalingAction.SetState set) {
      Optional<String> reason = Optional.of(set.reason()).filter(text -> !text.isEmpty());
      update(set.nodes(), Optional.of(AdminCommand.NodeState.valueOf(set.state().name())), reason);
    } else if (action instanceof ScalingAction.ClearReason clear) {
      update(clear.nodes(), Optional.empty(), Optional.of(""));
    } else if (action instanceof ScalingAction.Exclude exclude) {
      Hostlist nodes = Hostlist.of(exclude.nodes());
      AdminCommand.Edit edit =
          exclude.excluded() ? AdminCommand.Edit.ADD : AdminCommand.Edit.REMOVE;
      command(
          nodes,
          new AdminCommand.UpdateExclusions("SuspendExcNodes", edit, nodes.toString()),
          "SuspendExcNodes" + (exclude.excluded() ? "+=" : "-=") + nodes);
    } else if (action instanceof ScalingAction.Warn warn) {
      warn(warn.message());
    } else {
      for (Seat seat : world.fleet.seats.all()) {
        if (seat.status == Vm.Status.FAILED || seat.status == Vm.Status.REFUSED) {
          world.fleet.remove(seat);
          world.fleet.create(seat, seat.offer);
        }
      }
    }
  }

  private void start(ScalingAction.Start start) {
    Group checked = null;
    for (String node : start.nodes()) {
      Seat seat = seat(node);
      if (seat.group != checked) {
        checked = seat.group;
        checkArgument(
            checked.view.offers().contains(start.offer()),
            "the autoscaler asked for an offer that %s does not have",
            node);
      }
      if (guarded ? facts.recordOf(seat) == null : seat.status == null) {
        create(seat, start.offer());
      }
    }
  }

  private void create(Seat seat, Offer offer) {
    boolean free = seat.status == null; // a lagging listing may hide a VM of that name
    if (free) {
      world.fleet.create(seat, offer);
    }
    if (guarded) {
      long now = agenda.now();
      var vm =
          VmRecord.ordered(
              seat.record, offer, world.slurmNode(seat.node), facts.controllerRun(), now, now);
      if (free) {
        vm.become(VmRecord.Phase.ACCEPTED, now + guards.settle());
      } else {
        vm.refuse();
      }
      Listing.Entry entry = listing.find(seat);
      if (entry != null) {
        vm.see(entry.listed(), now);
      }
      seat.record = vm;
    }
  }

  private void stop(Seat seat) {
    VmRecord vm = facts.recordOf(seat);
    if (!guarded) {
      world.fleet.stop(seat);
    } else if (vm != null && !vm.needsStopCall()) {
      seat.record = vm.stoppedWithoutCall(agenda.now());
    } else if (vm != null) {
      Optional<Spared> spared = StopRules.lastCheck(world.slurmNode(seat.node), vm);
      if (spared.isPresent()) {
        warn(seat.name + " is not stopped: " + spared.get());
        return;
      }
      world.fleet.stop(seat);
      boolean accepted = seat.status == null || seat.status == Vm.Status.STOPPING;
      vm.stopTried = agenda.now();
      vm.become(
          accepted ? VmRecord.Phase.STOPPED : VmRecord.Phase.LISTED,
          agenda.now() + guards.settle());
    }
  }

  private void update(
      List<String> names, Optional<AdminCommand.NodeState> state, Optional<String> reason) {
    Hostlist nodes = Hostlist.of(names);
    String words =
        state.map(word -> "State=" + word).orElse("")
            + reason.map(text -> " Reason='" + text + "'").orElse("");
    command(nodes, new AdminCommand.UpdateNodes(nodes, state, reason), words.strip());
  }

  private void command(Hostlist nodes, AdminCommand command, String words) {
    world.feed.emit(new WorldEvent.Acted(agenda.now(), nodes, "the autoscaler sets " + words));
    String refusal = world.controller.command(command);
    if (refusal != null) {
      warn(words + " on " + nodes + ": " + refusal);
    }
    watch(nodes);
  }

  private Seat seat(String node) {
    Seat seat = world.fleet.seats.named(node);
    if (seat == null) {
      throw new IllegalArgumentException("the autoscaler named " + node + ", which is no node");
    }
    return seat;
  }

  private void warn(String message) {
    if (warned.size() > CloudCluster.MAX_NODES) {
      warned.clear();
    }
    if (warned.add(message)) {
      world.feed.warn("autoscaler: " + message);
    }
  }
}
