package org.slurmtwin.model.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import org.slurmtwin.model.internal.Names;

/**
 * A kind of virtual machine.
 *
 * @param family sizes of one family share a quota
 * @param quotaCores what one VM takes from a quota; above {@code vcpus} for constrained sizes
 * @param memoryMb as advertised, in MiB; the operating system sees less
 */
public record VmSize(
    String name,
    String family,
    int vcpus,
    int physicalCores,
    int quotaCores,
    double memoryMb,
    int gpus,
    boolean infiniband,
    Price price) {

  public VmSize {
    Names.check("a VM size", name);
    checkArgument(vcpus > 0 && physicalCores > 0 && quotaCores > 0, "%s needs a CPU", name);
    checkArgument(memoryMb >= 1 && gpus >= 0, "%s needs memory, and 0 or more GPUs", name);
  }

  public VmSize withPrice(Price price) {
    return new VmSize(
        name, family, vcpus, physicalCores, quotaCores, memoryMb, gpus, infiniband, price);
  }

  public int threadsPerCore() {
    return Math.max(1, vcpus / physicalCores);
  }
}
