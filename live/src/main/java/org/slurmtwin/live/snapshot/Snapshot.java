package org.slurmtwin.live.snapshot;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.ResultSignatures;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.live.source.internal.ClusterDetails;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadFormat;
import org.slurmtwin.simulator.workload.Workloads;

/**
 * Saves a cluster as a scenario whose time 0 is now, and as one that replays its history. It
 * changes nothing on the cluster.
 */
public final class Snapshot {
  static final String SCENARIO = "scenario.yaml";
  static final String HISTORY = "history.csv";
  static final String NOTE = "# Note: ";

  /** Marks a snapshot of Slurm 26.05 or later in which each job's --exclusive is known. */
  static final String EXCLUSIVE_KNOWN = "# Which jobs are --exclusive is known.";

  /** An earlier snapshot's files must not outlive it, least of all into an anonymous one. */
  private static final ImmutableList<String> OPTIONAL_FILES =
      ImmutableList.of(
          "gres.conf", "topology.conf", "topology.yaml", "accounts.sh", "usage.txt", HISTORY);

  private static final String FILES = "# Its files:";
  private static final String TITLE = "# A snapshot of a cluster.";

  /**
   * What was saved.
   *
   * @param replay the scenario of the history; empty if the cluster has none
   * @param notes what was assumed or could not be had
   */
  public record Saved(
      Path scenario,
      Optional<Path> replay,
      int nodes,
      int running,
      int waiting,
      List<String> notes) {}

  @FunctionalInterface
  private interface Part<T> {
    T get() throws IOException;
  }

  private final ClusterSource source;
  private Optional<Path> slurmConf = Optional.empty();
  private Optional<Accounts> accounts = Optional.empty();
  private Duration history = Duration.ofDays(7);
  private boolean anonymize;
  private boolean logs;

  public Snapshot(ClusterSource source) {
    this.source = source;
  }

  /** Takes this file, and not the one that the cluster names. slurmrestd names none. */
  public Snapshot slurmConf(Path file) {
    slurmConf = Optional.of(file);
    return this;
  }

  /** Takes these, and does not ask the cluster for them. */
  public Snapshot accounts(Accounts given) {
    accounts = Optional.of(given);
    return this;
  }

  /** How far back history.csv goes; a week by default, and with 0 there is none. */
  public Snapshot history(Duration span) {
    history = span;
    return this;
  }

  /** Numbers users, accounts and the like, and leaves out hosts, addresses, paths and reasons. */
  public Snapshot anonymize() {
    anonymize = true;
    return this;
  }

  /** Adds the logs of this host's daemons, without secrets. */
  public Snapshot logs() {
    logs = true;
    return this;
  }

  /**
   * Writes to a new or empty folder, or over an earlier snapshot, which stays whole if this fails.
   */
  public Saved write(Path folder) throws IOException {
    checkArgument(!(logs && anonymize), "logs cannot be made anonymous");
    refuseOthersFiles(folder);

    Predicate<Path> earlier = earlierFiles(folder);
    try (var files = new AtomicFiles()) {
      files.owning(earlier);
      Set<String> written = new HashSet<>();
      Saved saved = write(folder, files.scratch(), files, written);
      files.commit();
      for (String name : Iterables.concat(OPTIONAL_FILES, ReplayCopy.FILES)) {
        if (!written.contains(name) && earlier.test(folder.resolve(name))) {
          AtomicFiles.removeStale(folder.resolve(name));
        }
      }
      return saved;
    }
  }

  /** A user may have added an optional file. Snapshots of 0.1 do not list theirs, so all count. */
  private static Predicate<Path> earlierFiles(Path folder) throws IOException {
    Path scenario = folder.resolve(SCENARIO);
    Set<Path> added = new HashSet<>();
    for (String name : OPTIONAL_FILES) {
      if (ResultSignatures.begins(scenario, ".*\n" + FILES + "(?!.* " + name + ")")) {
        added.add(folder.resolve(name));
      }
    }
    for (String name : ReplayCopy.FILES) { // which 0.1 never wrote
      if (!ResultSignatures.begins(scenario, ".*\n" + FILES + ".* " + name)) {
        added.add(folder.resolve(name));
      }
    }
    return file -> !added.contains(file);
  }

  private void refuseOthersFiles(Path folder) throws IOException {
    Path scenario = folder.resolve(SCENARIO);
    boolean ours = ResultSignatures.begins(scenario, Pattern.quote(TITLE));
    if (Files.isDirectory(folder) && !ours && !MoreFiles.listFiles(folder).isEmpty()) {
      throw refusal(
          folder, "this folder holds files that are no snapshot's", "name a new or empty folder");
    }
    if (anonymize && Files.exists(folder.resolve("logs"))) {
      throw refusal(
          folder, "this folder holds logs, which are not anonymous", "name a new or empty folder");
    }
  }

