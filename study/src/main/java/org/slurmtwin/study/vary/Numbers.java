package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.workload.Workloads;

/** Reads the values of parameters. Each method throws {@link IllegalArgumentException}. */
final class Numbers {
  private Numbers() {}

  static int count(String text) {
    Integer count = Ints.tryParse(text);
    checkArgument(
        count != null && count >= 0 && count <= CloudCluster.MAX_NODES,
        "%s is no number of nodes; give a whole number from 0 to 65536",
        text);
    return requireNonNull(count);
  }

  static double share(String text) {
    double share = number(text);
    checkArgument(share >= 0 && share <= 1, "%s is no share; give 0 to 1, or 0% to 100%", text);
    return share;
  }

  static double factor(String text) {
    double factor = number(text);
    checkArgument(
        factor >= 0.001 && factor <= Workloads.LARGEST_FACTOR,
        "%s is no factor; give 0.001 to 1000",
        text);
    return factor;
  }

  private static double number(String text) {
    boolean percent = text.endsWith("%");
    Double number = Doubles.tryParse(percent ? text.substring(0, text.length() - 1) : text);
    return number == null ? Double.NaN : percent ? number / 100 : number;
  }
}
