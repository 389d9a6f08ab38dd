package org.slurmtwin.benchmarks;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slurmtwin.live.Server;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.exporter.Exporter;

/**
 * Watching 10,000 nodes and 100,000 jobs in a heap of 256 MB. {@link #main} polls many times and
 * prints the heap in use.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(jvmArgsAppend = {"-Xmx256m", "-XX:+UseSerialGC"})
public class LiveBenchmark {
  private final LargeCluster cluster = new LargeCluster(10_000, 100_000);
  private final Exporter exporter = new Exporter(cluster, warning -> {});
  private final Server server = serve(exporter);

  private static Server serve(Exporter exporter) {
    try {
      return exporter.serve(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Setup
  public void fill() throws InterruptedException {
    exporter.collect();
    if (!exporter.scrape().contains("slurmtwin_collector_up{collector=\"squeue\"} 1.0")) {
      throw new IllegalStateException("the queue was not read");
    }
  }

  @TearDown
  public void stop() {
    server.close();
    exporter.close();
  }

  /** The text of scontrol and squeue. */
  @Benchmark
  public int parsePoll() throws SourceException {
    return cluster.nodes().size() + cluster.queue().size();
  }

  /** The same, and on to Prometheus's text. */
  @Benchmark
  public boolean collect() throws InterruptedException {
    return exporter.collect();
  }

  /** Over HTTP. */
  @Benchmark
  public int scrape() throws IOException {
    InetSocketAddress address = server.address();
    try (InputStream in =
        URI.create(
                "http://"
                    + InetAddresses.toUriString(address.getAddress())
                    + ":"
                    + address.getPort()
                    + "/metrics")
            .toURL()
            .openStream()) {
      return in.readAllBytes().length;
    }
  }

  /** Takes the numbers of polls, nodes and jobs. */
  public static void main(String[] args) throws InterruptedException {
    int polls = Integer.parseInt(args[0]);
    Consumer<String> warnings = System.err::println;
    try (var exporter =
        new Exporter(
            new LargeCluster(Integer.parseInt(args[1]), Integer.parseInt(args[2])), warnings)) {
      for (int poll = 1; poll <= polls; poll++) {
        exporter.collect();
        int length = exporter.scrape().length();
        if (poll % Math.max(1, polls / 10) == 0) {
          var memory = ManagementFactory.getMemoryMXBean();
          memory.gc();
          System.out.printf(
              Locale.ROOT,
              "poll %d: %.1f MB in use, a scrape of %d bytes%n",
              poll,
              memory.getHeapMemoryUsage().getUsed() / 1e6,
              length);
        }
      }
    }
  }
}
