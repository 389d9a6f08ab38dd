package org.slurmtwin.live.host.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.output.ScontrolOutput;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.scaling.internal.ActionLog;
import org.slurmtwin.live.scaling.internal.Slurm;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.internal.NaturalOrder;

/** Collects from a partition's idle nodes what {@code slurmtwin topology --input} reads. */
public final class Probe {
  private static final String NVLINK_FILE = "nvlink.txt";
  private static final String GUIDS_FILE = "node-guids.txt";
  private static final String SHARP_FILE = "sharp-topology.txt";
  private static final Pattern LABELLED = Pattern.compile("\\s*(\\d{1,6}): ?(.*)");
  private static final Pattern NVLINK = Pattern.compile("\\s*(ClusterUUID|CliqueId)\\s*:.*");
  private static final Pattern ADAPTER = Pattern.compile("CA '([\\w.-]+)'.*");
  private static final Pattern GUID = Pattern.compile("\\s*Port GUID:\\s*(0x\\p{XDigit}+)\\s*");

  private final Programs programs;
  private final String partition;
  private final String reservation;
  private final ActionLog log;
  private final List<String> nodes = new ArrayList<>();

  /**
   * Never wakes a node, and never waits for a busy one.
   *
   * @param reservation whose nodes to ask; empty for those in none
   */
  public Probe(List<Path> folders, String partition, String reservation, ActionLog log)
      throws SourceException {
    programs = new Programs(folders, Duration.ofMinutes(7));
    this.partition = partition;
    this.reservation = reservation;
    Set<String> harmless =
        new HashSet<>(Set.of("CLOUD", "DYNAMIC_NORM", "DYNAMIC_FUTURE", "PLANNED"));
    Predicate<String> reachable = node -> true;
    if (!reservation.isEmpty()) {
      harmless.addAll(List.of("RESERVED", "MAINTENANCE"));
      reachable = reservedNodes()::contains;
    }
    this.log = log;
    List<String> left = new ArrayList<>();
    for (NodeStatus node : Slurm.commands(folders).nodes()) {
      boolean idle =
          node.state().base().equals("IDLE")
              && harmless.containsAll(node.state().flags())
              && reachable.test(node.name());
      if (node.partitions().contains(partition)) {
        (idle ? nodes : left).add(node.name());
      }
    }
    if (nodes.isEmpty()) {
      throw new SourceException(
          left.isEmpty()
              ? "Slurm has no partition " + partition + " with nodes"
              : "no node of "
                  + partition
                  + " is up and idle; power them up, and name their reservation if they are in one");
    } else if (!left.isEmpty()) {
      log.warn(
          Hostlist.of(left)
              + " is left out: it is busy, off, out of service or "
              + (reservation.isEmpty() ? "reserved" : "not in the reservation"));
    }
  }

  private Hostlist reservedNodes() throws SourceException {
    return Hostlist.parse(
        programs
            .read(Programs.lines(ScontrolOutput::reservations), "scontrol", "show", "reservations")
            .stream()
            .filter(found -> found.name().equals(reservation))
            .findFirst()
            .orElseThrow(() -> new SourceException("Slurm has no reservation " + reservation))
            .nodes());
  }

  /** Refuses, before any job is started, a folder in which a file of the user's would be lost. */
  public static void checkFolder(Path folder, boolean nvlink, boolean fabric) throws IOException {
    if (nvlink) {
      AtomicFiles.checkResults(folder, NVLINK_FILE);
    }
    if (fabric) {
      AtomicFiles.checkResults(folder, GUIDS_FILE, SHARP_FILE);
    }
  }

  /** Writes nvlink.txt. */
  public void nvlink(Path folder) throws IOException {
    if (log.does("run nvidia-smi on " + Hostlist.of(nodes))) {
      var text = new StringBuilder();
      onEach(NVLINK.asMatchPredicate(), "nvidia-smi", "-q")
          .forEach(
              (node, lines) ->
                  lines.forEach(line -> text.append(node + ": " + line.strip() + "\n")));
      write(
          folder.resolve(NVLINK_FILE),
          text.toString(),
          "no node's nvidia-smi names an NVLink domain");
    }
  }

