package org.slurmtwin.simulator.workload;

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
final class Notes {
  final SortedMap<String, Long> skipped = new TreeMap<>();
  final List<String> assumptions = new ArrayList<>();
  final SortedSet<String> referencedNames = new TreeSet<>();
  @Nullable Instant start;
  int processors;
  boolean trueStarts;

  /** Begins with all that another workload says, but for the names that its jobs refer to. */
  static Notes from(Workload source) {
    var notes = new Notes();
    notes.skipped.putAll(source.skipped());
    notes.assumptions.addAll(source.assumptions());
    notes.start = source.start().orElse(null);
    notes.processors = source.processors().orElse(0);
    notes.trueStarts = source.hasTrueStarts();
    return notes;
  }

  void skip(String cause, long count) {
    if (count > 0) {
      skipped.put(cause, skipped.getOrDefault(cause, 0L) + count);
    }
  }

  /** Notes what was done to some jobs, if there were any. */
  void assume(String what, long jobs) {
    if (jobs > 0) {
      // Not +, which is slow on its first use, and this is the start of every replay.
      assumptions.add(
          String.join("", what, " (", Long.toString(jobs), jobs == 1 ? " job)" : " jobs)"));
    }
  }

  /** Refuses the file for its faults, or counts them if that is allowed and some rows were good. */
  void settle(Faults faults, ReadOptions options, long goodRows) {
    if (!options.skipBadRows() || goodRows == 0) {
      faults.throwIfAny();
    }
    skip("row cannot be read", faults.count());
    List<Diagnostic> shown = faults.shown();
    for (Diagnostic fault : shown.subList(0, Math.min(5, shown.size()))) {
      assumptions.add("skipped " + fault.origin() + ": " + fault.message());
    }
  }

  static List<String> namesIn(JobRequest request) {
    String dependency = request.options().text("dependency", "");
    return dependency.isEmpty() ? List.of() : Dependencies.parse(dependency).names();
  }
}
