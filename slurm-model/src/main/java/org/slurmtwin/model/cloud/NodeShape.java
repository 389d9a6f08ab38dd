package org.slurmtwin.model.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.regex.Pattern;

/**
 * What Slurm is told of each node of a bucket.
 *
 * @param vmMemoryMb the memory before dampening
 * @param gpuDevices device files in hostlist notation; empty without GPUs
 */
public record NodeShape(
    int cpus,
    int threadsPerCore,
    double vmMemoryMb,
    MemoryDampening dampening,
    int gpus,
    String gpuDevices,
    Basis basis) {
  private static final Pattern DEVICES = Pattern.compile("/[\\w/.,:\\[\\]-]{1,2000}");

  /** In words, the setting or table that each figure came from. */
  public record Basis(String threads, String memory, String gpus) {}

  public NodeShape {
    checkArgument(cpus > 0 && threadsPerCore > 0, "a node needs a CPU");
    checkArgument(
        gpus == 0 ? gpuDevices.isEmpty() : gpus > 0 && isDeviceList(gpuDevices),
        "'%s' is no list of device files for %s GPUs",
        gpuDevices,
        gpus);
  }

  /** Whether the text is safe as {@code File=} in gres.conf. */
  public static boolean isDeviceList(String text) {
    return DEVICES.matcher(text).matches();
  }

  /** Returns the device files of this many NVIDIA GPUs; empty for none. */
  public static String nvidiaDevices(int gpus) {
    return switch (gpus) {
      case 0 -> "";
      case 1 -> "/dev/nvidia0";
      default -> "/dev/nvidia[0-" + (gpus - 1) + "]";
    };
  }

  public long realMemoryMb() {
    return dampening.realMemoryMb(vmMemoryMb);
  }

  public long memoryPerCpuMb() {
    return Math.max(1, realMemoryMb() / cpus);
  }
}
