package org.slurmtwin.live.scaling.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.Source;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.edit.ScontrolUpdate;
import org.slurmtwin.topology.edit.TopologyEdit;

/** Keeps a topology file, and the controller, true to where the cloud has put the VMs. */
final class TopologyFollower {
  private static final ImmutableList<String> RECONFIGURE = ImmutableList.of("reconfigure");

  private final Scaler scaler;
  private final ActionLog log;
  private final AutoscaleConfig.Following rules;

  /** The running nodes whose place the controller has been told since they booted. */
  private final Set<String> told = new HashSet<>();

  TopologyFollower(Scaler scaler, AutoscaleConfig.Following rules) {
    this.scaler = scaler;
    this.rules = rules;
    log = scaler.log;
  }

  void follow(ClusterSnapshot snapshot) throws IOException {
    try {
      update(snapshot, version(snapshot.slurmConfig));
    } catch (InputException e) {
      Diagnostic fault = e.diagnostics().get(0);
      log.fail(rules.file() + " cannot follow the VMs: " + fault.message() + "; " + fault.fix());
    }
  }

  private static SlurmVersion version(Map<String, String> slurmConfig) {
    try {
      return SlurmVersion.parse(
          slurmConfig.getOrDefault("SLURM_VERSION", "").replaceFirst("^(\\d+\\.\\d+).*", "$1"));
    } catch (IllegalArgumentException e) {
      return SlurmVersion.NEWEST;
    }
  }

  private void update(ClusterSnapshot snapshot, SlurmVersion version) throws IOException {
    String text = Source.read(rules.file()).text();
    TopologyFile before = TopologyFile.read(rules.file().toString(), text);
    Map<String, String> places = places(snapshot);
    TopologyFile after =
        before.with(edited(before.choose(rules.name()), places, snapshot, version));
    boolean reconfigures = snapshot.memory.topologyUnsent;
    List<List<String>> commands = new ArrayList<>();
    if (!after.equals(before)) {
      for (String line : ScontrolUpdate.between(before.topologies(), after.topologies(), version)) {
        if (line.startsWith("scontrol update")) {
          commands.add(ShellWords.split(line).stream().skip(1).toList());
        } else {
          reconfigures = true;
        }
      }
      String written = after.rewrite(text, version);
      snapshot.memory.topologyUnsent = true;
      scaler.save(snapshot.memory);
      if (log.does("rewrite " + rules.file())) {
        AtomicFiles.edit(rules.file(), written);
      }
    }
    told.retainAll(places.keySet());
    if (version.has(Behavior.NODES_MOVE_WITHOUT_RECONFIGURE)) {
      commands.addAll(reminders(before, after, Sets.difference(places.keySet(), told)));
    }
    boolean sent =
        !reconfigures && commands.stream().allMatch(command -> log.scontrol(scaler.slurm, command));
    snapshot.memory.topologyUnsent = !sent && !reconfigure();
    scaler.save(snapshot.memory);
    told.addAll(places.keySet());
  }

  private static Map<String, String> places(ClusterSnapshot snapshot) {
    Map<String, String> places = new LinkedHashMap<>();
    snapshot.managed.forEach(
        (node, managedNode) ->
            managedNode
                .listed()
                .filter(
                    vm ->
                        !vm.place().isEmpty()
                            && (vm.status().isRunning() || vm.status() == Vm.Status.STARTING))
                .ifPresent(vm -> places.put(node, vm.place())));
    return places;
  }

  private Topology edited(
      Topology topology,
      Map<String, String> places,
      ClusterSnapshot snapshot,
      SlurmVersion version) {
    Map<String, String> present = units(topology);
    Map<String, List<String>> moves = new LinkedHashMap<>();
    List<String> gone = new ArrayList<>();
    snapshot.managed.forEach(
        (node, managedNode) -> {
          String place = places.get(node);
          if (place == null && !rules.whenOff().equals("stay") && snapshot.vm(node).isEmpty()) {
            place = rules.whenOff();
          }
          if (place == null
              || place.substring(place.lastIndexOf(':') + 1).equals(present.get(node))) {
            return;
          } else if (!places.containsKey(node) && place.equals("remove")) {
            gone.add(node);
          } else {
            moves.computeIfAbsent(place, first -> new ArrayList<>()).add(node);
          }
        });
    gone.retainAll(present.keySet());
    if (moves.isEmpty() && gone.isEmpty()) {
      return topology;
    }
    Topology edited = topology;
    for (var move : moves.entrySet()) {
      edited = TopologyEdit.add(edited, move.getKey(), Hostlist.of(move.getValue()));
    }
    edited = TopologyEdit.remove(edited, Hostlist.of(gone));
    return edited instanceof BlockTopology blocks
        ? TopologyEdit.withoutSmallBlocks(blocks, 1, version).topology()
        : edited;
  }

  /**
   * A cloud node that powers down forgets the place that scontrol gave it, which the file keeps.
   */
  private static List<List<String>> reminders(
      TopologyFile before, TopologyFile after, Set<String> nodes) {
    if (nodes.isEmpty()) {
      return List.of();
    }
    Map<String, String> now = addresses(after);
    Map<String, String> earlier = addresses(before);
    Map<String, List<String>> byAddress = new LinkedHashMap<>();
    for (String node : nodes) {
      String address = now.get(node);
      if (address != null && address.equals(earlier.get(node))) {
        byAddress.computeIfAbsent(address, first -> new ArrayList<>()).add(node);
      }
    }
    List<List<String>> commands = new ArrayList<>();
    byAddress.forEach(
        (address, those) ->
            Scaler.inParts(those)
                .forEach(
                    part ->
                        commands.add(
                            List.of("update", "NodeName=" + part, "Topology=" + address))));
    return commands;
  }

  private static Map<String, String> addresses(TopologyFile file) {
    Map<String, String> addresses = new HashMap<>();
    for (Topology topology : file.topologies()) {
      units(topology)
          .forEach(
              (node, unit) ->
                  addresses.merge(
                      node, topology.name() + ":" + unit, (one, other) -> one + "," + other));
    }
    return addresses;
  }

  private static Map<String, String> units(Topology topology) {
    Map<String, String> units = new HashMap<>();
    topology.units().forEach((unit, nodes) -> nodes.names().forEach(node -> units.put(node, unit)));
    return units;
  }

  /**
   * A reconfiguration reads SuspendExcNodes from the files, which may lack what was added since.
   */
  private boolean reconfigure() throws SourceException {
    String kept = Exclusions.text(scaler.slurm.config());
    boolean done = log.scontrol(scaler.slurm, RECONFIGURE);
    if (done && !kept.equals(Exclusions.text(scaler.slurm.config()))) {
      log.scontrol(scaler.slurm, List.of("update", Exclusions.KEY + "=" + kept));
    }
    return done;
  }
}
