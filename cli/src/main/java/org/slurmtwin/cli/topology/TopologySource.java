package org.slurmtwin.cli.topology;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.HostlistConverter;
import org.slurmtwin.cloud.cyclecloud.ClusterReader;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.topology.discover.BlockRules;
import org.slurmtwin.topology.discover.Discovered;
import org.slurmtwin.topology.discover.Domains;
import org.slurmtwin.topology.discover.Fabric;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that say which collected data a topology comes from. */
final class TopologySource {
  @Option(
      names = {"-v", "--use_vmss"},
      description = "From scale sets: cluster-status.json, or --template. The default.")
  private boolean vmss;

  @Option(
      names = {"-f", "--use_fabric_manager"},
      description = "From the fabric: sharp-topology.txt and node-guids.txt, or ibnetdiscover.out.")
  private boolean fabric;

  @Option(
      names = {"-n", "--use_nvlink_domain"},
      description = "From NVLink domains: nvlink.txt.")
  private boolean nvlink;

  @Option(
      names = "--input",
      paramLabel = "DIR",
      description = "The folder of those files, or the first of them under any name.")
  private @Nullable Path input;

  @Option(names = "--guids", paramLabel = "FILE", description = "In place of node-guids.txt.")
  private @Nullable Path guids;

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "In place of autoscale.json beside the status.")
  private @Nullable Path config;

  @Option(
      names = "--template",
      paramLabel = "FILE",
      description = "A CycleCloud template, in place of --input.")
  private @Nullable Path template;

  @Option(names = "--parameters", paramLabel = "FILE", description = "The template's parameters.")
  private @Nullable Path parameters;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "The cluster's name, if the files do not give it.")
  private String cluster = "";

  @Option(
      names = {"-p", "--partition"},
      paramLabel = "NAME",
      description =
          "With -v, keep this partition's nodes only. With -f and -n, the partition that the data was collected on.")
  private String partition = "";

  @Option(
      names = "--nodes",
      paramLabel = "LIST",
      converter = HostlistConverter.class,
      description = "Keep these nodes only, and report those that the data lacks.")
  private @Nullable Hostlist nodes;

  boolean isNvlink() {
    return nvlink;
  }

  String partition() {
    return partition;
  }

  /**
   * Refuses what azslurm refuses, except scale sets as blocks, and options that would do nothing.
   */
  void check(CommandSpec spec, boolean tree, boolean block) {
    String fault = "";
    if (Stream.of(vmss, fabric, nvlink).filter(chosen -> chosen).count() > 1) {
      fault = "choose one of -v, -f and -n";
    } else if (fabric && block) {
      fault = "a fabric gives a tree: -f does not go with --block";
    } else if (nvlink && tree) {
      fault = "NVLink domains give blocks: -n does not go with --tree";
    } else if ((input == null) == (template == null)) {
      fault = "give either --input DIR or --template FILE";
    } else if ((fabric || nvlink) && (template != null || !cluster.isEmpty())) {
      fault = "--template and --cluster go with -v only";
    } else if (guids != null && !fabric) {
      fault = "--guids goes with -f only";
    } else if (parameters != null && template == null) {
      fault = "--parameters needs --template";
    }
    if (!fault.isEmpty()) {
      throw new ParameterException(spec.commandLine(), fault);
    }
  }

  Discovered<TreeTopology> tree(String name, TopologyOutput output) throws IOException {
    if (!fabric) {
      return domains(output).toTree(name);
    }
    Path dump = find("sharp-topology.txt", "ibnetdiscover.out", "ibnetdiscover.txt");
    Optional<Path> ports = given(guids, dump, "node-guids.txt");
    Fabric read =
        ports.isPresent()
            ? Fabric.read(TopologyInput.dump(dump), TopologyInput.dump(ports.get()))
            : Fabric.read(TopologyInput.dump(dump));
    return (nodes == null ? read : read.only(nodes)).toTree(name);
  }

  Discovered<BlockTopology> blocks(String name, BlockRules rules, TopologyOutput output)
      throws IOException {
    return domains(output).toBlocks(name, rules);
  }

  private Domains domains(TopologyOutput output) throws IOException {
    Domains all =
        nvlink ? Domains.fromNvlink(TopologyInput.dump(find("nvlink.txt"))) : scaleSets(output);
    return nodes == null ? all : all.only(nodes);
  }

  private Domains scaleSets(TopologyOutput output) throws IOException {
    var reader = new ClusterReader().name(cluster).onWarning(found -> output.warn(List.of(found)));
    Path description = template == null ? find("cluster-status.json", "status.json") : template;
    if (template == null) {
      reader.status(description);
    } else {
      reader.template(description);
    }
    if (parameters != null) {
      reader.parameters(parameters);
    }
    Optional<Path> autoscale =
        template == null
            ? given(config, description, "autoscale.json")
            : Optional.ofNullable(config);
    if (autoscale.isPresent()) {
      reader.config(autoscale.get());
    }
    CloudCluster read = reader.read();
    return partition.isEmpty()
        ? Domains.fromScaleSets(read)
        : Domains.fromScaleSets(read, partition);
  }

  private Path find(String... names) {
    Path place = requireNonNull(input);
    if (!Files.isDirectory(place)) {
      return place;
    }
    return Stream.of(names)
        .map(place::resolve)
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Diagnostic.fatal(
                        "missing-file",
                        Origin.ofFile(place.toString()),
                        "the folder has no " + String.join(" or ", names),
                        "give the file itself to --input, or choose the source with -v, -f or -n")));
  }

  private static Optional<Path> given(@Nullable Path option, Path main, String otherwise) {
    return Optional.ofNullable(option)
        .or(() -> Optional.of(main.resolveSibling(otherwise)).filter(Files::exists));
  }
}
