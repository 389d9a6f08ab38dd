package org.slurmtwin.cloud.gcp;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.cloud.ProductConf;

/** A user's own templates of Slurm's files, with placeholders such as <code>{name}</code>. */
final class ConfTemplates {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|}}|\\{(\\w++)}");

  private static final int LARGEST_TEMPLATE = 1 << 20;

  private final BlueprintModule module;
  private final Fields fields;
  private final Optional<Path> blueprint;

  /** Files are looked for beside the blueprint, if that is a file. */
  ConfTemplates(BlueprintModule controller, Optional<Path> blueprint) {
    module = controller;
    fields = controller.fields();
    this.blueprint = blueprint;
  }

  List<ProductConf.Line> filledIn(Source template, Map<String, String> values) {
    return IntStream.range(0, template.lines().size())
        .mapToObj(index -> fillIn(template, index, values))
        .toList();
  }

  private ProductConf.Line fillIn(Source source, int index, Map<String, String> values) {
    return ProductConf.Line.of(
        PLACEHOLDER
            .matcher(source.lines().get(index))
            .replaceAll(
                found -> {
                  String name = found.group(1);
                  if (name != null && !values.containsKey(name)) {
                    fields.findings.fatal(
                        "unknown-key",
                        source.at(index + 1, found.start() + 1, found.group().length()),
                        "the Toolkit has no placeholder " + found.group(),
                        Findings.choose(name, values.keySet()));
                  }
                  return Matcher.quoteReplacement(
                      name == null ? found.group().substring(1) : values.getOrDefault(name, ""));
                }),
        source.at(index + 1, 1, source.lines().get(index).length()).origin());
  }

  Optional<Source> named(String setting) {
    String name = module.text(setting, "");
    if (name.isEmpty()) {
      return Optional.empty();
    }
    try {
      Path file =
          blueprint
              .map(path -> path.resolveSibling(name).normalize())
              .filter(Files::isRegularFile)
              .orElse(null);
      if (file != null) {
        return Optional.of(Source.of(file.toString(), TextFiles.read(file, LARGEST_TEMPLATE)));
      }
    } catch (IOException e) {
      throw TextFiles.unreadable(name, e);
    } catch (InvalidPathException e) {
      // reported below, as a file that does not exist
    }
    fields.findings.fatal(
        "missing-file",
        module.setting(setting).place(),
        setting + " names " + Ascii.truncate(name, 200, "...") + ", which does not exist",
        "copy it there, from the blueprint's folder; or remove this line to get the Toolkit's defaults");
    return Optional.empty();
  }
}
