package org.slurmtwin.conf.edit;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.setting.Validation;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.SlurmVersion;

/** Setting or removing one key on a node's or partition's line, so that it really counts. */
record LineEdit(String key, Optional<String> value) {
  private static final BiMap<String, String> OLD_NAMES =
      ImmutableBiMap.of("CPUs", "Procs", "Features", "Feature", "OverSubscribe", "Shared");

  /** By key: the key that Slurm lets win over it. */
  private static final Map<String, String> OUTRANKED_BY =
      Map.of(
          "DefMemPerCPU", "DefMemPerNode",
          "MaxMemPerCPU", "MaxMemPerNode",
          "Sockets", "SocketsPerBoard",
          "CoreSpecCount", "CPUSpecList",
          "DenyAccounts", "AllowAccounts",
          "DenyQos", "AllowQos",
          "PriorityTier", "Priority",
          "PriorityJobFactor", "Priority");

  static LineEdit of(Section section, String key, Optional<String> value, SlurmVersion version) {
    String name =
        value.isPresent()
            ? Validation.require(section, key, value.get(), version).name()
            : section.find(key).map(Key::name).orElse(key);
    return new LineEdit(OLD_NAMES.inverse().getOrDefault(name, name), value);
  }

  static List<String> rivals(String key) {
    return Optional.ofNullable(OUTRANKED_BY.get(key)).stream().toList();
  }

  /** Returns the value on a line or on a DEFAULT line above it, under any of its names. */
  Optional<String> read(Entry entry) {
    return Lists.reverse(own(entry.line())).stream()
        .findFirst()
        .map(Pair::value)
        .or(
            () ->
                names().stream()
                    .flatMap(name -> entry.fields().get(name).stream())
                    .findFirst()
                    .map(Setting::written));
  }

  /** Returns the edits of a line, or of a copy of it, that inherits as the entry does. */
  List<TextEdit> on(Line line, Entry entry) {
    List<TextEdit> edits = new ArrayList<>();
    List<Pair> old = new ArrayList<>(own(line));
    if (value.isPresent()) {
      edits.add(
          old.isEmpty()
              ? line.append(key, value.get())
              : replace(old.remove(old.size() - 1), entry));
      rivals(key).forEach(rival -> edits.addAll(withoutRival(rival, line, entry)));
    }
    old.forEach(pair -> edits.add(pair.removal()));
    return edits;
  }

  private TextEdit replace(Pair pair, Entry entry) {
    boolean outranked = !pair.is(key) && !pair.is("Feature") && entry.fields().has(key);
    return outranked
        ? pair.span().replaceWith(key + "=" + Pair.written(value.orElseThrow()))
        : pair.withValue(value.orElseThrow());
  }

  private List<TextEdit> withoutRival(String rival, Line line, Entry entry) {
    if (entry.fields().inherits(rival) && !entry.fields().text(rival, "").equalsIgnoreCase("ALL")) {
      throw Validation.refusal(
          key + " would have no effect: a DEFAULT line sets " + rival, "set " + rival + " instead");
    }
    // Priority stands for two keys, of which the other must keep its value.
    String other = key.equals("PriorityTier") ? "PriorityJobFactor" : "PriorityTier";
    return line.pairs().stream()
        .filter(pair -> pair.is(rival))
        .map(pair -> rival.equals("Priority") ? pair.keySpan().replaceWith(other) : pair.removal())
        .toList();
  }

  private List<Pair> own(Line line) {
    return Stream.concat(line.pairs().stream().skip(1), line.emptyPair().stream())
        .filter(pair -> names().stream().anyMatch(pair::is))
        .toList();
  }

  private List<String> names() {
    return List.of(key, OLD_NAMES.getOrDefault(key, key));
  }
}
