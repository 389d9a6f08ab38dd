package org.slurmtwin.emulator.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.cluster.Tokens;

/**
 * Serves the API on loopback. Every user of the machine can connect there, so nothing is read or
 * told without a token.
 */
public final class RestServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int BACKLOG = 1024;
  private static final int MOST_BODY_BYTES = 16 << 20;

  static {
    // Otherwise the JDK's server holds each small answer back for 40 ms.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
  }

  private final String user;
  private final Tokens tokens;
  private final RestApi api;
  private final HttpServer http;

  /** A thread for each request, since one may wait long for a controller that is down. */
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("slurmrestd-%d").setDaemon(true).build());

  /** Starts to serve. Port 0 takes any free one. */
  public RestServer(EmulatedCluster cluster, RestApi api, int port) throws IOException {
    user = cluster.user().name();
    tokens = cluster.locked(cluster::tokens);
    this.api = api;
    http =
        HttpServer.create(new InetSocketAddress(InetAddresses.forString(LOOPBACK), port), BACKLOG);
    http.setExecutor(threads);
    http.createContext("/", this::serve);
    http.start();
  }

  public URI address() {
    return URI.create("http://" + LOOPBACK + ":" + http.getAddress().getPort());
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = answer(exchange);
      byte[] body = reply.body().getBytes(UTF_8);
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.getResponseHeaders().set("Content-Type", reply.contentType());
      exchange.sendResponseHeaders(reply.status(), head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getRequestHeaders();
    String bearer =
        requireNonNullElse(headers.getFirst("Authorization"), "").replaceFirst("^Bearer ", "");
    String token = requireNonNullElse(headers.getFirst("X-SLURM-USER-TOKEN"), bearer);
    String claimed = requireNonNullElse(headers.getFirst("X-SLURM-USER-NAME"), user);
    if (token.isEmpty()) {
      return Reply.text(401, "Authentication failure");
    } else if (!tokens.accepts(token) || !claimed.equals(user)) {
      return Reply.badToken();
    }
    byte[] body = exchange.getRequestBody().readNBytes(MOST_BODY_BYTES + 1);
    if (body.length > MOST_BODY_BYTES) {
      return Reply.text(413, "A request may hold at most 16 MiB");
    }
    try {
      return api.answer(
          exchange.getRequestMethod(), exchange.getRequestURI(), new String(body, UTF_8));
    } catch (RuntimeException defect) { // the JDK's server would hang up without a word
      return Reply.text(
          500, "slurmtwin emulate failed: " + Throwables.getStackTraceAsString(defect));
    }
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
