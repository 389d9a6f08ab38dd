package org.slurmtwin.simulator.invariant;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.WorldEvent;

/** No job goes on waiting for a VM that the cloud has refused, or that has failed to boot. */
final class FailuresReported implements Check {
  private final long patience;
  private final Map<String, WorldEvent.VmFault> failed = new LinkedHashMap<>();
  private boolean autoscalerIsDown;
  private boolean listingLags;

  FailuresReported(Duration patience) {
    this.patience = patience.toSeconds();
  }

  @Override
  public void on(Event event, RunState state) {
    if (event instanceof WorldEvent.Acted it && it.hosts().contains("autoscaler")) {
      autoscalerIsDown = !it.what().startsWith("restore");
    } else if (event instanceof WorldEvent.Acted it && it.what().endsWith("-listing")) {
      listingLags = it.what().startsWith("lag");
    }
    if (autoscalerIsDown || listingLags || state.controllers().isEmpty()) {
      failed.clear();
    } else if (event instanceof WorldEvent.VmFault it && isFailedStart(it.fault())) {
      failed.put(it.node(), it);
    } else if (event instanceof WorldEvent.VmChanged it
        && it.state() == WorldEvent.VmState.BOOTING) {
      failed.remove(it.node());
    } else if (event instanceof Event.JobEnded it && !failed.isEmpty() && !it.run().ran()) {
      it.run()
          .share()
          .nodes()
          .names()
          .forEach(node -> judge(it.run(), failed.get(node), it.time()));
    }
  }

  private static boolean isFailedStart(WorldEvent.Fault fault) {
    return fault == WorldEvent.Fault.BOOT_FAILURE
        || fault == WorldEvent.Fault.CAPACITY_REFUSAL
        || fault == WorldEvent.Fault.QUOTA_REFUSAL;
  }

  private void judge(JobRun run, WorldEvent.@Nullable VmFault fault, long now) {
    if (fault != null && fault.time() >= run.start() && now - fault.time() > patience) {
      throw new Breach(
          fault.fault() == WorldEvent.Fault.BOOT_FAILURE ? "failed boot" : "refusal",
          "job %s waited for %s until %d s after its %s"
              .formatted(run.name(), fault.node(), now - fault.time(), fault.fault()));
    }
  }
}
