package org.slurmtwin.simulator.controller.state;

import java.util.List;
import org.slurmtwin.model.Settings;

/** A partition's AllowAccounts and DenyAccounts, or its AllowQos and DenyQos. */
public record AccessList(Settings allowed, Settings denied) {
  static AccessList of(Settings partition, String kind) {
    return new AccessList(partition.options("Allow" + kind), partition.options("Deny" + kind));
  }

  /** An Allow list, where there is one, puts the Deny list out of force. */
  public boolean allowsAny(List<String> names) {
    boolean allowsAll = allowed.values().isEmpty() || allowed.has("ALL");
    for (String name : names) {
      if (allowsAll ? denied.has(name) : allowed.has(name)) {
        return !allowsAll;
      }
    }
    return allowsAll;
  }
}
