package org.slurmtwin.simulator.tally.group;

import java.util.LinkedHashMap;
import java.util.Map;

/** The sums of some classes of jobs, in order of appearance. */
final class ClassSums {
  final Map<JobClass, GroupSums> byClass = new LinkedHashMap<>();

  /** The class to look up next. */
  final JobClass sought = new JobClass();

  GroupSums find() {
    GroupSums sums = byClass.get(sought);
    if (sums == null) {
      sums = new GroupSums();
      byClass.put(sought.copy(), sums);
    }
    return sums;
  }
}
