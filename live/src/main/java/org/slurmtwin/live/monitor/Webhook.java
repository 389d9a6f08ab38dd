package org.slurmtwin.live.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.internal.Threads;

/** A Slack incoming webhook. Its URL is a secret, and is in no message or exception. */
public final class Webhook implements AutoCloseable {
  private static final int MOST_CHARACTERS = 4000;
  private static final int MOST_WAITING = 100;
  private static final int ATTEMPTS = 8;
  private static final int TIMEOUT_MS = 10_000;
  private static final long LONGEST_PAUSE_S = 3600;

  /** Lets time pass, or in a test pretends to. */
  @FunctionalInterface
  interface Sleeper {
    void sleep(long seconds) throws InterruptedException;
  }

  /** An attempt's result; {@code retryAfter} is negative if another would be of no use. */
  private record Answer(boolean delivered, String text, long retryAfter) {}

  private final URI url;
  private final Consumer<String> warnings;
  private final Sleeper sleeper;
  private final ExecutorService sender = Threads.fixed("webhook", 1);
  private final AtomicInteger waiting = new AtomicInteger();
  private boolean used;

  Webhook(URI url, Consumer<String> warnings, Sleeper sleeper) {
    this.url = url;
    this.warnings = warnings;
    this.sleeper = sleeper;
  }

  /**
   * Reads a file whose first line is the URL, or the part of Slack's from {@code /services/} on.
   *
   * @param warnings told of each attempt that fails
   */
  public static Webhook read(Path file, Consumer<String> warnings) {
    return new Webhook(url(file), warnings, TimeUnit.SECONDS::sleep);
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
      sleeper.sleep(1);
    }
    used = true;
    byte[] body = payload(text);
    for (int attempt = 1; ; attempt++) {
      Answer answer = post(body);
      if (answer.delivered) {
        return true;
      }
      if (answer.retryAfter < 0 || attempt >= attempts) {
        warnings.accept("the webhook " + answer.text + "; the message is dropped");
        return false;
      }
      long pause =
          answer.retryAfter > 0
              ? Math.min(answer.retryAfter, LONGEST_PAUSE_S)
              : 1L << Math.min(attempt, 8);
      warnings.accept("the webhook " + answer.text + "; trying again in " + pause + " s");
      sleeper.sleep(pause);
    }
  }

  /** Escaping keeps a node's reason from becoming a link or a mention. */
  private static byte[] payload(String text) {
    String escaped =
        Ascii.truncate(text, MOST_CHARACTERS, "...")
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;");
    return JsonWriter.compact(JsonWriter.object("text", escaped, "mrkdwn", false)).getBytes(UTF_8);
  }

  private Answer post(byte[] body) {
    try {
      var http = (HttpURLConnection) url.toURL().openConnection();
      try {
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout(TIMEOUT_MS);
        http.setReadTimeout(TIMEOUT_MS);
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        http.setFixedLengthStreamingMode(body.length);
        try (OutputStream out = http.getOutputStream()) {
          out.write(body);
        }
        return answer(http);
      } finally {
        http.disconnect();
      }
    } catch (IOException e) {
      return new Answer(false, "cannot be reached (" + e.getClass().getSimpleName() + ")", 0);
    }
  }

  private static Answer answer(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    InputStream error = http.getErrorStream();
    String said = error == null ? "" : new String(error.readNBytes(64), UTF_8).strip();
    Long asked = Longs.tryParse(requireNonNullElse(http.getHeaderField("Retry-After"), ""));
    // Anything but one of Slack's codes could be a page that echoes the URL.
    return new Answer(
        status / 100 == 2,
        "answered " + status + (said.matches("[a-z_]+") ? " " + said : ""),
        status == 429 || status >= 500 ? Math.max(0, requireNonNullElse(asked, 0L)) : -1);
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
