package org.slurmtwin.conf.resolve;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;

/** A NodeName line. */
public record NodeLine(Entry entry, Hostlist names, NodeSpec spec) {
  public Fields fields() {
    return entry.fields();
  }

  public boolean isCloud() {
    return spec.state() == NodeSpec.InitialState.CLOUD;
  }

  /** A line is equal to itself alone, which also keeps it cheap as a key. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NodeLine line && entry.fields().equals(line.fields());
  }

  @Override
  public int hashCode() {
    return spec.line();
  }

  /** Returns the names for a message. */
  @Override
  public String toString() {
    return Findings.brief(entry.name());
  }
}
