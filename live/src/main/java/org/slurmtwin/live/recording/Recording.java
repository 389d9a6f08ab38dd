package org.slurmtwin.live.recording;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.InputException;

/** An observed_state.csv, written by the monitor or by SlurmMonitor.jl. */
public final class Recording {
  public static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd-MM-uuuu HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final ImmutableList<String> NEEDED =
      ImmutableList.of(
          "time",
          "interval",
          "index",
          "state",
          "totalgpu",
          "freegpu",
          "totalram",
          "freeram",
          "totalcpu",
          "freecpu",
          "queue",
          "running");

  private static final Pattern STATE =
      Pattern.compile(
          "(?i)(IDLE|ALLOC|MIX|DOWN|UNK|FUT|ERR|DRAIN|DRNG|FAIL|MAINT|INVAL|COMP|RES|PLAN|PLND|BOOT|REBOOT|POW|NO_RESPOND|NOT_RESPOND|BLOCKED|CLOUD|PERFCTRS|NPC)[-\\w+*~#!%$@^ ]*+");

  private final List<Totals> polls = new ArrayList<>();
  private final Map<String, NodeState> states = new HashMap<>();

  private Recording() {}

  /**
   * Holds a few sums for each poll, not its rows. Throws {@link InputException} with the file's
   * faults.
   */
  public static Recording read(Path file) {
    var recording = new Recording();
    try (Lines lines = Lines.open(file)) {
      if (lines.head().isEmpty()) {
        throw lines.refusal(
            "this file is empty", "let the monitor poll first, on a disk with room");
      }
      var table = new Table(lines, List.of("totalcpu", "node"));
      List<String> lacking = NEEDED.stream().filter(name -> !table.names().contains(name)).toList();
      if (!lacking.isEmpty()) {
        throw lines.refusal(
            "this file lacks the columns " + String.join(", ", lacking).toUpperCase(Locale.ROOT),
            "name an observed_state.csv that a monitor wrote");
      }
      var faults = new Faults(false);
      table.forEach(faults, recording::add);
      faults.throwIfAny();
      if (recording.polls.isEmpty()) {
        throw lines.refusal("this file holds no polls", "let the monitor poll first");
      }
    }
    return recording;
  }

  private void add(Table.Row row) {
    // SlurmMonitor.jl stamps each row, so the time may change within a poll.
    if (polls.isEmpty() || polls.get(polls.size() - 1).index != Totals.number(row, "index")) {
      polls.add(new Totals(row));
    }
    polls
        .get(polls.size() - 1)
        .add(row, states.computeIfAbsent(row.get("state"), Recording::state));
  }

  /** An unknown word would otherwise count as an idle node. */
  private static NodeState state(String text) {
    checkArgument(
        STATE.matcher(text).matches(),
        "STATE is '%s', not a node's state; fix or delete the row",
        text);
    return NodeState.parse(text);
  }

  /** Describes the whole recording, and its last 24 hours if it is longer. */
  public String summary() {
    Instant dayAgo = polls.get(polls.size() - 1).time.minus(Duration.ofDays(1));
    List<Totals> recent = polls.stream().filter(poll -> poll.time.isAfter(dayAgo)).toList();
    return summary("Whole recording", polls)
        + (recent.size() == polls.size() ? "" : "\n" + summary("Last 24 hours", recent));
  }

  private static String summary(String title, List<Totals> polls) {
    Totals last = polls.get(polls.size() - 1);
    DoubleSummaryStatistics queue = over(polls, poll -> poll.queued);
    return String.format(
        Locale.ROOT,
        """
        %s: %s, %.1f hours, up to %s UTC
          Nodes: %d, of which %.1f bad and %.1f idle on average
          CPUs: up to %.0f in service, %s
          GPUs: up to %.0f in service, %s
          Jobs: %.0f running and %.0f others at the end; the queue held %.1f on average and %.0f at most""",
        title,
        Texts.count(polls.size(), "poll"),
        over(polls, poll -> poll.intervalSeconds).getSum() / 3600,
        TIME.format(last.time),
        last.nodes,
        over(polls, poll -> poll.bad).getAverage(),
        over(polls, poll -> poll.idle).getAverage(),
        over(polls, poll -> poll.cpus).getMax(),
        use(polls, poll -> poll.cpus, poll -> poll.freeCpus),
        over(polls, poll -> poll.gpus).getMax(),
        use(polls, poll -> poll.gpus, poll -> poll.freeGpus),
        last.running,
        last.queued - last.running,
        queue.getAverage(),
        queue.getMax());
  }

  private static String use(
      List<Totals> polls, ToDoubleFunction<Totals> all, ToDoubleFunction<Totals> free) {
    double total = over(polls, all).getSum();
    return total == 0
        ? "none used"
        : String.format(Locale.ROOT, "%.1f%% used", 100 * (1 - over(polls, free).getSum() / total));
  }

  private static DoubleSummaryStatistics over(List<Totals> polls, ToDoubleFunction<Totals> figure) {
    return polls.stream().mapToDouble(figure).summaryStatistics();
  }

  /** Draws free CPUs, GPUs and memory, and idle and bad nodes, in percent over time. */
  public String svg() {
    return new Plot(polls).draw();
  }
}
