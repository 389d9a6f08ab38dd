package org.slurmtwin.conf.setting;

import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.schema.Word;
import org.slurmtwin.conf.syntax.Span;

/** Finds the words of an option list, such as SchedulerParameters, that Slurm passes over. */
public final class OptionWords {
  private OptionWords() {}

  public static void check(Setting list, Findings findings) {
    Key key = list.key();
    for (String item : key.type() == Key.Type.OPTIONS ? list.items() : List.<String>of()) {
      String name = Items.name(item);
      Optional<Word> word = key.word(name);
      Span at = list.pair().spanOf(name);
      if (word.isEmpty()) {
        Finding finding =
            findings
                .warning("unknown-option", at, key + " has no option " + Findings.quote(name))
                .label("Slurm ignores it without a word");
        Optional<String> meant = findings.guess(name, key.wordsIn(findings.version()));
        Optional<Key> home =
            Section.GLOBAL.keys().stream()
                .filter(other -> other.type() == Key.Type.OPTIONS && other.word(name).isPresent())
                .findFirst();
        if (home.isEmpty() && meant.isPresent()) {
          String mended = meant.get() + item.substring(name.length());
          finding.unsafeFix("write " + meant.get(), Items.replace(list.pair(), item, mended));
        } else {
          finding.fix(home.map(other -> "move it to " + other).orElse("remove it"));
        }
      } else if (!word.get().existsIn(findings.version())
          && !word.get().isGoneIn(findings.version())) {
        findings
            .warning("too-new", at, name + " has no effect yet in Slurm " + findings.version())
            .fix("leave it out, or name your release with --slurm-version");
      }
    }
  }
}
