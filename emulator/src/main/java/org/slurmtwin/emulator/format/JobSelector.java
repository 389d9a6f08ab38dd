package org.slurmtwin.emulator.format;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.view.JobView;

/**
 * A job, an array's task or a step as {@code --jobs} names it: {@code 12}, {@code 12_3}, {@code
 * 12+1} or {@code 12.0}.
 *
 * @param task -1 for any, as is {@code offset}
 * @param step empty for the job
 */
public record JobSelector(long id, int task, int offset, String step) {
  private static final Pattern FORM =
      Pattern.compile(
          "(\\d{1,10})(?:_(\\d{1,7})|\\+(\\d{1,4}))?(?:\\.(\\d{1,9}|batch|extern|interactive))?");

  public static Optional<JobSelector> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || Long.parseLong(parts.group(1)) == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new JobSelector(
            Long.parseLong(parts.group(1)),
            number(parts.group(2)),
            number(parts.group(3)),
            Strings.nullToEmpty(parts.group(4))));
  }

  /** Reads the list of squeue's or sprio's {@code --jobs}. */
  public static List<JobSelector> parseList(Call call, String list) {
    return Options.items(list).stream()
        .map(text -> parse(text).orElseThrow(() -> call.failure(1, "Invalid job id: " + text)))
        .toList();
  }

  private static int number(@Nullable String digits) {
    return digits == null ? -1 : Integer.parseInt(digits);
  }

  public boolean names(JobView job) {
    if (task >= 0) {
      return job.arrayJobId() == id && Arrays.binarySearch(job.tasks(), task) >= 0;
    }
    if (offset >= 0) {
      return job.hetJobId() == id && job.hetJobOffset() == offset;
    }
    return job.id() == id || job.arrayJobId() == id || job.hetJobId() == id;
  }

  /**
   * The jobs that any of the selectors name.
   *
   * @param inRanges whether a task is also found in a range, which is then narrowed to those named
   */
  public static List<JobView> select(
      List<JobSelector> selectors, List<JobView> jobs, boolean inRanges) {
    Map<Long, List<JobSelector>> byId =
        selectors.stream().collect(Collectors.groupingBy(JobSelector::id));
    List<JobView> chosen = new ArrayList<>();
    for (JobView job : jobs) {
      List<JobSelector> own = new ArrayList<>();
      for (long id : new long[] {job.id(), job.arrayJobId(), job.hetJobId()}) {
        own.addAll(byId.getOrDefault(id, List.of()));
      }
      own.removeIf(
          selector ->
              !selector.names(job) || (!inRanges && job.isTaskRange() && selector.task >= 0));
      if (own.isEmpty()) {
        continue;
      }
      int[] tasks = own.stream().mapToInt(JobSelector::task).sorted().distinct().toArray();
      chosen.add(
          !job.isTaskRange() || tasks[0] < 0
              ? job
              : tasks.length == 1 ? job.withTask(tasks[0]) : job.withTasks(tasks));
    }
    return chosen;
  }

  public static Set<Long> ids(List<JobSelector> selectors) {
    return selectors.stream().map(JobSelector::id).collect(Collectors.toCollection(TreeSet::new));
  }

  /** One row for each task of a range. */
  public static Stream<JobView> expand(JobView job) {
    return job.isTaskRange() ? Arrays.stream(job.tasks()).mapToObj(job::withTask) : Stream.of(job);
  }
}
