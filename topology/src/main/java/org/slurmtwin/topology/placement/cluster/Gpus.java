package org.slurmtwin.topology.placement.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.slurmtwin.model.GpuDevice;
import org.slurmtwin.model.Gres;

/**
 * A node's GPUs by index, each with its type, its sockets and its shares. A set of them is a {@code
 * long} in which GPU {@code i} is bit {@code i}.
 */
public final class Gpus {
  /** A node with more has its GPUs counted, but not named. */
  static final int MOST = 64;

  /** The cluster's numbers for each GPU's type and for that of its shares, or -1 for no shares. */
  private final int[] types;

  private final int[] shareTypes;
  private final long[] shares;

  /** For each of the cluster's GRES types, the GPUs that have it or its shares. */
  private final long[] ofType;

  /** For each socket, the GPUs near it that are not near all. */
  private final long[] nearSocket;

  private final long bound;
  private final boolean shared;
  private final boolean sharesOneAtATime;

  Gpus(Hardware node, List<Gres> gresTypes) {
    List<GpuDevice> devices = listed(node);
    types = new int[devices.size()];
    shareTypes = new int[devices.size()];
    shares = new long[devices.size()];
    ofType = new long[gresTypes.size()];
    nearSocket = new long[node.sockets()];
    for (int gpu = 0; gpu < types.length; gpu++) {
      GpuDevice device = devices.get(gpu);
      types[gpu] = gresTypes.indexOf(Gres.of("gpu", device.type(), 0));
      ofType[types[gpu]] |= 1L << gpu;
      shareTypes[gpu] = -1;
      if (device.sockets().size() < nearSocket.length) {
        for (int socket : device.sockets()) {
          nearSocket[Math.min(socket, nearSocket.length - 1)] |= 1L << gpu;
        }
      }
    }
    bound = Arrays.stream(nearSocket).reduce(0, (a, b) -> a | b);
    List<Gres> parts = node.gres().stream().filter(Gres::isGpuShare).toList();
    parts.forEach(part -> deal(part, devices, gresTypes.indexOf(NodeKinds.typeOf(part))));
    shared = !parts.isEmpty() && types.length > 0;
    sharesOneAtATime = parts.stream().anyMatch(part -> part.name().equals("mps"));
  }

  /** The GPUs that slurm.conf declares, in its order of types, with what gres.conf says of each. */
  private static List<GpuDevice> listed(Hardware node) {
    List<Gres> declared = node.gres().stream().filter(Gres::isGpu).toList();
    if (declared.stream().mapToDouble(Gres::count).sum() > MOST
        || !declared.stream().allMatch(Gres::consumable)) {
      return List.of();
    }
    List<GpuDevice> left = new ArrayList<>(node.gpuDevices());
    List<GpuDevice> devices = new ArrayList<>();
    for (Gres gres : declared) {
      for (int count = 0; count < gres.count(); count++) {
        GpuDevice device =
            left.stream()
                .filter(each -> matches(gres, each))
                .findFirst()
                .orElse(new GpuDevice("", List.of(), 0));
        left.remove(device);
        devices.add(new GpuDevice(gres.type(), device.sockets(), device.shares()));
      }
    }
    return devices;
  }

  private static boolean matches(Gres gres, GpuDevice device) {
    return gres.type().isEmpty()
        || device.type().isEmpty()
        || gres.type().equalsIgnoreCase(device.type());
  }

  /**
   * Unless gres.conf gives each GPU its shares, they are split evenly, with any rest on the last.
   */
  private void deal(Gres part, List<GpuDevice> devices, int type) {
    boolean given = devices.stream().anyMatch(device -> device.shares() > 0);
    int[] owners =
        IntStream.range(0, devices.size())
            .filter(gpu -> shareTypes[gpu] < 0 && (!given || devices.get(gpu).shares() > 0))
            .filter(gpu -> matches(part, devices.get(gpu)))
            .toArray();
    long left = part.count();
    for (int at = 0; at < owners.length; at++) {
      int gpu = owners[at];
      shares[gpu] = given ? Math.min(left, devices.get(gpu).shares()) : left / (owners.length - at);
      shareTypes[gpu] = type;
      ofType[type] |= 1L << gpu;
      left -= shares[gpu];
    }
  }

  public int count() {
    return types.length;
  }

  public int type(int gpu) {
    return types[gpu];
  }

  public int shareType(int gpu) {
    return shareTypes[gpu];
  }

  public long shares(int gpu) {
    return shares[gpu];
  }

  /** The GPUs that are of one of the cluster's GRES types, or have shares of it. */
  public long ofType(int type) {
    return ofType[type];
  }

  /** The GPUs that are near this socket, but not near every socket. */
  public long near(int socket) {
    return nearSocket[socket];
  }

  /** The GPUs that are near some sockets only. */
  public long bound() {
    return bound;
  }

  /** Whether jobs can have shards or MPS units of these GPUs. */
  public boolean areShared() {
    return shared;
  }

  /** MPS runs on only one of a node's GPUs at a time. */
  boolean shareOneAtATime() {
    return sharesOneAtATime;
  }
}
