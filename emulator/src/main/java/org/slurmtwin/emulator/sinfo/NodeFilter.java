package org.slurmtwin.emulator.sinfo;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.model.Hostlist;

/** The options of sinfo that choose nodes. */
final class NodeFilter {

  private NodeFilter() {}

  static Predicate<NodeView> of(Call call, Arguments arguments) {
    boolean future = arguments.has("future") || call.variable("SINFO_FUTURE").isPresent();
    Predicate<NodeView> filter = node -> future || !node.is("future");
    if (arguments.has("dead") || arguments.has("responding")) {
      filter = filter.and(node -> node.is("not_responding") == arguments.has("dead"));
    }
    Optional<String> names = arguments.value("nodes");
    if (names.isPresent()) {
      Hostlist wanted = Options.hostlist(call, names.get(), "--nodes");
      filter = filter.and(node -> wanted.contains(node.name()));
    }
    String states =
        arguments.value("states").orElse(arguments.has("list-reasons") ? "down,fail,drain" : "all");
    return states.equalsIgnoreCase("all") ? filter : filter.and(stateFilter(call, states));
  }

  /** Commas between states ask for any of them, and {@code &} for all. {@code ~} negates one. */
  private static Predicate<NodeView> stateFilter(Call call, String states) {
    List<Predicate<NodeView>> tests = new ArrayList<>();
    for (String word : Options.items(states.replace('&', ','))) {
      boolean negated = word.startsWith("~") || word.startsWith("!");
      Optional<Predicate<NodeView>> test = NodeStates.test(word.substring(negated ? 1 : 0));
      if (test.isEmpty()) {
        call.error("Bad state string: \"" + word + "\"");
        throw call.failure(1, "valid states: " + String.join(",", NodeStates.SELECTABLE));
      }
      tests.add(negated ? test.get().negate() : test.get());
    }
    return tests.stream()
        .reduce(states.contains("&") ? Predicate::and : Predicate::or)
        .orElse(node -> false);
  }
}
