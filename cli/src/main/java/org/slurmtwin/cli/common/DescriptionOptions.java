package org.slurmtwin.cli.common;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.aws.ParallelClusterReader;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.cloud.gcp.BlueprintReader;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.cloud.CloudCluster;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that reads a cluster's description from its cloud. */
public final class DescriptionOptions {
  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec spec;

  @Option(names = "--template", paramLabel = "FILE", description = "A CycleCloud cluster template.")
  private @Nullable Path template;

  @Option(
      names = "--parallelcluster",
      paramLabel = "FILE",
      description = "An AWS ParallelCluster 3 configuration.")
  private @Nullable Path parallelCluster;

  @Option(
      names = "--blueprint",
      paramLabel = "FILE",
      description = "A blueprint of Google's Cluster Toolkit.")
  private @Nullable Path blueprint;

  @Option(
      names = "--parameters",
      paramLabel = "FILE",
      description =
          "A template's parameter values, as JSON or properties; or a blueprint's deployment file.")
  private @Nullable Path parameters;

  @Option(
      names = "-P",
      paramLabel = "NAME=VALUE",
      description =
          "A template's parameter, a blueprint's variable, or a placeholder in ParallelCluster's file.")
  private Map<String, String> parameterValues = new LinkedHashMap<>();

  @Option(
      names = "--status",
      paramLabel = "FILE",
      description = "A CycleCloud cluster's status, as JSON.")
  private @Nullable Path status;

  @Option(
      names = "--arrays",
      paramLabel = "FILE",
      description = "A YAML of node arrays, for any cloud.")
  private @Nullable Path arrays;

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "azslurm's autoscale.json.")
  private @Nullable Path config;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "The cluster's name. Default: as in the files.")
  private String cluster = "";

  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description =
          "A CSV of VM sizes, a reply of Azure's retail prices API, or the output of 'aws ec2 describe-instance-types'. May be repeated.")
  private List<Path> catalogs = new ArrayList<>();

  @Option(
      names = "--option",
      paramLabel = "KEY=VALUE",
      description = "A cluster-wide option, such as slurm.auth=slurm. May be repeated.")
  private Map<String, String> options = new LinkedHashMap<>();

  public boolean isGiven() {
    return given() > 0;
  }

  private long given() {
    return Stream.of(template, parallelCluster, blueprint, status, arrays)
        .filter(Objects::nonNull)
        .count();
  }

  /** Reads the description, and prints its warnings. */
  public CloudCluster read() throws IOException {
    var line = requireNonNull(spec).commandLine();
    if (given() != 1) {
      throw new ParameterException(
          line, "give one of --template, --parallelcluster, --blueprint, --status and --arrays");
    } else if (parameters != null && template == null && blueprint == null) {
      throw new ParameterException(line, "--parameters needs --template or --blueprint.");
    } else if (!parameterValues.isEmpty() && (status != null || arrays != null)) {
      throw new ParameterException(line, "-P needs --template, --parallelcluster or --blueprint.");
    } else if ((parallelCluster != null || blueprint != null)
        && (config != null || !options.isEmpty())) {
      throw new ParameterException(
          line,
          "--config and --option are CycleCloud's. Put Slurm's settings in the cluster's own file.");
    }
    VmCatalog catalog = VmCatalog.builtIn();
    for (Path file : catalogs) {
      catalog = catalog.with(file);
    }
    if (parallelCluster != null) {
      var reader =
          new ParallelClusterReader().name(cluster).catalog(catalog).onWarning(this::print);
      parameterValues.forEach(reader::variable);
      return reader.read(parallelCluster);
    } else if (blueprint != null) {
      var reader = new BlueprintReader().name(cluster).catalog(catalog).onWarning(this::print);
      parameterValues.forEach(reader::variable);
      return (parameters == null ? reader : reader.deployment(parameters)).read(blueprint);
    }
    return readCycleCloud(catalog);
  }

  private CloudCluster readCycleCloud(VmCatalog catalog) throws IOException {
    var reader = new ClusterReader().name(cluster).catalog(catalog).onWarning(this::print);
    if (template != null) {
      reader.template(template);
    } else if (status != null) {
      reader.status(status);
    } else {
      reader.arrays(requireNonNull(arrays));
    }
    if (parameters != null) {
      reader.parameters(parameters);
    }
    if (config != null) {
      reader.config(config);
    }
    parameterValues.forEach(reader::parameter);
    options.forEach(reader::option);
    return reader.read();
  }

  public void print(Diagnostic warning) {
    PrintWriter err = requireNonNull(spec).commandLine().getErr();
    err.println(warning + "\n");
    err.flush(); // so that it comes before the output that it concerns
  }
}
