package org.slurmtwin.commands.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.model.accounts.Association;

/** Reads slurmrestd's {@code /shares}. */
public final class JsonShares {
  private JsonShares() {}

  /** Returns the table that {@code sshare -a -P -m} would print. */
  public static String table(InputStream in) throws IOException {
    var table = new StringBuilder("Account|User|Partition|RawShares|RawUsage\n");
    Map<String, Integer> depths = new HashMap<>();
    for (JsonNode one : JsonValues.whole(in).path("shares").path("shares")) {
      String name = JsonValues.text(one.path("name"));
      String parent = JsonValues.text(one.path("parent"));
      boolean user = JsonValues.text(one.path("type")).contains("USER");
      int depth = depths.getOrDefault(parent, -1) + 1;
      if (!user) {
        depths.put(name, depth);
      }
      long shares = JsonValues.count(one.path("shares"));
      table
          .append(" ".repeat(depth))
          .append(user ? parent + "|" + name : name + "|")
          .append('|')
          .append(JsonValues.text(one.path("partition")))
          .append('|')
          .append(
              depth == 0
                  ? ""
                  : shares == Association.PARENT_SHARES ? "parent" : Long.toString(shares))
          .append('|')
          .append(JsonValues.count(one.path("usage")))
          .append('\n');
    }
    return table.toString();
  }
}
