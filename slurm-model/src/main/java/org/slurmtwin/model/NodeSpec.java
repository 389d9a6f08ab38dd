package org.slurmtwin.model;

import java.util.List;

/**
 * What one NodeName line says of each of its nodes.
 *
 * @param line the rank of that line among the NodeName lines, from 0
 * @param settings the line's other keys, such as CoreSpecCount, MemSpecLimit and SuspendTime
 * @param gpuDevices in the order of gres.conf; empty where gres.conf says no more than {@code gres}
 *     does
 * @param missingGpus how many of its GPUs gres.conf is known to list no device for
 */
public record NodeSpec(
    Geometry geometry,
    long memoryMb,
    long weight,
    List<String> features,
    List<Gres> gres,
    InitialState state,
    int line,
    Settings settings,
    List<GpuDevice> gpuDevices,
    long missingGpus) {

  /** The state in which the controller first finds a node. */
  public enum InitialState {
    UNKNOWN,
    IDLE,
    DOWN,
    DRAIN,
    FAIL,
    FUTURE,
    CLOUD
  }

  public NodeSpec {
    features = List.copyOf(features);
    gres = List.copyOf(gres);
    gpuDevices = List.copyOf(gpuDevices);
  }

  /** A node that has all the GPUs that it declares. */
  public NodeSpec(
      Geometry geometry,
      long memoryMb,
      long weight,
      List<String> features,
      List<Gres> gres,
      InitialState state,
      int line,
      Settings settings,
      List<GpuDevice> gpuDevices) {
    this(geometry, memoryMb, weight, features, gres, state, line, settings, gpuDevices, 0);
  }

  public static NodeSpec of(int cpus, long memoryMb) {
    return new NodeSpec(
        Geometry.ofCpus(cpus),
        memoryMb,
        1,
        List.of(),
        List.of(),
        InitialState.UNKNOWN,
        0,
        Settings.NONE,
        List.of());
  }

  public NodeSpec withState(InitialState state) {
    return new NodeSpec(
        geometry, memoryMb, weight, features, gres, state, line, settings, gpuDevices, missingGpus);
  }

  public NodeSpec withSettings(Settings settings) {
    return new NodeSpec(
        geometry, memoryMb, weight, features, gres, state, line, settings, gpuDevices, missingGpus);
  }

  public NodeSpec withGpuDevices(List<GpuDevice> devices, long missing) {
    return new NodeSpec(
        geometry, memoryMb, weight, features, gres, state, line, settings, devices, missing);
  }

  public long gpus() {
    long sum = 0;
    for (int i = 0; i < gres.size(); i++) {
      sum += gres.get(i).isGpu() ? gres.get(i).count() : 0;
    }
    return sum;
  }
}
