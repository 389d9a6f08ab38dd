package org.slurmtwin.simulator.sections;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.cloud.CloudCluster;

/** Reads the keys with which a scenario names a description of its cluster. */
final class DescriptionKeys {
  private final Optional<Path> template;
  private final Optional<Path> status;
  private final Optional<Path> arrays;
  private final List<Path> parameterFiles = new ArrayList<>();
  private final Map<String, String> parameters = new LinkedHashMap<>();

  DescriptionKeys(Tree top, Values values) {
    template = values.path(top.get("template"), "template");
    status = values.path(top.get("status"), "status");
    arrays = values.path(top.get("node_arrays"), "node_arrays");
    for (Tree item : top.get("parameters").oneOrMany()) {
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
    if (Stream.of(template, status, arrays).filter(Optional::isPresent).count() > 1) {
      values
          .findings()
          .fatal(
              "bad-value",
              top.place(),
              "a cluster has one description",
              "keep one of template, status and node_arrays");
    }
    Tree given = top.get("parameters");
    if (parameterFiles.size() > 1 || (given.isPresent() && !top.get("template").isPresent())) {
      values
          .findings()
          .fatal(
              "bad-value",
              given.place().hidden(),
              "parameters need a template, and take one file at most",
              "write template: slurm.txt and parameters: [values.json, {HpcNodes: 8}]");
    }
  }

  Optional<CloudCluster> read(Market market, Consumer<Diagnostic> warnings) {
    Optional<Path> file = template.or(() -> status).or(() -> arrays);
    if (file.isEmpty()) {
      return Optional.empty();
    }
    var reader = new ClusterReader().catalog(market.catalog()).onWarning(warnings);
    try {
      if (template.isPresent()) {
        reader.template(file.get());
      } else if (status.isPresent()) {
        reader.status(file.get());
      } else {
        reader.arrays(file.get());
      }
      for (Path values : parameterFiles) {
        reader.parameters(values);
      }
    } catch (IOException e) {
      throw TextFiles.unreadable(file.get().toString(), e);
    }
    parameters.forEach(reader::parameter);
    return Optional.of(reader.read());
  }
}
