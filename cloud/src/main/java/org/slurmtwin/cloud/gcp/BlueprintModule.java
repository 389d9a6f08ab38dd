package org.slurmtwin.cloud.gcp;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.internal.Spelling;

/**
 * A module of a blueprint.
 *
 * @param type the last part of its source, such as {@code schedmd-slurm-gcp-v6-nodeset}
 */
record BlueprintModule(String id, String type, Tree tree, Variables variables, Fields fields) {
  static final String SLURM = "schedmd-slurm-gcp-v6-";

  private static final Pattern OUTPUT = Pattern.compile("(?<![\\w.-])([\\w-]++)\\.\\w");

  static BlueprintModule of(Tree tree, Variables variables, Fields fields) {
    String source =
        CharMatcher.is('/')
            .trimTrailingFrom(tree.get("source").text().replaceFirst("\\?.*", "").strip());
    return new BlueprintModule(
        tree.get("id").text(),
        source.substring(source.lastIndexOf('/') + 1),
        tree,
        variables,
        fields);
  }

  boolean is(String role) {
    return type.equals(SLURM + role);
  }

  /** The Toolkit gives a setting that is not written the variable of its name, if there is one. */
  Tree setting(String name) {
    Tree settings = tree.get("settings");
    return !settings.fields().containsKey(name) && variables.has(name)
        ? variables.reference(name)
        : settings.get(name);
  }

  String title(String name) {
    return name + " of " + id;
  }

  String text(String name, String fallback) {
    return fields.text(setting(name), title(name), fallback);
  }

  /** For a setting that the cluster can do without; empty if it is unset or unknown. */
  String optionalText(String name) {
    return fields.optional(setting(name)).text().strip();
  }

  long whole(String name, long min, long max, long fallback) {
    return fields.whole(setting(name), title(name), min, max, fallback);
  }

  boolean flag(String name, boolean fallback) {
    return fields.flag(setting(name), title(name), fallback);
  }

  Tree record(String name) {
    return fields.record(setting(name), title(name));
  }

  /** Refuses keys that are misspelt, or indented too little. */
  void refuseSlips(List<String> read, List<String> others) {
    fields.refuseSlips(
        tree, List.of("settings", "use"), List.of("id", "source", "kind", "outputs"));
    fields.refuseMisplaced(tree, read, "settings");
    fields.refuseSlips(
        tree.get("settings").expect(Tree.Kind.RECORD, "settings", fields.findings), read, others);
  }

  /**
   * Returns the modules in a role that feed one of its settings: those whose outputs the setting
   * names if it is written, or else those under {@code use}.
   */
  List<BlueprintModule> inputs(String setting, String role, Map<String, BlueprintModule> all) {
    Set<String> ids = new LinkedHashSet<>();
    Tree written = tree.get("settings").get(setting);
    for (Tree item : written.oneOrMany()) {
      OUTPUT.matcher(item.text()).results().forEach(found -> ids.add(found.group(1)));
      if (item.kind() == Tree.Kind.RECORD) {
        fields.findings.fatal(
            "bad-value",
            item.place(),
            title(setting) + " is written out, which is not read",
            "make it a module, and use that");
      }
    }
    for (Tree used : written.isPresent() ? List.<Tree>of() : tree.get("use").oneOrMany()) {
      ids.add(used.text());
      if (!all.containsKey(used.text())) {
        fields.findings.fatal(
            "unknown-module",
            used.place(),
            "there is no module '" + Ascii.truncate(used.text(), 60, "...") + "'",
            "the nearest is " + Spelling.nearest(used.text(), all.keySet(), 1).get(0));
      }
    }
    return ids.stream().map(all::get).filter(module -> module != null && module.is(role)).toList();
  }
}
