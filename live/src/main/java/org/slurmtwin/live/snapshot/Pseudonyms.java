package org.slurmtwin.live.snapshot;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.NameKind;

/** The names that a snapshot shows: the real ones, or numbered ones that agree across its files. */
final class Pseudonyms {
  private static final ImmutableList<NameKind> HIDDEN =
      ImmutableList.of(NameKind.USER, NameKind.ACCOUNT, NameKind.RESERVATION, NameKind.LICENSE);
  private static final Pattern LISTED = Pattern.compile("(?<=^|[,\"])(-?)([^,\":]+)");

  final boolean hiding;
  private final Map<String, Map<String, String>> aliases = new HashMap<>();

  Pseudonyms(boolean hiding) {
    this.hiding = hiding;
  }

  String of(String kind, String name) {
    if (!hiding || name.isEmpty() || name.equals("root") || Ascii.equalsIgnoreCase(name, "ALL")) {
      return name;
    }
    Map<String, String> known = aliases.computeIfAbsent(kind, key -> new HashMap<>());
    String next = kind + (known.size() + 1);
    return known.computeIfAbsent(
        name.toLowerCase(Locale.ROOT), key -> next); // the database ignores case
  }

  /** Replaces the names in a list such as {@code -alice,-bob} or {@code matlab:2}. */
  String inList(String kind, String list) {
    return LISTED
        .matcher(list)
        .replaceAll(item -> Matcher.quoteReplacement(item.group(1) + of(kind, item.group(2))));
  }

  Job in(Job job) {
    if (!hiding) {
      return job;
    }
    Job hidden =
        job.request()
            .option("job-name")
            .map(name -> job.withRequest(job.request().withOption("job-name", of("name", name))))
            .orElse(job);
    for (NameKind kind : HIDDEN) {
      hidden = kind.renamed(hidden, name -> of(kind.key(), name));
    }
    return hidden;
  }
}
