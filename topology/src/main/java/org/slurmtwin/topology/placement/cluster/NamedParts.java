package org.slurmtwin.topology.placement.cluster;

import java.util.Arrays;

/**
 * Which of each node's parts a job holds, by the node's position in the job.
 *
 * @param gpus the GPUs that it holds whole; empty if it holds no GRES
 * @param sockets how many entries of {@code cores} each node has; 0 if no socket is named
 * @param cores its cores on each socket
 * @param sharedGpus how many entries of {@code shares} each node has; 0 if it holds no share
 * @param shares its shards or MPS units on each GPU
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record NamedParts(long[] gpus, int sockets, long[] cores, int sharedGpus, long[] shares) {
  public static final NamedParts NONE = new NamedParts(new long[0], 0, new long[0], 0, new long[0]);

  public long gpusOn(int k) {
    return gpus.length == 0 ? 0 : gpus[k];
  }

  public int coresOn(int k, int socket) {
    return socket < sockets ? (int) cores[k * sockets + socket] : 0;
  }

  long sharesOn(int k, int gpu) {
    return gpu < sharedGpus ? shares[k * sharedGpus + gpu] : 0;
  }

  NamedParts keeping(int[] positions) {
    return new NamedParts(
        rows(gpus, Math.min(1, gpus.length), positions),
        sockets,
        rows(cores, sockets, positions),
        sharedGpus,
        rows(shares, sharedGpus, positions));
  }

  NamedParts withoutCores() {
    return new NamedParts(gpus, 0, NONE.cores, sharedGpus, shares);
  }

  /** Returns some rows of a table that has so many entries in each. */
  public static long[] rows(long[] table, int width, int[] positions) {
    long[] kept = new long[positions.length * width];
    Arrays.setAll(kept, at -> table[positions[at / width] * width + at % width]);
    return kept;
  }
}
