package org.slurmtwin.emulator.job;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** {@code --gpu-bind}: which of its node's GPUs a task sees. All are equally close. */
public final class GpuBinding {
  private static final Pattern FORM =
      Pattern.compile(
          "(?:verbose,?)?(?:none|closest|(?<kind>single|per_task):(?<count>[1-9]\\d{0,3})"
              + "|map_gpu:(?<map>\\d{1,3}(?:,\\d{1,3}){0,255}))?");

  private GpuBinding() {}

  public static boolean isKnown(String binding) {
    return FORM.matcher(binding).matches();
  }

  /** {@code task} counts the step's tasks on that node from 0. */
  static List<Integer> visible(String binding, List<Integer> gpus, int task) {
    Matcher form = FORM.matcher(binding);
    if (gpus.isEmpty() || !form.matches()) {
      return gpus;
    } else if (form.group("map") != null) {
      List<String> map = Splitter.on(',').splitToList(form.group("map"));
      return List.of(Integer.parseInt(map.get(task % map.size())));
    } else if (form.group("kind") == null) {
      return gpus;
    }
    int count = Integer.parseInt(form.group("count"));
    IntStream places =
        form.group("kind").equals("single")
            ? IntStream.of(task / count)
            : IntStream.range(task * count, (task + 1) * count);
    return places.mapToObj(place -> gpus.get(place % gpus.size())).distinct().toList();
  }
}
