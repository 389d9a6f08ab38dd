package org.slurmtwin.cloud.product;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.cloud.ProductConf;

/** Keys of slurm.conf in the order first given. As in Slurm, a key's last value counts. */
public final class ConfKeys {
  private static final Pattern KEY = Pattern.compile("\\w{1,100}");

  /** A # that no backslash escapes. Two backslashes escape each other. */
  private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+#");

  private record Pair(String key, String value, Optional<Origin> origin) {}

  private final Map<String, Pair> pairs = new LinkedHashMap<>();

  /** An empty value leaves the key out. */
  @CanIgnoreReturnValue
  public ConfKeys set(String key, Object value) {
    put(new Pair(key, value.toString(), Optional.empty()));
    return this;
  }

  @CanIgnoreReturnValue
  public ConfKeys setAll(ConfKeys later) {
    later.pairs.values().forEach(this::put);
    return this;
  }

  /** Reads the keys that a user passes through to Slurm. */
  public static ConfKeys read(Tree record, String name, Fields fields) {
    var keys = new ConfKeys();
    fields.record(record, name).fields().forEach((key, value) -> keys.setOwn(key, value, fields));
    return keys;
  }

  /** Sets a key to a user's value, which must not begin another line or cut its own short. */
  public void setOwn(String key, Tree value, Fields fields) {
    String text = fields.text(value, key, "");
    if (!KEY.matcher(key).matches()
        || CharMatcher.javaIsoControl().matchesAnyOf(text)
        || text.endsWith("\\")) {
      fields.findings.fatal(
          "bad-value",
          value.place(),
          "this cannot be written as a key and a value of slurm.conf",
          "give one word as the key, and one line as the value");
    } else if (COMMENT.matcher(text).find()) {
      fields.findings.fatal(
          "bad-value",
          value.place(),
          "in slurm.conf this # would begin a comment, even within quotes, and hide the rest of its line",
          "remove it, or write \\# in a value that has single quotes");
    } else {
      put(new Pair(key, text, Optional.of(value.place().origin())));
    }
  }

  /** Returns a key's value if it is a number above 0. */
  public long number(String key, long fallback) {
    Pair pair = pairs.get(Ascii.toLowerCase(key));
    Integer number = pair == null ? null : Ints.tryParse(pair.value);
    return number == null || number <= 0 ? fallback : number;
  }

  /** Returns all keys on one line, as a node or a partition has them. */
  public ProductConf.Line line() {
    var text = new StringBuilder();
    ImmutableSortedMap.Builder<Integer, Origin> origins = ImmutableSortedMap.naturalOrder();
    for (Pair pair : pairs.values()) {
      if (!pair.value.isEmpty()) {
        text.append(text.isEmpty() ? "" : " ");
        pair.origin.ifPresent(origin -> origins.put(text.length() + 1, origin));
        text.append(pair.key).append('=').append(pair.value);
      }
    }
    return new ProductConf.Line(text.toString(), origins.buildOrThrow());
  }

  /** Returns a line for each key. */
  public List<ProductConf.Line> lines() {
    return pairs.values().stream()
        .filter(pair -> !pair.value.isEmpty())
        .map(ConfKeys::lineOf)
        .toList();
  }

  private static ProductConf.Line lineOf(Pair pair) {
    String text = pair.key + "=" + pair.value;
    return pair.origin
        .map(origin -> ProductConf.Line.of(text, origin))
        .orElse(ProductConf.Line.of(text));
  }

  private void put(Pair pair) {
    pairs.put(Ascii.toLowerCase(pair.key), pair);
  }
}
