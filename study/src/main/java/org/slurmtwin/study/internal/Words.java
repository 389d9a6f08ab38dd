package org.slurmtwin.study.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.tally.Figures;

/** Figures as people read them. It avoids String.format, whose start-up a short run would feel. */
public final class Words {
  private static final Map<String, String> LABELS =
      Map.ofEntries(
          Map.entry("mean_wait_s", "mean wait"),
          Map.entry("p50_wait_s", "median wait"),
          Map.entry("p95_wait_s", "p95 wait"),
          Map.entry("max_wait_s", "longest wait"),
          Map.entry("completed", "jobs completed"),
          Map.entry("finished", "jobs finished"),
          Map.entry("rejected", "jobs refused"),
          Map.entry("never_started", "jobs never started"),
          Map.entry("gpu_utilization", "GPU utilization"),
          Map.entry("cpu_hours", "CPU-hours"),
          Map.entry("gpu_hours", "GPU-hours"),
          Map.entry("lost_cpu_hours", "lost CPU-hours"),
          Map.entry("lost_gpu_hours", "lost GPU-hours"),
          Map.entry("qos", "QOS"),
          Map.entry("stranded_gpu_share", "GPUs idle while jobs wait"),
          Map.entry("stranded_gpu_hours", "GPU-hours idle while jobs wait"),
          Map.entry("gpu_type", "GPU type"),
          Map.entry("maintenance_node_hours", "node-hours lost to maintenance"),
          Map.entry("maintenance_recovery_s", "time to recover"),
          Map.entry("powered_node_hours", "node-hours on"));

  private Words() {}

  /** Returns a name such as {@code p95 wait in gpu} for {@code partition.gpu.p95_wait_s}. */
  public static String label(String figure) {
    int dot = figure.lastIndexOf('.');
    GroupKind kind = GroupFigures.kindOf(figure).orElse(null);
    if (kind != null) {
      String name = GroupFigures.nameIn(figure);
      String group =
          switch (kind) {
            case PARTITION -> " in " + name;
            case ACCOUNT, QOS -> " in " + group(kind, name);
            default -> " of " + group(kind, name);
          };
      return label(figure.substring(dot + 1)) + group;
    }
    String bare = isSpan(figure) ? figure.substring(0, figure.length() - 2) : figure;
    return LABELS.getOrDefault(figure, bare.replace('_', ' '));
  }

  /** Returns a name such as {@code account physics} or {@code jobs of 5-16 CPUs}. */
  public static String group(GroupKind kind, String name) {
    return switch (kind) {
      case SIZE -> "jobs of " + name + (name.equals("1") ? " CPU" : " CPUs");
      case GPUS ->
          name.equals("0")
              ? "jobs without GPUs"
              : "jobs of " + name + (name.equals("1") ? " GPU" : " GPUs");
      case GPU_TYPE -> name.equals("gpu") ? "GPU jobs" : "jobs on " + name + " GPUs";
      default -> label(kind.key()) + " " + name;
    };
  }

  public static boolean isSpan(String figure) {
    return figure.endsWith("_s");
  }

  public static boolean isShare(String figure) {
    return figure.endsWith("utilization")
        || figure.endsWith("_share")
        || figure.equals("availability")
        || figure.equals("fragmentation");
  }

  /** Returns a figure's value in its unit. */
  public static String value(String figure, double value) {
    if (Double.isNaN(value)) {
      return "-";
    } else if (value < 0) {
      String size = value(figure, -value);
      return size.equals(value(figure, 0)) ? size : "-" + size;
    } else if (isSpan(figure)) {
      return value < 10 ? decimals(value, 1) + " s" : Figures.span(value);
    } else if (isShare(figure)) {
      return decimals(100 * value, figure.equals("availability") ? 3 : 1) + "%";
    }
    return number(value);
  }

  /** Returns a number with commas, and two decimals at most. */
  public static String number(double value) {
    return grouped(decimals(value, Math.abs(value) < 1000 ? 2 : 1));
  }

  /** Returns an amount with commas and cents. */
  public static String money(double amount) {
    return grouped(BigDecimal.valueOf(amount).setScale(2, RoundingMode.HALF_UP).toPlainString());
  }

  /** Puts commas between a number's thousands. */
  public static String grouped(String number) {
    var text = new StringBuilder(number);
    int end = text.indexOf(".") < 0 ? text.length() : text.indexOf(".");
    for (int at = end - 3; at > (number.startsWith("-") ? 1 : 0); at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }

  /** Returns a count with its noun, such as {@code 1 run} or {@code 1,200 runs}. */
  public static String count(long count, String noun) {
    return number((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Rounds to that many decimals, and drops zeros at the end. */
  public static String decimals(double value, int decimals) {
    if (Math.abs(value) >= 1e15) {
      return exact(value);
    }
    long digits = Math.round(value * Math.pow(10, decimals));
    int scale = decimals;
    for (; scale > 0 && digits % 10 == 0; scale--) {
      digits /= 10;
    }
    return scale == 0 ? Long.toString(digits) : BigDecimal.valueOf(digits, scale).toPlainString();
  }

  /** Returns all of a number's digits, with no exponent. */
  public static String exact(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  public static String capital(String text) {
    return text.isEmpty() || text.startsWith("p95")
        ? text
        : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Joins items as in {@code a, b and c}. */
  public static String and(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }
}
