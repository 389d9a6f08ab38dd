package org.slurmtwin.simulator.tally;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.event.WorldEvent;

/**
 * How much useful work the cluster did, and how much preemption and failures destroyed.
 *
 * <p>Utilization covers the span from the first submission to the last. After that the cluster only
 * drains, which says nothing of how busy it is in service.
 */
public final class UtilizationTally implements Tally {
  /** With less of the work than this between the submissions, the jobs came as one burst. */
  private static final double LEAST_SHARE_IN_SPAN = 0.1;

  /** A stretch of a run in which it held the same CPUs and GPUs, and the stretches before it. */
  private static final class Stretch {
    final long from;
    final long cpus;
    final long gpus;
    final long memoryMb;
    final Share share;
    @Nullable Stretch before;
    long to = Long.MAX_VALUE;
    long savedSeconds;
    boolean killed;

    Stretch(long from, Share share, boolean hasGpus) {
      this.from = from;
      cpus = share.cpus();
      gpus = hasGpus ? share.gpus() : 0;
      memoryMb = share.memoryMb();
      this.share = share;
    }
  }

  private final boolean placesGpus;
  private final RunListener listener;
  private final RunWork work = new RunWork();
  private final LiveRuns<Stretch> running = new LiveRuns<>();
  private final Work useful = new Work();
  private final Work lost = new Work();
  private final Map<String, Work> usefulByGpuType = new HashMap<>();
  private long firstSubmit = Long.MAX_VALUE;
  private boolean typesHaveTimes;
  private long lastSubmit;
  private long lastEnd;
  private long cpus;
  private long gpus;
  private long memoryMb;

