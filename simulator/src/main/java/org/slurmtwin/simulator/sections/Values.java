package org.slurmtwin.simulator.sections;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.io.Durations;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Numbers;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.internal.Names;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;

/** Converts the values of a scenario file. One that is absent or faulty comes back empty. */
public record Values(Path file, Findings findings) {
  /**
   * {@code parser} throws {@link IllegalArgumentException} with the cause, and after a semicolon
   * the fix.
   */
  public <T> Optional<T> parse(Tree value, String name, Function<String, T> parser) {
    if (value.kind() == Tree.Kind.LIST || value.kind() == Tree.Kind.RECORD) {
      findings.fatal(
          "bad-value",
          value.place(),
          name + " must be a single value",
          "write it on one line, in quotes if it holds { or [");
      return Optional.empty();
    }
    try {
      return value.isPresent() ? Optional.of(parser.apply(value.text())) : Optional.empty();
    } catch (CommandLineException e) {
      findings.fatal("bad-value", value.place(), String.valueOf(e.getMessage()), e.fix());
    } catch (IllegalArgumentException e) {
      String[] parts = String.valueOf(e.getMessage()).split("; ", 2);
      findings.fatal(
          "bad-value",
          value.place(),
          name + ": " + parts[0],
          parts.length > 1 ? parts[1] : "correct it");
    }
    return Optional.empty();
  }

  public Optional<Duration> duration(Tree value, String name) {
    return parse(value, name, Durations::parse);
  }

  /** One of some words, in any case. */
  <T> Optional<T> choice(Tree value, String name, Map<String, T> choices) {
    return parse(
        value,
        name,
        text -> {
          T chosen = choices.get(Ascii.toLowerCase(text.strip()).replace('_', '-'));
          if (chosen == null) {
            throw new IllegalArgumentException(
                "'" + text + "' is no choice; " + Findings.choose(text, choices.keySet()));
          }
          return chosen;
        });
  }

  Optional<Boolean> flag(Tree value, String name) {
    return choice(value, name, Map.of("true", true, "yes", true, "false", false, "no", false));
  }

  /** Reports a set of keys that is there, but lacks one of these. */
  void require(Tree tree, String name, String example, String... keys) {
    for (String key : keys) {
      if (tree.kind() == Tree.Kind.RECORD && !tree.get(key).isPresent()) {
        findings.fatal(
            "missing-key", tree.place(), name + " needs " + key, "write it as " + example);
      }
    }
  }

  /** Reports a name that is not among the known ones. {@code message} ends in what it names. */
  public void refuse(Tree value, String message, String word, Collection<String> known) {
    String fix =
        Spelling.nearest(word, known, 1).stream()
            .map(near -> "the nearest is " + near)
            .findFirst()
            .orElse("remove it");
    String noun = message.substring(message.lastIndexOf(' ') + 1);
    findings.fatal("unknown-" + noun, value.place(), message + " '" + word + "'", fix);
  }

  static <E extends Enum<E>> Map<String, E> wordsOf(Class<E> kind) {
    return Maps.uniqueIndex(
        EnumSet.allOf(kind), constant -> Ascii.toLowerCase(constant.name()).replace('_', '-'));
  }

  /** Reads {@code 2%} or {@code 0.02}. */
  static double fraction(String text) {
    double value = number(text).orElse(-1);
    checkArgument(
        value >= 0 && value <= 1, "'%s' is not from 0 to 100%; write it as 2% or 0.02", text);
    return value;
  }

  /** Reads a number, which may be a percentage. */
  public static OptionalDouble number(String text) {
    String plain = text.strip();
    boolean percent = plain.endsWith("%");
    return Numbers.parse(plain.substring(0, plain.length() - (percent ? 1 : 0)).strip()).stream()
        .map(value -> percent ? value / 100 : value)
        .findFirst();
  }

  static String name(String text) {
    checkArgument(Names.isSafe(text), "'%s' is no name; use %s", text, Names.RULE);
    return text;
  }

  public Optional<Path> path(Tree value, String name) {
    Optional<Path> path = parse(value, name, file::resolveSibling);
    if (path.isPresent() && (!Files.exists(path.get()) || Files.isDirectory(path.get()))) {
      boolean folder = Files.isDirectory(path.get());
      findings.fatal(
          folder ? "bad-value" : "missing-file",
          value.place(),
          name + ": " + path.get() + (folder ? " is a folder" : " does not exist"),
          "name a file; paths are relative to the scenario's folder");
      return Optional.empty();
    }
    return path;
  }

  /** Reports a job that the workload lacks, with the nearest among its first names. */
  public void refuseJob(Tree value, String name, Workload workload) {
    List<String> names = new ArrayList<>();
    try (JobStream jobs = workload.open()) {
      for (Job job = jobs.next(); job != null && names.size() < 10_000; job = jobs.next()) {
        names.add(job.name());
      }
    }
    refuse(value, "the workload has no job", name, names);
  }
}
