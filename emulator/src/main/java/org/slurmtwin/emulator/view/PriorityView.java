package org.slurmtwin.emulator.view;

import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.controller.policy.Priorities;
import org.slurmtwin.simulator.controller.policy.PriorityFactors;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;

/** A waiting job's priority in one partition, and its terms with their weights applied. */
public record PriorityView(
    JobView job,
    String partition,
    long priority,
    double age,
    double association,
    double fairShare,
    double size,
    double partitionTerm,
    double qos,
    Map<String, Double> tres,
    int site) {

  static List<PriorityView> of(JobView job, ControllerRecords records) {
    Priorities priorities = records.priorities();
    JobRecord record = job.record();
    PartitionRecord asked = records.partitions().named(job.partition());
    if (record.entries.length == 0 && asked != null) {
      return List.of(
          of(
              job,
              asked,
              job.priority(),
              priorities.factorsOfBarred(asked, records.associations().of(record, asked)),
              Map.of()));
    }
    return Arrays.stream(record.entries)
        .filter(entry -> !entry.optional)
        .map(
            entry ->
                of(
                    job,
                    entry.partition,
                    priorities.priorityOf(entry),
                    priorities.factorsOf(entry),
                    Maps.filterValues(priorities.tresTermsOf(entry), term -> term > 0)))
        .toList();
  }

  private static PriorityView of(
      JobView job,
      PartitionRecord partition,
      long priority,
      PriorityFactors it,
      Map<String, Double> tres) {
    return new PriorityView(
        job,
        partition.name(),
        priority,
        it.age(),
        it.association(),
        it.fairShare(),
        it.size(),
        it.partition(),
        it.qos(),
        tres,
        it.site());
  }
}
