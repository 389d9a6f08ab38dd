package org.slurmtwin.conf.finding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.model.internal.Spelling;

/** Collects the faults of one reading, for one release. */
public final class Findings {
  /** The most nodes that a list or a cluster may have. */
  public static final int MAX_NODES = 1 << 20;

  private static final int LONGEST_QUOTE = 80;
  private static final int MOST_GUESSES = 200;

  private final SlurmVersion version;
  private final List<Finding> all = new ArrayList<>();
  private int guesses;

  public Findings(SlurmVersion version) {
    this.version = version;
  }

  public SlurmVersion version() {
    return version;
  }

  public boolean has(Behavior behavior) {
    return version.has(behavior);
  }

  /** An empty span at the start of a file stands for the whole file. */
  public Finding fatal(String rule, Span at, String message) {
    return add(true, rule, at, message);
  }

  public Finding warning(String rule, Span at, String message) {
    return add(false, rule, at, message);
  }

  public Finding add(boolean fatal, String rule, Span at, String message) {
    var finding = new Finding(fatal, rule, at, message);
    all.add(finding);
    return finding;
  }

  public List<Finding> all() {
    return Collections.unmodifiableList(all);
  }

  /** Runs a step whose faults stop another daemon, and so are only warnings. */
  public <T> T notFatal(Supplier<T> step) {
    return marking(Finding::downgrade, step);
  }

  /** Runs a step whose faults have no bearing on a simulation, which can thus go on. */
  public void tolerating(Runnable step) {
    tolerated(
        () -> {
          step.run();
          return this;
        });
  }

  public <T> T tolerated(Supplier<T> step) {
    return marking(Finding::tolerate, step);
  }

  /** Runs a step, and then changes each of its findings. */
  public <T> T marking(Consumer<Finding> change, Supplier<T> step) {
    int before = all.size();
    T result = step.get();
    all.subList(before, all.size()).forEach(change);
    return result;
  }

  /** Says what to do about names that are no nodes; like {@link #guess}, not without end. */
  public String advice(Supplier<String> search) {
    return ++guesses > MOST_GUESSES ? "correct the list" : search.get();
  }

  public void tooManyNodes(Span at) {
    fatal("too-large", at, "there are more than " + MAX_NODES + " nodes").fix("check the ranges");
  }

  /** Finds the word that was probably meant; gives up on a file with very many such faults. */
  public Optional<String> guess(String word, Collection<String> known) {
    return ++guesses > MOST_GUESSES ? Optional.empty() : Spelling.nearest(word, known);
  }

  /** Reads a list of hosts; a bad one is reported, and gives an empty list. */
  public Hostlist hostlist(String text, Span at, boolean fatal) {
    try {
      Hostlist list = Hostlist.parse(text, version);
      if (list.size() > MAX_NODES) {
        fatal("too-large", at, quote(text) + " has more than " + MAX_NODES + " names")
            .fix("check the ranges");
        return Hostlist.EMPTY;
      }
      return list;
    } catch (IllegalArgumentException e) {
      add(fatal, "bad-hostlist", at, String.valueOf(e.getMessage()))
          .fix("write names and rising ranges, as in n[01-16],gpu1");
      return Hostlist.EMPTY;
    }
  }

  public Hostlist hostlist(Pair pair) {
    return hostlist(pair.value(), pair.valueSpan(), true);
  }

  /** Returns users' text for a message, cut if it is long. */
  public static String quote(Object value) {
    return "'" + brief(value) + "'";
  }

  public static String brief(Object value) {
    String text = value.toString();
    return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
  }
}
