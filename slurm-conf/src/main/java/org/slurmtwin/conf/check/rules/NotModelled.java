package org.slurmtwin.conf.check.rules;

final class NotModelled implements Rule {

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning("not-modelled")
        .why(
            """
            Slurm has this topology, but slurmtwin simulates it as flat. It checks rings, but not \
            tori.\
            """)
        .bad("TopologyPlugin=topology/torus3d")
        .good("TopologyPlugin=topology/flat")
        .bearsOnSimulation();
  }
}
