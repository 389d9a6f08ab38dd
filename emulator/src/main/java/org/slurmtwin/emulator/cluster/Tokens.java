package org.slurmtwin.emulator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;

/**
 * The JSON web tokens of auth/jwt, signed with a key that never leaves this JVM. They age by the
 * host's clock, which is the one that a client holds them against.
 */
public final class Tokens {
  /** What {@code lifespan=infinite} comes to. */
  public static final long LONGEST_LIFESPAN = Integer.MAX_VALUE - 1;

  private static final BaseEncoding BASE64 = BaseEncoding.base64Url().omitPadding();

  private final String user;
  private final HashFunction hmac;

  Tokens(String user) {
    this.user = user;
    var key = new byte[32];
    new SecureRandom().nextBytes(key);
    hmac = Hashing.hmacSha256(key);
  }

  public String issue(long lifespanSeconds) {
    long now = Instant.now().getEpochSecond();
    return signed(
        encode(object("alg", "HS256", "typ", "JWT"))
            + "."
            + encode(object("exp", now + lifespanSeconds, "iat", now, "sun", user)));
  }

  /** Whether this issued the token, and it has not expired. */
  public boolean accepts(String token) {
    String content = token.substring(0, Math.max(0, token.lastIndexOf('.')));
    if (!MessageDigest.isEqual(signed(content).getBytes(UTF_8), token.getBytes(UTF_8))) {
      return false;
    }
    String claims = new String(BASE64.decode(content.substring(content.indexOf('.') + 1)), UTF_8);
    long expiry = Long.parseLong(Tree.json(Source.of("token", claims)).get("exp").text());
    return Instant.now().getEpochSecond() < expiry;
  }

  private String signed(String content) {
    return content + "." + BASE64.encode(hmac.hashString(content, UTF_8).asBytes());
  }

  private static String encode(Object part) {
    return BASE64.encode(JsonWriter.compact(part).getBytes(UTF_8));
  }
}
