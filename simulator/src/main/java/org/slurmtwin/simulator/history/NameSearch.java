package org.slurmtwin.simulator.history;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.internal.NaturalOrder;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.simulator.workload.NameKind;

/** Counts the jobs that use each name that a cluster lacks. */
final class NameSearch {
  private static final int REQUESTS_CACHED = 10_000;
  private static final int MOST_SPELLING_HINTS = 100;

  private record Name(NameKind kind, String text) {}

  private static final Name SOME_NODE = new Name(NameKind.NODE, "");

  private final Cluster cluster;
  private final Map<NameKind, Set<String>> known = new EnumMap<>(NameKind.class);
  private final Map<Name, Long> counts =
      new TreeMap<>(Comparator.comparing(Name::kind).thenComparing(Name::text));
  private final SortedSet<String> nodes = new TreeSet<>(NaturalOrder.INSTANCE);
  private final IdentityHashMap<JobRequest, List<Name>> lacking = new IdentityHashMap<>();

  NameSearch(Cluster cluster, @Nullable Accounts accounts) {
    this.cluster = cluster;
    cluster.partitions().forEach(partition -> known(NameKind.PARTITION).add(partition.name()));
    known(NameKind.LICENSE)
        .addAll(Licenses.parse(cluster.settings().text("Licenses", "")).counts().keySet());
    Set<String> gres = known(NameKind.GRES);
    for (Node node : cluster.nodes()) {
      known(NameKind.NODE).add(node.name());
      known(NameKind.FEATURE).addAll(node.spec().features());
      for (Gres each : node.spec().gres()) {
        gres.addAll(
            List.of(
                each.name(),
                each.type().isEmpty() ? each.name() : each.name() + ":" + each.type()));
      }
    }
    if (accounts != null) {
      accounts.associations().forEach(each -> known(NameKind.ACCOUNT).add(each.account()));
      accounts.qos().forEach(each -> known(NameKind.QOS).add(each.name()));
    }
  }

  private Set<String> known(NameKind kind) {
    return known.computeIfAbsent(kind, key -> new TreeSet<>());
  }

  void add(Job job) {
    if (lacking.size() > REQUESTS_CACHED) {
      lacking.clear();
    }
    // Only a job that is running at time 0 has names outside its request.
    List<Name> names =
        job.submit() < 0
            ? lacked(job)
            : lacking.computeIfAbsent(job.request(), request -> lacked(job));
    names.forEach(name -> counts.merge(name, 1L, Long::sum));
  }

  private List<Name> lacked(Job job) {
    List<Name> names = new ArrayList<>();
    known.forEach(
        (kind, present) -> {
          for (String name : kind.namesIn(job)) {
            boolean anyCase = kind == NameKind.ACCOUNT || kind == NameKind.QOS;
            if (!present.contains(anyCase ? name.toLowerCase(Locale.ROOT) : name)) {
              names.add(kind == NameKind.NODE ? SOME_NODE : new Name(kind, name));
              nodes.addAll(kind == NameKind.NODE ? List.of(name) : List.of());
            }
          }
        });
    if (job.request().partitions().isEmpty() && cluster.defaultPartition().isEmpty()) {
      names.add(new Name(NameKind.PARTITION, ""));
    }
    return names.stream().distinct().toList();
  }

  List<MissingName> missing() {
    List<MissingName> all = new ArrayList<>();
    counts.forEach(
        (name, jobs) -> {
          String text =
              name.equals(SOME_NODE) ? Hostlist.of(List.copyOf(nodes)).toString() : name.text();
          all.add(
              new MissingName(
                  name.kind(),
                  text,
                  jobs,
                  "- {" + suggest(name.kind(), text, all.size() < MOST_SPELLING_HINTS) + "}"));
        });
    all.sort(Comparator.comparingLong(MissingName::jobs).reversed());
    return all;
  }

  private String suggest(NameKind kind, String name, boolean checkSpelling) {
    String match = "match: {" + kind.key() + ": " + yaml(name) + "}, ";
    if (kind == NameKind.NODE) {
      return match + "unset: [nodelist, exclude]";
    }
    if (name.isEmpty()) {
      return match
          + likeliestPartition()
              .map(other -> "set: " + yaml("-p " + Shell.quote(other)))
              .orElse("drop: true");
    }
    Optional<String> other =
        switch (kind) {
          case GRES -> Optional.of(name.split(":", 2)[0]).filter(known(kind)::contains);
          case PARTITION -> nearest(kind, name, checkSpelling).or(this::likeliestPartition);
          case ACCOUNT -> Optional.empty(); // a name that is nearly the same is another group's
          default -> nearest(kind, name, checkSpelling);
        };
    if (other.isPresent()) {
      return "rename: {" + kind.key() + ": {" + yaml(name) + ": " + yaml(other.get()) + "}}";
    }
    return match
        + "unset: "
        + (kind == NameKind.FEATURE
            ? "constraint"
            : kind == NameKind.LICENSE ? "licenses" : kind.key());
  }

  private Optional<String> nearest(NameKind kind, String name, boolean checkSpelling) {
    return checkSpelling && name.length() > 3
        ? Spelling.nearest(name, known(kind))
        : Optional.empty();
  }

  /** The default one, or else the largest that users can see and use. */
  private Optional<String> likeliestPartition() {
    return cluster
        .defaultPartition()
        .or(
            () ->
                cluster.partitions().stream()
                    .max(
                        Comparator.comparing(
                                (Partition each) ->
                                    each.state() == Partition.State.UP
                                        && !each.settings().isYes("Hidden"))
                            .thenComparingInt(each -> each.nodes().size())))
        .map(Partition::name);
  }

  private static String yaml(String text) {
    return text.matches("[A-Za-z][\\w.-]*") && !text.equalsIgnoreCase("null")
        ? text
        : "'" + text.replace("'", "''") + "'";
  }
}
