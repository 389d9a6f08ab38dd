package org.slurmtwin.emulator.sinfo;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.view.NodeView;

/** A node's state as sinfo names, orders and selects it. */
final class NodeStates {
  /** What {@code --states} takes. */
  static final List<String> SELECTABLE =
      Options.items(
          "unknown,down,idle,allocated,mixed,future,drain,drained,draining,no_respond,reserved,planned,"
              + "blocked,cloud,completing,powering_down,powered_down,power_down,powering_up,power_up,inval,"
              + "fail,maint,reboot,reboot^,external,dynamic_future,dynamic_norm");

  /** The base states and then the flags, from the least to the most weighty in sinfo's order. */
  private static final List<String> RANKS =
      Options.items(
          "unknown,down,idle,allocated,mixed,future,reserved,cloud,drain,completing,not_responding,"
              + "powered_down,fail,powering_up,maintenance,reboot_requested,powering_down,dynamic_future,"
              + "reboot_issued,planned,invalid_reg,power_down,power_up,dynamic_norm");

  /** The first flag here that a node has gives its state a mark. */
  private static final Map<String, String> MARKS =
      pairs(
          "maintenance=$ reboot_issued=^ reboot_requested=@ powering_up=# powering_down=% powered_down=~ power_down=! not_responding=*");

  private static final Map<String, String> SHORT =
      pairs(
          "allocated=alloc completing=comp drained=drain draining=drng failing=failg future=futr mixed=mix planned=plnd reboot=boot reserved=resv unknown=unk");

  /** The flags that {@code --states} spells otherwise. */
  private static final Map<String, String> FLAGS =
      pairs(
          "no_respond=not_responding inval=invalid_reg maint=maintenance reboot=reboot_requested reboot^=reboot_issued");

  private NodeStates() {}

  private static Map<String, String> pairs(String text) {
    return Splitter.on(' ').withKeyValueSeparator('=').split(text);
  }

  static boolean isBusy(NodeView node) {
    return hasJobs(node) || node.is("completing");
  }

  /** Whether its free CPUs count as "other". */
  static boolean isClosed(NodeView node) {
    return node.is("down") || node.is("drain");
  }

  static long rank(NodeView node) {
    long rank = 0;
    for (String word : node.state()) {
      rank += 1L << (RANKS.indexOf(word) + 1);
    }
    return rank;
  }

  static String longName(NodeView node) {
    String word = word(node);
    return word + mark(node, word);
  }

  static String shortName(NodeView node) {
    String word = word(node);
    return SHORT.getOrDefault(word, word) + mark(node, word);
  }

  /** The test for one word of {@code --states}, which may be abbreviated. */
  static Optional<Predicate<NodeView>> test(String word) {
    String spelled = Ascii.toLowerCase(word);
    return Stream.concat(
            SELECTABLE.stream()
                .filter(
                    name ->
                        name.equals(spelled)
                            || (spelled.equals(SHORT.get(name)) && !SELECTABLE.contains(spelled))),
            SELECTABLE.stream().filter(name -> Options.abbreviates(spelled, name, 1)))
        .findFirst()
        .map(
            name ->
                switch (name) {
                  case "allocated" -> node -> node.cpusUsed() > 0;
                  case "drained" -> node -> node.is("drain") && !hasJobs(node);
                  case "draining" -> node -> node.is("drain") && hasJobs(node);
                  default -> node -> node.is(FLAGS.getOrDefault(name, name));
                });
  }

  private static boolean hasJobs(NodeView node) {
    return node.is("allocated") || node.is("mixed");
  }

  private static String word(NodeView node) {
    if (node.is("invalid_reg")) {
      return "inval";
    } else if (node.is("maintenance") && !hasJobs(node) && !isClosed(node)) {
      return "maint";
    } else if ((node.is("reboot_requested") || node.is("reboot_issued")) && !hasJobs(node)) {
      return "reboot";
    } else if (node.is("drain")) {
      return isBusy(node) ? "draining" : "drained";
    } else if (node.is("fail")) {
      return isBusy(node) ? "failing" : "fail";
    } else if (node.is("completing") && !node.is("down") && !node.is("allocated")) {
      return "completing";
    } else if (node.is("idle") && MARKS.keySet().stream().noneMatch(node::is)) {
      return node.is("reserved") ? "reserved" : node.is("planned") ? "planned" : "idle";
    }
    return node.state().get(0);
  }

  private static String mark(NodeView node, String word) {
    String silent = node.is("not_responding") ? "*" : "";
    return switch (word) {
      case "inval" -> "";
      case "reboot" -> node.is("reboot_issued") ? "^" : silent;
      case "maint", "fail", "failing", "unknown" -> silent;
      default ->
          MARKS.keySet().stream()
              .filter(node::is)
              .map(MARKS::get)
              .findFirst()
              .orElse(word.equals("allocated") && node.is("completing") ? "+" : "");
    };
  }
}
