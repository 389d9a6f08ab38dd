package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class CgroupNotUsed implements Rule.OfConfig {
  private static final String NAME = "cgroup-not-used";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The Constrain keys of cgroup.conf take effect through task/cgroup only. Without it, \
            jobs can use all of a node.\
            """)
        .bad(
            """
            TaskPlugin=task/affinity
            --- cgroup.conf
            ConstrainRAMSpace=yes
            """)
        .good(
            """
            TaskPlugin=task/cgroup,task/affinity
            --- cgroup.conf
            ConstrainRAMSpace=yes
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    if (!config.fields().lists("TaskPlugin", "task/cgroup")) {
      config.cgroup().stream()
          .flatMap(file -> file.fields().all().stream())
          .filter(
              setting ->
                  setting.key().name().startsWith("Constrain") && setting.value().equals("YES"))
          .findFirst()
          .ifPresent(
              limit ->
                  findings
                      .warning(
                          NAME,
                          limit.pair().span(),
                          limit.key() + " has no effect without task/cgroup")
                      .fix("add task/cgroup to TaskPlugin in slurm.conf"));
    }
  }
}
