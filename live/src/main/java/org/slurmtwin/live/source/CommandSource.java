package org.slurmtwin.live.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.output.JobTables;
import org.slurmtwin.commands.output.JsonOutput;
import org.slurmtwin.commands.output.ReservationStatus;
import org.slurmtwin.commands.output.SchedulerStatistics;
import org.slurmtwin.commands.output.ScontrolOutput;
import org.slurmtwin.commands.sacct.Sacct;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.internal.ClusterDetails;
import org.slurmtwin.live.source.internal.Ping;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.ReadOptions;
import org.slurmtwin.simulator.workload.Workload;

/** Asks Slurm's own commands, with {@code --local}: a federation would add other clusters' jobs. */
final class CommandSource implements ClusterSource, ClusterDetails {
  private final Programs programs;
  private final PrivateData privateData;

  /** {@code user} is the one who runs the commands. */
  CommandSource(Programs programs, String user) {
    this.programs = programs;
    this.privateData = new PrivateData(programs, user);
  }

  @Override
  public List<ControllerStatus> controllers() throws SourceException {
    return Ping.controllers(programs);
  }

  @Override
  public List<NodeStatus> nodes() throws SourceException {
    return programs.read(
        Programs.lines(ScontrolOutput::nodes), "scontrol", "--all", "-d", "show", "nodes");
  }

  @Override
  public List<QueuedJob> queue() throws SourceException {
    return programs.read(
        Programs.lines(JobTables::queue),
        "squeue",
        "--all",
        "--local",
        "-o",
        JobTables.SQUEUE_FORMAT);
  }

  /** Only JSON keeps a job's name, comment and paths apart from the rest. */
  @Override
  public List<JobDetail> jobs() throws SourceException {
    return programs.read(JsonOutput::jobs, "squeue", "--all", "--local", "--json");
  }

  @Override
  public SchedulerStatistics statistics() throws SourceException {
    return programs.read(Programs.lines(ScontrolOutput::statistics), "sdiag");
  }

  @Override
  public List<EndedJob> endedSince(Instant time) throws SourceException {
    return sacct(
        Programs.lines(JobTables::ended),
        time,
        "--format=" + JobTables.SACCT_FORMAT,
        "--state=" + String.join(",", EndedJob.STATES));
  }

  private <T> T sacct(Programs.Parser<T> parser, Instant since, String format, String more)
      throws SourceException {
    String from = date(since);
    try {
      return programs.read(
          parser, "sacct", "--local", "-a", "-X", "-D", "-P", "-S", from, "-E", "now", format,
          more);
    } catch (SourceException e) {
      throw Texts.cause(e).contains("accounting storage is disabled")
          ? SourceException.missing("the cluster has no accounting")
          : e;
    }
  }

  @Override
  public ClusterDetails details() {
    return this;
  }

  @Override
  public Set<String> hiddenKinds() throws SourceException {
    return privateData.hidden(config());
  }

  @Override
  public void requireWholeQueue(long usersSeen) throws SourceException {
    Map<String, String> config = config();
    if (privateData.hidden(config).contains("jobs")) {
      throw privateData.hiddenQueue();
    }
    // In a container, this host's root may be an ordinary user to the controller.
    if (PrivateData.kinds(config.getOrDefault("PrivateData", "")).contains("jobs")) {
      PrivateData.requireVisibleJobs(this, usersSeen);
    }
  }

  @Override
  public void requireAllPastJobs() throws SourceException {
    privateData.requireAllPastJobs();
  }

  @Override
  public Optional<Set<String>> exclusiveJobs() throws SourceException {
    Programs.Outcome<String> table =
        programs.run(
            "squeue", "--all", "--local", "--states=PENDING", "-O", JobTables.EXCLUSIVE_FORMAT);
    return table.status() == 0 ? JobTables.exclusive(table.output()) : Optional.empty();
  }

  @Override
  public String release() throws SourceException {
    return config().getOrDefault("SLURM_VERSION", "");
  }

  /** The controller names its own copy; a configless host has one from sackd or slurmd. */
  @Override
  public Optional<Path> slurmConf() throws SourceException {
    return Stream.of(
            System.getenv("SLURM_CONF"), config().get("SLURM_CONF"), "/run/slurm/conf/slurm.conf")
        .filter(Objects::nonNull)
        .map(Path::of)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private Map<String, String> config() throws SourceException {
    return programs.read(Programs.lines(ScontrolOutput::config), "scontrol", "show", "config");
  }

  @Override
  public SortedMap<String, String> partitionStates() throws SourceException {
    return programs.read(
        Programs.lines(ScontrolOutput::partitionStates), "scontrol", "--all", "show", "partitions");
  }

  @Override
  public List<ReservationStatus> reservations() throws SourceException {
    return programs.read(
        Programs.lines(ScontrolOutput::reservations), "scontrol", "show", "reservations");
  }

  /** Only an administrator may dump. Anyone else gets the table, which lacks default accounts. */
  @Override
  public Accounts accounts(String cluster, Path scratch) throws IOException {
    Path qos = programs.read(into(scratch.resolve("qos.txt")), "sacctmgr", "-P", "show", "qos");
    Path tree = scratch.resolve("associations.txt");
    if (programs.run("sacctmgr", "dump", cluster, "file=" + tree).status() != 0
        || !Files.exists(tree)) {
      programs.read(into(tree), "sacctmgr", "-P", "show", "assoc", "tree", "cluster=" + cluster);
    }
    Path usage = scratch.resolve("sshare.txt");
    Programs.Outcome<String> shares = programs.run("sshare", "-a", "-P", "-m");
    if (shares.status() != 0) { // priority/basic keeps no usage
      return AccountsReader.read(List.of(qos, tree));
    }
    return AccountsReader.read(List.of(qos, tree, Files.writeString(usage, shares.output())));
  }

  @Override
  public Workload history(Instant since, Path scratch) throws IOException {
    // Users write the submit line, which may hold line breaks and secrets.
    String format = "--format=" + Sacct.FORMAT.replace(",SubmitLine", "");
    Path export = sacct(into(scratch.resolve("sacct.txt")), since, format, "--noconvert");
    return Workload.read(export, ReadOptions.DEFAULT.skippingBadRows());
  }

  @Override
  public String pastOutages(String cluster, Instant since) throws SourceException {
    return past("event", cluster, since, "NodeName,Start,End,State");
  }

  @Override
  public String pastReservations(String cluster, Instant since) throws SourceException {
    return past("reservation", cluster, since, "Name,Start,End,NodeName,Flags");
  }

  private String past(String entity, String cluster, Instant since, String format)
      throws SourceException {
    String table =
        programs.read(
            in -> new String(in.readAllBytes(), UTF_8),
            "sacctmgr",
            "-P",
            "show",
            entity,
            "clusters=" + cluster,
            "start=" + date(since),
            "end=now",
            "format=" + format);
    if (!table.matches("(?s)[^\n]*TimeStart.*")) {
      throw new SourceException("sacctmgr show " + entity + " printed no table of times");
    }
    return table;
  }

  private static String date(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", "");
  }

  static Programs.Parser<Path> into(Path file) {
    return in -> {
      // Decoding replaces bytes that are not UTF-8, so one user's odd name costs no whole file.
      try (Writer out = Files.newBufferedWriter(file)) {
        new InputStreamReader(in, UTF_8).transferTo(out);
      }
      return file;
    };
  }
}
