package org.slurmtwin.simulator.controller;

import java.util.IdentityHashMap;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.select.Selector;

/** A partition, with what the schedulers need of it ready to hand. */
final class PartitionState {
  /** What Slurm plans with for a job that has no limit. */
  static final long UNLIMITED = 365 * 86_400L;

  private static final int MOST_CACHED = 50_000;

  final Partition config;
  final int index;
  final long[] members;
  final int tier;
  final long overTime;
  final TimeLimit maxTime;

  private final TimeLimit defaultTime;
  private final Selector selector;
  private final IdentityHashMap<Resources, Admission> admissions = new IdentityHashMap<>();

  PartitionState(Context context, Partition config, int index) {
    this.config = config;
    this.index = index;
    selector = context.selector();
    members = context.table().members(config);
    tier = config.priorityTier();
    maxTime = config.maxTime();
    defaultTime = config.defaultTime().orElse(maxTime);
    long minutes =
        config.settings().number("OverTimeLimit", context.settings().number("OverTimeLimit", 0));
    overTime = minutes >= 65_535 ? Agenda.NEVER : minutes * 60;
  }

  String name() {
    return config.name();
  }

  TimeLimit limitFor(JobRequest request) {
    TimeLimit asked = request.timeLimit();
    return asked == null ? defaultTime : asked.roundedUpToMinutes();
  }

  Admission admit(Resources resources, boolean oversubscribe) {
    if (oversubscribe) {
      return selector.admit(resources, config, true);
    }
    Admission known = admissions.get(resources);
    if (known == null) {
      if (admissions.size() == MOST_CACHED) {
        admissions.clear();
      }
      known = selector.admit(resources, config, false);
      admissions.put(resources, known);
    }
    return known;
  }
}
