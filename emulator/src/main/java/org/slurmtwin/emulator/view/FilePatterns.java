package org.slurmtwin.emulator.view;

import com.google.common.base.Strings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code %} codes in the names of a job's or a step's files. */
public final class FilePatterns {
  private static final Pattern CODE = Pattern.compile("%(\\d{0,9})(.)");
  private static final int WIDEST = 10;

  /** What {@code %a} gives outside an array. */
  private static final long NO_TASK = 4_294_967_294L;

  private FilePatterns() {}

  /**
   * A backslash anywhere turns the codes off.
   *
   * @param step the step's id, or {@code batch}
   * @param node the node's name, and {@code nodeId} its place in the step
   */
  public static String expand(
      String pattern, JobView job, String step, String node, int nodeId, int rank) {
    if (pattern.contains("\\")) {
      return pattern.replace("\\", "");
    }
    long task = job.isArray() && !job.isTaskRange() ? job.tasks()[0] : NO_TASK;
    boolean batch = step.equals("batch");
    return CODE.matcher(pattern)
        .replaceAll(
            code -> {
              int width =
                  code.group(1).isEmpty() ? 0 : Math.min(WIDEST, Integer.parseInt(code.group(1)));
              String text =
                  switch (code.group(2)) {
                    case "%" -> "%";
                    case "A" -> padded(job.arrayJobId(), width);
                    case "a" -> padded(task, width);
                    case "b" -> padded(task % 10, width);
                    case "J" -> padded(job.id(), width) + (batch ? "" : "." + step);
                    case "j" -> padded(job.id(), width);
                    case "N" -> node.isEmpty() ? "(null)" : node;
                    case "n" -> padded(nodeId, width);
                    case "r" -> padded(job.restarts(), width);
                    case "S" -> job.sluid();
                    case "s" -> batch ? step : padded(step, width);
                    case "t" -> padded(rank, width);
                    case "u" -> job.user().name();
                    case "x" -> job.name();
                    default -> code.group();
                  };
              return Matcher.quoteReplacement(text);
            });
  }

  private static String padded(Object number, int width) {
    return Strings.padStart(number.toString(), width, '0');
  }
}
