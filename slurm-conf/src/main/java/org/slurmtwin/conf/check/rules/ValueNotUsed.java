package org.slurmtwin.conf.check.rules;

final class ValueNotUsed implements Rule {

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning("value-not-used")
        .why(
            """
            Slurm starts, but with another value than the one written: it is out of range, unknown, or \
            another key outranks it.\
            """)
        .bad(
            """
            DefMemPerCPU=1000
            DefMemPerNode=4000
            """)
        .good("DefMemPerCPU=1000")
        .bearsOnSimulation();
  }
}
