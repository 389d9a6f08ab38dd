package org.slurmtwin.simulator.invariant;

import com.google.common.base.Splitter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;

/** Tells whether a run played on until its faults were over, so that progress can be demanded. */
final class Quiescence {
  /** Random faults that struck this lately cannot be said to have stopped. */
  private static final long SECONDS_OF_PEACE = 3600;

  /** A repair that reached no controller leaves its fault in force. */
  private static final Pattern LOST_REPAIR =
      Pattern.compile("(?i)State=(RESUME|UNDRAIN|IDLE|UP)\\b.*Unable to contact");

  private static final Map<String, String> UNDOES =
      Map.of(
          "allow-boots",
          "fail-boots",
          "allow-setups",
          "fail-setups",
          "allow-deletes",
          "fail-deletes",
          "end-keep-alive",
          "keep-alive",
          "mark-healthy",
          "mark-failed",
          "update-listing",
          "lag-listing",
          "restock",
          "stock-out",
          "restore-rack",
          "fail-rack",
          "restore-zone",
          "fail-zone",
          "suspend",
          "resume");
  private static final Set<String> UNDONE = Set.copyOf(UNDOES.values());

  private final Set<String> nodes = new HashSet<>();
  private final Set<String> open = new HashSet<>();
  private final boolean playedOut;
  private long lastFault = -SECONDS_OF_PEACE;

  Quiescence(Scenario scenario) {
    playedOut = scenario.until().isEmpty();
    scenario.cluster().nodes().forEach(node -> nodes.add(node.name()));
  }

  void on(Event event) {
    if (event instanceof WorldEvent.VmFault it
        && it.fault() != WorldEvent.Fault.QUOTA_REFUSAL
        && open.isEmpty()) {
      lastFault = it.time();
    } else if (event instanceof Event.Warning it && LOST_REPAIR.matcher(it.message()).find()) {
      open.add(it.message());
    } else if (event instanceof WorldEvent.Acted it) {
      String verb = Splitter.on(' ').split(it.what()).iterator().next();
      for (String host : it.hosts().isEmpty() ? List.of("") : it.hosts().names()) {
        follow(verb, host);
      }
    }
  }

  private void follow(String verb, String host) {
    boolean serviceFails = (verb.equals("crash") || verb.equals("hang")) && !nodes.contains(host);
    if (UNDONE.contains(verb) || verb.equals("set-key")) {
      open.add(verb + " " + host);
    } else if (serviceFails) {
      open.add("crash " + host);
    } else if (UNDOES.containsKey(verb) || verb.equals("restore")) {
      String fault = UNDOES.getOrDefault(verb, "crash") + " ";
      open.removeIf(it -> host.equals("ALL") ? it.startsWith(fault) : it.equals(fault + host));
    }
  }

  boolean hasFaultInForce() {
    return !open.isEmpty();
  }

  boolean isFaultless(long now) {
    return playedOut && open.isEmpty() && now - lastFault >= SECONDS_OF_PEACE;
  }

  /** For a finished run. One that has no jobs left ended because it had settled. */
  boolean holds(RunState state) {
    return isFaultless(state.now())
        || (playedOut
            && open.isEmpty()
            && state.jobs().stream().allMatch(job -> job.state().hasEnded()));
  }
}
