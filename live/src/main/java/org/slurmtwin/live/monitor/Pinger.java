package org.slurmtwin.live.monitor;

import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.internal.Threads;

/** Pings the working nodes, a bounded number of them in each poll, taking turns. */
final class Pinger implements AutoCloseable {
  private static final int MOST_NODES = 256;
  private static final int THREADS = 64;
  private static final int PINGS = 3;
  private static final int PATIENCE_MS = 500;
  private static final int DEADLINE_S = 8;

  private final ExecutorService threads = Threads.fixed("ping", THREADS);
  private final int patienceMs;
  private int next;

  Pinger(double thresholdMs) {
    patienceMs = (int) Math.max(PATIENCE_MS, 2 * thresholdMs);
  }

  Map<String, Latency> ping(List<NodeStatus> all) {
    List<NodeStatus> working =
        all.stream()
            .filter(
                node -> !node.state().isBad() && !node.state().isOff() && !node.address().isEmpty())
            .toList();
    List<Callable<Map.Entry<String, Latency>>> pings = new ArrayList<>();
    for (int i = 0; i < Math.min(MOST_NODES, working.size()); i++) {
      next = (next + 1) % working.size();
      NodeStatus node = working.get(next);
      pings.add(() -> Map.entry(node.name(), ping(node.address())));
    }
    Map<String, Latency> latencies = new HashMap<>();
    try {
      for (var done : threads.invokeAll(pings, DEADLINE_S, TimeUnit.SECONDS)) {
        if (!done.isCancelled()) {
          latencies.put(done.get().getKey(), done.get().getValue());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
    return latencies;
  }

  /** The JDK sends ICMP if it may, and otherwise times the answer or refusal of TCP port 7. */
  private Latency ping(String address) {
    double[] trips = new double[PINGS];
    int answered = 0;
    try {
      InetAddress host = InetAddress.getAllByName(address)[0];
      for (int i = 0; i < PINGS; i++) {
        long sent = System.nanoTime();
        if (host.isReachable(patienceMs)) {
          trips[answered++] = (System.nanoTime() - sent) / 1e6;
        }
      }
    } catch (IOException e) {
      // A name that does not resolve, or no route: the rest count as lost.
    }
    return Latency.of(Arrays.copyOf(trips, answered), PINGS);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
