package org.slurmtwin.simulator.policy;

import java.util.Optional;

/**
 * A site's own code inside Slurm's scheduler. Each piece must be a pure function: the scheduler may
 * ask it more or less often, and forks and the threads of a study share it.
 */
public record Plugins(
    Optional<SubmitFilter> submitFilter,
    Optional<SiteFactor> siteFactor,
    Optional<NodeWeight> nodeWeight) {
  public static final Plugins NONE =
      new Plugins(Optional.empty(), Optional.empty(), Optional.empty());

  public Plugins withSubmitFilter(SubmitFilter filter) {
    return new Plugins(Optional.of(filter), siteFactor, nodeWeight);
  }

  public Plugins withSiteFactor(SiteFactor factor) {
    return new Plugins(submitFilter, Optional.of(factor), nodeWeight);
  }

  public Plugins withNodeWeight(NodeWeight weight) {
    return new Plugins(submitFilter, siteFactor, Optional.of(weight));
  }

  public boolean isEmpty() {
    return submitFilter.isEmpty() && siteFactor.isEmpty() && nodeWeight.isEmpty();
  }
}
