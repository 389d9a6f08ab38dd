package org.slurmtwin.live.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.primitives.Ints;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/**
 * The client for every JSON service. The JDK's newer one would cost a short command most of its
 * time.
 *
 * @param timeout for a whole answer
 * @param tls adjusts a secure connection before it is made
 */
public record Http(Duration timeout, Consumer<HttpsURLConnection> tls) {
  /** An answer; {@code retryAfter} is the seconds that it asks to wait, or 0. */
  public record Response(int status, int retryAfter, InputStream body) {
    public boolean isSuccess() {
      return status / 100 == 2;
    }

    /** Whether the same request may succeed later. */
    public boolean isTransient() {
      return status >= 500 || status == 429 || status == 408;
    }

    /** Returns the start of the body, for a message. */
    public String head(int mostBytes) throws IOException {
      return new String(body.readNBytes(mostBytes), UTF_8);
    }
  }

  /** Reads an answer while its connection is open. */
  @FunctionalInterface
  public interface Handler<T> {
    T read(Response response) throws IOException;
  }

  public Http(Duration timeout) {
    this(timeout, secure -> {});
  }

  /** Posts {@code json}, or without it gets. Throws {@link SocketTimeoutException} when late. */
  public <T> T send(URI url, Map<String, String> headers, @Nullable String json, Handler<T> handler)
      throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    var http = (HttpURLConnection) url.toURL().openConnection();
    try {
      if (http instanceof HttpsURLConnection secure) {
        tls.accept(secure);
      }
      http.setInstanceFollowRedirects(false); // a secret goes to this host alone
      http.setConnectTimeout(Ints.saturatedCast(timeout.toMillis()));
      http.setReadTimeout(http.getConnectTimeout());
      http.setRequestProperty("Accept", "application/json");
      headers.forEach(http::setRequestProperty);
      if (json != null) {
        byte[] body = json.getBytes(UTF_8);
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        http.setFixedLengthStreamingMode(body.length); // or the JDK may post it twice, unasked
        try (OutputStream out = http.getOutputStream()) {
          out.write(body);
        }
      }
      int status = http.getResponseCode();
      InputStream body =
          status < 400
              ? http.getInputStream()
              : requireNonNullElseGet(http.getErrorStream(), InputStream::nullInputStream);
      return handler.read(
          new Response(status, http.getHeaderFieldInt("Retry-After", 0), until(deadline, body)));
    } catch (HttpRetryException e) { // how the JDK reports a 401 to a streamed post
      return handler.read(new Response(e.responseCode(), 0, InputStream.nullInputStream()));
    } finally {
      http.disconnect();
    }
  }

  /** A socket's time-out alone would let a reply trickle for ever. */
  private static InputStream until(long deadline, InputStream body) {
    return new FilterInputStream(body) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (System.nanoTime() - deadline > 0) {
          throw new SocketTimeoutException();
        }
        return super.read(bytes, offset, length);
      }
    };
  }
}
