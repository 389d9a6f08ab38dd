package org.slurmtwin.live.cloud.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Backoff;
import org.slurmtwin.live.internal.Backoff.Transient;
import org.slurmtwin.live.internal.Http;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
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

  private final String base;
  private final String authorization;
  private final Http http;
  private final Duration pause;

  /** {@code pause} is the first between two tries. */
  CycleCloudHttp(AutoscaleConfig config, Consumer<String> warnings, Duration pause)
      throws IOException {
    this.pause = pause;
    base = address(config.azslurm("url"));

    boolean verifies = config.verifiesCertificates();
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
    SSLSocketFactory sockets =
        !verifies ? Trust.anyone() : authority.isPresent() ? Trust.only(authority.get()) : null;
    http =
        new Http(
            config.timeout(),
            secure -> {
              if (sockets != null) {
                secure.setSSLSocketFactory(sockets);
              }
              if (!verifies) {
                secure.setHostnameVerifier((host, session) -> true);
              }
            });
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
    return http.timeout().plus(pause.multipliedBy(LONGEST_PAUSE)).multipliedBy(TRIES);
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
    try {
      return new Backoff(TRIES, 1, LONGEST_PAUSE, pause)
          .call(() -> attempt(path, body, key), (fault, seconds) -> {});
    } catch (Transient e) {
      throw new SourceException(
          "CycleCloud at " + base + " failed " + TRIES + " times: " + e.getMessage());
    } catch (IOException e) {
      throw e instanceof SourceException own
          ? own
          : new SourceException("the call to CycleCloud was interrupted");
    }
  }

  private Reply attempt(String path, @Nullable String body, String key) throws IOException {
    try {
      return http.send(
          URI.create(base + path),
          Map.of("Authorization", authorization),
          body,
          response -> reply(path, response, key));
    } catch (SourceException | Transient e) {
      throw e;
    } catch (SocketTimeoutException e) {
      throw new Transient("no whole answer within " + Texts.seconds(http.timeout()), 0);
    } catch (IOException e) {
      if (e.getCause() instanceof CertificateException
          || Texts.cause(e).contains("hostname wrong")) {
        throw new SourceException(
            "the certificate of "
                + base
                + " is not trusted; give it as slurmtwin.ca_file, and use the host name that it has");
      }
      throw new Transient(Texts.cause(e), 0);
    } catch (InputException e) {
      throw new Transient("its reply is cut off, or is not JSON", 0);
    }
  }

  private static Reply reply(String path, Http.Response response, String key) throws IOException {
    int status = response.status();
    if (status == 401 || status == 403) {
      throw new SourceException(
          "CycleCloud refused the user with "
              + status
              + "; check username and password in autoscale.json");
    } else if (response.isTransient()) {
      throw new Transient("it answered " + status, response.retryAfter());
    } else if (!response.isSuccess() || key.isEmpty()) {
      return new Reply(status, response.head(1 << 16), Tree.json(Source.of(path, "{}")));
    }
    byte[] bytes = TextFiles.decoded(path, response.body()).readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw new SourceException("CycleCloud's reply is larger than 256 MiB");
    }
    String text = new String(bytes, UTF_8);
    Tree json = Tree.json(Source.of(path, text).confidential());
    if (json.get(key).kind() != Tree.Kind.LIST) {
      throw new Transient("its reply has no list of " + key, 0);
    }
    return new Reply(status, text, json);
  }
}
