package org.slurmtwin.simulator.policy.pool;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.policy.PoolView;
import org.slurmtwin.simulator.world.scenario.Action;
import org.slurmtwin.simulator.world.scenario.ClusterModel;

/**
 * A cluster as the textbooks see it: equal processors, no delays, and a policy asked at each event.
 */
public final class ProcessorPoolModel implements ClusterModel, PoolView {
  /** One job. Slots are used again, and a slot's index is the job's handle. */
  private final class Slot {
    final int handle;
    final Timer end;
    @Nullable Job job;
    long limit;
    long start;
    int previous;

    Slot(int handle) {
      this.handle = handle;
      end = eventQueue.timer(Phase.EARLY_END, () -> finish(this));
    }

    Job job() {
      return requireNonNull(job, "the handle is of no job");
    }
  }

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Timer pass;
  private final long size;
  private final int cpusPerNode;
  private final String partition;
  private Slot[] slots = new Slot[16];

  // By handle. A policy walks the whole queue at each event, and looks at little else.
  private int[] next = new int[16];
  private int[] processors = new int[16];

  private int made;
  private int spare = NONE;
  private int first = NONE;
  private int last = NONE;
  private int[] running = new int[16];
  private long[] runningEnds = new long[16];
  private int runningCount;
  private long free;
  private long submitted;

