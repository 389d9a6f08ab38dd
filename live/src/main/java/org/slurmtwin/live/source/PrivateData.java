package org.slurmtwin.live.source;

import com.google.common.base.Splitter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.Hostlist;

/**
 * Finds out what Slurm's PrivateData hides from the caller. Slurm itself does not say: it gives an
 * ordinary user a shorter list, and no error.
 */
final class PrivateData {
  private static final String FIX = "run this as root, SlurmUser or a Slurm operator";
  private static final Pattern OPERATOR = Pattern.compile("AdminLevel=(Operator|Admin)");
  private static final Pattern SETTING = Pattern.compile("(?m)^PrivateData\\s+= (\\S+)");

  private final Programs programs;
  private final String user;

  PrivateData(Programs programs, String user) {
    this.programs = programs;
    this.user = user;
  }

  /** Returns the kinds that the setting lists, such as {@code jobs}, whoever asks. */
  static Set<String> kinds(String setting) {
    Set<String> kinds =
        new HashSet<>(Splitter.on(',').splitToList(setting.toLowerCase(Locale.ROOT)));
    kinds.removeAll(List.of("", "none", "cloud")); // cloud shows more, not less
    return kinds;
  }

  /** Returns those that are hidden from the caller; {@code config} is that of scontrol. */
  Set<String> hidden(Map<String, String> config) throws SourceException {
    Set<String> kinds = kinds(config.getOrDefault("PrivateData", ""));
    return kinds.isEmpty() || isPrivileged(config.getOrDefault("SlurmUser", "")) ? Set.of() : kinds;
  }

  /** Refuses if slurmdbd, which has a setting of its own, hides other users' past jobs. */
  void requireAllPastJobs() throws SourceException {
    if (user.equals("root") || programs.find("sacctmgr").isEmpty()) {
      return;
    }
    String config = programs.run("sacctmgr", "show", "config").output();
    // slurm.conf's settings come first, and slurmdbd.conf's after them.
    String setting =
        SETTING
            .matcher(config)
            .results()
            .map(found -> found.group(1))
            .reduce("", (first, last) -> last);
    Matcher slurmUser = Pattern.compile("(?m)^SlurmUser(?:Id)?\\s+= (\\S+)").matcher(config);
    if (kinds(setting).contains("jobs")
        && !isPrivileged(slurmUser.find() ? slurmUser.group(1) : "")) {
      throw SourceException.withFix(
          "PrivateData in slurmdbd.conf hides other users' jobs from " + user, FIX);
    }
  }

  SourceException hiddenQueue() {
    return SourceException.withFix("PrivateData hides other users' jobs from " + user, FIX);
  }

  /** {@code slurmUser} is as Slurm prints it: {@code slurm(990)}. */
  private boolean isPrivileged(String slurmUser) throws SourceException {
    return user.equals("root")
        || slurmUser.startsWith(user + "(")
        || OPERATOR
            .matcher(
                programs
                    .run("scontrol", "show", "assoc_mgr", "flags=users", "users=" + user)
                    .output())
            .find();
  }

  /**
   * Refuses if nodes are busy with jobs that the caller cannot see. This needs no settings, which
   * slurmrestd does not serve.
   *
   * @param usersSeen in the queue; whoever sees two users' jobs is not held to their own
   */
  static void requireVisibleJobs(ClusterSource source, long usersSeen) throws SourceException {
    if (usersSeen > 1) {
      return;
    }
    Set<String> unexplained = unexplained(source);
    if (!unexplained.isEmpty()) {
      // A job may have ended between two calls, so only what is seen twice counts.
      unexplained.retainAll(unexplained(source));
    }
    if (!unexplained.isEmpty()) {
      throw SourceException.withFix(
          "the jobs on "
              + Hostlist.sortedOf(unexplained).names().get(0)
              + " are not listed, as when PrivateData hides other users' jobs",
          FIX);
    }
  }

  /** Returns the nodes that have CPUs in use but no listed job. */
  private static Set<String> unexplained(ClusterSource source) throws SourceException {
    List<NodeStatus> nodes = source.nodes();
    Set<String> explained = new HashSet<>();
    for (JobDetail job : source.details().jobs()) {
      explained.addAll(Hostlist.parse(job.nodeList()).names());
    }
    Set<String> names = new HashSet<>();
    for (NodeStatus node : nodes) {
      if (node.allocatedCpus() > 0
          && !explained.contains(node.name())
          && !node.state().is("COMPLETING")) {
        names.add(node.name());
      }
    }
    return names;
  }
}
