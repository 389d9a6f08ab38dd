package org.slurmtwin.commands.output;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.text.Quantities;

/**
 * Reads what scontrol and sdiag print. Records are in the form of several lines, not {@code -o}.
 */
public final class ScontrolOutput {
  private static final Pattern PING = Pattern.compile("Slurmctld\\(\\w+\\) at (\\S+) is (UP|DOWN)");
  private static final Pattern SIGNATURE =
      Pattern.compile(" \\[[^\\[\\]@\\n]*@[^\\[\\]\\n]*\\]$", Pattern.MULTILINE);

  private ScontrolOutput() {}

  /** Reads {@code scontrol -d show nodes}. Without {@code -d}, GPUs in use show only if tracked. */
  public static List<NodeStatus> nodes(BufferedReader in) throws IOException {
    Map<String, NodeState> states = new HashMap<>();
    return Records.read(
        in,
        "NodeName",
        node -> {
          String name = OutputValues.text(node.get("NodeName"));
          String state = OutputValues.text(node.get("State"));
          checkArgument(!state.isEmpty(), "node %s has no state", OutputValues.quoted(name));
          return new NodeStatus(
              name,
              node.getOrDefault("NodeAddr", name),
              states.computeIfAbsent(state, NodeState::parse),
              SIGNATURE.matcher(node.getOrDefault("Reason", "")).replaceFirst(""),
              OutputValues.list(node.get("Partitions")),
              OutputValues.list(node.get("AvailableFeatures")),
              OutputValues.number(node.get("CPUTot")),
              OutputValues.number(node.get("CPUAlloc")),
              OutputValues.number(node.get("RealMemory")),
              OutputValues.number(node.get("FreeMem")),
              OutputValues.gpus(node.get("Gres")),
              gpusInUse(node),
              OutputValues.kernel(node.getOrDefault("OS", "")));
        });
  }

  private static long gpusInUse(Map<String, String> node) {
    return node.containsKey("GresUsed")
        ? OutputValues.gpus(node.get("GresUsed"))
        : Quantities.tres(OutputValues.text(node.get("AllocTRES"))).getOrDefault("gres/gpu", 0L);
  }

  /** Reads {@code scontrol ping}. */
  public static List<ControllerStatus> ping(String text) {
    List<ControllerStatus> found =
        PING.matcher(text)
            .results()
            .map(line -> new ControllerStatus(line.group(1), line.group(2).equals("UP")))
            .toList();
    checkArgument(!found.isEmpty(), "%s names no controller", OutputValues.quoted(text));
    return found;
  }

  /** Reads {@code scontrol show reservations}. */
  public static List<ReservationStatus> reservations(BufferedReader in) throws IOException {
    return Records.read(
        in,
        "ReservationName",
        one ->
            new ReservationStatus(
                OutputValues.text(one.get("ReservationName")),
                OutputValues.time(one.get("StartTime")),
                OutputValues.time(one.get("EndTime")),
                OutputValues.text(one.get("Nodes")),
                OutputValues.text(one.get("Users")),
                OutputValues.text(one.get("Accounts")),
                OutputValues.text(one.get("Flags"))));
  }

  /** Reads each partition's state, such as {@code UP}, from {@code scontrol show partitions}. */
  public static SortedMap<String, String> partitionStates(BufferedReader in) throws IOException {
    SortedMap<String, String> states = new TreeMap<>();
    Records.read(
            in,
            "PartitionName",
            one ->
                Map.entry(
                    OutputValues.text(one.get("PartitionName")),
                    OutputValues.text(one.get("State"))))
        .forEach(one -> states.put(one.getKey(), one.getValue()));
    return states;
  }

  /** Reads {@code scontrol show config}, without the keys that have no value. */
  public static Map<String, String> config(BufferedReader in) throws IOException {
    Map<String, String> values = firstValues(in, " = ");
    values.values().removeIf(value -> OutputValues.text(value).isEmpty());
    return values;
  }

  /** Reads {@code sdiag}. The main scheduler's figures come before backfill's of the same names. */
  public static SchedulerStatistics statistics(BufferedReader in) throws IOException {
    Map<String, String> values = firstValues(in, ":");
    checkArgument(values.containsKey("Server thread count"), "there is no 'Server thread count'");
    ToLongFunction<String> figure = name -> OutputValues.number(values.get(name));
    boolean cycled = figure.applyAsLong("Total cycles") > 0; // else the means are left out
    return new SchedulerStatistics(
        figure.applyAsLong("Server thread count"),
        figure.applyAsLong("Agent queue size"),
        figure.applyAsLong("DBD Agent queue size"),
        cycled ? figure.applyAsLong("Mean depth cycle") : 0,
        figure.applyAsLong("Last cycle"),
        figure.applyAsLong("Max cycle"),
        cycled ? figure.applyAsLong("Mean cycle") : 0);
  }

  private static Map<String, String> firstValues(BufferedReader in, String sign)
      throws IOException {
    Map<String, String> values = new TreeMap<>();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      int at = line.indexOf(sign);
      if (at > 0) {
        values.putIfAbsent(
            line.substring(0, at).strip(), line.substring(at + sign.length()).strip());
      }
    }
    return values;
  }
}
