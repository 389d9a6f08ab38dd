package org.slurmtwin.simulator.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import java.time.Duration;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.internal.Names;

/**
 * Makes an array's nodes Kubernetes pods, whose number follows the queue. Each joins with {@code
 * slurmd -Z} once it has started, and is deleted from Slurm when it goes. The array of the same
 * name has their {@link #nodes}, their price, and their start time as its boot.
 *
 * @param min how many always run
 * @param idle how long a pod stays without a job
 * @param conf what slurmd gets as {@code --conf}; empty for all of the array's size. CPUs and
 *     memory that it leaves out are the size's. Unless it has features, the set's name is the one
 *     feature.
 */
public record PodSet(String name, int min, int max, Duration idle, String conf) {
  /** KEDA's default cooldownPeriod. */
  public static final Duration USUAL_IDLE = Duration.ofMinutes(5);

  public PodSet {
    Names.check("a set of pods", name);
    checkArgument(max >= 1 && max <= CloudCluster.MAX_NODES, "max must be from 1 to 65536");
    checkArgument(min >= 0 && min <= max, "min must be from 0 to max, which is %s", max);
    checkArgument(!idle.isNegative(), "idle cannot be negative");
    checkArgument(CharMatcher.javaIsoControl().matchesNoneOf(conf), "conf must be one line");
  }

  /** Named as a StatefulSet names them: {@code NAME-0} and up. */
  public Hostlist nodes() {
    return Hostlist.parse(name + "-[0-" + (max - 1) + "]");
  }
}
