package org.slurmtwin.study.advise.candidate;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.simulator.event.SimulationListener;

/** What an expert would look at in a run of the cluster as it is. */
public final class Symptoms implements SimulationListener {
  /** The longest run time of the jobs that gave no time limit, by partition. */
  final Map<String, Long> longestWithoutLimit = new TreeMap<>();

  /** The partitions in which some job asked for no memory. */
  final Set<String> withoutMemory = new TreeSet<>();

  final Map<String, Double> waitByPartition = new TreeMap<>();
  final Map<String, Double> waitByAccount = new TreeMap<>();
  final Map<String, Double> waitByQos = new TreeMap<>();

  /** Each job's wait, split among the nodes that it then ran on. */
  final Map<String, Double> waitByNode = new HashMap<>();

  final Map<String, Double> cpuSecondsByNode = new HashMap<>();
  long longestLimit;
  long lastSubmit;
  long longestQueue;
  boolean heldByLimits;
  boolean hasArrays;
  boolean hasLicenses;
  boolean hasFailedBoots;
  private long queue;

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobSubmitted submitted) {
      queue += submitted.tasks();
      longestQueue = Math.max(longestQueue, queue);
      lastSubmit = event.time();
      hasArrays |= submitted.tasks() > 1;
      hasLicenses |= submitted.job().request().options().has("licenses");
    } else if (event instanceof Event.JobStarted) {
      queue = Math.max(0, queue - 1);
    } else if (event instanceof Event.JobWaits waits) {
      heldByLimits |=
          waits.reason().startsWith("QOS")
              || waits.reason().startsWith("Assoc")
              || waits.reason().startsWith("Max");
    } else if (event instanceof Event.PowerCalled called) {
      hasFailedBoots |= called.call() == PowerCall.RESUME_FAIL;
    } else if (event instanceof Event.JobEnded ended && ended.run().state() != JobState.REJECTED) {
      add(ended.run(), ended.time());
    }
  }

  private void add(JobRun run, long now) {
    queue += run.requeued() ? 1 : run.started() ? 0 : -1;
    longestLimit =
        Math.max(longestLimit, run.limit() == JobRun.UNLIMITED ? run.job().runtime() : run.limit());
    JobRequest request = run.job().request();
    double waited = (double) run.waited();
    for (String partition : Splitter.on(',').split(run.partition())) {
      waitByPartition.merge(partition, waited, Double::sum);
      if (request.timeLimit() == null) {
        longestWithoutLimit.merge(partition, run.job().runtime(), Math::max);
      }
      if (request.resources().memory() == null) {
        withoutMemory.add(partition);
      }
    }
    waitByAccount.merge(run.account(), waited, Double::sum);
    waitByQos.merge(run.qos(), waited, Double::sum);
    List<String> nodes = run.share().nodes().names();
    for (int k = 0; k < nodes.size(); k++) {
      waitByNode.merge(nodes.get(k), waited / nodes.size(), Double::sum);
      cpuSecondsByNode.merge(
          nodes.get(k),
          (double) run.share().cpus(k) * (now - Math.max(0, run.start())),
          Double::sum);
    }
  }

  static double sum(Map<String, Double> byNode, Hostlist nodes) {
    return nodes.names().stream().mapToDouble(node -> byNode.getOrDefault(node, 0.0)).sum();
  }

  /** Returns the keys with the most waiting, most first. */
  static List<String> worst(Map<String, Double> waits, int count) {
    return waits.entrySet().stream()
        .filter(one -> one.getValue() > 0)
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .limit(count)
        .map(Map.Entry::getKey)
        .toList();
  }
}
