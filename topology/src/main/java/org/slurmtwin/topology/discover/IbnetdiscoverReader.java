package org.slurmtwin.topology.discover;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Origin;

/** Reads the output of {@code ibnetdiscover}: a record a device, with a line for each cable. */
final class IbnetdiscoverReader {
  private static final String ID = "\"([SHR]-\\p{XDigit}{1,16})\"";
  private static final String PORT = "\\[\\d++](?:\\[ext \\d++])?(?:\\((\\p{XDigit}{1,16})\\))?";
  private static final Pattern DEVICE =
      Pattern.compile("(?:Switch|Ca|Rt)\\s++\\d++\\s++" + ID + "\\s*+(?:#\\s*+\"([^\"]*+)\"|$)");
  private static final Pattern CABLE = Pattern.compile(PORT + "\\s*+" + ID + PORT);
  private static final Pattern PREAMBLE = Pattern.compile("(?:vendid|devid|[a-z]+guid)=");
  private static final Pattern GROUPING = Pattern.compile("Chassis |Non-Chassis |Hostname:");

  /** An adapter's description, once its host has set it: the host, then the device. */
  private static final Pattern HOST = Pattern.compile("(\\S++)(?: \\S++)?");

  private final Lines lines;
  private final Origin file;
  private final Wiring wiring;
  private final Matcher device = DEVICE.matcher("");
  private final Matcher cable = CABLE.matcher("");
  private final Set<String> defined = new HashSet<>();
  private final Map<String, Origin> undefined = new LinkedHashMap<>();
  private final List<Integer> namelessOn = new ArrayList<>();
  private String id = "";
  private String description = "";
  private @Nullable Origin unfinished; // a record that has not come to its first cable yet

  IbnetdiscoverReader(RawData data, Wiring wiring) {
    this.lines = new Lines(data);
    this.file = Origin.ofFile(data.file());
    this.wiring = wiring;
  }

  void read() {
    while (lines.next()) {
      readLine(lines.line());
    }
    if (unfinished != null) {
      lines.cutOff(unfinished, "this record lists no cable");
    }
    lines.throwIfFaulty();
    undefined.entrySet().stream()
        .findFirst()
        .ifPresent(
            first ->
                lines.cutOff(
                    first.getValue(),
                    first.getKey()
                        + " has no record (devices with none: "
                        + undefined.size()
                        + ")"));
    lines.throwIfFaulty();
    Hosts.warn(
        wiring.warnings,
        "unknown-guid",
        file,
        "skipped " + namelessOn.size() + " ports whose adapters name no host, on",
        namelessOn.stream().distinct().map(wiring::label).toList(),
        "give the nodes' port GUIDs too, or run rdma-ndd on the nodes");
  }

  private void readLine(String line) {
    if (cable.reset(line).lookingAt() && !id.isEmpty()) {
      unfinished = null;
      readCable();
    } else if (device.reset(line).lookingAt()) {
      readDevice();
    } else if (PREAMBLE.matcher(line).lookingAt()) {
      endRecord();
      unfinished = lines.origin();
    } else if (lines.isUnterminated() && !defined.isEmpty()) {
      unfinished = null;
      lines.cutOff(lines.origin(), "its last line is incomplete");
    } else if (!GROUPING.matcher(line).lookingAt()) {
      lines.fault(
          "bad-line",
          "this is no line of ibnetdiscover's output",
          "run ibnetdiscover with no options, and save its standard output alone");
    }
  }

  private void readDevice() {
    endRecord();
    id = device.group(1);
    description = device.group(2) == null ? "" : device.group(2).strip();
    unfinished = lines.origin();
    undefined.remove(id);
    if (!defined.add(id)) {
      lines.fault("device-twice", id + " has a second record", "give one dump, not two joined");
    }
    if (isSwitch(id) && !description.isEmpty()) {
      // Managed switches describe themselves as MF0;NAME:MODEL.
      String name = description.replaceFirst("^MF0;([^:]++):.*", "$1");
      wiring.setLabel(wiring.switchNumber(id), name.contains(" ") ? id : name);
    }
  }

  private void endRecord() {
    if (unfinished != null && !id.isEmpty()) {
      lines.cutOff(unfinished, "this record lists no cable");
    }
    id = "";
  }

  private void readCable() {
    String peer = cable.group(2);
    if (!defined.contains(peer)) {
      undefined.putIfAbsent(peer, lines.origin());
    }
    if (!isSwitch(peer)) {
      return; // the adapter's own record has this cable too
    }
    int other = wiring.switchNumber(peer);
    if (isSwitch(id)) {
      wiring.link(wiring.switchNumber(id), other);
    } else if (id.startsWith("H") && !description.endsWith("Aggregation Node")) {
      String digits = cable.group(1) == null ? id.substring(2) : cable.group(1);
      long guid = Guids.parse(digits, 0, digits.length());
      int port = wiring.ports.find(guid);
      if (port == Ports.NONE) {
        port = wiring.ports.add(guid, describedHost());
      }
      wiring.plug(port, other);
      if (wiring.ports.host(port) == Ports.NONE) {
        namelessOn.add(other);
      }
    }
  }

  private int describedHost() {
    Matcher named = HOST.matcher(description);
    String host = named.matches() ? named.group(1) : "";
    return Hosts.isName(host) && !host.startsWith("localhost")
        ? wiring.hostNumber(host)
        : Ports.NONE;
  }

  private static boolean isSwitch(String id) {
    return id.startsWith("S");
  }
}
