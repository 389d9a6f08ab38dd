package org.slurmtwin.cloud.cyclecloud;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

/**
 * Reads a cluster's description. Give it one of a status, a template and a YAML of node arrays.
 *
 * <pre>{@code
 * CloudCluster cluster = new ClusterReader().template(Path.of("slurm.txt")).read();
 * CloudNode node = cluster.node("slurm-hpc-3").orElseThrow();
 * }</pre>
 */
public final class ClusterReader {
  private enum Format {
    STATUS,
    TEMPLATE,
    ARRAYS
  }

  private record Description(Format format, Source source) {}

  private final Map<String, String> parameterValues = new LinkedHashMap<>();
  private final Map<String, String> optionValues = new LinkedHashMap<>();
  private @Nullable Description description;
  private @Nullable Source parameters;
  private @Nullable Source config;
  private String name = "";
  private boolean keepsInvalidSizes;
  private VmCatalog catalog = VmCatalog.builtIn();
  private Consumer<Diagnostic> warnings = warning -> {};

  public ClusterReader() {}

  /** Takes the JSON that CycleCloud gives for {@code /clusters/NAME/status}. */
  public ClusterReader status(Path file) throws IOException {
    return describe(Format.STATUS, Source.read(file));
  }

  public ClusterReader status(String fileName, String text) {
    return describe(Format.STATUS, Source.of(fileName, text));
  }

  /** Takes a CycleCloud cluster template. */
  public ClusterReader template(Path file) throws IOException {
    return describe(Format.TEMPLATE, Source.read(file));
  }

  public ClusterReader template(String fileName, String text) {
    return describe(Format.TEMPLATE, Source.of(fileName, text));
  }

  /** Takes the cloud-neutral YAML of node arrays. */
  public ClusterReader arrays(Path file) throws IOException {
    return describe(Format.ARRAYS, Source.read(file));
  }

  public ClusterReader arrays(String fileName, String text) {
    return describe(Format.ARRAYS, Source.of(fileName, text));
  }

  private ClusterReader describe(Format format, Source source) {
    checkState(description == null, "a cluster has one description");
    description = new Description(format, source);
    return this;
  }

  /** Takes a template's parameter values, as JSON or as properties. */
  public ClusterReader parameters(Path file) throws IOException {
    parameters = Source.read(file).confidential();
    return this;
  }

  public ClusterReader parameters(String fileName, String text) {
    parameters = Source.of(fileName, text).confidential();
    return this;
  }

  /** Sets one parameter of a template, whatever the file of parameters says. */
  public ClusterReader parameter(String parameter, String value) {
    parameterValues.put(parameter, value);
    return this;
  }

  /** Takes azslurm's autoscale.json, for its {@code default_resources} and {@code cluster_name}. */
  public ClusterReader config(Path file) throws IOException {
    config = Source.read(file);
    return this;
  }

  public ClusterReader config(String fileName, String text) {
    config = Source.of(fileName, text);
    return this;
  }

  /** Sets a {@link SlurmOption} by its key, whatever the description says. */
  public ClusterReader option(String key, String value) {
    optionValues.put(key, value);
    return this;
  }

  /** Names the cluster, whatever the files say. */
  public ClusterReader name(String name) {
    this.name = name;
    return this;
  }

  public ClusterReader catalog(VmCatalog catalog) {
    this.catalog = catalog;
    return this;
  }

  public ClusterReader onWarning(Consumer<Diagnostic> warnings) {
    this.warnings = warnings;
    return this;
  }

  /** Keeps a status's invalid sizes, as buckets without room: VMs of such a size may still run. */
  @Internal
  public ClusterReader keepInvalidSizes() {
    keepsInvalidSizes = true;
    return this;
  }

  /** Returns the cluster, or throws an {@link InputException} with every fault found. */
  public CloudCluster read() {
    if (description == null) {
      throw new IllegalStateException("give a status, a template or node arrays first");
    }
    checkState(
        description.format() == Format.TEMPLATE
            || (parameters == null && parameterValues.isEmpty()),
        "only a template has parameters");
    var findings = new Findings(warnings);
    DefaultResources resources = DefaultResources.NONE;
    String given = name.strip();
    if (config != null) {
      Tree json = Tree.json(config).expect(Tree.Kind.RECORD, "autoscale.json", findings);
      resources = DefaultResources.read(json.get("default_resources"), findings);
      given = given.isEmpty() ? json.get("cluster_name").text().strip() : given;
    }
    Source source = description.source();
    Draft draft =
        switch (description.format()) {
          case STATUS -> new StatusReader(source, catalog, findings, keepsInvalidSizes).read(given);
          case ARRAYS -> new ArraysReader(source, catalog, findings).read(given);
          case TEMPLATE ->
              new TemplateReader(source, catalog, findings)
                  .read(given, parameters, parameterValues);
        };
    List<NodeArray> arrays = new ArrayBuilder(resources, findings).build(draft, source.whole());
    resources.checkArrayNames(draft.arrays().stream().map(Draft.Array::name).toList(), findings);
    SlurmOptions options = new OptionCollector(findings).collect(draft, optionValues);
    findings.throwIfFatal();
    return new CloudCluster(draft.name(), arrays, draft.servers(), draft.runningGroups(), options);
  }
}
