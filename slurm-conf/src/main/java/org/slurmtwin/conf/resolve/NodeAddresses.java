package org.slurmtwin.conf.resolve;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.model.internal.NaturalOrder;

/** Deals a line's host names, addresses and ports out to its nodes. */
final class NodeAddresses {
  private static final List<String> NAMES = List.of("NodeAddr", "NodeHostname", "BcastAddr");

  private final Findings findings;
  private final Map<String, Map<String, String>> byKey = new HashMap<>();
  private final Set<String> hostnames = new HashSet<>();

  NodeAddresses(Findings findings) {
    this.findings = findings;
  }

  Map<String, Map<String, String>> byKey() {
    return byKey;
  }

  /** A cluster sorts its nodes, and its lists of addresses must go on matching them. */
  static void putInOrderOfNodes(Map<String, String> settings, Hostlist written) {
    for (String key : Iterables.concat(NAMES, List.of("Port"))) {
      if (settings.containsKey(key)
          && !Comparators.isInOrder(written.names(), NaturalOrder.INSTANCE)) {
        settings.computeIfPresent(key, (same, list) -> sorted(key, list, written.names()));
      }
    }
  }

  private static String sorted(String key, String list, List<String> nodes) {
    try {
      List<String> values =
          Hostlist.parse(key.equals("Port") ? "[" + list.replaceAll("[\\[\\]]", "") + "]" : list)
              .names();
      return values.size() != nodes.size()
          ? list
          : IntStream.range(0, nodes.size())
              .boxed()
              .sorted(Comparator.comparing(nodes::get, NaturalOrder.INSTANCE))
              .map(values::get)
              .collect(joining(","));
    } catch (IllegalArgumentException reportedWhenDealt) {
      return list;
    }
  }

  void refuseAsDefaults(Entry defaults) {
    for (String key : NAMES) {
      defaults
          .line()
          .pair(key)
          .ifPresent(
              pair ->
                  findings
                      .fatal("bad-value", pair.span(), key + " cannot be a default")
                      .fix("give it on each node's line"));
    }
  }

  void pairUp(NodeLine line) {
    if (!hostnames.isEmpty()) {
      line.names().names().stream()
          .filter(hostnames::contains)
          .findFirst()
          .ifPresent(
              name ->
                  findings
                      .fatal(
                          "defined-twice",
                          line.entry().nameSpan(),
                          name + " is the NodeHostname of another node")
                      .fix("give one of them another name"));
    }
    for (String key : NAMES) {
      if (line.fields().owns(key)) {
        Setting setting = line.fields().get(key).orElseThrow();
        deal(line, setting, setting.value());
      }
    }
    line.fields().get("Port").ifPresent(port -> dealPorts(line, port));
  }

  private void dealPorts(NodeLine line, Setting port) {
    String text = port.value().replace("[", "").replace("]", "");
    for (String number : text.split("[-,]", -1)) {
      if (!number.matches("0*[1-9]\\d{0,4}") || Integer.parseInt(number) > 65_535) {
        findings.fatal("bad-value", port.span(), port + " is no port").fix("give ports in 1-65535");
        return;
      }
    }
    deal(line, port, "[" + text + "]");
  }

  private void deal(NodeLine line, Setting setting, String list) {
    int faults = findings.all().size();
    List<String> values = findings.hostlist(list, setting.span(), true).names();
    List<String> nodes = line.names().names();
    String key = setting.key().name();
    boolean spare =
        key.equals("NodeHostname")
            && line.fields().has("NodeAddr")
            && values.size() > nodes.size()
            && !findings.has(Behavior.SPARE_HOSTNAMES_REFUSED);
    if (values.size() == 1 || values.size() == nodes.size() || spare) {
      Map<String, String> byNode = byKey.computeIfAbsent(key, unused -> new HashMap<>());
      for (int i = 0; i < nodes.size(); i++) {
        String value = values.get(values.size() == 1 ? 0 : i);
        byNode.put(nodes.get(i), value);
        if (key.equals("NodeHostname") && !value.equals(nodes.get(i))) {
          hostnames.add(value);
        }
      }
    } else if (faults == findings.all().size() && !nodes.isEmpty()) {
      findings
          .fatal(
              "address-count",
              setting.span(),
              key + " has " + values.size() + " values for " + nodes.size() + " nodes")
          .fix("give one for each node, or one for all")
          .workaround("left out");
    }
  }
}
