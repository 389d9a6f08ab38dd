package org.slurmtwin.conf.edit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.setting.Validation;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.TextEdit;

/** Edits of keys that stand on lines of their own. */
final class GlobalEdits {
  private static final Map<String, Section> OTHER_FILES =
      Map.of("cgroup.conf", Section.CGROUP, "slurmdbd.conf", Section.DBD);

  private final Config config;

  GlobalEdits(Config config) {
    this.config = config;
  }

  Optional<String> get(String key) {
    return last(key).map(Pair::value);
  }

  List<TextEdit> set(String name, String value) {
    Key key = Validation.require(Section.GLOBAL, name, value, config.version());
    List<TextEdit> edits = new ArrayList<>();
    List<Pair> pairs = pairs(config.lines(), name);
    if (pairs.isEmpty()) {
      edits.add(config.addingGlobal(key + "=" + Pair.written(value)));
    } else {
      edits.add(pairs.get(pairs.size() - 1).withValue(value));
    }
    if (Globals.addsUp(key, config.version()) && pairs.size() > 1) {
      pairs.subList(0, pairs.size() - 1).forEach(pair -> edits.add(pair.removal()));
    }
    LineEdit.rivals(key.name()).forEach(rival -> edits.addAll(remove(rival)));
    return edits;
  }

  List<TextEdit> setIn(String name, String key, String value) {
    Section section = OTHER_FILES.get(name);
    checkArgument(section != null, "%s is neither cgroup.conf nor slurmdbd.conf", name);
    String line = NewLines.pair(section, key, value, config.version());
    Path path = config.sources().beside(name);
    Optional<Globals> read = section == Section.CGROUP ? config.cgroup() : config.dbd();
    ConfFile file =
        ConfFile.parse(
            config
                .sources()
                .read(path)
                .orElseGet(() -> SourceText.of(path.normalize().toString(), "")));
    return List.of(
        read.flatMap(globals -> globals.fields().get(section.key(key).name()))
            .map(Setting::pair)
            .filter(pair -> pair.is(key))
            .or(() -> Lists.reverse(pairs(file.lines(), key)).stream().findFirst())
            .map(pair -> pair.withValue(value))
            .orElseGet(() -> file.append(line)));
  }

  List<TextEdit> remove(String key) {
    return pairs(config.lines(), key).stream().map(Pair::removal).toList();
  }

  List<TextEdit> addItem(String name, String item) {
    Key key = Validation.require(Section.GLOBAL, name, item, config.version());
    if (Globals.addsUp(key, config.version()) && last(name).isPresent()) {
      Line last =
          Lists.reverse(config.lines()).stream()
              .filter(line -> line.startsWith(name))
              .findFirst()
              .orElse(config.lines().get(config.lines().size() - 1));
      return List.of(last.lineAfter(key + "=" + Pair.written(item)));
    }
    List<String> items = new ArrayList<>(Items.of(get(name).orElse("")));
    int at = Iterables.indexOf(items, old -> sameName(old, item));
    if (at < 0) {
      items.add(item);
    } else {
      items.set(at, item);
    }
    return set(name, String.join(",", items));
  }

  List<TextEdit> removeItem(String name, String item) {
    if (Section.GLOBAL
        .find(name)
        .filter(key -> Globals.addsUp(key, config.version()))
        .isPresent()) {
      return pairs(config.lines(), name).stream()
          .filter(pair -> pair.value().equals(item) || pair.value().startsWith(item + "("))
          .map(Pair::removal)
          .toList();
    }
    List<String> items = new ArrayList<>(Items.of(get(name).orElse("")));
    if (!items.removeIf(old -> sameName(old, item))) {
      return List.of();
    }
    return items.isEmpty()
        ? remove(name)
        : List.of(last(name).orElseThrow().withValue(String.join(",", items)));
  }

  private static boolean sameName(String a, String b) {
    return Items.name(a).equalsIgnoreCase(Items.name(b));
  }

  private Optional<Pair> last(String key) {
    return Lists.reverse(pairs(config.lines(), key)).stream().findFirst();
  }

  /** Returns the pairs that set a key, among them one that was left without a value. */
  private static List<Pair> pairs(List<Line> lines, String key) {
    return lines.stream()
        .flatMap(
            line -> line.pairs().isEmpty() ? line.emptyPair().stream() : Stream.of(line.head()))
        .filter(pair -> pair.is(key) && Section.openedBy(key) == Section.GLOBAL)
        .toList();
  }
}
