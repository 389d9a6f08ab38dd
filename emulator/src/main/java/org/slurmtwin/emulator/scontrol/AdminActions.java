package org.slurmtwin.emulator.scontrol;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.io.Shell;

/** What only an administrator may do with scontrol: change nodes, partitions and reservations. */
final class AdminActions {
  private static final String SUBJECTS =
      "NodeName:3 PartitionName:3 ReservationName:3 SuspendExcNodes:11 SuspendExcParts:11 SuspendExcStates:11 StepId:4";
  private static final String NODE_STATES =
      "(?i)alloc.*|cancel_reboot|down|drain|fail|future|idle|noresp|power_.*|resume|undrain";

  /** For each verb, what stands before the reason in its message of failure. */
  private static final ImmutableMap<String, String> FAILURES =
      ImmutableMap.<String, String>builder()
          .put("cancel_reboot", "slurm_update error: ")
          .put("fsdampeningfactor", "slurm_set_fs_dampeningfactor error:")
          .put("power", "scontrol_power_nodes error:")
          .put("reboot", "scontrol_reboot_nodes error:")
          .put("reconfigure", "slurm_reconfigure error:")
          .put("schedloglevel", "slurm_set_schedlog_level error:")
          .put("setdebug", "slurm_set_debug_level error:")
          .put("setdebugflags", "slurm_set_debug_flags error:")
          .put("shutdown", "slurm_shutdown error:")
          .put("takeover", "slurm_takeover error: ")
          .put("update", "slurm_update error: ")
          .buildOrThrow();

  private final EmulatedCluster cluster;
  private final Call call;

  AdminActions(EmulatedCluster cluster, Call call) {
    this.cluster = cluster;
    this.call = call;
  }

  /** Gives the controller a line, and returns its refusal. */
  static Optional<String> send(EmulatedCluster cluster, String line) {
    try {
      return cluster.command(line);
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(1, "scontrol: error: " + e.getMessage());
    }
  }

  int apply(String verb, List<String> given) {
    boolean apart = verb.equals("delete") && given.size() == 2 && !given.get(0).contains("=");
    List<String> words = apart ? List.of(String.join("=", given)) : given;
    String subject =
        words.stream()
            .map(word -> Options.keyword(word.replaceFirst("(?s)[+-]?=.*", ""), SUBJECTS))
            .filter(it -> !it.isEmpty())
            .min(comparing(it -> !it.equals("ReservationName")))
            .orElse("");
    String failure = failureText(verb, subject, given);
    check(verb, subject, words);
    Options.requireController(cluster, 1, failure);
    if (!Privileges.isAdministrator(cluster)) {
      boolean ofSettings =
          verb.matches("set.*|schedloglevel|fsdampeningfactor") || subject.startsWith("SuspendExc");
      throw new CommandFailure(1, failure + (ofSettings ? "Permission denied" : "Invalid user id"));
    } else if (verb.matches("setdebug.*|schedloglevel")) {
      return 0; // the twin keeps no log
    }
    Set<String> reservations = reservationNames();
    Optional<String> refusal = send(cluster, line(verb, words));
    if (refusal.isPresent()) {
      throw new CommandFailure(
          1,
          failure
              + refusal
                  .get()
                  .replaceFirst(
                      "Invalid node state specified .*", "Invalid node state transition"));
    } else if (subject.equals("ReservationName") && verb.equals("update")) {
      call.println("Reservation updated.");
    }
    Sets.difference(reservationNames(), reservations)
        .forEach(name -> call.println("Reservation created: " + name));
    return 0;
  }

