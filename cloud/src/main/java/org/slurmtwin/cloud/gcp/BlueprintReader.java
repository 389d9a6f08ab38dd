package org.slurmtwin.cloud.gcp;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.cloud.catalog.Cloud;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Sizes;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.internal.Names;

/**
 * Reads a blueprint of Google's Cluster Toolkit that has Slurm modules of version 6. Only what
 * bears on Slurm or the bill is evaluated.
 *
 * <pre>{@code
 * CloudCluster cluster = new BlueprintReader().variable("nodes", "16").read(Path.of("hpc-slurm.yaml"));
 * }</pre>
 */
public final class BlueprintReader {
  private static final int MOST_MODULES = 2000;
  private static final int LONGEST_NAME = 20;

  private final Map<String, Tree> deployment = new LinkedHashMap<>();
  private final Map<String, Tree> given = new LinkedHashMap<>();
  private String name = "";
  private VmCatalog catalog = VmCatalog.builtIn();
  private Consumer<Diagnostic> warnings = warning -> {};

  public BlueprintReader() {}

  /** Takes the {@code vars} of a deployment file, as {@code gcluster -d} does. */
  public BlueprintReader deployment(Path file) throws IOException {
    Tree vars = Tree.yamlWithAliases(Source.read(file)).get("vars");
    if (vars.kind() != Tree.Kind.RECORD) {
      throw vars.place()
          .refusal(
              "wrong-file",
              "this is no deployment file: it has no vars",
              "put the values under vars:");
    }
    deployment.putAll(vars.fields());
    return this;
  }

  /** Sets a variable, whatever the files say, as {@code gcluster --vars} does. */
  public BlueprintReader variable(String variable, String value) {
    given.put(variable, Fields.scalar(value, Source.of("-P " + variable, "").whole()));
    return this;
  }

  /** Names the cluster, whatever the blueprint says. */
  public BlueprintReader name(String name) {
    this.name = name.strip();
    return this;
  }

  public BlueprintReader catalog(VmCatalog catalog) {
    this.catalog = catalog;
    return this;
  }

  public BlueprintReader onWarning(Consumer<Diagnostic> warnings) {
    this.warnings = warnings;
    return this;
  }

  /** Returns the cluster, or throws an {@code InputException} with every fault found. */
  public CloudCluster read(Path file) throws IOException {
    return read(Source.read(file), Optional.of(file));
  }

  /** The same for text in memory, which can name no other file. */
  public CloudCluster read(String fileName, String text) {
    return read(Source.of(fileName, text), Optional.empty());
  }

  private CloudCluster read(Source source, Optional<Path> file) {
    Tree top = Tree.yamlWithAliases(source);
    var findings = new Findings(warnings);
    Map<String, Tree> vars =
        new HashMap<>(top.get("vars").expect(Tree.Kind.RECORD, "vars", findings).fields());
    vars.putAll(deployment);
    vars.putAll(given);
    var variables = new Variables(vars);
    var fields = new Fields(findings, variables);
    Map<String, BlueprintModule> modules = modules(top, variables, fields);
    BlueprintModule controller = controller(top, modules.values(), findings);
    String cluster =
        name.isEmpty()
            ? clusterName(controller)
            : Ascii.truncate(Ascii.toLowerCase(Names.forHost(name)), LONGEST_NAME, "");
    var sizes =
        new Sizes(
            catalog,
            Cloud.GCP,
            controller.optionalText("region"),
            "add others with --catalog",
            findings);
    var partitions = new Partitions(cluster, sizes, modules, findings);
    partitions.read(controller);
    var settings = new ControllerSettings(controller, cluster, file, partitions);
    List<CloudCluster.Server> servers = new ArrayList<>();
    server(controller, "controller", settings.hosts.size(), sizes).ifPresent(servers::add);
    for (BlueprintModule login : controller.inputs("login_nodes", "login", modules)) {
      long count =
          fields.whole(
              fields.optional(login.setting("num_instances")), "num_instances", 0, 1000, 1);
      server(login, Names.forHost(login.id()), count, sizes).ifPresent(servers::add);
    }
    ClusterToolkit product = settings.product();
    fields.refuseUnnamed(
        Sets.difference(given.keySet(), Sets.union(variables.asked(), deployment.keySet())),
        source);
    findings.throwIfFatal();
    return new CloudCluster(cluster, partitions.arrays(), servers, Map.of(), product);
  }

