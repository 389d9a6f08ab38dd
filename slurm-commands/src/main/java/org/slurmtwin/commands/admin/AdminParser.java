package org.slurmtwin.commands.admin;

import static org.slurmtwin.commands.admin.Assignments.fault;
import static org.slurmtwin.commands.admin.Assignments.unknown;

import com.google.common.collect.ImmutableMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.admin.AdminCommand.JobRef;
import org.slurmtwin.commands.admin.AdminCommand.JobVerb;
import org.slurmtwin.commands.admin.AdminCommand.NodeState;
import org.slurmtwin.commands.admin.Assignments.Assignment;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.commands.values.ShellWords.Word;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;

/** Reads one {@link AdminCommand}. */
final class AdminParser {
  private static final Pattern JOB =
      Pattern.compile("(?:\\{([^{}]+)\\}|(\\d{1,10}))(?:_(\\d{1,7}))?");
  private static final List<String> VERBS =
      List.of(
          "update",
          "create",
          "delete",
          "reconfigure",
          "takeover",
          "reboot",
          "hold",
          "uhold",
          "release",
          "requeue",
          "requeuehold",
          "suspend",
          "resume");
  private static final List<String> EXCLUSIONS =
      List.of("SuspendExcNodes", "SuspendExcParts", "SuspendExcStates");
  private static final List<String> NODE_KEYS =
      List.of("NodeName", "State", "Reason", "NodeAddr", "NodeHostname", "Comment");
  private static final ImmutableMap<String, String> JOB_KEYS_AS_OPTIONS =
      ImmutableMap.<String, String>builder()
          .put("TimeLimit", "time")
          .put("TimeMin", "time-min")
          .put("Partition", "partition")
          .put("Priority", "priority")
          .put("Nice", "nice")
          .put("QOS", "qos")
          .put("Account", "account")
          .put("StartTime", "begin")
          .put("Dependency", "dependency")
          .put("ReservationName", "reservation")
          .put("NumNodes", "nodes")
          .put("NumTasks", "ntasks")
          .put("CPUsPerTask", "cpus-per-task")
          .put("MinMemoryNode", "mem")
          .put("MinMemoryCPU", "mem-per-cpu")
          .put("Gres", "gres")
          .put("Licenses", "licenses")
          .put("Deadline", "deadline")
          .put("ReqNodeList", "nodelist")
          .put("ExcNodeList", "exclude")
          .put("Prefer", "prefer")
          .put("Features", "constraint")
          .buildOrThrow();

  /** The options that an empty value takes away. */
  private static final Set<String> CLEARABLE =
      Set.of(
          "constraint",
          "dependency",
          "exclude",
          "gres",
          "licenses",
          "nodelist",
          "prefer",
          "reservation");

  private final String line;
  private final List<Word> words;

  AdminParser(String line) {
    this.line = line;
    this.words = ShellWords.locate(line, CommandLineException::new);
  }

  AdminCommand command() {
    String program = oneOf(0, "command", List.of("scontrol", "scancel"));
    if (program.equals("scancel")) {
      return new AdminCommand.OnJobs(JobVerb.CANCEL, jobs(1));
    }
    String verb = oneOf(1, "scontrol command", VERBS);
    return switch (verb) {
      case "update" -> update();
      case "create" -> create();
      case "delete" -> delete();
      case "reconfigure" ->
          new AdminCommand.Reconfigure(from(2).stream().map(Word::text).findFirst());
      case "reboot" -> reboot();
      case "takeover" -> new AdminCommand.Takeover();
      default -> new AdminCommand.OnJobs(JobVerb.valueOf(verb.toUpperCase(Locale.ROOT)), jobs(2));
    };
  }

  private AdminCommand update() {
    List<String> subjects =
        new ArrayList<>(List.of("JobId", "NodeName", "ReservationName", "PartitionName"));
    subjects.addAll(EXCLUSIONS);
    String subject = subject(subjects);
    return switch (subject) {
      case "JobId" -> updateJob();
      case "NodeName" -> updateNodes();
      case "ReservationName" -> {
        Settings changes = ReservationKeys.read(from(2));
        yield new AdminCommand.UpdateReservation(changes.text(subject, ""), changes);
      }
      case "PartitionName" -> updatePartition();
      default -> {
        Assignment change = new Assignments(from(2), List.of(subject)).require(subject, word(1));
        yield new AdminCommand.UpdateExclusions(subject, change.edit(), change.value());
      }
    };
  }

