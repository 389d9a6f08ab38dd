package org.slurmtwin.topology.discover;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.ImmutableIntArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Diagnostic;

/** A fabric's cables, as a reader finds them. Hosts and switches are numbered as they are met. */
final class Wiring {
  /** A host, its ports, and the leaf of each port that is cabled. */
  record Host(String name, ImmutableIntArray ports, ImmutableIntArray leaves) {
    boolean isFullyCabled() {
      return leaves.length() == ports.length();
    }
  }

  final Ports ports = new Ports();

  /** The switches that have adapters, of known hosts or not. */
  final BitSet leaves = new BitSet();

  final List<Diagnostic> warnings = new ArrayList<>();

  private final Map<String, Integer> hostNumbers = new HashMap<>();
  private final List<String> hostNames = new ArrayList<>();
  private final Map<String, Integer> switchNumbers = new HashMap<>();
  private final List<String> labels = new ArrayList<>();
  private final List<ImmutableIntArray.Builder> neighbours = new ArrayList<>();

  int switchNumber(String id) {
    return switchNumbers.computeIfAbsent(
        id,
        first -> {
          neighbours.add(ImmutableIntArray.builder());
          labels.add(id);
          return labels.size() - 1;
        });
  }

  int switchCount() {
    return labels.size();
  }

  String label(int number) {
    return labels.get(number);
  }

  /** Unmanaged switches may share a description; those go by their ids. */
  List<String> uniqueLabels() {
    Multiset<String> uses = HashMultiset.create(labels);
    List<String> unique = new ArrayList<>(labels);
    switchNumbers.forEach(
        (id, number) -> unique.set(number, uses.count(label(number)) > 1 ? id : label(number)));
    return unique;
  }

  void setLabel(int number, String label) {
    labels.set(number, label);
  }

  void link(int a, int b) {
    if (a != b) {
      neighbours.get(a).add(b);
      neighbours.get(b).add(a);
    }
  }

  /** Returns the switches that are linked to one. A link that was read twice is there twice. */
  ImmutableIntArray neighbours(int number) {
    return neighbours.get(number).build();
  }

  int hostNumber(String name) {
    return hostNumbers.computeIfAbsent(
        name,
        first -> {
          hostNames.add(name);
          return hostNames.size() - 1;
        });
  }

  String hostName(int number) {
    return hostNames.get(number);
  }

  /** Returns the port with this GUID, which is the host's if it was not known yet. */
  int port(long guid, int host) {
    int known = ports.find(guid);
    return known != Ports.NONE ? known : ports.add(guid, host);
  }

  void plug(int port, int leaf) {
    ports.plug(port, leaf);
    leaves.set(leaf);
  }

  /** Returns every host, cabled or not. */
  List<Host> hosts() {
    var portsOf = new ImmutableIntArray.Builder[hostNames.size()];
    Arrays.setAll(portsOf, host -> ImmutableIntArray.builder());
    for (int port = 0; port < ports.count(); port++) {
      if (ports.host(port) != Ports.NONE) {
        portsOf[ports.host(port)].add(port);
      }
    }
    List<Host> hosts = new ArrayList<>();
    for (int host = 0; host < portsOf.length; host++) {
      ImmutableIntArray own = portsOf[host].build();
      var cabled = ImmutableIntArray.builder(own.length());
      for (int i = 0; i < own.length(); i++) {
        if (ports.leaf(own.get(i)) != Ports.NONE) {
          cabled.add(ports.leaf(own.get(i)));
        }
      }
      hosts.add(new Host(hostName(host), own, cabled.build()));
    }
    return hosts;
  }
}