  private Saved write(Path folder, Path scratch, AtomicFiles files, Set<String> written)
      throws IOException {
    Set<String> notes = new LinkedHashSet<>();
    var names = new Pseudonyms(anonymize);
    ClusterDetails details = source.details();
    SlurmVersion version = version(details.release(), notes);
    Path conf =
        slurmConf.isPresent()
            ? slurmConf.get()
            : details
                .slurmConf()
                .orElseThrow(
                    () ->
                        refusal(
                            null,
                            "the cluster's slurm.conf is not on this host",
                            "name a copy with --conf"));
    SlurmConf.Reader reader = SlurmConf.reader().lenient().version(version);
    Cluster cluster = reader.read(conf).cluster();
    Instant now = source.now().truncatedTo(ChronoUnit.SECONDS);
    List<NodeStatus> nodes = source.nodes();
    List<JobDetail> queue = source.details().jobs();
    details.requireWholeQueue(queue.stream().map(JobDetail::user).distinct().count());
    Optional<Set<String>> exclusive =
        hidesExclusive(version) ? details.exclusiveJobs() : Optional.of(Set.of());
    if (exclusive.isEmpty()) {
      notes.add(UnseenExclusive.NOTE);
    }
    Set<String> hidden = new TreeSet<>(details.hiddenKinds());
    hidden.retainAll(Set.of("reservations", "usage", "accounts", "users"));
    if (!hidden.isEmpty()) {
      notes.add(
          "PrivateData hides other users' part of these, so it is missing: "
              + String.join(", ", hidden));
    }

    Map<String, String> texts = new ConfCopy(conf, names).files();
    String dynamic = ConfCopy.dynamicNodes(nodes, cluster);
    if (!dynamic.isEmpty()) {
      texts.merge("slurm.conf", dynamic, (configured, more) -> more + configured);
      notes.add(
          "nodes that slurm.conf lacks are added with their CPUs, memory, features and number of GPUs");
    }
    var events = new OpeningEvents(names, notes::add);
    events.nodes(nodes, queue);

    optional("reservations", details::reservations, notes)
        .ifPresent(found -> events.reservations(found, queue, now));
    events.partitions(details.partitionStates(), cluster);
    Optional<Accounts> books =
        accounts.or(
            () -> optional("accounts", () -> details.accounts(cluster.name(), scratch), notes));
    books.ifPresent(
        found -> {
          var lines = new AccountLines(found, names);
          texts.putAll(Map.of("accounts.sh", lines.commands(), "usage.txt", lines.usage()));
          found
              .notModelled()
              .forEach(
                  what ->
                      notes.add(
                          anonymize
                              ? "some of the accounts' settings are left out"
                              : "left out: " + what));
        });
    write(
        Workload.of(
            new QueueCopy(queue, now, notes::add)
                .jobs().stream()
                    .map(
                        job ->
                            exclusive.orElse(Set.of()).contains(job.name())
                                ? UnseenExclusive.exclusive(job)
                                : job)
                    .map(events::guarded)
                    .map(names::in)
                    .toList()),
        files.open(folder.resolve("jobs.csv")));
    Optional<Workload> past =
        history.isZero()
            ? Optional.empty()
            : optional("history", () -> details.history(now.minus(history), scratch), notes);
    if (past.isPresent() && past.get().size() > 0) {
      write(
          Workloads.rewrite(past.get(), "", job -> Optional.of(names.in(job))),
          files.open(folder.resolve(HISTORY)));
      written.add(HISTORY);
      past.get()
          .skipped()
          .forEach((cause, count) -> notes.add(count + " past jobs are left out: " + cause));
      Instant since = now.minus(history);
      texts.putAll(
          ReplayCopy.files(
              version,
              books.isPresent(),
              optional("past outages", () -> details.pastOutages(cluster.name(), since), notes),
              optional(
                  "past reservations",
                  () -> details.pastReservations(cluster.name(), since),
                  notes),
              names));
    }
    if (logs) {
      LogCopy.copy(conf, folder.resolve("logs"), files, notes::add);
    }
    texts.put(
        SCENARIO,
        TITLE
            + " Each job in jobs.csv runs up to its time limit.\n"
            + (FILES + " jobs.csv " + String.join(" ", Sets.union(texts.keySet(), written)) + "\n")
            + notes.stream().map(note -> NOTE + Texts.oneLine(note) + "\n").collect(joining())
            + (hidesExclusive(version) && exclusive.isPresent() ? EXCLUSIVE_KNOWN + "\n" : "")
            + "version: 1\nslurm: \""
            + version
            + "\"\nstart: "
            + now
            + "\nconf: slurm.conf\njobs: jobs.csv\n"
            + (books.isPresent() ? "accounts: [accounts.sh, usage.txt]\n" : "")
            + events.yaml());
    for (Map.Entry<String, String> text : texts.entrySet()) {
      files.open(folder.resolve(text.getKey())).write(text.getValue().getBytes(UTF_8));
      written.add(text.getKey());
    }
    int running = (int) queue.stream().filter(job -> job.start() > 0).count();
    return new Saved(
        folder.resolve(SCENARIO),
        Optional.of(ReplayCopy.SCENARIO).filter(written::contains).map(folder::resolve),
        nodes.size(),
        running,
        queue.size() - running,
        List.copyOf(notes));
  }

  private static void write(Workload jobs, OutputStream file) throws IOException {
    var out = new BufferedWriter(new OutputStreamWriter(file, UTF_8));
    WorkloadFormat.CSV.write(jobs, out);
    out.flush();
  }

  private <T> Optional<T> optional(String what, Part<T> part, Set<String> notes) {
    try {
      return Optional.of(part.get());
    } catch (IOException | InputException e) {
      notes.add("the snapshot has no " + what + (anonymize ? "" : ": " + Texts.cause(e)));
      return Optional.empty();
    }
  }

  static boolean hidesExclusive(SlurmVersion version) {
    return version.compareTo(SlurmVersion.parse("26.05")) >= 0;
  }

  private static SlurmVersion version(String release, Set<String> notes) {
    try {
      return SlurmVersion.parse(release);
    } catch (IllegalArgumentException e) {
      notes.add("Slurm " + release + " is not known, and is taken for " + SlurmVersion.NEWEST);
      return SlurmVersion.NEWEST;
    }
  }

  private static InputException refusal(@Nullable Path file, String message, String fix) {
    return new InputException(
        Diagnostic.fatal(
            "snapshot", file == null ? null : Origin.ofFile(file.toString()), message, fix));
  }
}
