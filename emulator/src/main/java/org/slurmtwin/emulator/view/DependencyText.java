package org.slurmtwin.emulator.view;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.List;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.simulator.controller.state.Dependency;
import org.slurmtwin.simulator.controller.state.JobRecord;

/** The conditions that still keep a job waiting, as Slurm prints them. */
final class DependencyText {
  private DependencyText() {}

  static String of(JobRecord job) {
    List<Dependency> conditions = job.status.dependencies;
    if (conditions.isEmpty()) {
      return "";
    }
    return conditions.stream()
        .filter(condition -> condition.holdsAt(job) > 0)
        .map(
            condition ->
                text(condition)
                    + (condition.holdsAt(job) == Dependency.IMPOSSIBLE
                        ? "(failed)"
                        : "(unfulfilled)"))
        .distinct()
        .collect(joining(conditions.get(0).anyOf() ? "?" : ","));
  }

  private static String text(Dependency condition) {
    String kind = Ascii.toLowerCase(condition.kind().name());
    if (condition.kind() == Dependencies.Kind.SINGLETON) {
      return kind;
    }
    JobRecord target = condition.target();
    boolean wholeArray = target.array != null && target.root() == target;
    String task =
        condition.index() != Dependencies.ALL_TASKS
            ? "_" + condition.index()
            : wholeArray ? "_*" : "";
    return kind
        + ":"
        + target.id
        + task
        + (condition.delay() == 0 ? "" : "+" + condition.delay() / 60);
  }
}
