package org.slurmtwin.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.slurmtwin.live.source.ClusterSource;

/** Stand-ins for Slurm's programs, and servers on loopback. */
public final class Fakes {
  public static final Path OUTAGE =
      Path.of(System.getProperty("slurmtwin.root", ".."), "examples/live/outage.yaml");
  public static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private static final Path RECORDED =
      Path.of(System.getProperty("slurmtwin.root", ".."), "slurm-commands/src/test/resources")
          .toAbsolutePath();

  private Fakes() {}

  /** Returns a file among the recordings, such as {@code output/26.05/sdiag.txt}. */
  public static Path recorded(String file) {
    return RECORDED.resolve(file);
  }

  public static void program(Path folder, String name, String script) throws IOException {
    Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script + "\n")
        .toFile()
        .setExecutable(true);
  }

  /**
   * Installs commands that print the recordings of 26.05, and note each call in the file {@code
   * calls}.
   */
  public static ClusterSource recordedCluster(Path folder) throws IOException {
    String start =
        "echo \"$0\" >>'" + folder.resolve("calls") + "'; cd '" + recorded("output/26.05") + "'\n";
    program(
        folder,
        "scontrol",
        start
            + """
        case "$*" in ping) cat scontrol-ping.txt;; *) for last; do :; done; cat scontrol-$last.txt;; esac""");
    program(
        folder,
        "squeue",
        start
            + """
        case "$*" in *json) cat rest-jobs.json;; *Exclusive*) echo 'EXCLUSIVE   JOBID';;
        *) echo 'JOBID|NAME|NODES|NODELIST|PARTITION|STATE|SUBMIT_TIME|START_TIME|USER'; cat squeue-exporter.txt;; esac""");
    program(folder, "sdiag", start + "cat sdiag.txt");
    return ClusterSource.commands(List.of(folder), Duration.ofSeconds(20));
  }

  public static HttpServer server(HttpHandler handler) throws IOException {
    HttpServer server = HttpServer.create(ANY_PORT, 0);
    server.createContext("/", handler);
    server.start();
    return server;
  }

  public static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  public static URI url(InetSocketAddress address, String path) {
    return URI.create(
        "http://"
            + InetAddresses.toUriString(address.getAddress())
            + ":"
            + address.getPort()
            + path);
  }
}
