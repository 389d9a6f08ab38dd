package org.slurmtwin.topology.discover;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Diagnostic;

/** The cables of a fabric, as a reader finds them. Switches are numbered as they are met. */
final class Wiring {
  /** A host's end of a cable. */
  static final class Port {
    static final int UNCABLED = -1;

    final long guid;
    final @Nullable Host host;
    int leaf = UNCABLED;

    private Port(long guid, @Nullable Host host) {
      this.guid = guid;
      this.host = host;
    }
  }

  /** A host and its ports, cabled or not. */
  static final class Host {
    final String name;
    final List<Port> ports = new ArrayList<>();

    private Host(String name) {
      this.name = name;
    }

    /** Returns the leaf of each port that is cabled. */
    int[] leaves() {
      int[] leaves = new int[ports.size()];
      int count = 0;
      for (Port port : ports) {
        if (port.leaf != Port.UNCABLED) {
          leaves[count++] = port.leaf;
        }
      }
      return count == leaves.length ? leaves : Arrays.copyOf(leaves, count);
    }
  }

  final Graph<Integer, DefaultEdge> switches = new SimpleGraph<>(null, DefaultEdge::new, false);
  final Map<String, Host> hosts = new LinkedHashMap<>();
  final Map<Long, Port> ports = new HashMap<>();

  /** The switches that have adapters, of known hosts or not. */
  final Set<Integer> leaves = new LinkedHashSet<>();

  final List<Diagnostic> warnings = new ArrayList<>();

  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> labels = new ArrayList<>();

  int switchNumber(String id) {
    return numbers.computeIfAbsent(
        id,
        first -> {
          switches.addVertex(labels.size());
          labels.add(id);
          return labels.size() - 1;
        });
  }

  String label(int number) {
    return labels.get(number);
  }

  /** Unmanaged switches may share a description; those go by their ids. */
  List<String> uniqueLabels() {
    Multiset<String> uses = HashMultiset.create(labels);
    List<String> unique = new ArrayList<>(labels);
    numbers.forEach(
        (id, number) -> unique.set(number, uses.count(label(number)) > 1 ? id : label(number)));
    return unique;
  }

  void setLabel(int number, String label) {
    labels.set(number, label);
  }

  void link(int a, int b) {
    if (a != b) {
      switches.addEdge(a, b);
    }
  }

  Host host(String name) {
    return hosts.computeIfAbsent(name, Host::new);
  }

  /** Adds a cable whose port has no known GUID. */
  void cable(String host, String leaf) {
    var port = new Port(Guids.NONE, host(host));
    port.leaf = switchNumber(leaf);
    host(host).ports.add(port);
    leaves.add(port.leaf);
  }

  /** Returns the port with this GUID, which is the host's if it was not known yet. */
  Port port(long guid, @Nullable Host host) {
    Port known = ports.get(guid);
    if (known != null) {
      return known;
    }
    var port = new Port(guid, host);
    ports.put(guid, port);
    if (host != null) {
      host.ports.add(port);
    }
    return port;
  }
}
