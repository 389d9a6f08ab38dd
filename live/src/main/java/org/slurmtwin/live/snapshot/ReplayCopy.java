package org.slurmtwin.live.snapshot;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.SlurmVersion;

/** The scenario that replays a snapshot's history, and the tables that only it needs. */
final class ReplayCopy {
  static final String SCENARIO = "replay.yaml";
  static final String OUTAGES = "past-outages.txt";
  static final String RESERVATIONS = "past-reservations.txt";
  static final List<String> FILES = List.of(SCENARIO, OUTAGES, RESERVATIONS);

  private ReplayCopy() {}

  /** Returns the text of each file. The tables are as the cluster's source gives them. */
  static Map<String, String> files(
      SlurmVersion version,
      boolean hasAccounts,
      Optional<String> outages,
      Optional<String> reservations,
      Pseudonyms names) {
    Map<String, String> files = new TreeMap<>();
    outages.ifPresent(table -> files.put(OUTAGES, table));
    reservations.ifPresent(table -> files.put(RESERVATIONS, withHiddenNames(table, names)));
    files.put(
        SCENARIO,
        "# Replays history.csv on the configuration as it was at the snapshot.\n"
            + ("version: 1\nslurm: \"" + version + "\"\n")
            + ("conf: slurm.conf\njobs: " + Snapshot.HISTORY + "\n")
            + (hasAccounts ? "accounts: [accounts.sh, usage.txt]\n" : "")
            + (files.isEmpty() ? "" : "time_zone: UTC\noutages: " + files.keySet() + "\n"));
    return files;
  }

  /** Each row but the header begins with a reservation's name. */
  private static String withHiddenNames(String table, Pseudonyms names) {
    return Pattern.compile("(?<=\n)[^|\n]+")
        .matcher(table)
        .replaceAll(name -> Matcher.quoteReplacement(names.of("reservation", name.group())));
  }
}
