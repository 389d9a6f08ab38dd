package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;

/**
 * One GPU, or one MIG instance, as gres.conf describes it.
 *
 * @param type empty for none
 * @param sockets the sockets that its {@code Cores=} lie on, ascending; empty if it names none
 * @param shares its shards or MPS units; 0 if gres.conf does not give them for each device
 */
public record GpuDevice(String type, List<Integer> sockets, long shares) {
  public GpuDevice {
    sockets = List.copyOf(sockets);
    checkArgument(shares >= 0, "a GPU cannot have %s shares", shares);
  }
}
