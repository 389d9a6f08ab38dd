package org.slurmtwin.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.slurmtwin.commands.OptionScanner.Given;

/** The options that a component of a heterogeneous job passes on to those after it. */
final class InheritedOptions {
  private static final Set<String> PASSED_ON =
      Set.of(
          "account",
          "array",
          "begin",
          "deadline",
          "dependency",
          "exclude",
          "hold",
          "job-name",
          "kill-on-invalid-dep",
          "mem",
          "nice",
          "no-kill",
          "no-requeue",
          "prefer",
          "priority",
          "qos",
          "requeue",
          "reservation",
          "time",
          "time-min");

  private final List<Given> inherited = new ArrayList<>();

  /** Returns all the options of the next component, given those that are written for it. */
  List<Given> next(List<Given> own) {
    boolean hasOwnMemory =
        own.stream().anyMatch(given -> given.option().name().startsWith("mem-per-"));
    List<Given> all = new ArrayList<>(inherited);
    all.removeIf(given -> hasOwnMemory && given.option().name().equals("mem"));
    all.addAll(own);
    own.stream().filter(given -> PASSED_ON.contains(given.option().name())).forEach(inherited::add);
    return all;
  }
}
