package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Word;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;

final class OutdatedValue implements Rule.OfConfig {
  private static final String NAME = "outdated-value";

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning(NAME)
        .why(
            """
            The release has dropped this plugin, flag or option, or moved it to another key.\
            """)
        .bad("SelectType=select/cons_res")
        .good("SelectType=select/cons_tres")
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Setting list : config.fields().all()) {
      for (String item : list.key().type() == Key.Type.OPTIONS ? list.items() : List.<String>of()) {
        list.key()
            .word(Items.name(item))
            .filter(word -> word.isGoneIn(config.version()))
            .ifPresent(word -> report(config, list, item, word, findings));
      }
    }
  }

  private static void report(
      Config config, Setting list, String item, Word word, Findings findings) {
    Finding finding =
        findings.warning(
            NAME,
            list.pair().spanOf(item),
            word.name() + " is outdated in " + list.key() + " of Slurm " + config.version());
    String[] successor = word.successor().split("=", 2);
    String value = item.substring(word.name().length());
    if (word.successor().isEmpty()) {
      finding.safeFix("remove it", Items.replace(list.pair(), item, ""));
    } else if (successor.length == 1) {
      finding.safeFix(
          "write " + successor[0], Items.replace(list.pair(), item, successor[0] + value));
    } else {
      finding.safeFix(
          "move it to " + word.successor(),
          Items.replace(list.pair(), item, ""),
          config.addingItem(successor[0], successor[1] + value));
    }
  }
}
