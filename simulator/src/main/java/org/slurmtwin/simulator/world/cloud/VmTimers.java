package org.slurmtwin.simulator.world.cloud;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/** When each VM's present step ends. Thousands of VMs share a few timers, one for each second. */
final class VmTimers {
  private static final int SLOTS = 1 << 10;

  /** The nodes that are due in one second, in the order in which they were added. */
  private final class Batch {
    private final Timer timer = eventQueue.timer(Phase.REGISTER, this::run);
    private final List<CloudNodeState> cloudNodes = new ArrayList<>();
    private long second;
    private int waiting;

    private void run() {
      for (int i = 0; i < cloudNodes.size(); i++) {
        CloudNodeState cloudNode = cloudNodes.get(i);
        if (batchOf[cloudNode.node] == this) {
          remove(cloudNode);
          onDue.accept(cloudNode);
        }
      }
      cloudNodes.clear();
    }
  }

  private final EventQueue eventQueue;
  private final Consumer<CloudNodeState> onDue;
  private @Nullable Batch[] slots = {};

  /** By node, the batch in which its present step ends. */
  private @Nullable Batch[] batchOf = {};

  VmTimers(EventQueue eventQueue, Consumer<CloudNodeState> onDue) {
    this.eventQueue = eventQueue;
    this.onDue = onDue;
  }

  void add(CloudNodeState cloudNode, long second) {
    remove(cloudNode);
    slots = slots.length == 0 ? new Batch[SLOTS] : slots;
    int slot = (int) second & (SLOTS - 1);
    Batch batch = slots[slot];
    if (batch == null || (batch.second != second && !batch.cloudNodes.isEmpty())) {
      batch = new Batch();
      slots[slot] = batch;
    }
    if (batch.waiting++ == 0) {
      batch.second = second;
      batch.timer.at(second);
    }
    batch.cloudNodes.add(cloudNode);
    batchOf[cloudNode.node] = batch;
  }

  void remove(CloudNodeState cloudNode) {
    if (cloudNode.node >= batchOf.length) {
      batchOf = Arrays.copyOf(batchOf, 2 * cloudNode.node + 1);
    }
    Batch batch = batchOf[cloudNode.node];
    batchOf[cloudNode.node] = null;
    if (batch != null && --batch.waiting == 0) {
      batch.timer.cancel();
    }
  }
}
