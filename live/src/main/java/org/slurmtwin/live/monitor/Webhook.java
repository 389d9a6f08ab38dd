package org.slurmtwin.live.monitor;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Backoff;
import org.slurmtwin.live.internal.Backoff.Transient;
import org.slurmtwin.live.internal.Http;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.internal.Threads;

/** A Slack incoming webhook. Its URL is a secret, and is in no message or exception. */
public final class Webhook implements AutoCloseable {
  private static final int MOST_CHARACTERS = 4000;
  private static final int MOST_WAITING = 100;
  private static final int ATTEMPTS = 8;
  private static final Http HTTP = new Http(Duration.ofSeconds(10));
  private static final long LONGEST_PAUSE_S = 3600;

  private final URI url;
  private final Consumer<String> warnings;
  private final Duration second;
  private final ExecutorService sender = Threads.fixed("webhook", 1);
  private final AtomicInteger waiting = new AtomicInteger();
  private boolean used;

  Webhook(URI url, Consumer<String> warnings, Duration second) {
    this.url = url;
    this.warnings = warnings;
    this.second = second;
  }

  /**
   * Reads a file whose first line is the URL, or the part of Slack's from {@code /services/} on.
   *
   * @param warnings told of each attempt that fails
   */
  public static Webhook read(Path file, Consumer<String> warnings) {
    return new Webhook(url(file), warnings, Duration.ofSeconds(1));
  }

  static URI url(Path file) {
    String line = CharMatcher.anyOf("\"'<>").trimFrom(Secrets.read(file, "the webhook's URL"));
    try {
      URI url = new URI(line.startsWith("/services/") ? "https://hooks.slack.com" + line : line);
      if (url.getHost() != null
          && String.valueOf(url.getScheme()).matches("https?")
          && url.getPort() < 65_536) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Its message would quote the secret.
    }
    throw Secrets.refusal(
        file,
        "the first line is no webhook",
        "write its whole URL, or the path from /services/ on");
  }

  /** Queues a message and returns at once. */
  public void send(String text) {
    if (waiting.get() >= MOST_WAITING) {
      warnings.accept("a message is dropped, as " + MOST_WAITING + " are waiting for the webhook");
      return;
    }
    waiting.incrementAndGet();
    sender.execute(
        () -> {
          try {
            deliver(text, ATTEMPTS);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          } finally {
            waiting.decrementAndGet();
          }
        });
  }

  /** Sends a message now, at most one a second, and returns whether it arrived. */
  public synchronized boolean deliver(String text, int attempts) throws InterruptedException {
    if (used) {
      Thread.sleep(second.toMillis());
    }
    used = true;
    try {
      return new Backoff(attempts, 2, LONGEST_PAUSE_S, second)
          .call(
              () -> post(payload(text)),
              (fault, pause) ->
                  warnings.accept("the webhook " + fault + "; trying again in " + pause + " s"));
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      warnings.accept("the webhook " + e.getMessage() + "; the message is dropped");
      return false;
    }
  }

  private boolean post(String body) throws IOException {
    try {
      return HTTP.send(url, Map.of(), body, Webhook::accepted);
    } catch (Transient | SourceException e) {
      throw e;
    } catch (IOException e) { // its message may hold the URL
      throw new Transient("cannot be reached (" + e.getClass().getSimpleName() + ")", 0);
    }
  }

  private static boolean accepted(Http.Response response) throws IOException {
    if (response.isSuccess()) {
      return true;
    }
    String said = response.head(64).strip();
    // Anything but one of Slack's codes could be a page that echoes the URL.
    String fault = "answered " + response.status() + (said.matches("[a-z_]+") ? " " + said : "");
    throw response.isTransient()
        ? new Transient(fault, response.retryAfter())
        : new SourceException(fault);
  }

  /** Escaping keeps a node's reason from becoming a link or a mention. */
  private static String payload(String text) {
    String escaped =
        Ascii.truncate(text, MOST_CHARACTERS, "...")
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;");
    return JsonWriter.compact(JsonWriter.object("text", escaped, "mrkdwn", false));
  }

  /** Gives the waiting messages 15 s. */
  @Override
  public void close() {
    sender.shutdown();
    try {
      if (!sender.awaitTermination(15, TimeUnit.SECONDS)) {
        warnings.accept(Texts.count(waiting.get(), "message") + " did not reach the webhook");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    sender.shutdownNow();
  }
}
