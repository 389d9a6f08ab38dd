package org.slurmtwin.cloud.cyclecloud;

import static java.util.Objects.requireNonNull;
import static org.slurmtwin.cloud.cyclecloud.Attributes.CONFIG;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.internal.Names;
import org.slurmtwin.model.internal.Spelling;

/** Evaluates a cluster template as the CycleCloud server would, as far as it bears on Slurm. */
final class TemplateReader {
  /** Only these are worked out, so that no mount or network setting can stand in the way. */
  private static final Pattern BEARS_ON_SLURM =
      Pattern.compile(
          "(?i)MachineType|MaxCount|MaxCoreCount|InitialCount|Azure\\.MaxScalesetSize|Memory|Region"
              + "|Interruptible|MaxPrice|ComputerName"
              + "|Configuration\\.((slurm|munge|autoscale)\\..*|cyclecloud\\.healthagent\\.disable)");

  private static final OptionalLong DEFAULT_SCALE_SET = OptionalLong.of(40);
  private static final int MAX_ANCESTORS = 50;
  private static final int MAX_NODES = 2000;
  private static final int MOST_CHARACTERS = 1 << 20;

  private final Section template;
  private final Parameters parameters;
  private final Offers offers;
  private final Findings findings;
  private final Map<String, Section> nodes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Map<String, Section.Assignment>> inherited = new HashMap<>();

  TemplateReader(Source source, VmCatalog catalog, Findings findings) {
    if (source.text().length() > MOST_CHARACTERS) {
      throw source
          .whole()
          .refusal("too-large", "a template may have 1 MiB", "check that it is the right file");
    }
    if (source.lines().stream()
        .noneMatch(
            line -> line.strip().startsWith("[") && Ascii.toLowerCase(line).contains("cluster"))) {
      throw source
          .whole()
          .refusal(
              "not-a-template",
              "this file has no [cluster NAME] section, so it is no template",
              "give a status with --status, YAML with --arrays, and values with --parameters");
    }
    this.template = Section.parse(source, findings);
    this.parameters = new Parameters(template, findings);
    this.offers = new Offers(catalog, findings);
    this.findings = findings;
  }

  Draft read(String givenName, @Nullable Source file, Map<String, String> given) {
    Section cluster = cluster(givenName);
    String name = givenName.isEmpty() ? cluster.name() : givenName;
    if (file != null) {
      parameters.read(file);
    }
    given.forEach(parameters::set);
    parameters.define("ClusterName", name);
    List<Limit> shared =
        Offers.limits(Limit.Scope.CLUSTER, "cluster", evaluate(cluster, cluster.assignments()));
    List<Draft.Array> arrays = new ArrayList<>();
    List<Attributes> hosts = new ArrayList<>();
    List<CloudCluster.Server> servers = new ArrayList<>();
    for (Section node : concreteNodes(cluster)) {
      Attributes host = evaluate(node, withDefaults(node));
      boolean isArray = node.type().equals("nodearray");
      boolean isScheduler =
          !isArray
              && (node.name().matches("(?i)scheduler|master")
                  || host.text(CONFIG + "slurm.role").equals("scheduler"));
      hosts.add(isScheduler ? 0 : hosts.size(), host);
      if (isArray && host.runsJobs()) {
        arrays.add(
            new Draft.Array(node.name(), host, offers.of(host, size -> shared, DEFAULT_SCALE_SET)));
      } else {
        offers.server(host, isArray ? initialCount(host) : 1).ifPresent(servers::add);
      }
    }
    return new Draft(name, arrays, hosts, controllers(hosts), servers, Map.of());
  }

  private Section cluster(String name) {
    List<Section> clusters =
        template.descendants("cluster").filter(section -> !section.name().isEmpty()).toList();
    List<Section> chosen =
        clusters.size() == 1
            ? clusters
            : clusters.stream().filter(section -> section.name().equalsIgnoreCase(name)).toList();
    if (chosen.size() != 1) {
      throw template
          .place()
          .refusal(
              "no-cluster",
              "the template has " + clusters.size() + " [cluster NAME] sections",
              clusters.isEmpty()
                  ? "check that this is a CycleCloud template"
                  : "choose one with --cluster");
    }
    Section cluster = chosen.get(0);
    if (cluster
        .descendants("configuration")
        .flatMap(section -> own(section, section.name()).keySet().stream())
        .noneMatch(key -> Ascii.toLowerCase(key).startsWith("slurm."))) {
      throw cluster
          .place()
          .refusal(
              "not-slurm",
              "this cluster has no slurm.* setting",
              "use a template of a Slurm cluster, and set slurm.hpc for each node array");
    }
    return cluster;
  }

