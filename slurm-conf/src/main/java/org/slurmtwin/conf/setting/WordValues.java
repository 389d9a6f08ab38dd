package org.slurmtwin.conf.setting;

import static java.util.stream.Collectors.joining;
import static org.slurmtwin.conf.finding.Findings.quote;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.schema.Word;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/** Reads values that are made of the key table's words: choices, flags and plugins. */
final class WordValues {
  private static final Set<String> PREFIX_IS_OPTIONAL =
      Set.of(
          "JobSubmitPlugins",
          "PrEpPlugins",
          "NodeFeaturesPlugins",
          "BurstBufferType",
          "TaskPlugin",
          "CliFilterPlugins");

  private static final Set<String> ALSO_LISTS =
      Set.of("AuthAltTypes", "AcctGatherEnergyType", "AcctGatherInterconnectType");

  /** For these, "none" is a plugin like any other. */
  private static final Set<String> ALWAYS_LOADED = Set.of("auth/", "cred/");

  /** Sites write their own plugins of these kinds, so an unknown name may well exist. */
  private static final Set<String> OPEN_TO_SITES =
      Set.of(
          "JobSubmitPlugins",
          "PrEpPlugins",
          "NodeFeaturesPlugins",
          "CliFilterPlugins",
          "PrioritySiteFactorPlugin");

  private static final Set<String> STEERS_SCHEDULING =
      Set.of(
          "SelectType",
          "SchedulerType",
          "PriorityType",
          "PreemptType",
          "TopologyPlugin",
          "SelectTypeParameters",
          "PreemptMode");

  private final Findings findings;
  private final SlurmVersion version;

  WordValues(Findings findings) {
    this.findings = findings;
    this.version = findings.version();
  }

  Optional<String> one(Key key, Pair pair) {
    String text = pair.value();
    for (Word word : key.words()) {
      boolean whole = key.type() == Key.Type.STATE || text.length() == word.name().length();
      if (whole
          && word.existsIn(version)
          && text.regionMatches(true, 0, word.name(), 0, word.name().length())) {
        return Optional.of(word.successor().isEmpty() ? word.name() : word.successor());
      }
    }
    reportUnknown(true, "bad-value", key, pair, text, "");
    return Optional.empty();
  }

  /** Returns the flags, with those that they imply, in Slurm's spelling and order. */
  @SuppressWarnings("ReferenceEquality") // the table has each key once
  Optional<String> flags(Key key, Pair pair) {
    boolean strict =
        key.type() == Key.Type.FLAGS
            && !(key == Section.PARTITION.key("PreemptMode")
                && findings.has(Behavior.GANG_IS_CLUSTER_WIDE));
    Set<String> names = new HashSet<>();
    for (String item : Items.of(pair.value())) {
      Optional<Word> known = key.word(item);
      if (known.isPresent() && known.get().existsIn(version)) {
        Word word = known.get();
        names.addAll(
            word.successor().isEmpty() ? List.of(word.name()) : Items.of(word.successor()));
      } else if (known.isPresent()) {
        reportOtherRelease(strict, key, pair, item, known.get()).ifPresent(names::add);
      } else {
        Finding finding =
            reportUnknown(strict, strict ? "bad-value" : "unknown-option", key, pair, item, "");
        if (!STEERS_SCHEDULING.contains(key.name())) {
          finding.tolerate();
        }
      }
    }
    for (Word word : key.words()) {
      if (names.contains(word.name())) {
        names.addAll(word.implied());
      }
    }
    String flags = key.wordsIn(version).stream().filter(names::contains).collect(joining(","));
    return flags.isEmpty() ? Optional.empty() : Optional.of(flags);
  }

  /** Returns the plugins with their prefixes. */
  Optional<String> plugins(Key key, Pair pair) {
    String first = key.words().get(0).name();
    String prefix = first.substring(0, first.indexOf('/') + 1);
    List<String> names = new ArrayList<>();
    boolean several =
        PREFIX_IS_OPTIONAL.contains(key.name())
            || ALSO_LISTS.contains(key.name())
            || pair.value().isEmpty();
    for (String item : several ? Items.of(pair.value()) : List.of(pair.value())) {
      String name = fullName(key, prefix, item);
      Optional<Word> known = key.word(name).filter(word -> word.name().equals(name));
      if (known.isPresent() && known.get().existsIn(version)) {
        names.add(name);
      } else if (known.isPresent()) {
        reportOtherRelease(stopsController(key), key, pair, item, known.get())
            .ifPresent(names::add);
      } else if (!reportUnknownPlugin(key, pair, item, prefix)) {
        names.add(name);
      }
    }
    return names.isEmpty() ? Optional.empty() : Optional.of(String.join(",", names));
  }