  private static Map<String, BlueprintModule> modules(
      Tree top, Variables variables, Fields fields) {
    Tree groups = top.get("deployment_groups");
    if (groups.kind() != Tree.Kind.LIST) {
      throw groups
          .place()
          .refusal(
              "wrong-file",
              "this is no Cluster Toolkit blueprint: it has no list of deployment_groups",
              "give the file that 'gcluster deploy' takes, and a deployment file with --parameters");
    }
    Map<String, BlueprintModule> modules = new LinkedHashMap<>();
    for (Tree group : groups.items()) {
      for (Tree tree :
          group.get("modules").expect(Tree.Kind.LIST, "modules", fields.findings).items()) {
        var module = BlueprintModule.of(tree, variables, fields);
        if (modules.putIfAbsent(module.id(), module) != null) {
          fields.findings.fatal(
              "bad-name", tree.get("id").place(), "two modules have this id", "give each its own");
        } else if (modules.size() > MOST_MODULES) {
          throw tree.place()
              .refusal(
                  "too-large",
                  "a blueprint may have 2,000 modules",
                  "check that it is the right file");
        }
      }
    }
    return modules;
  }

  private static BlueprintModule controller(
      Tree top, Collection<BlueprintModule> modules, Findings findings) {
    List<BlueprintModule> found =
        modules.stream().filter(module -> module.is("controller")).toList();
    if (found.isEmpty()) {
      Optional<BlueprintModule> older =
          modules.stream()
              .filter(module -> Ascii.toLowerCase(module.type()).startsWith("schedmd-slurm"))
              .findFirst();
      throw older
          .map(module -> module.tree().get("source"))
          .orElse(top.get("deployment_groups"))
          .place()
          .refusal(
              "no-controller",
              "the blueprint has no module " + BlueprintModule.SLURM + "controller",
              "give one that builds a Slurm cluster with the modules of version 6");
    }
    for (BlueprintModule other : found.subList(1, found.size())) {
      findings.warn(
          "several-clusters",
          other.tree().place(),
          "only the cluster of " + found.get(0).id() + " is read, and not that of " + other.id(),
          "give each cluster a blueprint of its own");
    }
    return found.get(0);
  }

  private static String clusterName(BlueprintModule controller) {
    Tree stated = controller.setting("slurm_cluster_name");
    Fields fields = controller.fields();
    if (stated.isPresent()) {
      String text = fields.name(stated, "slurm_cluster_name").orElse("cluster");
      if (text.length() > LONGEST_NAME) {
        throw stated
            .place()
            .refusal(
                "bad-name",
                "slurm_cluster_name is too long",
                "use at most " + LONGEST_NAME + " characters");
      }
      return text;
    }
    Tree deployment = controller.setting("deployment_name");
    String word =
        Ascii.toLowerCase(
                fields
                    .name(deployment, "deployment_name, with which node names begin,")
                    .orElse("cluster"))
            .replaceAll("^[^a-z]++|[^a-z0-9]", "");
    if (word.isEmpty()) {
      throw deployment
          .place()
          .refusal("bad-name", "deployment_name has no letter", "begin it with one");
    }
    return Ascii.truncate(word, 10, "");
  }

  private static Optional<CloudCluster.Server> server(
      BlueprintModule module, String name, long count, Sizes sizes) {
    Tree type = module.setting("machine_type");
    return sizes.server(
        name,
        type.isPresent() ? module.optionalText("machine_type") : "c2-standard-4",
        count,
        type.place());
  }
}
