package org.slurmtwin.simulator.tally;

import java.util.HashSet;
import java.util.Set;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.PowerCall;

/**
 * How long nodes were on under power saving: from time 0 or a Resume call, to the Suspend or
 * ResumeFail call.
 */
public final class PowerTally implements Tally {
  private final Set<String> on = new HashSet<>();
  private long counted;
  private long nodeSeconds;
  private long boots;
  private long failedBoots;
  private int peak;

  /** Takes the cloud's nodes that are on without a Resume call, so that they never seem free. */
  public PowerTally(Hostlist onAtTimeZero) {
    on.addAll(onAtTimeZero.names());
    peak = on.size();
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.PowerCalled called) {
      catchUp(called.time());
      for (String node : called.nodes().names()) {
        if (called.call() == PowerCall.RESUME) {
          boots++;
          on.add(node);
        } else {
          failedBoots += called.call() == PowerCall.RESUME_FAIL ? 1 : 0;
          on.remove(node);
        }
      }
      peak = Math.max(peak, on.size());
    } else if (event instanceof Event.Finished) {
      catchUp(event.time());
    }
  }

  private void catchUp(long now) {
    nodeSeconds += on.size() * (now - counted);
    counted = now;
  }

  @Override
  public void report(Figures figures) {
    if (peak > 0) {
      double hours = Figures.rounded(nodeSeconds / 3600.0, 2);
      figures.put("boots", boots);
      figures.put("failed_boots", failedBoots);
      figures.put("powered_node_hours", hours);
      figures.put("peak_powered_nodes", peak);
      figures.line(
          "Power saving",
          boots
              + " boots"
              + (failedBoots == 0 ? "" : " (" + failedBoots + " timed out)")
              + ", "
              + hours
              + " node-hours on, at most "
              + peak
              + " nodes at once");
    }
  }
}
