package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;
import static org.slurmtwin.conf.finding.Findings.quote;

import com.google.common.collect.Lists;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSet;
import org.slurmtwin.model.internal.Behavior;

final class UnknownSuspendExclusion implements Rule.OfConfig {
  private static final String NAME = "unknown-suspend-exclusion";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Slurm logs and then ignores a name in SuspendExcNodes or SuspendExcParts that does \
            not exist, so what was meant to stay up is powered down.\
            """)
        .bad(
            """
            NodeName=n[1-2]
            SuspendExcNodes=n[01-02]
            """)
        .good(
            """
            NodeName=n[1-2]
            SuspendExcNodes=n[1-2]
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Setting list : config.globals().each("SuspendExcParts")) {
      for (String name : list.items()) {
        if (config.cluster().partition(name).isEmpty()) {
          findings
              .warning(NAME, list.pair().spanOf(name), "there is no partition " + quote(name))
              .fix("name one that exists");
        }
      }
    }
    // Dynamic nodes may be named before they exist.
    if (config.fields().number("MaxNodeCount", 0) <= config.nodes().sorted().size()) {
      config.fields().get("SuspendExcNodes").ifPresent(list -> checkNodes(list, config, findings));
    }
  }

  private static void checkNodes(Setting list, Config config, Findings findings) {
    Hostlist unknown =
        config
            .nodes()
            .unknown(findings.hostlist(list.value().replaceAll(":\\d*", ""), list.span(), false));
    if (findings.has(Behavior.SUSPEND_EXCLUDES_NODE_SETS)) {
      unknown =
          unknown.minus(Hostlist.of(Lists.transform(config.cluster().nodeSets(), NodeSet::name)));
    }
    if (!unknown.isEmpty()) {
      findings
          .warning(NAME, list.span(), "no NodeName line defines " + brief(unknown))
          .label("nothing is kept up for it")
          .fix(config.nodes().adviceFor(unknown, findings));
    }
  }
}
