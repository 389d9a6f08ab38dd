package org.slurmtwin.emulator.squeue;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.JobStates;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.internal.NaturalOrder;

/** squeue's {@code --sort}. */
final class QueueOrder {
  static final String USUAL = "P,t,-p";

  private QueueOrder() {}

  /** Rows that the keys leave tied stay with the latest start first. */
  static void sort(List<QueueRow> rows, String keys, Call call, ClusterView view) {
    rows.sort(comparing(QueueRow::job, Cells.BY_ID));
    sortBy(
        rows, byNumber(JobView::knownStartTime).reversed(), row -> row.job().knownStartTime() == 0);
    for (int at = keys.length() - 1; at >= 0; at--) {
      char key = keys.charAt(at);
      if (",+-".indexOf(key) < 0) {
        Comparator<QueueRow> order = order(key, call, view);
        sortBy(
            rows,
            at > 0 && keys.charAt(at - 1) == '-' ? order.reversed() : order,
            row ->
                key == 'S'
                    ? row.job().expectedStartTime() == 0
                    : key == 'N' && !row.job().hasNodes());
      }
    }
  }

  /** Each sort by start or by nodes moves the jobs that have none to the end, reversed. */
  private static void sortBy(
      List<QueueRow> rows, Comparator<QueueRow> order, Predicate<QueueRow> lacking) {
    List<QueueRow> last = rows.stream().filter(lacking).toList();
    rows.removeIf(lacking);
    rows.sort(order);
    rows.addAll(Lists.reverse(last));
  }

  private static Comparator<QueueRow> order(char key, Call call, ClusterView view) {
    long now = view.now();
    return switch (key) {
      case 'B', 'N' -> comparing(row -> row.job().size().batchHost(), NaturalOrder.INSTANCE);
      case 'C' -> byNumber(job -> job.size().cpus());
      case 'D' -> byNumber(job -> job.size().nodeCount());
      case 'e' -> byNumber(JobView::expectedEndTime);
      case 'g' -> byText(job -> job.user().group());
      case 'G' -> byNumber(job -> job.user().gid());
      case 'i' -> comparing(QueueRow::job, Cells.BY_ID);
      case 'j' -> byText(JobView::name);
      case 'l' -> byNumber(job -> job.timeLimit().seconds());
      case 'L' -> byNumber(job -> job.timeLimit().seconds() - job.elapsed(now));
      case 'm' -> byNumber(job -> job.size().memory().megabytes());
      case 'M' -> byNumber(job -> job.elapsed(now));
      case 'p', 'Q' -> byPriority(view);
      case 'P' -> comparing(QueueRow::partition);
      case 'S' -> byNumber(JobView::expectedStartTime);
      case 't' -> byText(job -> JobStates.code(job.stateName()));
      case 'T' -> byText(JobView::stateName);
      case 'u' -> byText(job -> job.user().name());
      case 'U' -> byNumber(job -> job.user().uid());
      case 'v' -> byText(JobView::reservation);
      case 'V' -> byNumber(JobView::submitTime);
      case 'c' -> byNumber(Cells::minCpusPerNode);
      case 'd', 'f', 'h', 'H', 'I', 'J', 'n', 'O', 'z' -> byNumber(job -> 0);
      default -> throw call.failure(1, "Invalid sort specification: " + key);
    };
  }

  private static Comparator<QueueRow> byPriority(ClusterView view) {
    Map<String, Integer> tiers = new HashMap<>();
    view.partitions().forEach(partition -> tiers.put(partition.name(), partition.priorityTier()));
    return Comparator.<QueueRow>comparingInt(row -> tiers.getOrDefault(row.partition(), 1))
        .thenComparing(byNumber(JobView::priority));
  }

  private static Comparator<QueueRow> byNumber(ToLongFunction<JobView> number) {
    return comparingLong(row -> number.applyAsLong(row.job()));
  }

  private static Comparator<QueueRow> byText(Function<JobView, String> text) {
    return comparing(row -> text.apply(row.job()));
  }
}
