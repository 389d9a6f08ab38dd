package org.slurmtwin.emulator.sacctmgr;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;

/** The words after the entity in {@code sacctmgr show}: names, conditions, flags and the format. */
final class Conditions {
  private static final String FLAGS =
      "onlydefaults:2 tree:4 withassoc:5 withcoordinators:5 withdeleted:5 withsubaccounts:5 wolimits:3 wopinfo:4 woplimits:4 all_time:5 all_clusters:5";
  private static final String KEYS =
      "format:1 names:1 nodes:2 start:2 end:2 event:2 accounts:2 acct:4 adminlevel:2 clusters:1 defaultaccount:8 defaultqos:8 descriptions:3 ids:1 organizations:1 parentname:4 partitions:4 qoslevel:1 type:2 users:1";

  private final Set<String> flags = new HashSet<>();
  private final Map<String, List<String>> values = new HashMap<>();

  /**
   * Reads the words.
   *
   * @param own the key for which a bare name, or {@code Name=}, stands
   * @param advice what follows the message for an unknown condition
   */
  Conditions(List<String> words, String own, String advice) {
    for (String word : words) {
      int equals = word.indexOf('=');
      String flag = Options.keyword(word, FLAGS);
      if (!flag.isEmpty()) {
        flags.add(flag);
      } else if (equals >= 0 || !Options.abbreviates(word, "where", 5)) {
        String key = equals < 0 ? own : Options.keyword(word.substring(0, equals), KEYS);
        if (key.isEmpty()) {
          throw new CommandFailure(1, " Unknown condition: " + word + advice);
        }
        String list = word.substring(equals + 1).replaceAll("[\"']", "");
        values
            .computeIfAbsent(
                key.equals("names") ? own : key.replace("acct", "accounts"),
                unused -> new ArrayList<>())
            .addAll(Splitter.on(',').trimResults().splitToList(list));
      }
    }
  }

  /** Takes a flag, or a key that was given a value. */
  boolean has(String name) {
    return flags.contains(name) || values.containsKey(name);
  }

  boolean isEmpty() {
    return flags.isEmpty() && values.isEmpty();
  }

  List<String> values(String key) {
    return values.getOrDefault(key, List.of());
  }

  /** Whether the key was not given, or lists this value. */
  boolean admits(String key, Object value) {
    return !has(key) || values(key).stream().anyMatch(value.toString()::equalsIgnoreCase);
  }
}
