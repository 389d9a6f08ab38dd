package org.slurmtwin.emulator.format;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;

/** What the commands that report share in their options. */
public final class Options {
  /** Part of each one's table. A federation of one cluster is that cluster. */
  public static final String COMMON = " help usage V/version v/verbose !yaml? ";

  private Options() {}

  /** Answers {@code --version}, {@code --help} or {@code --usage}; false if none was given. */
  public static boolean answerAbout(
      Call call, Arguments arguments, ClusterView view, String table) {
    if (arguments.has("version")) {
      call.println("slurm " + view.release());
    } else if (arguments.has("help") || arguments.has("h") || arguments.has("usage")) {
      call.println(
          "Usage: "
              + call.command()
              + " [OPTIONS]\nslurmtwin emulate takes these, as Slurm's manual describes them:");
      for (String entry : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(table)) {
        if (!entry.startsWith("!") && !entry.endsWith("/")) {
          String names =
              entry
                  .replaceFirst(",[^=?]*", "")
                  .replaceFirst("^(?:(.)/)?", entry.contains("/") ? "-$1, --" : "    --");
          call.println("  " + names.replace("=", "=VALUE").replace("?", "[=VALUE]"));
        }
      }
    } else {
      return false;
    }
    return true;
  }

  /** An option's last value, or else that of its environment variable. */
  public static Optional<String> value(
      Call call, Arguments arguments, String option, String variable) {
    return arguments.value(option).or(() -> call.variable(variable));
  }

  /** The items of a list with commas. */
  public static List<String> items(String list) {
    return Splitter.on(',').omitEmptyStrings().splitToList(list);
  }

  public static Hostlist hostlist(Call call, String list, String option) {
    try {
      return Hostlist.parse(list);
    } catch (IllegalArgumentException e) {
      throw call.failure(1, "'" + list + "' invalid entry for " + option);
    }
  }

  /** Which of these options came last; empty if none was given. */
  public static String lastOf(Arguments arguments, String... names) {
    return Lists.reverse(arguments.options()).stream()
        .map(Arguments.Given::name)
        .filter(List.of(names)::contains)
        .findFirst()
        .orElse("");
  }

  /** Whether the word is the start of the name in any letter case, and at least so long. */
  public static boolean abbreviates(String word, String name, int shortest) {
    return word.length() >= shortest && name.regionMatches(true, 0, word, 0, word.length());
  }

  /**
   * Finds the keyword that a word abbreviates, in a table such as {@code show:3 update:1} that
   * gives each one's shortest form. Returns it as the table spells it, or else empty.
   */
  public static String keyword(String word, String table) {
    for (String entry : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(table)) {
      String name = entry.substring(0, entry.indexOf(':'));
      if (abbreviates(word, name, Integer.parseInt(entry.substring(name.length() + 1)))) {
        return name;
      }
    }
    return "";
  }

  /** Returns whether {@code --clusters} was given. It fails unless it names this cluster or all. */
  @CanIgnoreReturnValue
  public static boolean namesCluster(Call call, Arguments arguments, ClusterView view) {
    Optional<String> names = value(call, arguments, "clusters", "SLURM_CLUSTERS");
    if (names.isEmpty()) {
      return false;
    }
    requireDatabase(call, view);
    List<String> unknown =
        items(names.get()).stream().filter(name -> !isThisCluster(name, view)).toList();
    if (view.hasAccounting()) {
      unknown.forEach(name -> call.error("No cluster '" + name + "' known by database."));
    } else {
      call.error("Problem talking to database");
    }
    if (!view.hasAccounting() || unknown.size() == items(names.get()).size()) {
      call.error(
          "'"
              + names.get()
              + "' can't be reached now, or it is an invalid entry for --cluster.  Use 'sacctmgr list clusters' to see available clusters.");
      throw fatal(call, "Could not get cluster information");
    }
    return true;
  }

  public static boolean isThisCluster(String name, ClusterView view) {
    return name.equalsIgnoreCase(view.cluster().name())
        || name.equalsIgnoreCase("all")
        || name.equals("-1");
  }

  /**
   * The uids of a list of names or uids. Each that is unknown is reported, as squeue and sprio do.
   */
  public static Set<Long> uids(Call call, String list, ClusterView view) {
    Set<Long> uids = new HashSet<>();
    for (String name : items(list)) {
      view.users()
          .uid(name)
          .ifPresentOrElse(uids::add, () -> call.error("Invalid user: " + name + "\n"));
    }
    return uids;
  }

  /** Fails with that status, and Slurm's reason after that text, unless a controller answers. */
  public static void requireController(EmulatedCluster cluster, int status, String text) {
    Optional<String> failure = cluster.awaitController();
    if (failure.isPresent()) {
      throw new CommandFailure(status, text + failure.get());
    }
  }

  /** Fails as sacct and sacctmgr do when slurmdbd cannot be reached. */
  public static void requireDatabase(Call call, ClusterView view) {
    if (!view.isDatabaseUp()) {
      Settings conf = view.cluster().settings();
      call.error(
          "_open_persist_conn: failed to open persistent connection to host:"
              + conf.text("AccountingStorageHost", "localhost")
              + ":"
              + conf.number("AccountingStoragePort", 6819)
              + ": Connection refused");
      call.error("Sending PersistInit msg: Connection refused");
      throw new CommandFailure(
          1,
          call.command().equals("sacct")
              ? "sacct: error: Problem talking to the database: Connection refused"
              : "");
    }
  }

  public static CommandFailure formatWithLong(Call call, String option) {
    return fatal(
        call,
        "Options "
            + option
            + " and -l(--long) are mutually exclusive. Please remove one and retry.");
  }

  public static CommandFailure fatal(Call call, String message) {
    return new CommandFailure(1, call.command() + ": fatal: " + message);
  }
}
