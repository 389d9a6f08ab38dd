package org.slurmtwin.conf.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.conf.check.rules.Machine;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;

/** Finds the node that each machine would register as. */
final class Hardware {
  private Hardware() {}

  static Map<NodeLine, List<Machine>> match(
      List<Machine> machines, Config config, Findings findings) {
    Map<NodeLine, List<Machine>> byLine = new LinkedHashMap<>();
    if (machines.isEmpty() || !config.whole()) {
      return byLine;
    }
    Map<String, String> nodeOfHost = new HashMap<>();
    for (Node node : config.nodes().sorted()) {
      nodeOfHost.put(
          config.nodes().address(node.name(), "NodeHostname").orElse(node.name()), node.name());
    }
    for (Machine machine : machines) {
      Map<NodeLine, List<String>> names = new LinkedHashMap<>();
      List<String> unknown = new ArrayList<>();
      for (String host : machine.names().names()) {
        Optional<NodeLine> line = config.nodes().lineOf(nodeOfHost.getOrDefault(host, host));
        line.map(found -> names.computeIfAbsent(found, unused -> new ArrayList<>()))
            .orElse(unknown)
            .add(host);
      }
      names.forEach(
          (line, hosts) ->
              byLine.computeIfAbsent(line, unused -> new ArrayList<>()).add(machine.only(hosts)));
      if (!unknown.isEmpty() && !config.fields().has("MaxNodeCount")) {
        findings
            .warning(
                "unknown-machine",
                machine.span(),
                machine.only(unknown) + " would not register: no node has its name")
            .fix(config.nodes().adviceFor(Hostlist.of(unknown), findings));
      }
    }
    return byLine;
  }
}