  private List<Section> concreteNodes(Section cluster) {
    List<Section> concrete = new ArrayList<>();
    for (Section node : cluster.children()) {
      if (!node.type().equals("node") && !node.type().equals("nodearray")) {
        Spelling.nearest(node.type(), List.of("node", "nodearray", "configuration"))
            .ifPresent(
                meant ->
                    findings.fatal(
                        "syntax",
                        node.place(),
                        "a cluster has no section '" + node.type() + "'",
                        "did you mean "
                            + (meant.startsWith("node")
                                ? "[[" + meant + " NAME]]?"
                                : "[[[configuration]]]?")));
      } else if (nodes.put(node.name(), node) != null) {
        findings.fatal(
            "bad-name",
            node.place(),
            node.name() + " is defined twice",
            "rename or merge the two sections");
      } else if (!node.name().equalsIgnoreCase("defaults")
          && !ownText(node, "Abstract").equalsIgnoreCase("true")) {
        concrete.add(node);
      }
    }
    if (nodes.size() > MAX_NODES) {
      throw cluster
          .place()
          .refusal(
              "too-large",
              "the cluster has more than " + MAX_NODES + " nodes and node arrays",
              "merge those that are alike");
    }
    return concrete;
  }

  private String ownText(Section node, String key) {
    Section.Assignment assignment = node.assignments().get(key);
    return assignment == null ? "" : parameters.evaluate(key, assignment).text();
  }

  private Map<String, Section.Assignment> withDefaults(Section node) {
    Map<String, Section.Assignment> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Section defaults = nodes.get("defaults");
    if (defaults != null) {
      all.putAll(inherit(defaults, new ArrayDeque<>()));
    }
    all.putAll(inherit(node, new ArrayDeque<>()));
    return all;
  }

  /** Returns the keys of the nodes in Extends, left to right, and then the node's own. */
  private Map<String, Section.Assignment> inherit(Section node, Deque<String> heirs) {
    Map<String, Section.Assignment> all = inherited.get(node.name());
    if (all != null) {
      return all;
    }
    all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    heirs.push(node.name());
    for (String name :
        Splitter.on(',').trimResults().omitEmptyStrings().split(ownText(node, "Extends"))) {
      Place place = requireNonNull(node.assignments().get("Extends")).place();
      Section parent = nodes.get(name);
      if (parent == null) {
        findings.fatal(
            "bad-extends",
            place,
            node.name() + " extends " + name + ", which is not defined",
            Findings.choose(name, nodes.keySet()));
      } else if (heirs.contains(parent.name()) || heirs.size() > MAX_ANCESTORS) {
        findings.fatal(
            "bad-extends",
            place,
            node.name()
                + " extends itself by way of "
                + name
                + ", or has over "
                + MAX_ANCESTORS
                + " ancestors",
            "break the chain");
      } else {
        all.putAll(inherit(parent, heirs));
      }
    }
    heirs.pop();
    all.putAll(node.assignments());
    for (Section child : node.children()) {
      if (child.type().equals("configuration")) {
        all.putAll(own(child, CONFIG + child.name()));
      }
    }
    all.keySet().removeIf(key -> !BEARS_ON_SLURM.matcher(key).matches());
    inherited.put(node.name(), all);
    return all;
  }

  private static Map<String, Section.Assignment> own(Section section, String prefix) {
    String dotted = prefix.isEmpty() || prefix.endsWith(".") ? prefix : prefix + ".";
    Map<String, Section.Assignment> keys = new LinkedHashMap<>();
    section.assignments().forEach((key, assignment) -> keys.put(dotted + key, assignment));
    return keys;
  }

  private Attributes evaluate(Section section, Map<String, Section.Assignment> assignments) {
    var attributes = new Attributes(section.name(), section.place(), findings);
    assignments.forEach(
        (key, assignment) -> {
          if (BEARS_ON_SLURM.matcher(key).matches()) {
            attributes.put(key, parameters.evaluate(Attributes.label(key), assignment));
          }
        });
    return attributes;
  }

  /** The stock template counts its second controller with a boolean. */
  private static long initialCount(Attributes array) {
    return switch (array.text("InitialCount")) {
      case "true" -> 1;
      case "false" -> 0;
      default -> array.count("InitialCount").orElse(0);
    };
  }

  private static List<String> controllers(List<Attributes> hosts) {
    if (hosts.isEmpty() || hosts.get(0).text("ComputerName").isEmpty()) {
      return List.of();
    }
    Attributes scheduler = hosts.get(0);
    List<String> controllers = new ArrayList<>(List.of(scheduler.text("ComputerName")));
    for (Attributes host : hosts) {
      if (host.owner().equalsIgnoreCase("scheduler-ha") && initialCount(host) > 0) {
        controllers.add(
            Ascii.toLowerCase(
                Names.forHost(host.text(CONFIG + "slurm.node_prefix") + "scheduler-ha-1")));
      }
    }
    return controllers;
  }
}
