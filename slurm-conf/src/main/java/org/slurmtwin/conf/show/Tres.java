package org.slurmtwin.conf.show;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Numbers;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Settings;

/** Sums of trackable resources, and what a partition bills for them. */
final class Tres {
  private static final List<String> MEMORY_UNITS = List.of("M", "G", "T", "P");
  private static final Pattern WEIGHT = Pattern.compile("(?i)(\\d*\\.?\\d+)\\.?([KMGTP]?).*");

  private final List<String> tracked;
  private final Map<String, Long> amounts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Tres(List<String> tracked) {
    this.tracked = tracked;
  }

  Tres add(NodeSpec spec) {
    amounts.merge("cpu", (long) usableCpus(spec), Long::sum);
    amounts.merge("mem", spec.memoryMb(), Long::sum);
    amounts.merge("node", 1L, Long::sum);
    for (Gres gres : spec.gres()) {
      amounts.merge("gres/" + gres.name(), gres.count(), Long::sum);
      amounts.merge("gres/" + gres.name() + ":" + gres.type(), gres.count(), Long::sum);
    }
    return this;
  }

  /** Takes the value of Licenses, such as {@code matlab:4,ansys}. */
  Tres addLicenses(String list) {
    for (String license : Items.of(list)) {
      int colon = license.indexOf(':');
      amounts.merge(
          "license/" + (colon < 0 ? license : license.substring(0, colon)),
          colon < 0 ? 1 : Numbers.leading(license.substring(colon + 1)),
          Long::sum);
    }
    return this;
  }

  static int usableCpus(NodeSpec spec) {
    Geometry shape = spec.geometry();
    long reserved = spec.settings().number("CoreSpecCount", 0);
    return (int) Math.max(0, shape.cpus() - reserved * Math.max(1, shape.cpus() / shape.cores()));
  }

  long billing(Settings partition) {
    if (!partition.has("TRESBillingWeights")) {
      return amounts.getOrDefault("cpu", 0L);
    }
    double sum = 0;
    for (var weight : partition.options("TRESBillingWeights").values().entrySet()) {
      Matcher form = WEIGHT.matcher(weight.getValue());
      if (form.matches()) {
        int steps =
            form.group(2).isEmpty() ? 0 : "KMGTP".indexOf(Ascii.toUpperCase(form.group(2))) + 1;
        int base = weight.getKey().equalsIgnoreCase("mem") && steps > 0 ? 2 : 0;
        double each = Double.parseDouble(form.group(1)) / Math.pow(1024, steps - base);
        sum += each * amounts.getOrDefault(weight.getKey(), 0L);
      }
    }
    return (long) sum;
  }

  String format(long billing, boolean withNodes) {
    var text = new StringJoiner(",");
    for (String name : tracked) {
      long amount = name.equals("billing") ? billing : amounts.getOrDefault(name, 0L);
      if (amount > 0 && (withNodes || !name.equals("node"))) {
        text.add(name + "=" + (name.equals("mem") ? Row.withUnit(amount, MEMORY_UNITS) : amount));
      }
    }
    return text.toString();
  }
}
