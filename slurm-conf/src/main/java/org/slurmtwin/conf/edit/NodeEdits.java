package org.slurmtwin.conf.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.resolve.Nodes;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Validation;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.Hostlist;

/** Edits of NodeName lines. */
final class NodeEdits {
  private static final List<String> ONE_EACH =
      List.of("NodeAddr", "NodeHostname", "BcastAddr", "Port");

  private final Config config;
  private final Nodes nodes;

  NodeEdits(Config config) {
    this.config = config;
    this.nodes = config.nodes();
  }

  Optional<String> get(String node, String key) {
    var edit = LineEdit.of(Section.NODE, key, Optional.empty(), config.version());
    return nodes
        .address(node, edit.key())
        .or(() -> nodes.lineOf(node).flatMap(line -> edit.read(line.entry())));
  }

  List<TextEdit> set(String hostlist, String key, Optional<String> value) {
    Hostlist chosen = existing(hostlist);
    var edit = LineEdit.of(Section.NODE, key, value, config.version());
    List<TextEdit> edits = new ArrayList<>();
    for (NodeLine line : linesOf(chosen)) {
      Entry entry = line.entry();
      Hostlist others = line.names().minus(chosen);
      Hostlist own = line.names().intersect(chosen);
      LineEdit forLine = dealt(edit, chosen, own);
      List<TextEdit> inPlace = forLine.on(entry.line(), entry);
      if (others.isEmpty()) {
        edits.addAll(inPlace);
      } else if (!inPlace.isEmpty()
          && !(value.isPresent() && forLine.read(entry).equals(forLine.value()))) {
        edits.addAll(narrow(line, entry.line(), others));
        String copy =
            entry.line().pairs().stream()
                .map(pair -> pair.key() + "=" + Pair.written(pair.value()))
                .collect(joining(" "));
        copy = edited(copy, parsed -> narrow(line, parsed, own));
        edits.add(entry.line().lineAfter(edited(copy, parsed -> forLine.on(parsed, entry))));
      }
    }
    return edits;
  }

  /** Of a value with one address for each chosen node, returns the part for some of them. */
  private LineEdit dealt(LineEdit edit, Hostlist chosen, Hostlist some) {
    if (edit.value().isEmpty() || !ONE_EACH.contains(edit.key()) || some.equals(chosen)) {
      return edit;
    }
    String text = edit.value().get();
    List<String> values =
        Validation.hostlist(
                edit.key().equals("Port") && !text.contains("[") ? "[" + text + "]" : text,
                config.version())
            .names();
    if (values.size() != chosen.size()) {
      return edit;
    }
    Map<String, String> byNode = new HashMap<>();
    IntStream.range(0, values.size())
        .forEach(i -> byNode.put(chosen.names().get(i), values.get(i)));
    return new LineEdit(
        edit.key(),
        Optional.of(
            Hostlist.of(
                    some.names().stream().map(name -> requireNonNull(byNode.get(name))).toList())
                .toString()));
  }

  List<TextEdit> add(String hostlist, List<String> settings) {
    Hostlist names = Validation.hostlist(hostlist, config.version());
    Hostlist taken = names.minus(nodes.unknown(names));
    if (!taken.isEmpty()) {
      throw Validation.refusal(
          "node " + Findings.brief(taken) + " exists already", "use setNodes to change it");
    }
    String line = NewLines.of("NodeName", hostlist, Section.NODE, settings, config.version());
    return List.of(below(config, Section.NODE, line));
  }

  /** Returns the edit that adds a line below the last of its kind, or at the end of slurm.conf. */
  static TextEdit below(Config config, Section section, String line) {
    List<Entry> entries = config.entries(section);
    return entries.isEmpty()
        ? config.mainFile().append(line)
        : entries.get(entries.size() - 1).line().lineAfter(line);
  }

  List<TextEdit> remove(String hostlist) {
    Hostlist gone = existing(hostlist);
    List<TextEdit> edits = new ArrayList<>(new NodeReferences(config, gone).removals());
    for (NodeLine line : linesOf(gone)) {
      Hostlist kept = line.names().minus(gone);
      Line text = line.entry().line();
      edits.addAll(
          kept.isEmpty() ? List.of(text.span().replaceWith("")) : narrow(line, text, kept));
    }
    return edits;
  }

  /** Returns the edits that leave a line with only some of its nodes, each with its own address. */
  private List<TextEdit> narrow(NodeLine line, Line text, Hostlist kept) {
    List<TextEdit> edits = new ArrayList<>(List.of(text.head().withValue(kept.toString())));
    for (String key : ONE_EACH) {
      if (addresses(line.names(), key).stream().distinct().limit(2).count() > 1) {
        String list = Hostlist.of(addresses(kept, key)).toString();
        edits.add(
            text.pair(key)
                .map(pair -> pair.withValue(list))
                .orElseGet(() -> text.append(key, list)));
      }
    }
    return edits;
  }

  private List<String> addresses(Hostlist names, String key) {
    return names.names().stream().flatMap(name -> nodes.address(name, key).stream()).toList();
  }

  private static String edited(String line, Function<Line, List<TextEdit>> edit) {
    SourceText source = SourceText.of("line", line);
    return TextEdit.apply(edit.apply(ConfFile.parse(source).lines().get(0)))
        .getOrDefault("line", source)
        .text();
  }

  private Hostlist existing(String hostlist) {
    Hostlist names = Validation.hostlist(hostlist, config.version());
    Hostlist unknown = nodes.unknown(names);
    if (!unknown.isEmpty()) {
      throw Validation.refusal(
          "there is no node " + Findings.brief(unknown), nodes.adviceFor(unknown.names().get(0)));
    }
    return names;
  }

  private List<NodeLine> linesOf(Hostlist names) {
    return names.names().stream().map(name -> nodes.lineOf(name).orElseThrow()).distinct().toList();
  }
}
