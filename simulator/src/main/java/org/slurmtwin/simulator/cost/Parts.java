package org.slurmtwin.simulator.cost;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.stream.Collectors;
import org.slurmtwin.simulator.result.Cost.Part;

/** Amounts are arrays by part, since they are on the path of every VM. */
@SuppressWarnings("EnumOrdinal")
final class Parts {
  static final List<Part> ALL = List.of(Part.values());

  /** The names of all, as a CSV header. */
  static final String COLUMNS = ALL.stream().map(Parts::key).collect(Collectors.joining(","));

  private Parts() {}

  static long[] noAmounts() {
    return new long[ALL.size()];
  }

  static int index(Part part) {
    return part.ordinal();
  }

  static String key(Part part) {
    return Ascii.toLowerCase(part.name());
  }
}
