package org.slurmtwin.simulator.sections;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.cloud.aws.ParallelClusterReader;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.cloud.gcp.BlueprintReader;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.cloud.CloudCluster;

/** Reads the keys with which a scenario names a description of its cluster. */
final class DescriptionKeys {
  static final List<String> WITH_PARAMETERS = List.of("template", "parallelcluster", "blueprint");
  static final List<String> FORMATS =
      List.of("template", "parallelcluster", "blueprint", "status", "node_arrays");

  /** By format; a sound scenario has one at most. */
  private final Map<String, Path> files = new LinkedHashMap<>();

  private final List<Path> parameterFiles = new ArrayList<>();
  private final Map<String, String> parameters = new LinkedHashMap<>();

  DescriptionKeys(Tree top, Values values) {
    for (String format : FORMATS) {
      values.path(top.get(format), format).ifPresent(file -> files.put(format, file));
    }
    Tree given = top.get("parameters");
    for (Tree item : given.oneOrMany()) {
      if (item.kind() != Tree.Kind.RECORD) {
        values.path(item, "parameters").ifPresent(parameterFiles::add);
      }
      item.fields()
          .forEach(
              (name, value) ->
                  values
                      .parse(value, name, text -> text)
                      .ifPresent(text -> parameters.put(name, text)));
    }
    if (files.size() > 1) {
      values
          .findings()
          .fatal(
              "bad-value",
              top.place(),
              "a cluster has one description",
              "keep one of " + String.join(", ", files.keySet()));
    }
    if (parameterFiles.size() > (files.containsKey("parallelcluster") ? 0 : 1)
        || (given.isPresent()
            && WITH_PARAMETERS.stream().noneMatch(key -> top.get(key).isPresent()))) {
      values
          .findings()
          .fatal(
              "bad-value",
              given.place().hidden(),
              "parameters need a template or a blueprint, and take one file at most; or a parallelcluster, and no file",
              "write template: slurm.txt and parameters: [values.json, {HpcNodes: 8}]");
    }
  }

  Optional<CloudCluster> read(Market market, Consumer<Diagnostic> warnings) {
    return files.entrySet().stream()
        .findFirst()
        .map(
            named -> {
              try {
                return read(named.getKey(), named.getValue(), market.catalog(), warnings);
              } catch (IOException e) {
                throw TextFiles.unreadable(named.getValue().toString(), e);
              }
            });
  }

  private CloudCluster read(
      String format, Path file, VmCatalog catalog, Consumer<Diagnostic> warnings)
      throws IOException {
    if (format.equals("parallelcluster")) {
      var reader = new ParallelClusterReader().catalog(catalog).onWarning(warnings);
      parameters.forEach(reader::variable);
      return reader.read(file);
    } else if (format.equals("blueprint")) {
      var reader = new BlueprintReader().catalog(catalog).onWarning(warnings);
      parameters.forEach(reader::variable);
      return (parameterFiles.isEmpty() ? reader : reader.deployment(parameterFiles.get(0)))
          .read(file);
    }
    var reader = new ClusterReader().catalog(catalog).onWarning(warnings);
    switch (format) {
      case "template" -> reader.template(file);
      case "status" -> reader.status(file);
      default -> reader.arrays(file);
    }
    for (Path values : parameterFiles) {
      reader.parameters(values);
    }
    parameters.forEach(reader::parameter);
    return reader.read();
  }
}
