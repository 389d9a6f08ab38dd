package org.slurmtwin.conf.edit;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Validation;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.TextEdit;
import org.slurmtwin.model.Partition;

/** Edits of PartitionName lines. */
final class PartitionEdits {
  private final Config config;

  PartitionEdits(Config config) {
    this.config = config;
  }

  Optional<String> get(String name, String key) {
    var edit = LineEdit.of(Section.PARTITION, key, Optional.empty(), config.version());
    return find(name).flatMap(line -> edit.read(line.entry()));
  }

  List<TextEdit> set(String name, String key, Optional<String> value) {
    Entry entry = existing(name).entry();
    var edit = LineEdit.of(Section.PARTITION, key, value, config.version());
    List<TextEdit> edits = new ArrayList<>(edit.on(entry.line(), entry));
    if (edit.key().equals("Default")
        && value.filter(text -> text.matches("(?i)yes|true|up|1")).isPresent()) {
      for (PartitionLine other : config.partitions()) {
        if (!other.partition().name().equals(name)
            && other.fields().text("Default", "").equals("YES")) {
          edits.add(other.entry().set("Default", "NO"));
        }
      }
    }
    return edits;
  }

  List<TextEdit> add(String name, List<String> settings) {
    if (find(name).isPresent() || name.equalsIgnoreCase("DEFAULT")) {
      throw Validation.refusal("the name " + Findings.quote(name) + " is taken", "choose another");
    }
    String line = NewLines.of("PartitionName", name, Section.PARTITION, settings, config.version());
    return List.of(NodeEdits.below(config, Section.PARTITION, line));
  }

  List<TextEdit> remove(String name) {
    Line line = existing(name).entry().line();
    List<TextEdit> edits = new ArrayList<>(List.of(line.span().replaceWith("")));
    for (Entry other : config.entries(Section.PARTITION)) {
      other
          .line()
          .pair("Alternate")
          .filter(alternate -> alternate.value().equals(name) && !other.line().equals(line))
          .ifPresent(alternate -> edits.add(alternate.removal()));
    }
    config
        .fields()
        .get("SuspendExcParts")
        .filter(list -> list.items().contains(name))
        .ifPresent(list -> edits.add(Items.replace(list.pair(), name, "")));
    return edits;
  }

  private Optional<PartitionLine> find(String name) {
    return config.partitions().stream()
        .filter(line -> line.partition().name().equals(name))
        .findFirst();
  }

  private PartitionLine existing(String name) {
    List<String> names = Lists.transform(config.cluster().partitions(), Partition::name);
    return find(name)
        .orElseThrow(
            () ->
                Validation.refusal(
                    "there is no partition " + Findings.quote(name),
                    "choose from " + Findings.brief(String.join(", ", names))));
  }
}
