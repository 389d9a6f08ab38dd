package org.slurmtwin.conf.resolve;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;

/**
 * The cluster's nodes.
 *
 * @param sorted in Slurm's order, with DownNodes lines applied
 * @param addresses by key (NodeAddr, NodeHostname, BcastAddr, Port), each node's value if given
 */
public record Nodes(
    List<NodeLine> lines,
    List<Node> sorted,
    Map<String, NodeLine> byName,
    Map<String, Map<String, String>> addresses) {

  public boolean has(String name) {
    return byName.containsKey(name);
  }

  public Optional<NodeLine> lineOf(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  public Optional<String> address(String node, String key) {
    return Optional.ofNullable(addresses.getOrDefault(key, Map.of()).get(node));
  }

  /** Returns the names in a list that no line defines. */
  public Hostlist unknown(Hostlist names) {
    return Hostlist.of(names.names().stream().filter(name -> !has(name)).toList());
  }

  /** Says what to do about a name that is no node. */
  public String adviceFor(String unknown) {
    String plain = withoutPadding(unknown);
    for (Node node : sorted) {
      if (node.name().equalsIgnoreCase(unknown)) {
        return "letter case counts: the node is " + node.name();
      } else if (address(node.name(), "NodeHostname").filter(unknown::equals).isPresent()) {
        return "give the NodeName, " + node.name() + ", not the host name";
      } else if (node.name().regionMatches(0, unknown, 0, 1)
          && withoutPadding(node.name()).equals(plain)) {
        return "leading zeros count: the node is " + node.name();
      }
    }
    return unknown.equalsIgnoreCase("ALL")
        ? "ALL is not understood here: list the nodes"
        : "define it on a NodeName line, or take it out of this list";
  }

  private static String withoutPadding(String name) {
    var plain = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      boolean leading = plain.isEmpty() || !Character.isDigit(plain.charAt(plain.length() - 1));
      if (name.charAt(i) != '0' || !leading) {
        plain.append(name.charAt(i));
      }
    }
    return plain.toString();
  }

  /** Says what to do about names that are no nodes. */
  public String adviceFor(Hostlist unknown, Findings findings) {
    return findings.advice(() -> adviceFor(unknown.names().get(0)));
  }
}
