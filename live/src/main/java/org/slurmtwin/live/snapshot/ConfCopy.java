package org.slurmtwin.live.snapshot;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.conf.load.WrittenConf;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;

/** Copies slurm.conf and the files that describe nodes, without includes, comments or secrets. */
final class ConfCopy {
  private static final Pattern SECRET_KEY = Pattern.compile("(?i).*(pass|password|secret|token)");
  private static final Pattern ADDRESS_KEY =
      Pattern.compile(
          "(?i).*(host|hostname|addr|domain|loc)|.*user|comment|extra|reason|authinfo|authaltparameters|jobcompparams|accountingstorageparameters");

  private final Path slurmConf;
  private final Pseudonyms names;

  ConfCopy(Path slurmConf, Pseudonyms names) {
    this.slurmConf = slurmConf;
    this.names = names;
  }

  Map<String, String> files() {
    Map<String, String> files = new TreeMap<>(Map.of("slurm.conf", flattened(slurmConf)));
    for (String name : List.of("gres.conf", "topology.conf")) {
      if (Files.exists(slurmConf.resolveSibling(name))) {
        files.put(name, flattened(slurmConf.resolveSibling(name)));
      }
    }
    Path yaml = slurmConf.resolveSibling("topology.yaml");
    if (Files.exists(yaml)) {
      files.put(
          "topology.yaml",
          Sources.onDisk(yaml).readMain().text().replaceAll("(?m)(^|[ \\t])#.*", ""));
    }
    return files;
  }

  private String flattened(Path file) {
    return WrittenConf.read(file).lines().stream()
        .map(
            line ->
                line.pairs().stream()
                    .map(pair -> shown(pair.key(), Pair.escaped(pair.value())))
                    .filter(pair -> !pair.isEmpty())
                    .collect(joining(" ")))
        .filter(line -> !line.isEmpty())
        .map(line -> line + "\n")
        .collect(joining());
  }

  private String shown(String key, String value) {
    if (SECRET_KEY.matcher(key).matches()) {
      return "";
    }
    String safe = Secrets.removedFrom(value);
    safe = value.startsWith("\"") && !safe.endsWith("\"") ? safe + '"' : safe;
    if (!names.hiding) {
      return key + "=" + safe;
    }
    String hidden =
        switch (key.toLowerCase(Locale.ROOT)) {
          case "clustername" -> "cluster";
          case "slurmctldhost", "controlmachine", "backupcontroller" ->
              names.inList("controller", safe.replaceFirst("\\(.*", ""));
          case "allowaccounts", "denyaccounts" -> names.inList("account", safe);
          case "allowgroups" -> names.inList("group", safe);
          case "allocnodes" -> "ALL";
          case "licenses" -> names.inList("license", safe);
          case "accountingstoragetres", "tresbillingweights", "priorityweighttres" ->
              withHiddenLicenses(safe);
          case "file", "multiplefiles" -> safe;
          default ->
              ADDRESS_KEY.matcher(key).matches() ? "" : safe.matches("\"?/.*") ? "/hidden" : safe;
        };
    return hidden.isEmpty() ? "" : key + "=" + hidden;
  }

  private String withHiddenLicenses(String tres) {
    return Pattern.compile("(?i)(?<=license/)[^,=\"]+")
        .matcher(tres)
        .replaceAll(name -> names.of("license", name.group()));
  }

  /** Returns lines for the nodes that registered by themselves, and that no file names. */
  static String dynamicNodes(List<NodeStatus> live, Cluster configured) {
    Set<String> known = configured.nodes().stream().map(Node::name).collect(Collectors.toSet());
    Map<String, List<String>> byShape = new TreeMap<>();
    for (NodeStatus node : live) {
      if (!known.contains(node.name())) {
        String shape =
            " CPUs="
                + node.cpus()
                + " RealMemory="
                + node.memoryMb()
                + (node.gpus() > 0 ? " Gres=gpu:" + node.gpus() : "")
                + (node.features().isEmpty()
                    ? ""
                    : " Features=" + String.join(",", node.features()))
                + (node.state().is("CLOUD") ? " State=CLOUD" : "");
        byShape.computeIfAbsent(shape, key -> new ArrayList<>()).add(node.name());
      }
    }
    return byShape.entrySet().stream()
        .map(one -> "NodeName=" + Hostlist.sortedOf(one.getValue()) + one.getKey() + "\n")
        .collect(joining());
  }
}
