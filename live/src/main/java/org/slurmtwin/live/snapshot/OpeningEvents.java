package org.slurmtwin.live.snapshot;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.output.ReservationStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.io.Shell;
import org.slurmtwin.live.forecast.Moment;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;

/** The keys and scontrol lines that put a fresh controller into the cluster's present state. */
final class OpeningEvents {
  /**
   * Longer reservations become drains: a simulation would run on to their end, a year away for
   * "infinite" ones.
   */
  private static final Duration FOR_GOOD = Duration.ofDays(90);

  private final Pseudonyms names;
  private final Consumer<String> notes;
  private final List<String> first = new ArrayList<>();
  private final List<String> second = new ArrayList<>();
  private final Set<String> stopped = new HashSet<>();
  private final List<String> poweredUp = new ArrayList<>();
  private Hostlist closing = Hostlist.EMPTY;

  OpeningEvents(Pseudonyms names, Consumer<String> notes) {
    this.names = names;
    this.notes = notes;
  }

  /** A node with jobs is drained late, when they have been put back on it. */
  void nodes(List<NodeStatus> nodes, List<JobDetail> jobs) {
    Set<String> occupied = new HashSet<>();
    jobs.forEach(job -> occupied.addAll(Hostlist.parse(job.nodeList()).names()));
    Map<String, List<String>> early = new TreeMap<>();
    Map<String, List<String>> late = new TreeMap<>();
    for (NodeStatus node : nodes) {
      NodeState state = node.state();
      boolean busy = occupied.contains(node.name());
      // A maintenance reservation comes with the reservations, and ends by itself.
      boolean out =
          new NodeState(
                  state.base(),
                  new TreeSet<>(Sets.filter(state.flags(), flag -> !flag.equals("MAINTENANCE"))))
              .isBad();
      String reason =
          node.reason().isEmpty() || names.hiding
              ? state.toString()
              : Secrets.removedFrom(Texts.oneLine(node.reason()));
      String change =
          out
              ? "State=DRAIN " + Shell.quote("Reason=" + reason)
              : state.is("CLOUD") && state.is("POWERING_UP") && !busy ? "State=POWER_UP" : "";
      if (!change.isEmpty()) {
        (busy ? late : early).computeIfAbsent(change, key -> new ArrayList<>()).add(node.name());
      }
      if (out) {
        notes.accept("nodes that are out of service stay so");
      }
      if (state.is("CLOUD") && !state.isOff()) {
        poweredUp.add(node.name());
        if (!busy) {
          notes.accept("the SuspendTime of idle cloud nodes counts from time 0");
        }
      } else if (!state.is("CLOUD") && state.isOff()) {
        notes.accept("nodes that are powered down but lack State=CLOUD are on at time 0");
      }
    }
    closing = Hostlist.sortedOf(late.values().stream().flatMap(List::stream).toList());
    if (!closing.isEmpty()) {
      notes.accept(
          "waiting jobs exclude the draining nodes " + closing + ", or are held if they need one");
    }
    early.forEach(
        (change, hosts) ->
            add(first, "scontrol update NodeName=" + Hostlist.sortedOf(hosts) + " " + change));
    late.forEach(
        (change, hosts) ->
            add(second, "scontrol update NodeName=" + Hostlist.sortedOf(hosts) + " " + change));
  }

  /**
   * A partition that is not up is closed only at {@link Moment#SETTLED}, or its running jobs could
   * not be put back.
   */
  void partitions(Map<String, String> live, Cluster configured) {
    for (Partition partition : configured.partitions()) {
      String state = live.getOrDefault(partition.name(), partition.state().name());
      String update =
          "scontrol update " + Shell.quote("PartitionName=" + partition.name()) + " State=";
      if (partition.state() != Partition.State.UP) {
        add(first, update + "UP");
      }
      if (!state.equals("UP")) {
        add(second, update + state);
      }
      if (state.equals("DOWN") || state.equals("INACTIVE")) {
        stopped.add(partition.name());
        notes.accept("jobs that wait only in partitions that are down are held");
      }
    }
  }

  /** Keeps a waiting job from slipping in before the late events. Call it last. */
  Job guarded(Job job) {
    if (job.history() != null && job.history().started()) {
      return job;
    }
    JobRequest request = job.request();
    List<String> open =
        request.partitions().stream().filter(name -> !stopped.contains(name)).toList();
    Resources asked = request.resources();
    if ((open.isEmpty() && !request.partitions().isEmpty())
        || !asked.required().intersect(closing).isEmpty()) {
      return job.withRequest(request.withOption("hold", ""));
    }
    return job.withRequest(
        request
            .withPartitions(open)
            .withResources(asked.toBuilder().excluded(asked.excluded().union(closing)).build()));
  }

  void reservations(List<ReservationStatus> reservations, List<JobDetail> jobs, Instant now) {
    Set<String> used =
        jobs.stream()
            .flatMap(job -> job.request().option("reservation").stream())
            .collect(Collectors.toSet());
    for (ReservationStatus one : reservations) {
      String name = names.of("reservation", one.name());
      if (one.end() <= now.getEpochSecond()) {
        continue;
      }
      if (one.nodes().isEmpty()) {
        notes.accept("reservation " + name + " has no nodes, and is left out");
        continue;
      }
      if (one.start() <= now.getEpochSecond()
          && one.end() > now.plus(FOR_GOOD).getEpochSecond()
          && !used.contains(one.name())) {
        add(second, "scontrol update NodeName=" + one.nodes() + " State=DRAIN Reason=reserved");
        closing = closing.union(Hostlist.parse(one.nodes()));
        notes.accept(
            "reservation " + name + " lasts over 90 days, so its nodes are drained instead");
        continue;
      }
      Set<String> flags =
          new TreeSet<>(Splitter.on(',').omitEmptyStrings().splitToList(one.flags()));
      flags.removeAll(Set.of("SPEC_NODES", "ALL_NODES"));
      String users =
          one.users().isEmpty() && one.accounts().isEmpty()
              ? "root"
              : names.inList("user", one.users());
      add(
          first,
          Stream.of(
                  "ReservationName=" + name,
                  "StartTime=" + date(Math.max(one.start(), now.getEpochSecond())),
                  "EndTime=" + date(one.end()),
                  "Nodes=" + one.nodes(),
                  "Users=" + users,
                  "Accounts=" + names.inList("account", one.accounts()),
                  "Flags=" + String.join(",", flags))
              .filter(word -> !word.endsWith("="))
              .map(Shell::quote)
              .collect(joining(" ", "scontrol create reservation ", "")));
    }
  }

  private static String date(long epochSecond) {
    return Instant.ofEpochSecond(epochSecond).toString().replace("Z", "");
  }

  private void add(List<String> events, String line) {
    try {
      AdminCommand.parse(line);
      events.add(line);
    } catch (IllegalArgumentException e) {
      notes.accept("`" + line + "` is left out: " + Texts.cause(e));
    }
  }

  String yaml() {
    String events =
        Stream.concat(
                first.stream().map(line -> event(0, line)),
                second.stream().map(line -> event(Moment.SETTLED, line)))
            .collect(joining());
    TextNode on = TextNode.valueOf(Hostlist.sortedOf(poweredUp).toString());
    return (poweredUp.isEmpty() ? "" : "powered_up: " + on + "\n")
        + (events.isEmpty() ? "" : "events:\n" + events);
  }

  private static String event(int second, String line) {
    return "  - {at: " + second + "s, do: " + TextNode.valueOf(line) + "}\n";
  }
}
