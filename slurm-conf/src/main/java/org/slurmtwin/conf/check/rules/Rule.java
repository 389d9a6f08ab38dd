package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;

/** One kind of mistake. */
public interface Rule {
  RuleDoc doc();

  /** A rule that the files alone decide. */
  interface OfConfig extends Rule {
    void check(Config config, Findings findings);
  }

  /** A rule about the host that slurmctld runs on. */
  interface OfHost extends Rule {
    void check(Config config, Host host, Findings findings);
  }

  /** A rule about a node and the machine behind it. */
  interface OfHardware extends Rule {
    void check(NodeLine line, Machine machine, Config config, Findings findings);
  }
}
