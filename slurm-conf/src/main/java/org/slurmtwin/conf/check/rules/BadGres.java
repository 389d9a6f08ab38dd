package org.slurmtwin.conf.check.rules;

final class BadGres implements Rule {

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning("bad-gres")
        .why(
            """
            A Gres is name:type:count. With the count in the middle, or a type that starts with \
            a digit and no count, the node gets something else. slurmd stops if only some of a \
            resource has a type, or if there are shards or MPS but no GPU. For a cloud node, so \
            does slurmctld.\
            """)
        .bad(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2:a100
            """)
        .good(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:a100:2
            """)
        .bearsOnSimulation();
  }
}
