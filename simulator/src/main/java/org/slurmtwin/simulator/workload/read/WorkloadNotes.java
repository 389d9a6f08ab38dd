package org.slurmtwin.simulator.workload.read;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.JobRequest;

/** What a workload says about its jobs, gathered while it is made. */
public final class WorkloadNotes {
  /** Begins the assumption that says where an export's time 0 was put. */
  public static final String TIME_ZERO = "time 0 is ";

  public final SortedMap<String, Long> skipped = new TreeMap<>();
  public final List<String> assumptions = new ArrayList<>();
  public final SortedSet<String> referencedNames = new TreeSet<>();
  public @Nullable Instant start;
  public int processors;
  public boolean trueStarts;

  public void skip(String cause, long count) {
    if (count > 0) {
      skipped.put(cause, skipped.getOrDefault(cause, 0L) + count);
    }
  }

  /** Notes what was done to some jobs, if there were any. */
  public void assume(String what, long jobs) {
    if (jobs > 0) {
      // String.join, since the first use of + on strings would slow the start of every replay.
      assumptions.add(
          String.join("", what, " (", Long.toString(jobs), jobs == 1 ? " job)" : " jobs)"));
    }
  }

  /** Refuses the file for its faults, or counts them if that is allowed and some rows were good. */
  void settle(Faults faults, boolean skipBadRows, long goodRows) {
    if (!skipBadRows || goodRows == 0) {
      faults.throwIfAny();
    }
    skip("row cannot be read", faults.count());
    List<Diagnostic> shown = faults.shown();
    for (Diagnostic fault : shown.subList(0, Math.min(5, shown.size()))) {
      assumptions.add("skipped " + fault.origin() + ": " + fault.message());
    }
  }

  public static List<String> namesIn(JobRequest request) {
    if (request.isHeterogeneous()) {
      return request.components().stream().flatMap(each -> namesIn(each).stream()).toList();
    }
    String dependency = request.options().text("dependency", "");
    return dependency.isEmpty() ? List.of() : Dependencies.parse(dependency).names();
  }
}
