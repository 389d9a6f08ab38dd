package org.slurmtwin.topology.discover;

/** Reads which host has which port. GUIDs are numbers, so their padding does not matter. */
final class Guids {
  /** Stands for text that is no GUID; no port has it. */
  static final long NONE = 0;

  private static final int MAX_DIGITS = 16;

  private final Lines lines;
  private final Wiring wiring;
  private int last = Ports.NONE;

  Guids(RawData data, Wiring wiring) {
    this.lines = new Lines(data);
    this.wiring = wiring;
  }

  void read() {
    Hosts.forEachAnswer(lines, "hpc-1: 0x00155dfffd33ff33", wiring.warnings, this::take);
    lines.throwIfFaulty();
  }

  /** Reads hexadecimal digits, with or without {@code 0x}; returns {@link #NONE} for other text. */
  static long parse(String text, int from, int to) {
    int start = text.regionMatches(true, from, "0x", 0, 2) ? from + 2 : from;
    if (to - start > MAX_DIGITS) {
      return NONE;
    }
    long guid = 0;
    for (int i = start; i < to; i++) {
      int digit = Character.digit(text.charAt(i), 16);
      if (digit < 0) {
        return NONE;
      }
      guid = guid << 4 | digit;
    }
    return guid;
  }

  static String format(long guid) {
    return "0x" + Long.toHexString(guid);
  }

  private void take(String name, String text) {
    if (last == Ports.NONE
        || !wiring.hostName(last).equals(name)) { // a host's lines mostly come together
      last = wiring.hostNumber(name);
    }
    int label = text.regionMatches(true, 0, "Port GUID:", 0, 10) ? text.lastIndexOf(' ') + 1 : 0;
    long guid = parse(text, label, text.length());
    int owner = guid == NONE ? last : wiring.ports.host(wiring.port(guid, last));
    if (owner != last) {
      lines.fault(
          "guid-twice",
          "port " + format(guid) + " belongs to both " + wiring.hostName(owner) + " and " + name,
          "remove the stale line, or collect the data again");
    }
  }
}
