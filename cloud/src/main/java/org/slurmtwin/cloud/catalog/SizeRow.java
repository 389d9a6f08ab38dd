package org.slurmtwin.cloud.catalog;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Numbers;
import org.slurmtwin.io.Place;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;

/** What one table says of one size. Cells are checked when read, and blank ones are absent. */
record SizeRow(Map<SizeColumn, String> cells) {
  /** Standard_E8-2s_v3 is a Standard_E8s_v3 with 2 vCPUs, and takes all 8 from the quota. */
  private static final Pattern CONSTRAINED =
      Pattern.compile("(Standard_[A-Z]+([1-9]\\d{0,3}))-\\d++(.*)");

  String text(SizeColumn column) {
    return cells.getOrDefault(column, "");
  }

  boolean has(SizeColumn column) {
    return cells.containsKey(column);
  }

  private OptionalDouble number(SizeColumn column) {
    return Numbers.parse(text(column));
  }

  void check(VmCatalog known, Place place, Findings findings) {
    cells.forEach((column, text) -> column.check(text, place, findings));
    String name = text(SizeColumn.NAME);
    if (name.isEmpty()) {
      findings.fatal("bad-row", place, "this size has no name", "name it, or remove it");
    } else if (!(has(SizeColumn.VCPUS) && has(SizeColumn.MEMORY_GIB))
        && known.find(name, "").isEmpty()) {
      findings.fatal(
          "bad-row",
          place,
          name + " is a new size",
          "give its vcpus and memory_gib, or check its name");
    }
  }

  /** Returns this row with the other's cells in place of its own. */
  SizeRow overriddenBy(SizeRow other) {
    Map<SizeColumn, String> merged = new EnumMap<>(cells);
    if (other.has(SizeColumn.SPOT_USD)) {
      merged.remove(SizeColumn.SPOT_REGION_ONDEMAND_USD);
    }
    if (other.has(SizeColumn.ONDEMAND_USD)) {
      merged.keySet().removeAll(List.of(SizeColumn.ONDEMAND_REGION, SizeColumn.ONDEMAND_DATE));
    } else if (other.has(SizeColumn.CURRENCY) && !other.currency().equals(currency())) {
      merged.remove(SizeColumn.ONDEMAND_USD);
    }
    if (other.has(SizeColumn.VCPUS)
        && !other.number(SizeColumn.VCPUS).equals(number(SizeColumn.VCPUS))) {
      merged.remove(SizeColumn.PCPUS);
    }
    merged.putAll(other.cells);
    merged.put(SizeColumn.NAME, text(SizeColumn.NAME));
    return new SizeRow(merged);
  }

  /** {@code sizes} finds another size by its name. */
  VmCatalog.Entry toEntry(Function<String, Optional<SizeRow>> sizes) {
    String name = text(SizeColumn.NAME);
    int vcpus = vcpus();
    boolean threaded = !has(SizeColumn.PCPUS) && vcpus % 2 == 0 && Cloud.isThreaded(name);
    // Sizes with a share of a GPU have no count; NP sizes have FPGAs instead.
    boolean gpusAssumed =
        !has(SizeColumn.GPUS) && name.startsWith("Standard_N") && !name.startsWith("Standard_NP");

    var size =
        new VmSize(
            name,
            cells.getOrDefault(SizeColumn.FAMILY, name),
            vcpus,
            (int) number(SizeColumn.PCPUS).orElse(threaded ? vcpus / 2.0 : vcpus),
            quotaCores(sizes),
            number(SizeColumn.MEMORY_GIB).orElseThrow() * 1024,
            (int) number(SizeColumn.GPUS).orElse(gpusAssumed ? 1 : 0),
            Boolean.parseBoolean(text(SizeColumn.INFINIBAND)),
            price());
    return new VmCatalog.Entry(
        size, text(SizeColumn.GPU_TYPE), !has(SizeColumn.PCPUS), gpusAssumed);
  }

  /** The number in a base size's name is not always its vCPUs: a Standard_DS14_v2 has 16. */
  private int quotaCores(Function<String, Optional<SizeRow>> sizes) {
    Matcher constrained = CONSTRAINED.matcher(text(SizeColumn.NAME));
    if (!constrained.matches()) {
      return vcpus();
    }
    return sizes
        .apply(constrained.group(1) + constrained.group(3))
        .map(SizeRow::vcpus)
        .orElseGet(() -> Integer.parseInt(constrained.group(2)));
  }

  private int vcpus() {
    return (int) number(SizeColumn.VCPUS).orElseThrow();
  }

  private String currency() {
    return Ascii.toUpperCase(cells.getOrDefault(SizeColumn.CURRENCY, "USD"));
  }

  private Price price() {
    OptionalDouble regular = number(SizeColumn.ONDEMAND_USD);
    OptionalDouble spot = number(SizeColumn.SPOT_USD);
    OptionalDouble elsewhere = number(SizeColumn.SPOT_REGION_ONDEMAND_USD);
    if (spot.isPresent() && elsewhere.isPresent()) {
      double ratio = spot.getAsDouble() / elsewhere.getAsDouble();
      spot = regular.stream().map(price -> price * ratio).findFirst();
    }
    String source =
        Stream.of(SizeColumn.ONDEMAND_REGION, SizeColumn.ONDEMAND_DATE)
            .filter(this::has)
            .map(this::text)
            .collect(joining(", "));
    return new Price(regular, spot, currency(), source);
  }
}