  private String fullName(Key key, String prefix, String item) {
    if (findings.has(Behavior.NONE_IS_NO_PLUGIN)
        && item.matches("(?i)(.*/)?none")
        && !ALWAYS_LOADED.contains(prefix)) {
      return prefix + "none";
    }
    boolean optional =
        PREFIX_IS_OPTIONAL.contains(key.name())
            || (findings.has(Behavior.SHORT_AUTH_PLUGIN_NAMES)
                && (prefix.equals("auth/") || prefix.equals("cred/")));
    return optional && !item.contains("/") ? prefix + item : item;
  }

  private boolean stopsController(Key key) {
    boolean minor =
        key.name().equals("JobCompType") || key.name().equals("PrioritySiteFactorPlugin");
    return key.type() == Key.Type.PLUGINS
        && (!minor || findings.has(Behavior.MINOR_PLUGINS_MUST_LOAD));
  }

  /** Returns whether slurmctld stops. */
  private boolean reportUnknownPlugin(Key key, Pair pair, String item, String prefix) {
    String bare = item.substring(item.indexOf('/') + 1);
    boolean sitesOwn =
        OPEN_TO_SITES.contains(key.name())
            && findings.guess(bare, bareNames(key, prefix)).isEmpty();
    boolean fatal = stopsController(key) && !sitesOwn;
    Finding finding = reportUnknown(fatal, "unknown-plugin", key, pair, item, prefix);
    if (sitesOwn) {
      finding.fix("if it is your site's own plugin, make sure that it is installed");
    } else if (fatal && !STEERS_SCHEDULING.contains(key.name())) {
      finding.workaround("left out");
    }
    return fatal;
  }

  private List<String> bareNames(Key key, String prefix) {
    return key.wordsIn(version).stream().map(name -> name.substring(prefix.length())).toList();
  }

  private Finding reportUnknown(
      boolean fatal, String rule, Key key, Pair pair, String item, String prefix) {
    String what = rule.equals("unknown-plugin") ? " has no plugin " : " does not take ";
    Finding finding = findings.add(fatal, rule, pair.spanOf(item), key + what + quote(item));
    if (!fatal) {
      finding.label(prefix.isEmpty() ? "it has no effect" : "whatever loads it will fail");
    }
    Optional<String> meant =
        findings.guess(
            item.substring(prefix.isEmpty() ? 0 : item.indexOf('/') + 1), bareNames(key, prefix));
    if (item.equalsIgnoreCase("none") && prefix.isEmpty()) {
      return finding.unsafeFix("leave it out", Items.replace(pair, item, ""));
    } else if (meant.isPresent() && item.length() > 2) {
      String name = prefix + meant.get();
      return finding.unsafeFix("write " + name, Items.replace(pair, item, name));
    }
    List<String> choices =
        key.words().stream()
            .filter(word -> word.existsIn(version) && word.successor().isEmpty())
            .map(Word::name)
            .toList();
    return finding.fix("choose from " + String.join(", ", choices));
  }

  /** Returns the word to go on with. */
  private Optional<String> reportOtherRelease(
      boolean fatal, Key key, Pair pair, String item, Word word) {
    Span at = pair.spanOf(item);
    if (!word.isGoneIn(version)) {
      findings
          .add(fatal, "too-new", at, key + "=" + word.name() + " is too new for Slurm " + version)
          .fix("leave it out, or name your release with --slurm-version")
          .workaround("left out");
      return Optional.empty();
    }
    String successor = word.successor();
    String message = key + "=" + word.name() + " is gone from Slurm " + version;
    Finding finding = findings.add(fatal, "outdated-value", at, message);
    TextEdit edit = Items.replace(pair, item, successor);
    if (successor.isEmpty()) {
      finding.safeFix("remove it", edit).workaround("left out");
      return Optional.empty();
    }
    finding.safeFix("write " + successor, edit).workaround("taken as " + successor);
    return Optional.of(successor);
  }
}
