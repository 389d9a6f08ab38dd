package org.slurmtwin.live.source;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.output.JsonOutput;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Http;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.InputException;

/** GET requests to slurmrestd, in the newest version of its API that both sides know. */
final class RestClient {
  private static final int NEWEST_API = 45;
  private static final int OLDEST_API = 38;
  private static final String TOKEN_REFUSED = "slurmrestd refused the token";
  private static final Pattern ERROR = Pattern.compile("\"error\"\\s*:\\s*\"([^\"]{1,200})\"");
  private static final Pattern USER = Pattern.compile("\"sun\"\\s*:\\s*\"([\\w.@$-]+)\"");

  private final String base;
  private final Path tokenFile;
  private final Duration timeout;
  private volatile int api;

  RestClient(URI url, Path tokenFile, Duration timeout) {
    checkArgument(
        url.getHost() != null && String.valueOf(url.getScheme()).matches("https?"),
        "slurmrestd's address is no HTTP URL; write it as http://ctl:6820");
    checkArgument(
        url.getUserInfo() == null && url.getQuery() == null,
        "slurmrestd's address may hold no password or query; the token comes from its file");
    this.base = CharMatcher.is('/').trimTrailingFrom(url.toString());
    this.tokenFile = tokenFile;
    this.timeout = timeout;
    token();
  }

  /** Asks {@code slurm} or {@code slurmdb}. */
  <T> T get(String service, String path, Programs.Parser<T> parser) throws SourceException {
    if (api == 0) {
      api = findApi();
    }
    try {
      return request("/" + service + "/v0.0." + api + "/" + path, parser);
    } catch (SourceException e) {
      if (e.isMissing()) {
        int before = api;
        api = findApi(); // slurmrestd may have been upgraded
        if (api != before) {
          return get(service, path, parser);
        }
      }
      throw e;
    }
  }

  private int findApi() throws SourceException {
    for (int version = NEWEST_API; version >= OLDEST_API; version--) {
      try {
        request("/slurm/v0.0." + version + "/ping", JsonOutput::release);
        return version;
      } catch (SourceException e) {
        if (!e.isMissing()) {
          throw e;
        }
      }
    }
    throw new SourceException(
        base + " has no Slurm API from v0.0." + OLDEST_API + " to v0.0." + NEWEST_API);
  }

  private <T> T request(String path, Programs.Parser<T> parser) throws SourceException {
    try {
      String token = token();
      Map<String, String> headers = new HashMap<>(Map.of("X-SLURM-USER-TOKEN", token));
      userOf(token).ifPresent(user -> headers.put("X-SLURM-USER-NAME", user));
      return new Http(timeout)
          .send(
              URI.create(base + path),
              headers,
              null,
              response -> {
                if (response.status() != 200) {
                  throw refusal(response, path);
                }
                return parser.parse(response.body());
              });
    } catch (SourceException e) {
      throw e;
    } catch (SocketTimeoutException e) {
      throw new SourceException("slurmrestd gave no answer within " + Texts.seconds(timeout));
    } catch (IOException | IllegalArgumentException | InputException e) {
      throw new SourceException("slurmrestd at " + base + ": " + Texts.cause(e));
    }
  }

  private SourceException refusal(Http.Response response, String path) throws IOException {
    int status = response.status();
    if (status == 401 || status == 511) {
      return new SourceException(
          TOKEN_REFUSED + " in " + tokenFile + "; renew it with scontrol token");
    }
    if (status == 404) {
      return SourceException.missing("slurmrestd does not offer " + path.replaceFirst("\\?.*", ""));
    }
    Matcher said = ERROR.matcher(response.head(8192));
    return new SourceException(
        "slurmrestd answered "
            + status
            + (said.find() ? ": " + Secrets.removedFrom(said.group(1)) : ""));
  }

  /** Whether the failure was the token's. */
  boolean refusedToken(SourceException e) {
    return Texts.cause(e).startsWith(TOKEN_REFUSED);
  }

  private String token() {
    String token = Secrets.read(tokenFile, "the token").replaceFirst("^(export )?SLURM_JWT=", "");
    if (!token.matches("[\\w.=+/-]+")) {
      throw Secrets.refusal(tokenFile, "this is no token", "save what `scontrol token` prints");
    }
    return token;
  }

  /** Slurm 22.05 wants to be told the user, though the token names it. */
  private static Optional<String> userOf(String token) {
    List<String> parts = Splitter.on('.').splitToList(token);
    if (parts.size() != 3 || !BaseEncoding.base64Url().canDecode(parts.get(1))) {
      return Optional.empty();
    }
    String claims = new String(BaseEncoding.base64Url().decode(parts.get(1)), UTF_8);
    return USER.matcher(claims).results().map(found -> found.group(1)).findFirst();
  }
}
