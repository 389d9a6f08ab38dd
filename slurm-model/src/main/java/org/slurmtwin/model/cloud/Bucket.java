package org.slurmtwin.model.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.model.internal.Names;

/**
 * The nodes of one array that have one VM size, named {@code namePrefix} and a number.
 *
 * @param alternatives other sizes that the nodes may get when theirs cannot be had
 * @param nodeCount the most that the limits allow, however much of them is in use today
 * @param placementGroup where new VMs go; empty if anywhere. Groups of two arrays are separate,
 *     even if their names agree.
 * @param imex whether each job gets its own NVIDIA IMEX domain
 */
public record Bucket(
    VmSize size,
    List<VmSize> alternatives,
    String namePrefix,
    int firstNumber,
    int nodeCount,
    NodeShape shape,
    String placementGroup,
    boolean imex,
    List<Limit> limits) {

  public Bucket {
    alternatives = List.copyOf(alternatives);
    limits = List.copyOf(limits);
    Names.check("a node name", namePrefix);
    checkArgument(namePrefix.endsWith("-"), "the prefix %s must end in a dash", namePrefix);
    checkArgument(nodeCount >= 0, "%s cannot have %s nodes", namePrefix, nodeCount);
  }

  /** Returns the names in Slurm's notation, such as {@code hpc-[1-16]}; empty for none. */
  public String hostlist() {
    return switch (nodeCount) {
      case 0 -> "";
      case 1 -> namePrefix + firstNumber;
      default -> namePrefix + "[" + firstNumber + "-" + (firstNumber + nodeCount - 1) + "]";
    };
  }

  boolean hasNode(String name) {
    if (!name.startsWith(namePrefix)) {
      return false;
    }
    Integer number = Ints.tryParse(name.substring(namePrefix.length()));
    return number != null
        && number >= firstNumber
        && number - firstNumber < nodeCount
        && name.equals(namePrefix + number);
  }

  /** Returns how many more VMs the limits allowed when the description was made. */
  public long availableCount() {
    return limits.stream().mapToLong(limit -> limit.freeVms(size)).reduce(nodeCount, Math::min);
  }

  /** Returns the tightest limit of a scope. */
  public Optional<Limit> limit(Limit.Scope scope) {
    return limits.stream()
        .filter(limit -> limit.scope() == scope)
        .min(Comparator.comparingLong(limit -> limit.maxVms(size)));
  }
}
