package org.slurmtwin.topology.discover;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.TreeTopology;

/** An InfiniBand fabric: a graph of switches, and the hosts cabled to them. */
public final class Fabric {
  private static final Pattern SHARP_LINE = Pattern.compile("(?im)^\\h*+\uFEFF?SwitchName\\h*+=");
  private static final int SNIFFED = 4096;

  private final Origin file;
  private final Wiring wiring;
  private final List<Wiring.Host> hosts;
  private final List<Diagnostic> warnings;

  private Fabric(Origin file, Wiring wiring, List<Wiring.Host> hosts, List<Diagnostic> warnings) {
    this.file = file;
    this.wiring = wiring;
    this.hosts = hosts;
    this.warnings = warnings;
  }

  /**
   * Reads the output of ibnetdiscover, taking hosts' names from their adapters' descriptions.
   *
   * @throws InputException if it is malformed or cut off
   */
  public static Fabric read(RawData dump) {
    if (isSharp(dump)) {
      throw new InputException(
          Diagnostic.fatal(
              "no-guids",
              Origin.ofFile(dump.file()),
              "a SHARP topology file names ports, not hosts",
              "give the nodes' port GUIDs too, in node-guids.txt"));
    }
    return read(dump, new RawData("", ""));
  }

  /**
   * Reads the output of {@code sharp_cmd topology} or of ibnetdiscover.
   *
   * @param nodeGuids a line {@code host: guid} for each port
   * @throws InputException if either is malformed or cut off
   */
  public static Fabric read(RawData dump, RawData nodeGuids) {
    if (dump.text().isBlank()) {
      throw new InputException(
          Diagnostic.fatal(
              "empty-file",
              Origin.ofFile(dump.file()),
              "the dump is empty",
              "collect it again, and read the tool's errors"));
    }
    var wiring = new Wiring();
    new Guids(nodeGuids, wiring).read();
    if (isSharp(dump)) {
      new SharpReader(dump, wiring).read();
    } else {
      new IbnetdiscoverReader(dump, wiring).read();
    }
    Origin file = Origin.ofFile(dump.file());
    List<String> absent = new ArrayList<>();
    List<String> degraded = new ArrayList<>();
    List<Wiring.Host> cabled = new ArrayList<>();
    for (Wiring.Host host : wiring.hosts()) {
      if (host.leaves().isEmpty()) {
        absent.add(host.name());
      } else {
        cabled.add(host);
        if (!host.isFullyCabled()) {
          degraded.add(host.name());
        }
      }
    }
    Hosts.warn(
        wiring.warnings,
        "port-not-in-fabric",
        file,
        "these nodes have a port that is on no switch",
        degraded,
        "check their links with ibstat");
    Hosts.warn(
        wiring.warnings,
        "node-not-in-fabric",
        file,
        "left out, since no switch has a port of theirs",
        absent,
        "check their links with ibstat, then collect the data again");
    return new Fabric(file, wiring, cabled, wiring.warnings);
  }

  /** Begins a fabric from cables that you know, such as those of an inventory. */
  public static Builder builder() {
    return new Builder();
  }

  /** Collects cables in any order. Switches need only names, and come into being when named. */
  public static final class Builder {
    private final List<Consumer<Wiring>> cables = new ArrayList<>();

    private Builder() {}

    /** Cables one port of each host in a hostlist to a leaf switch. Call it again for each rail. */
    public Builder cable(String hosts, String leafSwitch) {
      List<String> names = Hostlist.parse(hosts).names();
      cables.add(
          wiring -> {
            for (String host : names) {
              int port = wiring.ports.add(Guids.NONE, wiring.hostNumber(host));
              wiring.plug(port, wiring.switchNumber(leafSwitch));
            }
          });
      return this;
    }

    /** Cables two switches to each other. */
    public Builder link(String oneSwitch, String otherSwitch) {
      cables.add(
          wiring -> wiring.link(wiring.switchNumber(oneSwitch), wiring.switchNumber(otherSwitch)));
      return this;
    }

    public Fabric build() {
      var wiring = new Wiring();
      cables.forEach(cable -> cable.accept(wiring));
      return new Fabric(Origin.ofFile("the cables"), wiring, wiring.hosts(), List.of());
    }
  }

  /** Returns the hosts and real switches with the cables between them, as a graph of your own. */
  public Graph<TopologyGraph.Vertex, DefaultEdge> toGraph() {
    var graph = new SimpleGraph<TopologyGraph.Vertex, DefaultEdge>(DefaultEdge.class);
    List<TopologyGraph.Vertex> named =
        wiring.uniqueLabels().stream().map(TopologyGraph.Vertex::ofSwitch).toList();
    for (Wiring.Host host : hosts) {
      host.leaves()
          .forEach(
              leaf ->
                  Graphs.addEdgeWithVertices(
                      graph, TopologyGraph.Vertex.ofNode(host.name()), named.get(leaf)));
    }
    for (int number = 0; number < named.size(); number++) {
      TopologyGraph.Vertex one = named.get(number);
      wiring
          .neighbours(number)
          .forEach(other -> Graphs.addEdgeWithVertices(graph, one, named.get(other)));
    }
    return graph;
  }

  /** Keeps these nodes only, and warns of those that the fabric lacks. */
  public Fabric only(Hostlist nodes) {
    List<Diagnostic> all = new ArrayList<>(warnings);
    Hosts.warnOfAbsent(
        all, nodes.minus(Hostlist.of(hosts.stream().map(host -> host.name()).toList())));
    return new Fabric(
        file, wiring, hosts.stream().filter(host -> nodes.contains(host.name())).toList(), all);
  }

  /**
   * Returns a leaf for each group of hosts that share their rails, and a switch for each group of
   * equivalent switches above. The order of the input does not matter.
   *
   * @throws InputException if no host is cabled to the fabric
   */
  public Discovered<TreeTopology> toTree(String name) {
    if (hosts.isEmpty()) {
      throw new InputException(
          Diagnostic.fatal(
              "no-nodes",
              file,
              "none of the nodes is cabled to this fabric",
              "collect the fabric and the nodes' GUIDs at the same time, on the same cluster"));
    }
    return new TreeBuilder(wiring, warnings).build(name, hosts);
  }

  private static boolean isSharp(RawData dump) {
    return SHARP_LINE
        .matcher(dump.text())
        .region(0, Math.min(SNIFFED, dump.text().length()))
        .find();
  }
}