  private AdminCommand updateNodes() {
    var given = new Assignments(from(2), NODE_KEYS);
    Optional<NodeState> state =
        given.get("State").map(value -> constant(value, NodeState.values()));
    Optional<String> reason = given.get("Reason").map(Assignment::value);
    boolean needsReason =
        state.filter(Set.of(NodeState.DOWN, NodeState.DRAIN, NodeState.FAIL)::contains).isPresent();
    if (needsReason && reason.orElse("").isEmpty()) {
      throw fault(
          given.require("State", word(1)).word(),
          "Slurm wants a reason for this state",
          "add Reason=...");
    }
    return new AdminCommand.UpdateNodes(
        given.require("NodeName", word(1)).as(Hostlist::parse), state, reason);
  }

  private AdminCommand updateJob() {
    List<String> keys = new ArrayList<>(JOB_KEYS_AS_OPTIONS.keySet());
    keys.addAll(List.of("JobId", "Requeue", "EndTime", "ArrayTaskThrottle"));
    var given = new Assignments(from(2), keys);
    var options = new StringJoiner(" ");
    List<String> cleared = new ArrayList<>();
    for (Assignment change : given.all()) {
      String option = JOB_KEYS_AS_OPTIONS.get(change.key());
      if (change.key().equals("Requeue")) {
        boolean allowed = Integer.parseInt(change.as(Assignments::count)) > 0;
        options.add(allowed ? "--requeue" : "--no-requeue");
        cleared.add(allowed ? "no-requeue" : "requeue");
      } else if (option != null && change.value().isEmpty() && CLEARABLE.contains(option)) {
        cleared.add(option);
      } else if (option != null) {
        String text = Shell.quote("--" + option + "=" + change.value());
        change.as(unused -> Sbatch.parse(text));
        options.add(text);
      }
    }
    given.get("EndTime").ifPresent(time -> time.as(text -> SlurmTimes.parse(text, Instant.EPOCH)));
    Assignment job = given.require("JobId", word(1));
    return new AdminCommand.UpdateJob(
        job(job.value(), job.word()),
        Sbatch.parse(options.toString()),
        cleared,
        given.get("EndTime").map(Assignment::value),
        given.get("ArrayTaskThrottle").stream()
            .mapToInt(most -> Integer.parseInt(most.as(Assignments::count)))
            .findFirst());
  }

  private AdminCommand updatePartition() {
    var given =
        new Assignments(
            from(2),
            List.of(
                "PartitionName", "State", "MaxTime", "DefaultTime", "MaxNodes", "PriorityTier"));
    Settings changes = Settings.NONE;
    for (Assignment change : given.all()) {
      String value =
          switch (change.key()) {
            case "State" -> constant(change, Partition.State.values()).name();
            case "MaxTime", "DefaultTime" ->
                change.as(TimeLimit::parse).roundedUpToMinutes().toString();
            case "PartitionName" -> change.value();
            default -> change.as(Assignments::count);
          };
      changes = changes.with(change.key(), value);
    }
    return new AdminCommand.UpdatePartition(
        given.require("PartitionName", word(1)).value(), changes);
  }

  private AdminCommand create() {
    if (word(2).text().toLowerCase(Locale.ROOT).startsWith("nodename=")) {
      return new AdminCommand.CreateNodes(
          new Assignments(List.of(word(2)), NODE_KEYS)
              .require("NodeName", word(1))
              .as(Hostlist::parse),
          line.substring(word(2).offset()));
    }
    boolean bareSubject = word(2).text().toLowerCase(Locale.ROOT).matches("res[a-z]*");
    return new AdminCommand.CreateReservation(
        ReservationKeys.readNew(from(bareSubject ? 3 : 2), word(1)));
  }

