package org.slurmtwin.simulator.replay;

import com.google.common.primitives.Doubles;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;

/** What a job is billed for each second in a partition, by its TRESBillingWeights. */
public final class TresBilling {
  private static final String UNITS = "KMGTP";

  private final String[] resources;
  private final double[] weights;
  private final boolean billsLargest;

  /** {@code cluster} holds the settings of slurm.conf. */
  public TresBilling(Settings cluster, Partition partition) {
    Map<String, Double> given = weights(partition.settings().text("TRESBillingWeights", "cpu=1"));
    resources = given.keySet().toArray(new String[0]);
    weights = Doubles.toArray(given.values());
    billsLargest = cluster.options("PriorityFlags").has("MAX_TRES");
  }

  /** Reads a list such as {@code CPU=1.0,Mem=0.25G}, where a unit says per how much. */
  public static Map<String, Double> weights(String list) {
    Map<String, Double> weights = new TreeMap<>();
    Settings.ofOptions(list)
        .values()
        .forEach(
            (resource, text) -> {
              int unit =
                  text.isEmpty()
                      ? -1
                      : UNITS.indexOf(Character.toUpperCase(text.charAt(text.length() - 1)));
              Double weight =
                  Doubles.tryParse(unit < 0 ? text : text.substring(0, text.length() - 1));
              // Memory is counted in megabytes, all else in ones.
              int steps = unit < 0 ? 0 : resource.equalsIgnoreCase("mem") ? unit - 1 : unit + 1;
              weights.put(
                  resource.toLowerCase(Locale.ROOT),
                  weight == null ? 0 : weight / Math.pow(1024, steps));
            });
    return weights;
  }

  public boolean weighsOnlyCpus() {
    return resources.length == 1 && resources[0].equals("cpu");
  }

  /** Takes amounts by lower-case name, such as {@code cpu}, {@code mem} and {@code gres/gpu}. */
  public long of(ToLongFunction<String> amounts) {
    double largest = 0;
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      double part = weights[i] * amounts.applyAsLong(resources[i]);
      if (billsLargest && !resources[i].startsWith("license/")) {
        largest = Math.max(largest, part);
      } else {
        sum += part;
      }
    }
    return (long) (largest + sum);
  }
}
