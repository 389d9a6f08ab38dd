package org.slurmtwin.emulator.view;

import com.google.common.base.Strings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of a job's or a step's files, and the {@code %} codes in them. */
public final class FilePatterns {
  private static final Pattern CODE = Pattern.compile("%(\\d{0,9})(.)");
  private static final int WIDEST = 10;

  /** What {@code %a} gives outside an array. */
  private static final long NO_TASK = 4_294_967_294L;

  private FilePatterns() {}

  /**
   * The pattern of a job's {@code output}, {@code error} or {@code input}, as squeue and sacct
   * print it: as an absolute path if it was given.
   */
  public static String patternOf(JobView job, String stream) {
    String given = job.option(stream);
    if (!given.isEmpty() || !job.details().submitted().batch()) {
      return inWorkDir(job, given);
    }
    return switch (stream) {
      case "input" -> "/dev/null";
      case "output" -> job.isArray() ? "slurm-%A_%a.out" : "slurm-%j.out";
      default -> "";
    };
  }

  /** The file that the pattern names for the batch step; empty for none. */
  public static String pathOf(JobView job, String stream) {
    String path = inWorkDir(job, patternOf(job, stream));
    // Slurm puts a slash after a directory that ends with one only before a name that was given.
    String tidy = job.option(stream).isEmpty() ? path.replace("//", "/") : path;
    return expand(tidy, job, "batch", job.size().batchHost(), 0, 0);
  }

  private static String inWorkDir(JobView job, String path) {
    String directory = job.details().submitted().workDir();
    return path.isEmpty() || path.startsWith("/") || directory.isEmpty()
        ? path
        : directory + "/" + path;
  }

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
