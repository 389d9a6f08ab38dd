package org.slurmtwin.model.power;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.Hostlist;

/** SuspendExcNodes, SuspendExcParts and SuspendExcStates, which keep nodes from a timed suspend. */
public final class SuspendExclusions {
  public static final String NODES = "SuspendExcNodes";
  public static final String PARTITIONS = "SuspendExcParts";
  public static final String STATES = "SuspendExcStates";

  /** {@code list:count} keeps that many of the list on. */
  public record Counted(Hostlist nodes, int count) {}

  private static final Pattern GROUP = Pattern.compile("([^:]+)(?::(\\d{1,9}))?,?");
  private static final Splitter NAMES = Splitter.on(',').trimResults().omitEmptyStrings();

  private final List<Counted> counted = new ArrayList<>();
  private final List<String> states;
  private final Set<String> listed = new HashSet<>();
  private final Set<String> inPartitions = new HashSet<>();
  private Hostlist always = Hostlist.EMPTY;

  /**
   * Reads the three settings.
   *
   * @param settings gives the text of a key; empty if it is not set
   * @param ignored gets the fault of each list that is no hostlist, which Slurm ignores too
   */
  public SuspendExclusions(
      UnaryOperator<String> settings, NodeDirectory directory, Consumer<String> ignored) {
    for (Matcher group = GROUP.matcher(settings.apply(NODES)); group.find(); ) {
      Hostlist nodes = Hostlist.EMPTY;
      try {
        nodes = directory.resolve(group.group(1));
      } catch (IllegalArgumentException e) {
        ignored.accept(String.valueOf(e.getMessage()));
      }
      listed.addAll(nodes.names());
      if (group.group(2) == null) {
        always = always.union(nodes);
      } else {
        counted.add(new Counted(nodes, Integer.parseInt(group.group(2))));
      }
    }
    for (String partition : NAMES.split(settings.apply(PARTITIONS))) {
      Hostlist members = directory.inPartition(partition);
      inPartitions.addAll(members.names());
      always = always.union(members);
    }
    states = NAMES.splitToList(Ascii.toUpperCase(settings.apply(STATES)));
  }

  /** The nodes that are listed without a count, or are in a listed partition. */
  public Hostlist always() {
    return always;
  }

  public List<Counted> counted() {
    return List.copyOf(counted);
  }

  /** The words of SuspendExcStates, in upper case. */
  public List<String> states() {
    return states;
  }

  /** Whether SuspendExcNodes names the node, with a count or without. */
  public boolean lists(String node) {
    return listed.contains(node);
  }

  /**
   * Whether any of the settings may keep the node on. Each member of a counted list may, since
   * Slurm chooses among them anew at every scan.
   *
   * @param hasState tells whether the node's state has a word, given in upper case
   */
  public boolean mayKeep(String node, Predicate<String> hasState) {
    return lists(node)
        || inPartitions.contains(node)
        || (!states.isEmpty() && states.stream().anyMatch(hasState));
  }
}
