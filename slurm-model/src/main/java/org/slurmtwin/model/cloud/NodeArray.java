package org.slurmtwin.model.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.OptionalDouble;
import org.slurmtwin.model.internal.Names;

/**
 * Compute nodes that are configured alike, in one bucket for each VM size.
 *
 * @param features the first decides which dynamic nodes join the partition
 * @param region empty if unknown
 * @param maxSpotPrice an hour; empty for up to the regular price
 */
public record NodeArray(
    String name,
    Kind kind,
    String partition,
    boolean isDefault,
    List<String> features,
    String region,
    boolean spot,
    OptionalDouble maxSpotPrice,
    List<Bucket> buckets) {

  /** How Slurm learns of the nodes. */
  public enum Kind {
    /** They are listed in the configuration. */
    LISTED,
    /** An administrator adds them with {@code scontrol create}; Slurm powers them up and down. */
    DYNAMIC,
    /** Pods register with {@code slurmd -Z}; Slurm never powers them down. */
    KUBERNETES
  }

  public NodeArray {
    features = List.copyOf(features);
    buckets = List.copyOf(buckets);
    Names.check("a node array", name);
    Names.check("a partition", partition);
    features.forEach(feature -> Names.check("a feature", feature));
    checkArgument(kind == Kind.LISTED || !features.isEmpty(), "%s needs a feature", name);
  }

  public boolean isListed() {
    return kind == Kind.LISTED;
  }
}
