package org.slurmtwin.emulator.scontrol;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.TaskRanges;

/**
 * One item of a list of jobs that scontrol acts on, such as {@code 12}, {@code 12_3} or {@code
 * 12_[1-4]}.
 *
 * @param refs the same as the controller takes it, an item for each task
 * @param jobs the records that it names; none if it is malformed or unknown
 * @param array the array's id, if it names one or tasks of one; else empty
 */
record JobTarget(String text, List<String> refs, List<JobView> jobs, String array) {
  private static final Pattern TASKS = Pattern.compile("(\\d{1,10})_\\[([\\d,:-]+)\\]");
  private static final Splitter ITEMS =
      Splitter.onPattern("[, ](?![^\\[]{0,999}\\])").omitEmptyStrings();

  static List<JobTarget> parseList(String list, ClusterView view) {
    return ITEMS.splitToStream(list).map(text -> parse(text, view)).toList();
  }

  /** The caller's jobs of that name that have not ended. */
  static List<JobTarget> named(String name, EmulatedCluster cluster) {
    return cluster.view().jobs().stream()
        .filter(
            job ->
                job.name().equals(name)
                    && !job.state().hasEnded()
                    && Privileges.mayManage(cluster, job))
        .map(job -> Long.toString(job.arrayJobId()))
        .distinct()
        .map(id -> parse(id, cluster.view()))
        .toList();
  }

  private static JobTarget parse(String text, ClusterView view) {
    List<JobSelector> selectors =
        refs(text).stream()
            .flatMap(ref -> JobSelector.parse(ref).stream())
            .filter(it -> it.step().isEmpty())
            .toList();
    List<JobView> whole = selectors.isEmpty() ? List.of() : view.jobs(selectors.get(0).id());
    List<JobView> jobs = JobSelector.select(selectors, whole, true);
    boolean ofArray =
        !whole.isEmpty()
            && whole.get(0).isArray()
            && whole.get(0).arrayJobId() == selectors.get(0).id();
    // The controller knows a component of a heterogeneous job by its own id.
    List<String> refs =
        text.contains("+")
            ? jobs.stream().map(job -> Long.toString(job.id())).toList()
            : refs(text);
    return new JobTarget(text, refs, jobs, ofArray ? Long.toString(selectors.get(0).id()) : "");
  }

  private static List<String> refs(String text) {
    Matcher range = TASKS.matcher(text);
    try {
      return range.matches()
          ? Arrays.stream(ArraySpec.parse(range.group(2)).indexes())
              .mapToObj(task -> range.group(1) + "_" + task)
              .toList()
          : List.of(text);
    } catch (IllegalArgumentException e) {
      return List.of();
    }
  }

  /** The part of it that passes the test. */
  JobTarget only(Predicate<JobView> test) {
    return new JobTarget(text, refs, jobs.stream().filter(test).toList(), array);
  }

  /** How scontrol reports the controller's refusal. */
  String refusal(String message) {
    if (array.isEmpty()) {
      return message + " for job " + text;
    }
    int[] tasks = jobs.stream().flatMapToInt(job -> Arrays.stream(job.tasks())).sorted().toArray();
    return array
        + "_["
        + (jobs.isEmpty() ? text.replaceAll(".*_\\[?|\\]", "") : TaskRanges.format(tasks))
        + "]: "
        + message;
  }
}