  /** {@code placesGpus} is false under a policy that sees only a pool of processors. */
  public UtilizationTally(boolean placesGpus, RunListener listener) {
    this.listener = listener;
    this.placesGpus = placesGpus;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      work.clear();
      end(ended.run(), ended.time());
      listener.ended(ended.run(), work);
    } else if (event instanceof Event.JobStarted started) {
      start(started);
    } else if (event instanceof Event.JobSubmitted submitted) {
      submit(submitted.job(), submitted.time());
    } else if (!(event instanceof Event.JobWaits)) {
      onRare(event);
    }
  }

  private void onRare(Event event) {
    long now = event.time();
    if (event instanceof Event.JobSuspended suspended) {
      running.updateFirst(suspended.name(), last -> last.to = Math.min(last.to, now));
    } else if (event instanceof WorldEvent.WorkSaved saved) {
      running.updateFirst(saved.name(), last -> last.savedSeconds = saved.seconds());
    } else if (event instanceof WorldEvent.JobKilled killed) {
      running.updateFirst(killed.name(), last -> last.killed = true);
    } else if (event instanceof Event.JobRolledBack undone) {
      JobState state = undone.state();
      Stretch last =
          state != null && state.holdsNodes() ? null : running.removeFirst(undone.name());
      if (last != null) { // the controller has forgotten the run, which gets no JobEnded
        book(last, 0, now);
      }
    } else if (event instanceof Event.Configured configured) {
      cpus = Math.max(cpus, configured.cluster().cpus());
      memoryMb = Math.max(memoryMb, memoryOf(configured.cluster()));
      gpus = placesGpus ? Math.max(gpus, configured.cluster().gpus()) : 0;
    }
  }

  private static long memoryOf(Cluster cluster) {
    long sum = 0;
    for (Node node : cluster.nodes()) {
      sum += node.spec().memoryMb();
    }
    return sum;
  }

  private void submit(Job job, long now) {
    firstSubmit = Math.min(firstSubmit, Math.max(0, job.submit()));
    lastSubmit = now;
    useful.forgetTimes();
    lost.forgetTimes();
    if (typesHaveTimes) {
      typesHaveTimes = false;
      for (Work ofType : usefulByGpuType.values()) {
        ofType.forgetTimes();
      }
    }
  }

  private void start(Event.JobStarted started) {
    var next = new Stretch(started.time(), started.share(), gpus > 0);
    Stretch before = running.put(started.name(), started.job(), next);
    if (before != null) { // it goes on after a suspension, or with a node fewer
      before.to = Math.min(before.to, started.time());
      next.before = before;
    }
  }

  private void end(JobRun run, long now) {
    if (run.state() == JobState.REJECTED) {
      submit(run.job(), now);
      return;
    }
    Stretch last = run.ran() ? running.remove(run.name(), run.job()) : null;
    if (last != null) {
      book(last, last.killed || LostWork.isLost(run) ? last.savedSeconds : Long.MAX_VALUE, now);
    }
  }

  /** Books a run, of which the first {@code kept} seconds were useful. Returns what is left. */
  @CanIgnoreReturnValue
  private long book(Stretch stretch, long kept, long now) {
    long left = stretch.before == null ? kept : book(stretch.before, kept, now);
    long to = Math.min(stretch.to, now);
    long cut = stretch.from + Math.min(left, to - stretch.from);
    useful.add(stretch.from, cut, stretch.cpus, stretch.gpus, stretch.memoryMb);
    double seconds = (double) (cut - stretch.from);
    work.seconds += to - stretch.from;
    work.cpuSeconds += seconds * stretch.cpus;
    work.gpuSeconds += seconds * stretch.gpus;
    work.memorySeconds += seconds * stretch.memoryMb;
    work.nodeSeconds += seconds * stretch.share.nodeCount();
    if (stretch.gpus > 0) {
      bookGpus(stretch, cut);
    }
    if (cut < to) {
      lost.add(cut, to, stretch.cpus, stretch.gpus, stretch.memoryMb);
    }
    lastEnd = now;
    return left - (cut - stretch.from);
  }

  private void bookGpus(Stretch stretch, long to) {
    typesHaveTimes = true;
    String types = stretch.share.gpuType();
    long left = stretch.gpus;
    for (String type : types.indexOf('+') < 0 ? List.of(types) : Splitter.on('+').split(types)) {
      long count = stretch.share.gpusOfType(type);
      usefulOf(type).add(stretch.from, to, 0, count, 0);
      left -= count;
    }
    if (left > 0) {
      usefulOf("").add(stretch.from, to, 0, left, 0);
    }
  }

  private Work usefulOf(String gpuType) {
    return usefulByGpuType.computeIfAbsent(GpuSample.nameOf(gpuType), any -> new Work());
  }

  /** The useful work of one type of GPU that utilization counts. */
  public double gpuSecondsInSpan(String type) {
    return usefulOf(type).gpuSecondsBy(endOfSpan());
  }

  public long startOfSpan() {
    return Math.min(firstSubmit, lastSubmit);
  }

  /** The last submission; or, after a burst, the second by which half of the work was done. */
  public long endOfSpan() {
    double all = useful.cpuSeconds() + lost.cpuSeconds();
    if (doneBy(lastSubmit) >= LEAST_SHARE_IN_SPAN * all) {
      return lastSubmit;
    }
    long low = lastSubmit;
    for (long high = lastEnd; low < high; ) {
      long middle = (low + high) / 2;
      if (doneBy(middle) >= all / 2) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private double doneBy(long second) {
    return useful.cpuSecondsBy(second) + lost.cpuSecondsBy(second);
  }

  @Override
  public void report(Figures figures) {
    long end = endOfSpan();
    long span = Math.max(0, end - firstSubmit);
    double ofCpus = share(useful.cpuSecondsBy(end), cpus, span);
    double ofGpus = share(useful.gpuSecondsBy(end), gpus, span);
    figures.put("utilization", Figures.rounded(ofCpus, 4));
    if (gpus > 0) {
      figures.put("gpu_utilization", Figures.rounded(ofGpus, 4));
    }
    double ofMemory = share(useful.memorySecondsBy(end), memoryMb, span);
    if (ofMemory > 0) {
      figures.put("memory_utilization", Figures.rounded(ofMemory, 4));
    }
    figures.put("utilization_span_s", span);
    String ending = end == lastSubmit ? "to the last" : "until half of the work was done";
    figures.put("utilization_span", "from the first submission " + ending);
    figures.put("makespan_s", Math.max(0, lastEnd - firstSubmit));
    figures.put("cpu_hours", hours(useful.cpuSeconds()));
    figures.put("gpu_hours", hours(useful.gpuSeconds()));
    figures.put("lost_cpu_hours", hours(lost.cpuSeconds()));
    figures.put("lost_gpu_hours", hours(lost.gpuSeconds()));
    figures.line(
        "Utilization",
        (Figures.percent(ofCpus) + " of " + cpus + " CPUs")
            + (gpus == 0 ? "" : " and " + Figures.percent(ofGpus) + " of " + gpus + " GPUs")
            + (" over the "
                + Figures.span((double) span)
                + " from the first submission "
                + ending));
    if (lost.cpuSeconds() > 0) {
      figures.line(
          "Lost work",
          amounts(lost) + " to preemption and failures, beside " + amounts(useful) + " of use");
    }
  }

  private String amounts(Work work) {
    return Figures.plain(work.cpuSeconds() / 3600, 2)
        + " CPU-hours"
        + (gpus == 0 ? "" : " and " + Figures.plain(work.gpuSeconds() / 3600, 2) + " GPU-hours");
  }

  private static double share(double seconds, long units, long span) {
    return units == 0 || span == 0 ? 0 : seconds / units / span;
  }

  private static double hours(double seconds) {
    return Figures.rounded(seconds / 3600, 3);
  }
}
