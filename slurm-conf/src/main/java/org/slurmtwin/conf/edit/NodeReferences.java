package org.slurmtwin.conf.edit;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresFile;
import org.slurmtwin.conf.resolve.GresLine;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Numbers;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.Hostlist;

/** Takes removed nodes out of every list that names them. */
final class NodeReferences {
  private static final Pattern YAML_NODES =
      Pattern.compile("(?m)^[^#\\n]*?\\bnodes:[ \\t]*(\"[^\"\\n]*\"|'[^'\\n]*'|[^\\s#}]+)");

  private final Config config;
  private final Hostlist gone;
  private final List<TextEdit> edits = new ArrayList<>();

  NodeReferences(Config config, Hostlist gone) {
    this.config = config;
    this.gone = gone;
  }

  List<TextEdit> removals() {
    for (Section section : List.of(Section.PARTITION, Section.NODE_SET)) {
      for (Entry entry : config.entries(section)) {
        entry
            .line()
            .pair("Nodes")
            .ifPresent(
                list ->
                    without(list.value(), gone).ifPresent(kept -> edits.add(list.withValue(kept))));
      }
    }
    config
        .entries(Section.DOWN_NODES)
        .forEach(entry -> narrowOrDrop(entry.line(), entry.line().head()));
    for (GresLine gres : config.gres().map(GresFile::lines).orElse(List.of())) {
      gres.entry()
          .line()
          .pair("NodeName")
          .ifPresent(list -> narrowOrDrop(gres.entry().line(), list));
    }
    config.fields().get("SuspendExcNodes").ifPresent(list -> exclusions(list.pair()));
    config.sources().read(config.sources().beside("topology.conf")).ifPresent(this::topologyConf);
    config.sources().read(config.sources().beside("topology.yaml")).ifPresent(this::topologyYaml);
    return edits;
  }

  private void narrowOrDrop(Line line, Pair list) {
    without(list.value(), gone)
        .ifPresent(
            kept -> edits.add(kept.isEmpty() ? line.span().replaceWith("") : list.withValue(kept)));
  }

  /** A count, as in {@code n[1-4]:2}, belongs to the names before it and cannot exceed them. */
  private void exclusions(Pair list) {
    List<String> groups = new ArrayList<>();
    boolean changed = false;
    for (String group : list.value().split("(?<=:\\d{1,9}),", -1)) {
      String[] parts = group.split(":", 2);
      Optional<String> kept = without(parts[0], gone);
      changed |= kept.isPresent();
      if (kept.isEmpty()) {
        groups.add(group);
      } else if (!kept.get().isEmpty()) {
        String count =
            parts.length < 2
                ? ""
                : ":" + Math.min(Numbers.leading(parts[1]), Hostlist.parse(kept.get()).size());
        groups.add(kept.get() + count);
      }
    }
    if (changed) {
      edits.add(groups.isEmpty() ? list.removal() : list.withValue(String.join(",", groups)));
    }
  }

  /** A switch or block that is left empty goes too, and then out of its parents. */
  private void topologyConf(SourceText source) {
    List<Line> lines = new ArrayList<>(config.linesOf(source));
    Set<String> dropped = new LinkedHashSet<>();
    for (boolean more = true; more; ) {
      Hostlist switches = Hostlist.of(List.copyOf(dropped));
      more =
          lines.removeIf(
              line -> {
                boolean empty = remainder(line, switches).filter(String::isEmpty).isPresent();
                if (empty) {
                  dropped.add(line.head().value());
                  edits.add(line.span().replaceWith(""));
                }
                return empty;
              });
    }
    Hostlist switches = Hostlist.of(List.copyOf(dropped));
    for (Line line : lines) {
      remainder(line, switches)
          .ifPresent(
              kept ->
                  edits.add(
                      line.pair("Nodes")
                          .or(() -> line.pair("Switches"))
                          .orElseThrow()
                          .withValue(kept)));
    }
  }

  private Optional<String> remainder(Line line, Hostlist droppedSwitches) {
    Optional<Pair> nodes = line.pair("Nodes");
    return nodes.isPresent()
        ? without(nodes.get().value(), gone)
        : line.pair("Switches").flatMap(list -> without(list.value(), droppedSwitches));
  }

  /** The releases that read YAML take an empty switch or block, so only the lists change. */
  private void topologyYaml(SourceText source) {
    for (Matcher list = YAML_NODES.matcher(source.text()); list.find(); ) {
      Span span = source.span(list.start(1), list.end(1));
      boolean quoted = span.text().startsWith("\"") || span.text().startsWith("'");
      String text = quoted ? span.text().substring(1, span.text().length() - 1) : span.text();
      boolean inBraces = list.group().contains("{");
      without(text, gone)
          .map(kept -> quoted || inBraces || !kept.matches("[a-zA-Z].*") ? '"' + kept + '"' : kept)
          .ifPresent(kept -> edits.add(span.replaceWith(kept)));
    }
  }

  /** Returns a list without some names, its other items as written; or empty if it has none. */
  private static Optional<String> without(String list, Hostlist names) {
    var kept = new StringJoiner(",");
    boolean changed = false;
    for (String item : Items.outsideBrackets(list)) {
      try {
        Hostlist all = Hostlist.parse(item);
        Hostlist left = all.minus(names);
        changed |= left.size() < all.size();
        if (!left.isEmpty()) {
          kept.add(left.size() < all.size() ? left.toString() : item);
        }
      } catch (IllegalArgumentException e) {
        kept.add(item);
      }
    }
    return changed ? Optional.of(kept.toString()) : Optional.empty();
  }
}
