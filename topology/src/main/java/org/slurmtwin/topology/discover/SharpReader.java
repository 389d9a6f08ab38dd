package org.slurmtwin.topology.discover;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Origin;

/**
 * Reads what {@code sharp_cmd topology} writes. It looks like topology.conf, but {@code Switches=}
 * lists a switch's neighbours above and below, so two switches may well name each other.
 */
final class SharpReader {
  private static final Pattern NAME = Pattern.compile("(?i)SwitchName\\s*+=\\s*+(\\S++)");
  private static final Pattern KEY =
      Pattern.compile("(?i)\\s++(Nodes|Switches|LinkSpeed)\\s*+=\\s*+");
  private static final int MAX_LINKS = 4_000_000;
  private static final int SHOWN_GUIDS = 5;

  private final Lines lines;
  private final Origin file;
  private final Wiring wiring;
  private final Set<String> defined = new HashSet<>();
  private final Map<String, Origin> undefined = new LinkedHashMap<>();
  private final List<Long> unknownGuids = new ArrayList<>();
  private int links;

  SharpReader(RawData data, Wiring wiring) {
    this.lines = new Lines(data);
    this.file = Origin.ofFile(data.file());
    this.wiring = wiring;
  }

  void read() {
    while (lines.next()) {
      readLine(lines.line());
    }
    undefined.forEach((name, where) -> lines.cutOff(where, "switch " + name + " has no line"));
    lines.throwIfFaulty();
    if (!unknownGuids.isEmpty()) {
      List<String> shown =
          unknownGuids.stream().sorted().limit(SHOWN_GUIDS).map(Guids::format).toList();
      int more = unknownGuids.size() - shown.size();
      wiring.warnings.add(
          Diagnostic.warning(
              "unknown-guid",
              file,
              "skipped ports that no host claims: "
                  + String.join(", ", shown)
                  + (more > 0 ? " and " + more + " more" : ""),
              "if they are compute nodes', collect those nodes' GUIDs too"));
    }
  }

  private void readLine(String line) {
    Matcher found = NAME.matcher(line);
    if (!found.lookingAt()) {
      malformed();
      return;
    }
    String name = found.group(1);
    if (!defined.add(name)) {
      lines.fault("switch-twice", "switch " + name + " has a second line", "keep one of them");
      return;
    }
    undefined.remove(name);
    int self = wiring.switchNumber(name);
    int at = found.end();
    do {
      if (!found.usePattern(KEY).region(at, line.length()).lookingAt()) {
        malformed();
        return;
      }
      at = found.end();
      while (at < line.length() && line.charAt(at) > ' ') {
        at++;
      }
      String value = line.substring(found.end(), at);
      if (value.isEmpty() || value.endsWith(",")) {
        malformed();
        return;
      } else if (Ascii.equalsIgnoreCase(found.group(1), "Nodes")) {
        readPorts(value, self);
      } else if (Ascii.equalsIgnoreCase(found.group(1), "Switches")) {
        readNeighbours(value, name);
      }
    } while (at < line.length());
  }

  private void readPorts(String list, int leaf) {
    for (int from = 0, to; from < list.length(); from = to + 1) {
      to = list.indexOf(',', from);
      to = to < 0 ? list.length() : to;
      long guid = Guids.parse(list, from, to);
      int port = wiring.port(guid, Ports.NONE);
      if (wiring.ports.host(port) == Ports.NONE && to == list.length() && lines.isUnterminated()) {
        lines.cutOff(lines.origin(), "it ends in no known GUID, with no line break");
      } else if (guid == Guids.NONE) {
        String text = Ascii.truncate(list.substring(from, to), 40, "...");
        lines.fault(
            "no-guid",
            "'" + text + "' is no port GUID",
            "give the file that sharp_cmd topology wrote, not a topology.conf");
        return;
      } else {
        plug(port, leaf);
      }
    }
  }

  private void plug(int port, int leaf) {
    long guid = wiring.ports.guid(port);
    int earlier = wiring.ports.leaf(port);
    if (earlier == Ports.NONE) {
      wiring.plug(port, leaf);
      if (wiring.ports.host(port) == Ports.NONE) {
        unknownGuids.add(guid);
      }
    } else if (earlier != leaf) {
      lines.fault(
          "guid-twice",
          "port " + Guids.format(guid) + " is on " + wiring.label(earlier) + " too",
          "collect the data again; a port has one cable");
    }
  }

  private void readNeighbours(String list, String name) {
    Hostlist neighbours;
    try {
      neighbours = Hostlist.parse(list);
    } catch (IllegalArgumentException e) {
      lines.fault("bad-hostlist", String.valueOf(e.getMessage()), "");
      return;
    }
    links += neighbours.size();
    if (links > MAX_LINKS) {
      lines.fault("too-large", "a fabric may have " + MAX_LINKS + " links at most", "");
      lines.throwIfFaulty();
    }
    int self = wiring.switchNumber(name);
    for (String neighbour : neighbours.names()) {
      if (neighbour.equals(name)) {
        lines.fault("cycle", "switch " + name + " is linked to itself", "remove it from the list");
      } else if (!defined.contains(neighbour)) {
        undefined.putIfAbsent(neighbour, lines.origin());
      }
      wiring.link(self, wiring.switchNumber(neighbour));
    }
  }

  private void malformed() {
    if (lines.isUnterminated() && !defined.isEmpty()) {
      lines.cutOff(lines.origin(), "its last line is incomplete");
    } else {
      lines.fault(
          "bad-line",
          "this is no line of a SHARP topology file",
          "write 'SwitchName=NAME Nodes=GUID,GUID' or 'SwitchName=NAME Switches=NAME,NAME'");
    }
  }
}
