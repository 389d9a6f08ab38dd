package org.slurmtwin.live.cloud.internal;

import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.ListedVm;

/**
 * A VM as its cloud lists it. Text that the cloud does not give is empty.
 *
 * @param place the leaf switch or block that it is in
 */
public record Machine(
    String node,
    String array,
    String id,
    Vm.Status status,
    String size,
    boolean spot,
    boolean keepAlive,
    String place,
    String hostname,
    String address) {

  public ListedVm listed() {
    return new ListedVm(id, status, size, spot, keepAlive);
  }

  /** Of two VMs with one name, the one on its way out matters less. */
  static Machine later(Machine one, Machine other) {
    return one.status == Vm.Status.STOPPING ? other : one;
  }
}
