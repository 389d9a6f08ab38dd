package org.slurmtwin.live.cloud.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.SourceException;
import org.slurmtwin.model.InputException;

/** Requests to CycleCloud, repeated with growing pauses while the fault may pass. */
final class CycleCloudHttp {
  private static final int TRIES = 5;
  private static final int LONGEST_PAUSE = 8;
  private static final int MOST_BYTES = 256 << 20;

  /** An answer that asking again would not change. Only a success has JSON. */
  record Reply(int status, String text, Tree json) {
    boolean isSuccess() {
      return status / 100 == 2;
    }

    String complaint() {
      return "CycleCloud answered "
          + status
          + (text.isBlank()
              ? ""
              : ": " + Secrets.removedFrom(Ascii.truncate(Texts.oneLine(text), 200, "...")));
    }
  }

  private record Raw(int status, String text, int retryAfter) {}

  private final String base;
  private final String authorization;
  private final Duration timeout;
  private final Duration pause;
  private final boolean verifies;
  private final @Nullable SSLSocketFactory sockets;

  /** {@code pause} is the first between two tries. */
  CycleCloudHttp(AutoscaleConfig config, Consumer<String> warnings, Duration pause)
      throws IOException {
    this.pause = pause;
    base = address(config.azslurm("url"));
    timeout = config.timeout();
    verifies = config.verifiesCertificates();
    String password =
        config
            .path(config.own("password_file"))
            .map(file -> Secrets.read(file, "the password"))
            .orElse(config.azslurm("password").text());
    authorization =
        "Basic "
            + Base64.getEncoder()
                .encodeToString(
                    (config.azslurm("username").text() + ":" + password).getBytes(UTF_8));
    Optional<Path> authority = config.path(config.own("ca_file"));
    sockets =
        !verifies ? Trust.anyone() : authority.isPresent() ? Trust.only(authority.get()) : null;
    if (!verifies
        || !base.matches("https:.*|http://(localhost|127\\.0\\.0\\.1|\\[::1])([:/].*)?")) {
      warnings.accept(
          "CycleCloud's password can be intercepted: use https, and leave verify_certificates on");
    }
  }

  private static String address(Tree value) {
    boolean good;
    try {
      URI url = new URI(value.text());
      good =
          url.getHost() != null
              && url.getPort() < 1 << 16
              && String.valueOf(url.getScheme()).matches("https?")
              && url.getUserInfo() == null
              && url.getQuery() == null;
    } catch (URISyntaxException e) {
      good = false;
    }
    if (!good) {
      throw value
          .place()
          .hidden()
          .refusal(
              "bad-value",
              "url must be an HTTP address with no password or query",
              "write it as https://cyclecloud:9443");
    }
    return CharMatcher.is('/').trimTrailingFrom(value.text());
  }

  Duration longestCall() {
    return timeout.plus(pause.multipliedBy(LONGEST_PAUSE)).multipliedBy(TRIES);
  }

  /** A success counts only if it is JSON with a list under {@code key}. */
  Reply get(String path, String key) throws SourceException {
    return send(path, null, key);
  }

  /** The body must be safe to repeat. With an empty key, any success will do. */
  Reply post(String path, String body, String key) throws SourceException {
    return send(path, body, key);
  }

  private Reply send(String path, @Nullable String body, String key) throws SourceException {
    for (int attempt = 1; ; attempt++) {
      String fault;
      int pauses = 1 << (attempt - 1);
      try {
        Raw raw = exchange(path, body);
        boolean parsed = raw.status / 100 == 2 && !key.isEmpty();
        var reply =
            new Reply(
                raw.status,
                raw.text,
                Tree.json(Source.of(path, parsed ? raw.text : "{}").confidential()));
        if (raw.status == 401 || raw.status == 403) {
          throw new SourceException(
              "CycleCloud refused the user with "
                  + raw.status
                  + "; check username and password in autoscale.json");
        } else if (parsed && reply.json.get(key).kind() != Tree.Kind.LIST) {
          fault = "its reply has no list of " + key;
        } else if (raw.status >= 500 || raw.status == 429 || raw.status == 408) {
          fault = "it answered " + raw.status;
          pauses = Math.max(pauses, raw.retryAfter);
        } else {
          return reply;
        }
      } catch (SourceException e) {
        throw e;
      } catch (SocketTimeoutException e) {
        fault = "no whole answer within " + Texts.seconds(timeout);
      } catch (IOException e) {
        if (e.getCause() instanceof CertificateException
            || Texts.cause(e).contains("hostname wrong")) {
          throw new SourceException(
              "the certificate of "
                  + base
                  + " is not trusted; give it as slurmtwin.ca_file, and use the host name that it has");
        }
        fault = Texts.cause(e);
      } catch (InputException e) {
        fault = "its reply is cut off, or is not JSON";
      }
      if (attempt == TRIES) {
        throw new SourceException(
            "CycleCloud at " + base + " failed " + TRIES + " times: " + fault);
      }
      rest(Math.min(pauses, LONGEST_PAUSE));
    }
  }

  private void rest(int pauses) throws SourceException {
    try {
      Thread.sleep(pause.toMillis() * pauses);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SourceException("the call to CycleCloud was interrupted");
    }
  }

  private Raw exchange(String path, @Nullable String body) throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    var http = (HttpURLConnection) URI.create(base + path).toURL().openConnection();
    try {
      if (sockets != null && http instanceof HttpsURLConnection secure) {
        secure.setSSLSocketFactory(sockets);
        if (!verifies) {
          secure.setHostnameVerifier((host, session) -> true);
        }
      }
      http.setInstanceFollowRedirects(false); // the password goes to this host alone
      http.setConnectTimeout((int) timeout.toMillis());
      http.setReadTimeout((int) timeout.toMillis());
      http.setRequestProperty("Authorization", authorization);
      http.setRequestProperty("Accept", "application/json");
      if (body != null) {
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        try (OutputStream out = http.getOutputStream()) {
          out.write(body.getBytes(UTF_8));
        }
      }
      int status = http.getResponseCode();
      InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream();
      return new Raw(
          status, in == null ? "" : read(in, deadline), http.getHeaderFieldInt("Retry-After", 0));
    } finally {
      http.disconnect();
    }
  }

  /** A socket's time-out alone would let a reply trickle for ever. */
  private static String read(InputStream in, long deadline) throws IOException {
    var all = new ByteArrayOutputStream();
    byte[] part = new byte[1 << 16];
    for (int count = in.read(part); count >= 0; count = in.read(part)) {
      all.write(part, 0, count);
      if (System.nanoTime() - deadline > 0) {
        throw new SocketTimeoutException();
      } else if (all.size() > MOST_BYTES) {
        throw new SourceException("CycleCloud's reply is larger than 256 MiB");
      }
    }
    return all.toString(UTF_8);
  }
}