  private String failureText(String verb, String subject, List<String> words) {
    String entity = Ascii.toLowerCase(subject).replace("name", "");
    if (verb.equals("create") && entity.isEmpty()) {
      throw call.failure(1, "Invalid creation entity: " + words.get(0));
    } else if (verb.equals("create")) {
      return "Error creating " + (entity.equals("node") ? "node(s)" : "the " + entity) + ": ";
    } else if (verb.equals("delete") && entity.isEmpty()) {
      throw call.failure(1, "Proper format is 'delete <ENTITY>=<ID>' or 'delete <ENTITY> <ID>'");
    } else if (verb.equals("delete")) {
      return "delete_" + entity + " " + words.get(0) + ": ";
    } else if (!FAILURES.containsKey(verb) || subject.equals("StepId")) {
      throw CommandFailure.unsupported("scontrol", (verb + " " + subject).strip());
    }
    return requireNonNull(FAILURES.get(verb));
  }

  /** What scontrol refuses before it calls the controller. */
  private void check(String verb, String subject, List<String> words) {
    String state =
        words.stream().filter(word -> word.matches("(?i)state=.*")).findFirst().orElse("");
    String value = state.substring(state.indexOf('=') + 1);
    if (verb.equals("reboot") && !cluster.view().cluster().settings().has("RebootProgram")) {
      throw call.failure(
          1, "RebootProgram isn't defined\nscontrol_reboot_nodes error:Unspecified error");
    } else if (verb.equals("create") && subject.equals("ReservationName")) {
      requireOneOf(words, "start", "A start time must be given.");
      requireOneOf(words, "duration|end", "An end time or duration must be given.");
      requireOneOf(
          words,
          "node|core|tres|partition|license",
          "CoreCnt, Nodes, NodeCnt, TRES or Watts must be specified.");
      requireOneOf(
          words,
          "user|group|account|qos",
          "Either Users/Groups, AllowedPartitions, QOS and/or Accounts must be specified.");
    } else if (!verb.equals("update")) {
      return;
    } else if (subject.isEmpty()) {
      throw new CommandFailure(
          1,
          "No valid entity in update command\nInput line must include \"NodeName\", \"PartitionName\", \"Reservation\", \"JobId\", or \"SlurmctldDebug\"");
    } else if (subject.equals("PartitionName") && !value.matches("(?i)|up|down|drain|inactive")) {
      call.error("Invalid input: " + state);
      throw call.failure(1, "Acceptable State values are UP, DOWN, DRAIN and INACTIVE");
    } else if (subject.equals("NodeName") && !state.isEmpty() && !value.matches(NODE_STATES)) {
      throw new CommandFailure(
          1,
          "Invalid input: "
              + state
              + "\nRequest aborted\nValid states are: NoResp DRAIN FAIL FUTURE RESUME POWER_DOWN POWER_UP UNDRAIN\nNot all states are valid given a node's prior state");
    } else if (subject.equals("NodeName")
        && value.matches("(?i)down|drain|fail")
        && words.stream().noneMatch(word -> word.matches("(?is)reason=.+"))) {
      throw new CommandFailure(
          1, "You must specify a reason when DOWNING or DRAINING a node. Request denied");
    }
  }

  private void requireOneOf(List<String> words, String keys, String message) {
    if (words.stream().noneMatch(word -> word.matches("(?is)(" + keys + ")\\w*=.*"))) {
      throw call.failure(1, message + "  No reservation created.");
    }
  }

  /** {@code power down asap n1} is the same as an update of the nodes' state. */
  private static String line(String verb, List<String> words) {
    if (verb.equals("power") && words.size() > 1) {
      List<String> bare = words.stream().filter(word -> !word.contains("=")).toList();
      String state = "State=POWER_" + String.join("_", bare.subList(0, bare.size() - 1));
      return line(
          "update",
          Stream.concat(
                  Stream.of("NodeName=" + bare.get(bare.size() - 1), state),
                  words.stream().filter(word -> word.contains("=")))
              .toList());
    }
    return "scontrol "
        + verb
        + words.stream().map(word -> " " + Shell.quote(word)).collect(joining());
  }

  private Set<String> reservationNames() {
    return cluster.view().reservations().stream()
        .map(ReservationView::name)
        .collect(Collectors.toSet());
  }
}
