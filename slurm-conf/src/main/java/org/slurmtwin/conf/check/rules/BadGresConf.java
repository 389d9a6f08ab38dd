package org.slurmtwin.conf.check.rules;

final class BadGresConf implements Rule {

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning("bad-gres-conf")
        .why(
            """
            slurmd stops on this line of gres.conf, or because the file lacks what a node's shards \
            or MPS need. slurmctld reads the file for cloud nodes, and then stops too.\
            """)
        .bad(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2
            --- gres.conf
            Name=gpu File=/dev/nvidia[0-1] Count=4
            """)
        .good(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2
            --- gres.conf
            Name=gpu File=/dev/nvidia[0-1]
            """);
  }
}
