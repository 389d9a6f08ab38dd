package org.slurmtwin.conf.generate;

import static org.slurmtwin.conf.generate.LineRecord.text;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.model.Hostlist;

/**
 * Puts a person's lines into the new version of a generated file. They keep their order, each below
 * the generated line that it followed, and a generated line gives way to theirs on the same
 * subject.
 */
final class Merge {
  private final List<Line> fresh;
  private final ListMultimap<String, Line> oldBySubject = ArrayListMultimap.create();
  private final ListMultimap<String, Integer> freshBySubject = ArrayListMultimap.create();
  private final Map<String, Line> ownBySubject = new HashMap<>();
  private final List<Hostlist> ownNodes = new ArrayList<>();

  /** A person's lines, by the number of generated lines above them. */
  private final ListMultimap<Integer, Line> own = ArrayListMultimap.create();

  Merge(List<Line> old, Predicate<Line> isGenerated, List<Line> fresh) {
    this.fresh = fresh;
    for (int i = 0; i < fresh.size(); i++) {
      freshBySubject.put(subject(fresh.get(i)), i);
    }
    int lastGenerated = -1;
    for (int i = 0; i < old.size(); i++) {
      lastGenerated =
          !text(old.get(i)).isEmpty() && isGenerated.test(old.get(i)) ? i : lastGenerated;
    }
    int place = 0;
    boolean afterOwn = false;
    List<Line> blanks = new ArrayList<>();
    for (int i = 0; i < old.size(); i++) {
      Line line = old.get(i);
      if (text(line).isEmpty()) {
        blanks.add(line);
        continue;
      } else if (LineRecord.isPart(line)) {
        afterOwn = false;
      } else if (isGenerated.test(line)) {
        oldBySubject.put(subject(line), line);
        place = Math.max(place, below(line));
        afterOwn = false;
      } else {
        place = lastGenerated >= 0 && i > lastGenerated ? fresh.size() : place;
        own.putAll(place, afterOwn ? blanks : List.of());
        own.put(place, line);
        claim(line);
        afterOwn = true;
      }
      blanks.clear();
    }
  }

  boolean hasOwnLines() {
    return !own.isEmpty();
  }

  /** Returns the file; {@code overruled} gets each generated line that a different one outranks. */
  String merged(Consumer<Line> overruled) {
    var file = new StringBuilder();
    List<Line> written = new ArrayList<>();
    Hostlist taken = Hostlist.concat(ownNodes);
    for (int i = 0; i <= fresh.size(); i++) {
      own.get(i).forEach(line -> append(line, file));
      if (i < fresh.size()) {
        for (Line line : remainder(fresh.get(i), taken, overruled)) {
          append(line, file);
          written.add(line);
        }
      }
    }
    return file + LineRecord.write(written);
  }

  private static void append(Line line, StringBuilder file) {
    String text = line.span().text();
    file.append(text).append(text.endsWith("\n") ? "" : "\n");
  }

  private int below(Line line) {
    List<Integer> same = freshBySubject.get(subject(line));
    return same.isEmpty() ? 0 : same.get(same.size() - 1) + 1;
  }

  private void claim(Line line) {
    String subject = subject(line);
    if (!line.startsWith("NodeName")) {
      ownBySubject.put(subject, line);
      if (!subject.contains("=")) { // one line may set several keys
        line.pairs().forEach(pair -> ownBySubject.put(pair.key().toLowerCase(Locale.ROOT), line));
      }
    } else if (line.pair("Name").map(name -> name.value().equalsIgnoreCase("gpu")).orElse(true)) {
      ownNodes.add(nodes(line));
    }
  }

  /** Returns what a person's lines leave of a generated one: all, nothing, or some of its nodes. */
  private List<Line> remainder(Line line, Hostlist taken, Consumer<Line> overruled) {
    if (line.startsWith("NodeName") && !taken.isEmpty()) {
      Hostlist left = nodes(line).minus(taken);
      if (left.size() == nodes(line).size()) {
        return List.of(line);
      }
      overruled.accept(line);
      String rest = text(line).substring(line.head().span().text().length());
      return left.isEmpty() ? List.of() : Rewrite.lines(line.head().key() + "=" + left + rest);
    }
    Line rival = line.pairs().isEmpty() ? null : ownBySubject.get(subject(line));
    if (rival == null || wasLeftBeside(line)) {
      return List.of(line);
    } else if (!text(rival).equals(text(line))) {
      overruled.accept(line);
    }
    return List.of();
  }

  /** Whoever adds a second SlurmctldHost or Prolog and leaves ours in place means to have both. */
  private boolean wasLeftBeside(Line line) {
    List<Line> before = oldBySubject.get(subject(line));
    return freshBySubject.get(subject(line)).size() == 1
        ? !before.isEmpty()
        : before.stream().anyMatch(old -> text(old).equals(text(line)));
  }

  /** What a line is about: a global key, a named thing, or else its whole text. */
  private static String subject(Line line) {
    if (line.pairs().isEmpty()) {
      return "=" + text(line);
    }
    Pair head = line.head();
    String key = head.key().toLowerCase(Locale.ROOT);
    return switch (key) {
      case "include" -> key + "=" + head.value().replaceFirst(".*/", "");
      case "nodename", "partitionname", "nodeset" -> key + "=" + head.value();
      default -> key;
    };
  }

  /** A list that cannot be read names no node here; reading the result back reports it. */
  static Hostlist nodes(Line line) {
    try {
      return Hostlist.parse(line.head().value());
    } catch (IllegalArgumentException e) {
      return Hostlist.EMPTY;
    }
  }
}
