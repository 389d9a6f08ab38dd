package org.slurmtwin.cloud.catalog;

import java.util.List;
import java.util.Locale;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Numbers;
import org.slurmtwin.io.Place;
import org.slurmtwin.model.internal.Names;

/** The columns of a catalogue. */
enum SizeColumn {
  NAME,
  FAMILY,
  VCPUS(1, 65_535, true),
  PCPUS(1, 65_535, true),
  MEMORY_GIB(0.01, 1e6, false),
  GPUS(0, 1024, true),
  GPU_TYPE,
  INFINIBAND,
  ONDEMAND_USD(0, 1e9, false),
  ONDEMAND_REGION,
  ONDEMAND_DATE,
  SPOT_USD(0, 1e9, false),
  /** The regular price where the spot price was taken, if that is another region. */
  SPOT_REGION_ONDEMAND_USD(1e-6, 1e9, false),
  CURRENCY;

  static final List<SizeColumn> ALL = List.of(values());

  private final double min;
  private final double max;
  private final boolean whole;

  SizeColumn() {
    this(0, 0, false);
  }

  SizeColumn(double min, double max, boolean whole) {
    this.min = min;
    this.max = max;
    this.whole = whole;
  }

  String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isNumber() {
    return max > 0;
  }

  void check(String text, Place place, Findings findings) {
    if (whole) {
      Numbers.whole(title(), text, (long) min, (long) max, place, findings);
    } else if (isNumber()) {
      Numbers.read(title(), text, min, max, place, findings);
    } else if (this == NAME && !Names.isSafe(text)) {
      findings.fatal(
          "bad-name", place, "'" + text + "' cannot name a VM size", "use " + Names.RULE);
    } else if (this == GPU_TYPE && !Names.isSafe(text)) {
      findings.fatal(
          "bad-name", place, "'" + text + "' cannot name a GPU type", "use " + Names.RULE);
    } else if (this == CURRENCY && !text.matches("[A-Za-z]{3}")) {
      findings.fatal(
          "bad-value",
          place,
          "currency cannot be '" + text + "'",
          "give a code of three letters, such as USD");
    } else if (this == INFINIBAND && !text.matches("(?i)true|false")) {
      findings.fatal(
          "bad-value", place, "infiniband cannot be '" + text + "'", "give true or false");
    }
  }
}