  /**
   * Writes node-guids.txt and sharp-topology.txt. The nodes must see the folder at the same path.
   */
  public void fabric(Path folder, String sharp) throws IOException {
    if (!log.does("run ibstat on " + Hostlist.of(nodes) + ", then " + sharp + " on one of them")) {
      return;
    }
    var ports = new StringBuilder();
    var guids = new StringBuilder();
    String host = "";
    String device = "";
    for (var answer :
        onEach(ADAPTER.asMatchPredicate().or(GUID.asMatchPredicate()), "ibstat").entrySet()) {
      String adapter = "";
      for (String line : answer.getValue()) {
        Matcher guid = GUID.matcher(line);
        if (!guid.matches()) {
          adapter = ADAPTER.matcher(line).replaceFirst("$1");
        } else if (adapter.startsWith("mlx5_ib")) { // the others are Ethernet
          ports.append(answer.getKey() + ": " + guid.group(1) + "\n");
          guids.append(guid.group(1).replaceFirst("0x0*", "0x")).append('\n');
          device = host.isEmpty() ? adapter + ":1" : device;
          host = host.isEmpty() ? answer.getKey() : host;
        }
      }
    }
    write(folder.resolve(GUIDS_FILE), ports.toString(), "no node has an mlx5_ib adapter");
    Path asked = folder.resolve(".guids.part").toAbsolutePath();
    Path answered = folder.resolve(".sharp.part").toAbsolutePath();
    try {
      Files.writeString(asked, guids);
      srun(
          List.of(host),
          line -> false,
          "env",
          "SHARP_SMX_UCX_INTERFACE=" + device,
          sharp,
          "topology",
          "--ib-dev",
          device,
          "--guids_file",
          asked.toString(),
          "--topology_file",
          answered.toString());
      write(
          folder.resolve(SHARP_FILE),
          Files.exists(answered) ? Files.readString(answered) : "",
          sharp + " wrote nothing here; choose a folder that the nodes share");
    } finally {
      Files.deleteIfExists(asked);
      Files.deleteIfExists(answered);
    }
  }

  private Map<String, List<String>> onEach(Predicate<String> wanted, String... command)
      throws SourceException {
    Map<String, List<String>> answers = srun(nodes, wanted, command);
    List<String> silent = nodes.stream().filter(node -> !answers.containsKey(node)).toList();
    if (!silent.isEmpty()) {
      log.warn(command[0] + " told nothing on " + Hostlist.of(silent));
    }
    return answers;
  }

  /** An arbitrary distribution puts task i on the i-th host, so a line's label names its node. */
  private Map<String, List<String>> srun(
      List<String> hosts, Predicate<String> wanted, String... command) throws SourceException {
    List<String> line =
        new ArrayList<>(
            List.of(
                "srun",
                "--partition=" + partition,
                "--nodelist=" + Hostlist.of(hosts),
                "--ntasks=" + hosts.size(),
                "--distribution=arbitrary",
                "--exclusive",
                "--immediate=60",
                "--time=5",
                "--label",
                "--job-name=slurmtwin-probe"));
    if (!reservation.isEmpty()) {
      line.add("--reservation=" + reservation);
    }
    line.addAll(List.of(command));
    Map<String, List<String>> answers = new TreeMap<>(NaturalOrder.INSTANCE);
    return programs.read(
        Programs.lines(
            in -> {
              in.lines()
                  .map(LABELLED::matcher)
                  .filter(
                      found ->
                          found.matches()
                              && wanted.test(found.group(2))
                              && Integer.parseInt(found.group(1)) < hosts.size())
                  .forEach(
                      found ->
                          answers
                              .computeIfAbsent(
                                  hosts.get(Integer.parseInt(found.group(1))),
                                  first -> new ArrayList<>())
                              .add(found.group(2)));
              return answers;
            }),
        line.toArray(String[]::new));
  }

  private void write(Path file, String text, String ifEmpty) throws IOException {
    if (text.isEmpty()) {
      throw new SourceException(ifEmpty);
    } else if (log.does("write " + file)) {
      AtomicFiles.writeResult(file, text);
    }
  }
}
