package org.slurmtwin.simulator.world.scenario;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.io.Findings;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.CloudCluster;

/** Reads one event's line. */
final class ActionParser {
  private static final List<String> COMMANDS = List.of("scontrol", "scancel", "slurmd", "set-key");
  private static final String SLURMD_FORMS =
      "write it as in: slurmd -Z -N pod1 --conf 'CPUs=4 RealMemory=8000', or slurmd -F";

  private static final String TOO_MANY_NAMES = "the list is over the limit of 65,536 names";

  private final String line;
  private final List<ShellWords.Word> words;

  ActionParser(String line) {
    this.line = line;
    words = ShellWords.locate(line, CommandLineException::new);
  }

  Action parse(Function<String, Cluster> readConf) {
    String first = words.isEmpty() ? "" : words.get(0).text();
    return switch (first) {
      case "scontrol", "scancel" -> {
        AdminCommand command = AdminCommand.parse(line);
        yield command instanceof AdminCommand.Reconfigure again
            ? new Action.Reconfigure(again.file().map(readConf))
            : withinLimit(new Action.Command(command, line));
      }
      case "slurmd" -> slurmd();
      case "set-key" -> {
        expectWords(3, "a label and one list of hosts", "new n[1-2]");
        yield new Action.SetKey(words.get(1).text(), list(words.get(2)));
      }
      default -> fault(first);
    };
  }

  private Action withinLimit(Action action) {
    if (Math.max(action.namedHosts().size(), action.createdHosts().size())
        > CloudCluster.MAX_NODES) {
      throw new CommandLineException(TOO_MANY_NAMES, 0, line.length(), "correct the list");
    }
    return action;
  }

  private Action fault(String first) {
    List<String> verbs = Arrays.stream(FaultType.values()).map(FaultType::toString).toList();
    if (!verbs.contains(first)) {
      List<String> known = Stream.concat(verbs.stream(), COMMANDS.stream()).toList();
      throw new CommandLineException(
          "'" + first + "' is no known event",
          Math.max(0, line.indexOf(first)),
          first.length(),
          Findings.choose(first, known));
    }
    FaultType type = FaultType.valueOf(Ascii.toUpperCase(first).replace('-', '_'));
    FaultType.Target target = type.target();
    if (target == FaultType.Target.NOTHING) {
      expectWords(1, "nothing more", "");
      return new Action.Fault(type, Hostlist.EMPTY);
    }
    expectWords(2, "one " + target.noun() + " or a list of them", target.example);
    return new Action.Fault(type, list(words.get(1)));
  }

  private Action slurmd() {
    boolean dynamic = false;
    String feature = null;
    String conf = "";
    Hostlist hosts = Hostlist.EMPTY;
    for (Iterator<ShellWords.Word> rest = words.listIterator(1); rest.hasNext(); ) {
      ShellWords.Word word = rest.next();
      String text = word.text();
      if (text.equals("-Z")) {
        dynamic = true;
      } else if (text.startsWith("-F")) {
        feature = text.substring(2);
      } else if (text.equals("-N") && rest.hasNext()) {
        hosts = list(rest.next());
      } else if (text.equals("--conf") && rest.hasNext()) {
        conf = rest.next().text();
      } else if (text.startsWith("--conf=")) {
        conf = text.substring("--conf=".length());
      } else {
        throw new CommandLineException(
            "slurmd takes no '" + text + "' here", word.offset(), word.length(), SLURMD_FORMS);
      }
    }
    if (dynamic && feature == null && !hosts.isEmpty() && conf.lines().count() <= 1) {
      return new Action.DynamicNode(hosts, conf);
    } else if (!dynamic && feature != null && conf.isEmpty() && hosts.size() <= 1) {
      return new Action.FutureNode(hosts.toString(), feature);
    }
    throw new CommandLineException(
        "slurmd needs either -Z with -N and one line of --conf, or -F for one host",
        0,
        line.length(),
        SLURMD_FORMS);
  }

  private void expectWords(int count, String what, String example) {
    if (words.size() != count) {
      String first = words.get(0).text();
      throw new CommandLineException(
          first + " takes " + what,
          0,
          line.length(),
          ("write it as in: " + first + " " + example).strip());
    }
  }

  private static Hostlist list(ShellWords.Word word) {
    try {
      Hostlist list = Hostlist.parse(word.text());
      checkArgument(!list.isEmpty(), "the list is empty");
      checkArgument(list.size() <= CloudCluster.MAX_NODES, TOO_MANY_NAMES);
      return list;
    } catch (IllegalArgumentException e) {
      throw new CommandLineException(
          String.valueOf(e.getMessage()), word.offset(), word.length(), "correct the list");
    }
  }
}