  /** {@code scontrol reboot [ASAP] [nextstate=S] [reason=R] [NODES]}. */
  private AdminCommand reboot() {
    boolean asap = false;
    Word nodes = null;
    List<Word> assigned = new ArrayList<>();
    for (Word word : from(2)) {
      if (word.text().equalsIgnoreCase("ASAP")) {
        asap = true;
      } else if (word.text().contains("=")) {
        assigned.add(word);
      } else if (nodes == null && !word.text().equalsIgnoreCase("FORCE")) {
        nodes = word;
      } else {
        throw fault(
            word,
            "'" + word.text() + "' is no option that is modelled here",
            "give ASAP, nextstate=, reason= and one list of nodes");
      }
    }
    if (nodes == null) {
      throw fault(word(1), "this command needs nodes", "add a list of nodes, or ALL");
    }
    var given = new Assignments(assigned, List.of("NextState", "Reason"));
    return new AdminCommand.Reboot(
        nodes.text().equalsIgnoreCase("ALL")
            ? Hostlist.EMPTY
            : new Assignment("the nodes", AdminCommand.Edit.SET, nodes.text(), nodes)
                .as(Hostlist::parse),
        asap,
        given
            .get("NextState")
            .map(value -> constant(value, new NodeState[] {NodeState.RESUME, NodeState.DOWN})),
        given.get("Reason").map(Assignment::value));
  }

  private AdminCommand delete() {
    String subject = subject(List.of("NodeName", "ReservationName"));
    Assignment name = new Assignments(from(2), List.of(subject)).require(subject, word(1));
    return subject.equals("NodeName")
        ? new AdminCommand.DeleteNodes(name.as(Hostlist::parse))
        : new AdminCommand.DeleteReservation(name.value());
  }

  /** The first of the subjects that any word names, as in {@code update State=DOWN NodeName=n1}. */
  private String subject(List<String> subjects) {
    List<String> keys =
        from(2).stream()
            .map(word -> word.text().split("[+-]?=", 2)[0])
            .map(Assignments::alias)
            .toList();
    return subjects.stream()
        .filter(subject -> Assignments.match(subject, keys).isPresent())
        .findFirst()
        .orElseThrow(() -> unknown(word(2), "subject", keys.get(0), subjects));
  }

  private List<JobRef> jobs(int firstWord) {
    List<JobRef> jobs = new ArrayList<>();
    for (int i = firstWord; i == firstWord || i < words.size(); i++) {
      for (String text : word(i).text().split(",", -1)) {
        jobs.add(job(text, word(i)));
      }
    }
    return List.copyOf(jobs);
  }

  private static JobRef job(String text, Word word) {
    Matcher form = JOB.matcher(text);
    if (!form.matches()) {
      throw fault(
          word,
          "'" + text + "' names no job",
          "write the job's name in braces, as in {j12}, or its id");
    }
    boolean byName = form.group(1) != null;
    OptionalInt task =
        form.group(3) == null
            ? OptionalInt.empty()
            : OptionalInt.of(Integer.parseInt(form.group(3)));
    return new JobRef(form.group(byName ? 1 : 2), byName, task);
  }

  private static <E extends Enum<E>> E constant(Assignment given, E[] values) {
    return Arrays.stream(values)
        .filter(value -> value.name().equalsIgnoreCase(given.value()))
        .findFirst()
        .orElseThrow(
            () ->
                unknown(
                    given.word(),
                    "state",
                    given.value(),
                    Arrays.stream(values).map(Enum::name).toList()));
  }

  private String oneOf(int index, String kind, List<String> known) {
    Word word = word(index);
    String text = word.text().equalsIgnoreCase("reconfig") ? "reconfigure" : word.text();
    return Assignments.match(text, known).orElseThrow(() -> unknown(word, kind, text, known));
  }

  private Word word(int index) {
    if (index >= words.size()) {
      throw new CommandLineException(
          "the command ends too soon", line.length(), 1, "say what it acts on");
    }
    return words.get(index);
  }

  private List<Word> from(int index) {
    return words.subList(Math.min(index, words.size()), words.size());
  }
}
