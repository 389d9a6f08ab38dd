package org.slurmtwin.emulator.submit;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;

/** A job, an array's task or a step that scancel names. */
record CancelTarget(long id, OptionalInt task, OptionalInt step) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?<id>0*[1-9]\\d{0,9})(?:_(?<tasks>\\d{1,7}|\\*|\\[[\\d,:%-]+])|\\+(?<offset>\\d{1,3}))?"
              + "(?:\\.(?<step>\\d{1,9}))?");

  /** A comma outside brackets. */
  private static final Pattern SEPARATOR = Pattern.compile(",(?![^\\[]*])");

  static List<CancelTarget> parse(Call call, List<String> operands) {
    List<CancelTarget> targets = new ArrayList<>();
    for (String text :
        Splitter.on(SEPARATOR).omitEmptyStrings().split(String.join(",", operands))) {
      Matcher form = FORM.matcher(text);
      String tasks = form.matches() ? form.group("tasks") : "";
      if ("".equals(tasks)
          || (tasks != null && !tasks.equals("*") && !OptionChecks.isReadable("array", tasks))) {
        throw call.failure(1, "Invalid job id " + text);
      }
      long id = Long.parseLong(form.group("id")) + number(form.group("offset")).orElse(0);
      OptionalInt step = number(form.group("step"));
      if (tasks == null || tasks.equals("*")) {
        targets.add(new CancelTarget(id, OptionalInt.empty(), step));
      } else {
        Arrays.stream(ArraySpec.parse(tasks).indexes())
            .forEach(task -> targets.add(new CancelTarget(id, OptionalInt.of(task), step)));
      }
    }
    return targets;
  }

  /** The records that it stands for, or that hold its task among others. */
  List<JobView> jobs(ClusterView view) {
    return view.jobs(id).stream()
        .filter(job -> task.isEmpty() || Arrays.binarySearch(job.tasks(), task.getAsInt()) >= 0)
        .map(job -> task.isPresent() ? job.withTask(task.getAsInt()) : job)
        .toList();
  }

  /** Without its step. */
  String jobText() {
    return id + (task.isPresent() ? "_" + task.getAsInt() : "");
  }

  @Override
  public String toString() {
    return jobText() + (step.isPresent() ? "." + step.getAsInt() : "");
  }

  private static OptionalInt number(@Nullable String digits) {
    return digits == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(digits));
  }
}
