package org.slurmtwin.live.cloud.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.internal.Secrets;

/** Settings as maps and lists that are safe to print. */
final class Redaction {
  private Redaction() {}

  static Map<String, Object> withoutSecrets(Tree record) {
    Map<String, Object> shown = new LinkedHashMap<>();
    record
        .fields()
        .forEach(
            (key, value) ->
                shown.put(
                    key,
                    Source.mentionsSecret(key.replace("password_file", ""))
                        ? "REMOVED"
                        : shown(value)));
    return shown;
  }

  private static Object shown(Tree value) {
    List<Tree> items = value.items();
    return switch (value.kind()) {
      case RECORD -> withoutSecrets(value);
      case LIST -> // in a program's arguments, a secret follows the flag that names it
          IntStream.range(0, items.size())
              .mapToObj(
                  i ->
                      i > 0
                              && items.get(i - 1).text().startsWith("-")
                              && Source.mentionsSecret(items.get(i - 1).text())
                          ? "REMOVED"
                          : shown(items.get(i)))
              .toList();
      case TEXT -> Secrets.removedFrom(value.text());
      default -> value;
    };
  }
}
