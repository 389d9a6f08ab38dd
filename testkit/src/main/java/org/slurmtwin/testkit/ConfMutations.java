package org.slurmtwin.testkit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.slurmtwin.study.random.Choices;

/** The mistakes that people make in a slurm.conf. */
final class ConfMutations {
  private static final List<UnaryOperator<String>> SLIPS =
      List.of(
          line -> line.substring(1),
          line -> line.replaceFirst("=", " "),
          line -> line.replaceFirst("=\\S*", "="),
          line -> line.replaceFirst("=", "=-"),
          line -> line + "\n" + line,
          line -> line + " Typo=1",
          line -> line.contains("]") ? line.replaceFirst("]", "") : line + "x",
          line -> "#" + line);

  private ConfMutations() {}

  static Map<String, String> in(Map<String, String> files, Choices choose) {
    List<String> lines = new ArrayList<>(requireNonNull(files.get("slurm.conf")).lines().toList());
    int at = choose.below(lines.size());
    lines.set(at, choose.among(SLIPS).apply(lines.get(at)));
    return ImmutableMap.<String, String>builder()
        .putAll(files)
        .put("slurm.conf", String.join("\n", lines) + "\n")
        .buildKeepingLast();
  }
}