  public ProcessorPoolModel(
      Cluster cluster, PoolPolicy policy, EventQueue eventQueue, EventBus bus) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    size = cluster.cpus();
    free = size;
    cpusPerNode = (int) (size / Math.max(1, cluster.nodes().size()));
    partition = cluster.defaultPartition().map(Partition::name).orElse("");
    IntConsumer start = this::start;
    pass = eventQueue.timer(Phase.LATE_END, () -> policy.schedule(this, start));
    eventQueue.at(
        0,
        Phase.LIMIT_CHECK,
        () -> {
          bus.emit(new Event.Configured(0, cluster));
          bus.notModelled(
              "all of the configuration but its "
                  + size
                  + " CPUs: this policy sees one pool of processors");
        });
  }

  @Override
  public long warmStart() {
    return 0;
  }

  @Override
  public void submit(Job job) {
    long asked = processorsOf(job.request());
    if (asked > size) {
      bus.emit(
          new Event.JobEnded(
              now(), JobRun.rejected(job, "More processors requested than permitted")));
      return;
    }
    Slot slot = takeSlot();
    TimeLimit limit = job.request().timeLimit();
    slot.job = job;
    processors[slot.handle] = (int) asked;
    slot.limit = limit == null || limit.isUnlimited() ? job.runtime() : limit.seconds();
    slot.start = JobRun.NEVER;
    slot.previous = last;
    next[slot.handle] = NONE;
    link(last, slot.handle);
    last = slot.handle;
    bus.emit(new Event.JobSubmitted(now(), ++submitted, job, 1));
    pass.at(now());
  }

  private long processorsOf(JobRequest request) {
    if (request.isHeterogeneous()) {
      return request.components().stream().mapToLong(this::processorsOf).sum();
    }
    if (!request.options().values().isEmpty()) {
      request
          .options()
          .values()
          .keySet()
          .forEach(option -> bus.notModelled("--" + option + " under this policy"));
    }
    Resources asked = request.resources();
    long nodes = Math.max(1, asked.minNodes());
    long cpus =
        Math.max(1, asked.cpusPerTask())
            * (asked.tasks() > 0 ? asked.tasks() : nodes * Math.max(1, asked.tasksPerNode()));
    return asked.exclusive() == Resources.Exclusive.NODE
        ? Math.max(cpus, nodes * cpusPerNode)
        : cpus;
  }

  private Slot takeSlot() {
    if (spare != NONE) {
      Slot slot = slots[spare];
      spare = next[slot.handle];
      return slot;
    }
    if (made == slots.length) {
      slots = Arrays.copyOf(slots, 2 * made);
      next = Arrays.copyOf(next, 2 * made);
      processors = Arrays.copyOf(processors, 2 * made);
      running = Arrays.copyOf(running, 2 * made);
      runningEnds = Arrays.copyOf(runningEnds, 2 * made);
    }
    slots[made] = new Slot(made);
    return slots[made++];
  }

  private void link(int before, int after) {
    if (before == NONE) {
      first = after;
    } else {
      next[before] = after;
    }
  }

  private void start(int handle) {
    Slot slot = slots[handle];
    Job job = slot.job();
    checkArgument(slot.start == JobRun.NEVER, "job %s is running already", job.name());
    checkArgument(
        processors[slot.handle] <= free, "job %s needs more processors than are free", job.name());
    link(slot.previous, next[slot.handle]);
    if (next[slot.handle] == NONE) {
      last = slot.previous;
    } else {
      slots[next[slot.handle]].previous = slot.previous;
    }
    slot.start = now();
    free -= processors[slot.handle];
    int rank = rankAfter(expectedEnd(handle));
    System.arraycopy(running, rank, running, rank + 1, runningCount - rank);
    System.arraycopy(runningEnds, rank, runningEnds, rank + 1, runningCount++ - rank);
    running[rank] = handle;
    runningEnds[rank] = expectedEnd(handle);
    slot.end.at(now() + Math.min(job.runtime(), slot.limit));
    bus.emit(
        new Event.JobStarted(
            now(), job.name(), job, partition, new Share.Pooled(processors[slot.handle])));
  }

  private void finish(Slot slot) {
    int rank = rankAfter(expectedEnd(slot.handle)) - 1;
    while (running[rank] != slot.handle) {
      rank--;
    }
    System.arraycopy(running, rank + 1, running, rank, --runningCount - rank);
    System.arraycopy(runningEnds, rank + 1, runningEnds, rank, runningCount - rank);
    free += processors[slot.handle];
    Job job = slot.job();
    report(
        slot,
        job.runtime() > slot.limit
            ? JobState.TIMEOUT
            : job.exitCode() != 0 ? JobState.FAILED : JobState.COMPLETED,
        now());
    slot.job = null;
    next[slot.handle] = spare;
    spare = slot.handle;
    if (first != NONE) {
      pass.at(now());
    }
  }

  private int rankAfter(long end) {
    int low = 0;
    int high = runningCount;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (runningEnds[middle] <= end) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void report(Slot slot, JobState state, long end) {
    Job job = slot.job();
    TimeLimit limit = job.request().timeLimit();
    Share share =
        state == JobState.PENDING ? Share.Pooled.NONE : new Share.Pooled(processors[slot.handle]);
    bus.emit(
        new Event.JobEnded(
            now(),
            new JobRun(
                job.name(),
                job,
                0,
                job.submit(),
                job.submit(),
                (state == JobState.PENDING ? now() : slot.start) - job.submit(),
                slot.start,
                end,
                state,
                partition,
                job.request().options().text("account", ""),
                job.request().options().text("qos", ""),
                limit == null || limit.isUnlimited() ? JobRun.UNLIMITED : limit.seconds(),
                share,
                "",
                state != JobState.PENDING,
                false)));
  }

  @Override
  public void apply(Action action) {
    bus.notModelled("the scenario's events under this policy");
  }

  @Override
  public long lastAppointment() {
    return 0;
  }

  @Override
  public boolean isEmpty() {
    return first == NONE && runningCount == 0;
  }

  @Override
  public void reportUnfinished() {
    for (int rank = 0; rank < runningCount; rank++) {
      report(slots[running[rank]], JobState.RUNNING, JobRun.NEVER);
    }
    for (int job = first; job != NONE; job = next[job]) {
      report(slots[job], JobState.PENDING, JobRun.NEVER);
    }
  }

  @Override
  public long now() {
    return eventQueue.now();
  }

  @Override
  public long freeProcessors() {
    return free;
  }

  @Override
  public int firstWaiting() {
    return first;
  }

  @Override
  public int nextWaiting(int job) {
    return next[job];
  }

  @Override
  public int runningCount() {
    return runningCount;
  }

  @Override
  public int running(int rank) {
    return running[Objects.checkIndex(rank, runningCount)];
  }

  @Override
  public int processors(int job) {
    return processors[job];
  }

  @Override
  public long limit(int job) {
    return slots[job].limit;
  }

  @Override
  public long submitTime(int job) {
    return slots[job].job().submit();
  }

  @Override
  public long expectedEnd(int job) {
    return slots[job].start + slots[job].limit;
  }
}
